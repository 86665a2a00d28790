"""The rules of a race, as far as its board file uses them."""

from collections.abc import Iterator, Mapping
from functools import partial
from typing import NamedTuple

from pi_companion.errors import Message
from pi_companion.games.race.board import RaceBoard
from pi_companion.games.race.kit import farm
from pi_companion.games.race.kit.ladders import ladder
from pi_companion.games.race.kit.spaces import art_of, face_of
from pi_companion.kit.art import animals, scenery, symbols, tale
from pi_companion.kit.design import Rule
from pi_companion.kit.pen import Figure, Pen
from pi_companion.rules.die import Jump, Sign, read_face


def _short_ladder(pen: Pen) -> None:
    with pen.at(14, -44, 2.7, turn=18):
        ladder(pen, 34)


class Story(NamedTuple):
    """A board's pictures at each end, its own telling of its spaces, and who is on its pieces."""

    start: Figure = scenery.cottage
    finish: Figure = tale.trophy
    spaces: tuple[Rule, ...] = ()
    hero: Figure = animals.hedgehog


STORIES: Mapping[str, Story] = {
    "snakes-and-ladders": Story(
        spaces=(
            Rule(_short_ladder, "Ladders", "Land at the foot of a ladder, and climb to its top."),
            Rule(animals.snake, "Snakes", "Land on a snake's head, and slide down to the tip of its tail."),
        )
    ),
    "goose-chase": Story(
        finish=farm.pond,
        hero=farm.goose,
        spaces=(
            Rule(farm.goose, "A goose", "Hop the same number again, the way that you were going."),
            Rule(farm.bridge, "The bridge", "Cross over to space 12."),
            Rule(farm.bed, "The inn", "Have a nap, and miss two turns."),
            Rule(farm.well, "The well and the tower", "Wait until somebody stops here and takes your place."),
            Rule(farm.maze, "The maze", "You lose your way, and come out on space 30."),
            Rule(farm.whirlwind, "The whirlwind", "It blows you back to the start."),
        ),
    ),
    "rainbow-trail": Story(
        animals.rabbit,
        scenery.rainbow,
        (Rule(scenery.balloon, "A balloon", "Stop here, and float along the dotted line."),),
        animals.rabbit,
    ),
}
_KINDS: Mapping[str, tuple[str, str]] = {
    "to": ("A signpost", "Follow the dotted line to the space with that number."),
    "to 0": ("The whirlwind", "It blows you back to the start."),
    "+": ("An arrow", "Move that many spaces: on for plus, and back for minus."),
    "miss": ("The bed", "Miss a turn, or as many as it says."),
    "again": ("Another go", "Throw again."),
    "same": ("Two hops", "Move by your throw again, the way that you were going."),
    "wait": ("The well", "Wait until somebody stops here and takes your place."),
    "swap": ("Swap", "Change places with whoever is in the lead."),
    "say": ("The speech bubble", "The companion has something to tell you."),
}
_FINISHES: Mapping[str, str] = {
    "overshoot": "You need no exact throw.",
    "exact": "You need the exact throw.",
    "bounce": "Throw too many, and you bounce back.",
}
_CROWDS: Mapping[str, str] = {
    "share": "Pieces may share a space.",
    "swap": "Anybody you land on goes back to where you came from.",
    "start": "Anybody you land on goes back to the start.",
}


def race_rules(board: RaceBoard, story: Story) -> Iterator[Rule]:
    yield Rule(
        story.start, "Get ready", f"Put the pieces on the start. The youngest begins. {_CROWDS[board.crowd]}"
    )
    yield _throwing(board)
    if board.opening:
        throws = "; ".join(f"{throw} to {space}" for throw, space in list(board.opening.items())[:6])
        words = Message("From the start, these throws go straight there: {throws}.", throws=throws)
        yield Rule(symbols.hop, "A flying start", words)
    yield from story.spaces or _kinds_of_space(board)
    if board.six_again:
        yield Rule(partial(symbols.die_face, number=6), "A six", "Throw a six and you have another go.")
    counted = len(board.die.named_faces) < len(set(board.faces))
    ending = _FINISHES[board.finish] if counted else "If no space ahead matches your throw, hop all the way."
    yield Rule(story.finish, "Winning", f"The first to the finish wins. {ending}")


def _throwing(board: RaceBoard) -> Rule:
    named = board.die.named_faces
    faces = [read_face(name, board.colours) for name in named]
    times = {each.times for each in faces if isinstance(each, Sign)}
    sentences = {
        "Throw both dice, add them up and hop that many spaces.": board.dice > 1,
        "Throw and hop that many spaces.": board.dice == 1 and len(named) < len(set(board.faces)),
        "For a colour or a picture, hop to the next space that matches.": 1 in times,
        "For a pair, hop to the second.": 2 in times,
        "For a signpost, go to that space.": any(isinstance(each, Jump) for each in faces),
    }
    figure = face_of(board, named[0]) if named else partial(symbols.die_face, number=3)
    return Rule(figure, "Your turn", " ".join(sentence for sentence, applies in sentences.items() if applies))


def _kinds_of_space(board: RaceBoard) -> Iterator[Rule]:
    first_of: dict[str, int] = {}
    for space, kind in board.spaces.items():
        first_of.setdefault(kind if kind in _KINDS else "+" if kind[0] in "+-" else kind.split()[0], space)
    for kind, space in first_of.items():
        if art := art_of(board, space):
            yield Rule(art.figure, *_KINDS[kind])
