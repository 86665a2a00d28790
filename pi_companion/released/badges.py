"""The first release's form badges, which no kit has now."""

from functools import partial

from pi_companion.kit import parts
from pi_companion.kit.art.symbols import PIP_PLACES
from pi_companion.kit.palette import HEATHER, LILAC, PIECE_INKS, PINE, PLUM, WHITE, mix
from pi_companion.kit.pen import Pen, box
from pi_companion.kit.sheets.sheet import Sheet
from pi_companion.rules.witchs_castle_board import FORMS

FORM_STEPS = {"hawk": "+1", "owl": "+2", "bear": "-1"}


def faint_die_face(pen: Pen, number: int) -> None:
    """For a part that lies in view: a child can count the rings, and the camera sees no die."""
    pen.dashes(box(-46, -46, 92, 92, 20), HEATHER, 2, 7)
    for across, down in PIP_PLACES[number]:
        pen.oval(25 * across, 25 * down, 10, 10, None, PLUM)


def _badges(pen: Pen) -> None:
    for seat in range(len(PIECE_INKS)):
        for place, form in enumerate(FORMS):
            with pen.at(1 + 51 * place, 1 + 42.5 * seat):
                pen.shape(box(0, 0, 48, 40, 6), mix(LILAC, WHITE, 0.65), PLUM, 0.4)
                pen.put(parts.FORMS[form], 16.5, 16.5, 28)
                pen.put(partial(faint_die_face, number=place + 1), 39, 9.5, 13)
                pen.text(form.capitalize(), 24, 36.5, 5, PLUM)
                pen.text(FORM_STEPS.get(form, ""), 39, 27, 8, PINE)


def badges_sheet() -> Sheet:
    advice = (
        "A row for each player. Keep what you are now on top. Its die is the throw that turns you into it."
    )
    return Sheet("Form badges", advice, _badges)
