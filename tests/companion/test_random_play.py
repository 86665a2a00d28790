"""Random evenings of every game, through the real buttons, journal and words."""

import random
import tempfile
from contextlib import closing, contextmanager
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from pi_companion.boards import BUNDLED, bundled_text
from pi_companion.boards.board_file import board_to_toml, parse_board
from pi_companion.companion.match import Match
from pi_companion.companion.seating import LAMP_COLOURS
from pi_companion.companion.services.prerender import sentences_for
from pi_companion.narration.phrasebook import sentences_of
from pi_companion.narration.storybook import load_storybook
from pi_companion.rules.catalog import GAMES, outset
from pi_companion.speech.fakes import PacedVoice
from pi_companion.store.journal import Journal, Record
from pi_companion.store.settings import Settings
from tests.companion.conftest import CASTLE, WOOD, choose
from tests.evening import Evening
from tests.mayhem import make_mischief, mash, reach_a_new_game
from tests.rules.strategies import BOARDS

every_board = pytest.mark.parametrize("board", BUNDLED)


@contextmanager
def an_evening(family=None, **options):
    with (
        tempfile.TemporaryDirectory() as home,
        closing(Evening(Path(home), family, journal=Journal(None), **options)) as evening,
    ):
        yield evening


@every_board
@settings(max_examples=2)
@given(seed=st.integers(), players=st.integers(1, 4), data=st.data())
def test_undo_and_resume_hold_at_every_step_of_a_whole_game(board, seed, players, data):
    game = GAMES[parse_board(bundled_text(board)).game]
    house = tuple(rule for rule in game.house_rules if data.draw(st.booleans()))
    seats = LAMP_COLOURS[: max(players, game.fewest_players)]
    record = Record(
        seed=str(seed), game=game.key, table=board, board=bundled_text(board), players=seats, house=house
    )
    chance = random.Random(seed)
    with closing(Journal(None)) as journal:
        match = Match(record, journal)
        while match.state.turn and len(match.record.inputs) < 80:  # Each step replays all before it.
            before, text = match.state, chance.choice(match.game.answers(match.state))
            outcomes = []
            for _ in range(2):
                match.take(match.read(text))
                while match.state.waiting_for == "card":
                    match.take(match.next_card(), dealt=True)
                outcomes.append(match.state)
                if len(outcomes) == 1:
                    assert (str(match.undo()), match.state) == (text, before)
            match = Match(journal.unfinished(), journal)
            assert outcomes == [match.state] * 2


@pytest.mark.parametrize("key", GAMES)
@settings(max_examples=5)
@given(seed=st.integers(), data=st.data())
def test_any_board_of_any_game_is_played_by_doing_as_asked(key, seed, data):
    chance = random.Random(seed)
    with an_evening() as evening:
        evening.parts.new_seed = lambda: str(seed)
        evening.begin(board_to_toml(data.draw(BOARDS[key])), robot="blue")
        for _ in range(40):
            if evening.view.scene == "game":
                evening.do_as_asked(chance)
        record = evening.companion.game_record()
        assert record.won or len(record.inputs) >= 5
        replayed = Match(record, evening.parts.journal)
        assert replayed.game.summary(replayed.state) == evening.companion.game_state()


def test_the_deck_is_dealt_whole_before_it_is_reshuffled():
    board = 'game = "witchs-castle"\nlength = 900\nsword = 899\n[spaces]\n'
    board += "".join(f'{space} = "card"\n' for space in range(1, 899))
    with closing(Journal(None)) as journal:
        match = Match(
            Record(seed="s", game="witchs-castle", table="", board=board, players=("red",)), journal
        )
        size, cards = len(match.game.deck), []
        while len(cards) < 2 * size:
            if match.state.waiting_for == "card":
                cards.append(match.next_card())
                match.take(cards[-1])
            else:
                match.take(match.read(match.game.answers(match.state)[1]))
    cards = list(map(str, cards))
    assert sorted(cards[:size]) == sorted(cards[size:]) == sorted(match.game.deck)
    assert cards[:size] != cards[size:]


