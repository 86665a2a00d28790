"""The players' pieces, to cut out and fold."""

import math
from collections.abc import Callable, Mapping
from functools import partial

from pi_companion.kit.art import scenery, symbols
from pi_companion.kit.palette import CREAM, INK, INKS, MIST, PIECE_INKS
from pi_companion.kit.pen import BODY, Figure, Pen, box
from pi_companion.kit.sheets.sheet import WIDTH, Sheet, cut, fold
from pi_companion.kit.sheets.strips import STRIP_WIDTH, picture_strip
from pi_companion.kit.sizes import PIECE_WIDTH
from pi_companion.rules.inputs import Side
from pi_companion.vision.sightings import Point

PIECE_HEIGHT = 18
PIECE_CENTRES: Mapping[str, Point] = {colour: (32 + 63 * seat, 32) for seat, colour in enumerate(PIECE_INKS)}
PRIZE_CENTRE = (26, 146)
CORK_WIDTH, CORK_HEIGHT = 22, 18
CORK_TOPS: Mapping[str, Point] = {
    colour: (13 + 128 * (seat % 2), 82 + 25 * (seat // 2)) for seat, colour in enumerate(PIECE_INKS)
}


def box_piece(
    pen: Pen, colour: str, hero: Figure, width: float = PIECE_WIDTH, height: float = PIECE_HEIGHT
) -> None:
    """A box with no bottom: the top, four walls, and a tab on each wall for the next."""
    half, size = width / 2, min(height - 4, width - 2.5)
    for turn in range(0, 360, 90):
        with pen.at(0, 0, turn=turn):
            pen.shape(f"M{half} {half} l5 6 l0 {height - 8} l-5 2 Z", MIST, None)
            pen.shape(box(-half, half - 0.1, width, height + 0.1), INKS[colour], None)
            pen.put(hero, 0, half + height - size / 2 - 0.85, size)
    pen.put(partial(symbols.piece_top, colour=colour), 0, 0, width)
    for turn in range(0, 360, 90):
        with pen.at(0, 0, turn=turn):
            cut(pen, f"M{half} {half} l5 6 l0 {height - 8} l-5 2 l{-width} 0 l0 {-height}")
            fold(pen, f"M{-half} {half} l{width} 0 l0 {height}")


def _cork_piece(pen: Pen, colour: str, hero: Figure) -> None:
    """A round top, and beside it a band that goes once round with some to spare."""
    with pen.inside(scenery.disc_outline(CORK_WIDTH / 2)):
        pen.put(partial(symbols.piece_top, colour=colour), 0, 0, CORK_WIDTH)
    cut(pen, scenery.disc_outline(CORK_WIDTH / 2))
    around, left = math.pi * CORK_WIDTH + 4, CORK_WIDTH / 2 + 4
    pen.shape(box(left + around, -CORK_HEIGHT / 2, 8, CORK_HEIGHT), MIST, INK, 0.25)
    pen.shape(box(left, -CORK_HEIGHT / 2, around, CORK_HEIGHT), INKS[colour], INK, 0.25)
    for share in (1 / 6, 3 / 6, 5 / 6):
        pen.put(hero, left + share * around, 0, 13.5)


def _pieces(pen: Pen, hero: Figure, extra: Callable[[Pen], None], strip: Mapping[Side, Figure]) -> None:
    for colour in PIECE_INKS:
        with pen.at(*PIECE_CENTRES[colour]):
            box_piece(pen, colour, hero)
        with pen.at(*CORK_TOPS[colour]):
            _cork_piece(pen, colour, hero)
    sturdier = (
        "Sturdier for small hands: cut an 18 mm slice of wine cork, glue a band round it and a circle on top."
    )
    pen.text(sturdier, 0, 67, 3, font=BODY, align="left")
    with pen.at(*PRIZE_CENTRE):
        extra(pen)
    if strip:
        with pen.at(WIDTH - STRIP_WIDTH - 1, 128):
            pen.text(
                "The picture strip, for the panel's three choice buttons", STRIP_WIDTH / 2, -3, 3, font=BODY
            )
            picture_strip(pen, strip)


def medal(pen: Pen, figure: Figure, caption: str) -> None:
    pen.shape(box(-22, -22, 44, 44, 18), CREAM, INK, 0.25)
    pen.put(figure, 0, 0, 35)
    pen.text(caption, 0, -24, 3, font=BODY)


def pieces_sheet(hero: Figure, extra: Callable[[Pen], None], strip: Mapping[Side, Figure]) -> Sheet:
    """One piece in each colour. `extra` draws one more cut-out, 44 mm high, about the origin."""
    advice = (
        "Make one set. For the boxes, fold the four walls down on the dashes, and glue the grey tabs inside."
    )
    return Sheet("Pieces", advice, partial(_pieces, hero=hero, extra=extra, strip=strip))
