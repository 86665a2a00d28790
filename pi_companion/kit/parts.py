"""The faces of the loose parts: cards, tree pictures, forms and the panel's icons."""

from functools import partial

import numpy as np

from pi_companion.kit.art import animals, beast, scenery, symbols, tale
from pi_companion.kit.palette import BLUSH, CREAM, INK, LILAC, MINT, PEACH, PLUM, SAND, WHITE, mix
from pi_companion.kit.pen import Figure, Pen, box, scallops
from pi_companion.rules.catalog import MARKERS
from pi_companion.vision.cards import draw_marker

PICTURES: dict[str, Figure] = {
    "gruffalo": beast.beast,
    "claws": beast.claws,
    "eyes": beast.eyes,
    "teeth": beast.teeth,
    "animals": beast.frightened_animals,
}
FORMS: dict[str, Figure] = {
    "human": tale.human,
    "rabbit": animals.rabbit,
    "hawk": animals.hawk,
    "owl": animals.owl,
    "bear": animals.bear,
}
MARKER_NUMBERS = {name: number for number, name in MARKERS.items()}
CARDS = tuple(name for name in MARKER_NUMBERS if name not in PICTURES)
CARD_WIDTH = 70  # of a figure's 100 units
_MOST_HOPS = 12


def _beast_parts(pen: Pen) -> None:
    pen.put(beast.claws, 0, -24, 54)
    pen.put(beast.eyes, -25, 26, 48)
    pen.put(beast.teeth, 25, 26, 48)


ICONS: dict[str, Figure] = {
    "gruffalo": beast.beast,
    "claws": _beast_parts,
    "animals": beast.frightened_animals,
    "low": symbols.low,
    "high": symbols.high,
    "stay": symbols.stay,
    "change": symbols.change,
    "refuse": symbols.refuse,
    "follow": symbols.follow,
    "previous": symbols.back_arrow,
    "next": symbols.arrow,
}


def standing_tree(pen: Pen) -> None:
    scenery.tree(pen)
    pen.put(scenery.toadstool, 25, 39, 19)
    pen.put(scenery.grass, -23, 42, 16)


def marker(pen: Pen, name: str) -> None:
    """The pattern that the camera reads, on a white patch."""
    cells = draw_marker(MARKER_NUMBERS[name])
    cell = 80 / len(cells)
    pen.shape(box(-50, -50, 100, 100, 10), WHITE, None)
    # One path for all the cells, so that no hairline shows between them.
    squares = (box(column * cell - 40, row * cell - 40, cell, cell) for row, column in np.argwhere(cells))
    pen.shape(" ".join(squares), mix(INK, "#000000", 0.6), None)


def _move_card(pen: Pen, steps: int, forward: bool) -> None:
    """A hop to count for each space."""
    steps = min(steps, _MOST_HOPS)
    width = min(20, 58 / steps)
    pen.put(tale.human, 0, -8, 31, flip=not forward)
    for hop in range(steps):
        figure = symbols.hop if forward else partial(symbols.hop, colour=BLUSH)
        pen.put(figure, (hop - (steps - 1) / 2) * width, 15, width, flip=not forward)


def _spell_card(pen: Pen, who: str, form: str) -> None:
    pen.shape(scallops(0, 0, 22, 20, 10), WHITE, None)
    pen.put(FORMS[form], 0, 0, 40)
    pen.put(scenery.sparkle, -27, 14, 10)
    pen.put(scenery.star, 27, -12, 8)
    if who == "others":
        for _ in pen.both_sides():
            pen.put(FORMS[form], 23, 10, 23)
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
