"""The cards, and their sheets."""

from collections.abc import Sequence
from functools import partial

from pi_companion.games.witchs_castle.kit import art
from pi_companion.kit.art import scenery, symbols, tale
from pi_companion.kit.markers import MARKER_NUMBERS, marker
from pi_companion.kit.palette import BLUSH, CREAM, LILAC, MINT, PEACH, PLUM, SAND, WHITE, mix
from pi_companion.kit.pen import Pen, box, scallops
from pi_companion.kit.sheets.sheet import Sheet
from pi_companion.vision.sightings import Point

CARD_HEIGHT = 84
_CARDS_ACROSS, _CARDS_A_SHEET = 4, 8
CARD_WIDTH = 70  # of a figure's 100 units
_MOST_HOPS = 12


def _move_card(pen: Pen, steps: int, forward: bool) -> None:
    """A hop to count for each space."""
    steps = min(steps, _MOST_HOPS)
    width = min(20, 58 / steps)
    pen.put(art.human, 0, -8, 31, flip=not forward)
    for hop in range(steps):
        figure = symbols.hop if forward else partial(symbols.hop, colour=BLUSH)
        pen.put(figure, (hop - (steps - 1) / 2) * width, 15, width, flip=not forward)


def _spell_card(pen: Pen, who: str, form: str) -> None:
    pen.shape(scallops(0, 0, 22, 20, 10), WHITE, None)
    pen.put(art.FORMS[form], 0, 0, 40)
    pen.put(scenery.sparkle, -27, 14, 10)
    pen.put(scenery.star, 27, -12, 8)
    if who == "others":
        for _ in pen.both_sides():
            pen.put(art.FORMS[form], 23, 10, 23)
    elif who == "rival":
        pen.put(tale.trophy, 24, 13, 17)


def card(pen: Pen, name: str) -> None:
    """A card's face. It has its marker twice, so that a small hand may cover one."""
    kind, detail = name.split("-")
    colour, heading, caption = {
        "forward": (MINT, f"+{detail}", f"Forward {detail}"),
        "back": (mix(BLUSH, WHITE, 0.45), f"-{detail}", f"Back {detail}"),
        "become": (mix(LILAC, WHITE, 0.3), "You", f"turn into|{'an' if detail == 'owl' else 'a'} {detail}"),
        "rival": (PEACH, "Top rival", f"turns into|{'an' if detail == 'owl' else 'a'} {detail}"),
        "others": (SAND, "The others", f"turn into|{detail}s"),
    }[kind]
    pen.shape(box(-CARD_WIDTH / 2, -50, CARD_WIDTH, 100, 5), colour, PLUM, 0.8)
    pen.shape(box(-32.5, -47.5, 65, 95, 3), None, CREAM, 0.8)
    if detail.isdigit():
        _move_card(pen, int(detail), kind == "forward")
    else:
        _spell_card(pen, kind, detail)
    size = {"become": 14, "rival": 6.8, "others": 6.4}.get(kind, 19)
    pen.text(heading, 12.5, -35 + size * 0.36, size, PLUM)
    lines = caption.split("|")
    for row, line in enumerate(lines):
        pen.text(line, -12, 41 - 4 * len(lines) + 8 * row + 1, 6.8)
    for corner in (-1, 1) if name in MARKER_NUMBERS else ():
        pen.put(partial(marker, name=name), 21 * corner, 36 * corner, 24)


def card_centre(place: int) -> Point:
    row, column = divmod(place % _CARDS_A_SHEET, _CARDS_ACROSS)
    return 32 + 63 * column, 42.3 + 85.3 * row


def _cards(pen: Pen, names: Sequence[str]) -> None:
    for place, name in enumerate(names):
        pen.put(partial(card, name=name), *card_centre(place), CARD_HEIGHT)


def card_sheets(deck: Sequence[str]) -> list[Sheet]:
    advice = (
        "Keep the cards face down. Hold one up to the camera to have it read, then put it face down again."
    )
    firsts = range(0, len(deck), _CARDS_A_SHEET)
    return [
        Sheet("Cards", advice, partial(_cards, names=deck[first : first + _CARDS_A_SHEET]))
        for first in firsts
    ]