def test_the_companions_die_is_fair():
    with closing(Journal(None)) as journal:
        records = (
            Record(seed=str(n), game="deep-dark-wood", table="", board=WOOD, players=("red",), robot="red")
            for n in range(1200)
        )
        throws = [str(Match(record, journal).robot_input()) for record in records]
    assert all(160 < throws.count(face) < 240 for face in "123456")


@pytest.mark.parametrize(
    ("language", "throwing"), [("en", "camera"), pytest.param("de", "companion", marks=pytest.mark.thorough)]
)
def test_all_that_is_said_in_a_game_was_rendered_ahead(language, throwing, home):
    children, short = {"red": {"name": "Mia", "younger": True}}, {"ludo": ("two-pieces",)}
    family = Settings(language=language, throwing=throwing, children=children, house=short)
    said = set()
    for board in BUNDLED:
        with an_evening(family) as evening:
            evening.parts.new_seed = lambda: language
            evening.begin(board, ("red", "blue", "green"), robot="green")
            evening.play_out(random.Random(language))
            said |= {entry for entry in evening.log if not entry.startswith("[")}
    known = sentences_for(home, family)
    assert said - {say.text for say in known} == set()
    books = [load_storybook(language, game) for game in GAMES]
    told = {sentence for book in books for wording in book.wordings() for sentence in sentences_of(wording)}
    assert len(known) - len(told) < 1_300 * len(GAMES)  # Only a phrase's placeholders can multiply.


@every_board
@settings(max_examples=3)
@given(seed=st.integers(), confirm=st.booleans())
def test_mischief_never_crashes_it_or_leaves_it_stuck(board, seed, confirm):
    chance = random.Random(seed)
    with an_evening(Settings(confirm=confirm)) as evening:
        evening.parts.new_seed = lambda: chance.randbytes(8).hex()
        evening.begin(board)
        for _ in range(60):
            (make_mischief if chance.random() < 0.5 else Evening.do_as_asked)(evening, chance)
        reach_a_new_game(evening)
        assert (
            evening.view.pieces.items() <= at_the_outset(evening.table(board), evening.view.players).items()
        )


def at_the_outset(table, players):
    return {str(piece): place for piece, place in outset(table.board, players).items()}


def in_the_menu(item):
    return lambda e: (e.begin(WOOD), e.open_menu(), e.listen(), choose(e, item))


STATES = {
    "first start": lambda e: e.companion.greet(walk=True),
    "no board": lambda e: e.companion.greet(),
    "players": lambda e: (e.companion.greet(), e.press("right")),
    "a throw": lambda e: e.begin(WOOD),
    "a move": lambda e: (e.begin(WOOD), e.throw(1)),
    "a picture": lambda e: (e.begin(WOOD), e.throw(4), e.move("red", 4)),
    "a bet": lambda e: (e.begin(CASTLE), e.throw(2), e.move("red", 2)),
    "a number": lambda e: (e.begin(WOOD), e.throw(None)),
    "one of two dice": lambda e: (e.begin("goose-chase"), e.throw(3)),
    "its own turn": lambda e: e.begin(WOOD, robot="red"),
    "carry on": lambda e: (e.begin(WOOD), e.throw(1), e.companion.greet()),
    "the win": lambda e: (e.begin('game = "race"\nlength = 2'), e.throw(2), e.move("red", 2)),
    "the menu": lambda e: (e.begin(WOOD), e.open_menu()),
    "volume": in_the_menu("Volume"),
    "teaching": lambda e: (in_the_menu("Teach")(e), e.press("go")),
}


@pytest.mark.parametrize("state", STATES)
def test_buttons_alone_reach_help_and_a_new_game(state):
    with an_evening() as evening:
        STATES[state](evening)
        evening.sight.fault = "unplugged"
        evening.heard()
        evening.press("go")
        evening.wait(1)
        assert evening.heard()
        reach_a_new_game(evening)


@pytest.mark.parametrize("state", STATES)
def test_mashing_in_every_state_and_during_speech(state):
    with an_evening(voice=PacedVoice) as evening:
        STATES[state](evening)
        chance = random.Random(state)
        for _ in range(8):
            mash(evening, chance)
            lit = {light for light, level in evening.pins.levels().items() if level and "lamp" not in light}
            assert lit == set(evening.view.buttons)
        reach_a_new_game(evening)
