"""Sleeves that slip over a piece, so that it looks like the animal that its child has become."""

from pi_companion.games.witchs_castle.kit import art
from pi_companion.kit.palette import CREAM, INK, MIST, PIECE_INKS
from pi_companion.kit.pen import BODY, Figure, Pen, box
from pi_companion.kit.sheets.pieces import PIECE_HEIGHT
from pi_companion.kit.sheets.sheet import Sheet, cut, fold
from pi_companion.kit.sizes import PIECE_WIDTH
from pi_companion.vision.sightings import Point

ANIMALS = [form for form in art.FORMS if form != "human"]
SIDE = PIECE_WIDTH + 0.7
"""Just enough to go round a box of thin card. The top stays bare, for the camera."""
_TAB, _MORE_FOR_A_CORK = 14, 5


def sleeve_corner(colour: str, form: str) -> Point:
    seat, row = list(PIECE_INKS).index(colour), ANIMALS.index(form)
    return 1 + 128 * (seat % 2), 1 + 86 * (seat // 2) + 20.5 * row


def _sleeve(pen: Pen, ink: str, animal: Figure) -> None:
    around = 4 * SIDE
    pen.shape(box(around, 0, _TAB, PIECE_HEIGHT), MIST, None)
    pen.shape(box(0, 0, around, PIECE_HEIGHT), ink, None)
    for wall in range(4):
        middle = (wall + 0.5) * SIDE
        pen.shape(box(middle - 6.5, 3.5, 13, 13.5, 4), CREAM, None)
        pen.put(animal, middle, 10.3, 12.5)
        fold(pen, f"M{(wall + 1) * SIDE} 0 v{PIECE_HEIGHT}")
    pen.line(f"M{around + _MORE_FOR_A_CORK} 0 v{PIECE_HEIGHT}", INK, 0.15)
    cut(pen, box(0, 0, around + _TAB, PIECE_HEIGHT))


def _costumes(pen: Pen) -> None:
    for colour, ink in PIECE_INKS.items():
        for form in ANIMALS:
            with pen.at(*sleeve_corner(colour, form)):
                _sleeve(pen, ink, art.FORMS[form])
                pen.text(f"{colour} {form}", 4 * SIDE + _TAB + 3, 10, 3, font=BODY, align="left")


def costumes_sheet() -> Sheet:
    advice = (
        "Fold each into a sleeve, to slip over a piece when it turns into that animal. "
        "Glue the grey tab inside: all of it for a box, or up to its line for a cork."
    )
    return Sheet("Costumes", advice, _costumes)
