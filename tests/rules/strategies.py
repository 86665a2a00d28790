"""Random boards of every game."""

from hypothesis import assume
from hypothesis import strategies as st

from pi_companion.games.race.board import CROWDS, FINISHES, RaceBoard
from pi_companion.games.witchs_castle.board import DEFAULT_DECK, CastleBoard
from pi_companion.rules.catalog import GAMES

lines = st.text(st.characters(categories=("L", "N", "P", "S")), min_size=1, max_size=12)


def spaces(draw, length, kinds):
    drawn = draw(st.lists(st.sampled_from([None] * len(kinds) + kinds), min_size=length, max_size=length))
    return {space: kind for space, kind in enumerate(drawn) if space and kind}


@st.composite
def wood_boards(draw):
    length = draw(st.integers(2, 25))
    board_type = GAMES["deep-dark-wood"].board_type
    return board_type(length=length, name=draw(lines), spaces=spaces(draw, length, list(board_type.kinds)))


@st.composite
def castle_boards(draw, longest=25):
    length = draw(st.integers(6, longest))
    inner = st.integers(1, length - 1)
    sword = draw(inner)
    burrows = {
        start: end for start, end in draw(st.dictionaries(inner, inner, max_size=2)).items() if start != end
    }
    kinds = spaces(draw, length, ["change", "card", "card", "+2", "-3"])
    return CastleBoard(
        length=length,
        sword=sword,
        fences=tuple(sorted(draw(st.sets(inner, max_size=3)))),
        burrows=tuple(sorted(burrows.items())),
        deck=draw(
            st.just(DEFAULT_DECK) | st.lists(st.sampled_from(DEFAULT_DECK), min_size=1, max_size=3).map(tuple)
        ),
        spaces={space: kind for space, kind in kinds.items() if space != sword and space not in burrows},
    )


@st.composite
def race_boards(draw):
    length = draw(st.integers(2, 25))
    kinds = spaces(
        draw,
        length,
        [
            "to 0",
            f"to {length // 2}",
            f"to {length}",
            "+2",
            "-3",
            "miss",
            "miss 2",
            "again",
            "say",
            "same",
            "wait",
            "swap",
        ],
    )
    colours = ("red", "sky blue", "red", "star")
    throwing = draw(
        st.sampled_from(
            [
                {},
                {"faces": ("1", "2", "3", "3")},
                {"dice": 2, "opening": {"3+6": length - 1, "1+1": 1}},
                {
                    "colours": colours,
                    "faces": (*colours, "sky blue sky blue", "2", "to 0", f"to {length // 2}"),
                },
            ]
        )
    )
    board = RaceBoard(
        length=length,
        spaces=kinds,
        lines={space: draw(lines) for space, kind in kinds.items() if kind == "say" or space % 3 == 0},
        finish=draw(st.sampled_from(FINISHES)),
        six_again=draw(st.booleans()),
        crowd=draw(st.sampled_from(CROWDS)),
        **throwing,
    )
    ends = list(kinds)
    for _ in kinds:
        ends = [board.destination(space) for space in ends]
    assume(not any(ends))
    return board


BOARDS = {"deep-dark-wood": wood_boards(), "witchs-castle": castle_boards(), "race": race_boards()}


@st.composite
def harvest_boards(draw):
    colours = draw(st.lists(st.sampled_from(["red", "blue", "green", "plum"]), min_size=2, unique=True))
    trees = {colour: draw(st.integers(1, 10)) for colour in colours}
    return GAMES["harvest"].board_type(
        raven=draw(st.integers(1, 20)), basket=draw(st.integers(1, 2)), trees=trees
    )


@st.composite
def ludo_boards(draw):
    pieces = draw(st.integers(1, 4))
    return GAMES["ludo"].board_type(
        style=draw(st.sampled_from(["row", "centre"])),
        ring=4 * draw(st.integers(4, 13)),
        home=draw(st.integers(max(2, pieces), 8)),
        pieces=pieces,
        corners=tuple(draw(st.permutations(["red", "blue", "green", "yellow"]))),
    )


BOARDS |= {"harvest": harvest_boards(), "ludo": ludo_boards()}
