"""The page of rules. A star marks what this project settles where a game's own rules are silent."""

import math
from collections.abc import Sequence
from functools import partial

from pi_companion.games.race.board import RaceBoard
from pi_companion.kit.art import animals, beast, scenery, symbols, tale
from pi_companion.kit.palette import CREAM, HEATHER, PLUM
from pi_companion.kit.pen import Pen, box
from pi_companion.kit.plan import plan_for
from pi_companion.kit.scenes import draw_board
from pi_companion.kit.scenes.castle import burrow_in, number_sign
from pi_companion.kit.sheets.race_rules import race_rules
from pi_companion.kit.sheets.rule import Rule
from pi_companion.kit.sheets.sheet import HEIGHT, Sheet, short_name
from pi_companion.kit.track import BOARD_HEIGHT, BOARD_WIDTH
from pi_companion.rules.board import Board
from pi_companion.rules.track_board import TrackBoard

_DIE = partial(symbols.die_face, number=5)

_WOOD = (
    Rule(
        animals.mouse,
        "Get ready",
        "Shuffle the five trees without peeping and stand them on the stumps. Put the mice on the start.",
    ),
    Rule(
        _DIE,
        "Your turn",
        "The youngest begins. Throw the die and hop that many spaces. Only the space "
        "that you land on counts. Mice may share.",
    ),
    Rule(symbols.hop, "Step on", "Hop one more space."),
    Rule(tale.river, "Riverbank", "Have a rest, and miss your next turn."),
    Rule(
        animals.fox,
        "Fox, owl or snake",
        "Turn over a tree. The whole beast: throw and hop forward. His "
        "claws, eyes or teeth: stay. The frightened animals: throw and go back.",
    ),
    Rule(
        beast.beast,
        "The big beast",
        "He stands in for the Gruffalo. Turn over a tree. The frightened "
        "animals: throw and hop forward. Anything else: throw and go back.",
    ),
    Rule(
        scenery.tree,
        "Swap two trees",
        "After a tree and its move, stand it up again and make any two trees change places.",
    ),
    Rule(
        symbols.arrow,
        "Landing again",
        "A space that you reach going forward always counts.* One that you reach going back does nothing.*",
    ),
    Rule(
        animals.hedgehog,
        "For three-year-olds",
        "Never go back: stay instead. At the fox, owl or snake, "
        "claws, eyes and teeth send you forward too. Nobody swaps trees.",
    ),
    Rule(tale.hazelnut, "Winning", "The first mouse to the hazelnut wins it. You need no exact throw.*"),
)

_CASTLE = (
    Rule(
        tale.castle,
        "Winning",
        "Reach the castle as a human with the sword. Everyone starts human,* and the "
        "youngest throws first.* You need no exact throw.*",
    ),
    Rule(
        tale.sword,
        "The sword",
        "Lay it on its picture. A human who comes to it takes it,* and drops it on turning into an animal.",
    ),
    Rule(
        animals.owl,
        "Forms",
        "A human or rabbit moves the throw. A hawk adds 1 and an owl adds 2. A bear "
        "takes 1 off, and ignores minus spaces.",
    ),
    Rule(
        symbols.swirl,
        "The circle",
        "Passing or landing, call low (1 to 3) or high (4 to 6) and throw. Right: "
        "stay or change. Wrong: change. Then finish your steps.*",
    ),
    Rule(
        _DIE,
        "Changing",
        "Throw: 1 human, 2 rabbit, 3 hawk, 4 owl, 5 bear. Throw again for a six, or for what "
        "you already are.*",
    ),
    Rule(
        symbols.card,
        "The card",
        "Passing or landing, take a card. One that moves you replaces your steps.* "
        "A hawk may refuse, and others' cards never change it.* The top rival is furthest ahead.*",
    ),
    Rule(
        partial(number_sign, steps=2),
        "Arrows",
        "Land on one and move that far. Arrows and cards pass fences "
        "and burrows, and set off no other space.*",
    ),
    Rule(
        tale.fence, "Fences", "Hawks and owls fly over. Everyone else is held up, and climbs over next turn.*"
    ),
    Rule(
        burrow_in,
        "Burrows",
        "A rabbit that comes to a hole follows the tunnel, pops out at its end and stops there.*",
    ),
    Rule(
        tale.witch,
        "The witch",
        "Arrive without the sword and she throws you out, as a human, to three spaces "
        "before the sword, or before its picture if it is carried or lies beyond that.*",
    ),
)


def rules_of(board: TrackBoard) -> Sequence[Rule]:
    if isinstance(board, RaceBoard):
        return tuple(race_rules(plan_for(board), board))
    return {"deep-dark-wood": _WOOD, "witchs-castle": _CASTLE}[board.game]


_MAKING = (
    "Print in colour, on one side, at actual size. Thin card is best, and matt paper gives the camera no "
    "glare. You will need {needs}.",
    "Lay the board under the camera, any way round, with room to throw beside it. The companion already "
    "knows this board and its pieces. The game also works with no companion.",
    "Dice and pieces are small. Keep them from children under three.",
)
_RIGHTS = (
    "pi-companion is an unofficial project. The boards and every picture are our own invention, and copy no "
    "published game. The Gruffalo belongs to its authors and publishers, who have no part in this."
)
_SIDEBAR = 74
_COLUMN = 87


def _needs(board: TrackBoard) -> str:
    if not board.die.is_ordinary:
        return "scissors and glue"
    return "scissors, glue and " + ("two ordinary dice" if board.die.count > 1 else "an ordinary die")


def _rules(pen: Pen, board: TrackBoard) -> None:
    scale = _SIDEBAR / BOARD_WIDTH
    with pen.at(0, 1, scale), pen.inside(box(0, 0, BOARD_WIDTH, BOARD_HEIGHT, 14)):
        draw_board(pen, board)
    pen.shape(box(0.2, 58, _SIDEBAR - 0.4, HEIGHT - 59, 3), CREAM, HEATHER, 0.3)
    pen.text("For the grown-up", 4, 66, 4.6, PLUM, align="left")
    baseline = 72.0
    for words in _MAKING:
        baseline = pen.paragraph(words.format(needs=_needs(board)), 4, baseline, _SIDEBAR - 8, 3.2) + 2.5
    pen.paragraph(_RIGHTS, 4, HEIGHT - 24, _SIDEBAR - 8, 2.7)

    rules = rules_of(board)
    columns = 1 if len(rules) <= 6 else 2
    rows = math.ceil(len(rules) / columns)
    zoom = 1.3 if columns == 1 else 1
    for place, rule in enumerate(rules):
        column, row = divmod(place, rows)
        with pen.at(_SIDEBAR + 6 + _COLUMN * column, row * (HEIGHT - 4) / rows, zoom):
            pen.put(rule.figure, 10, 11, 19)
            pen.text(rule.heading, 22, 6, 4.6, PLUM, align="left")
            pen.paragraph(rule.words, 22, 11.5, 2 * _COLUMN / columns / zoom - 26, 3)
    if any("*" in rule.words for rule in rules):
        pen.paragraph(
            "* Our ruling, where the game's own rules leave a gap.", _SIDEBAR + 6, HEIGHT - 1.5, 150, 2.7
        )


def rules_sheet(key: str | Board) -> Sheet:
    plan = plan_for(key)
    heading = f"How to play {short_name(plan.name)}"
    return Sheet(heading, "For one to four players.", partial(_rules, board=plan.board))
