"""How to hold a phone over the board, with things from the kitchen. Paper alone can't bear its weight.

Lengths are millimetres and weights grams. The board lies lengthwise, away from the foot of the stool.
"""

from pi_companion.kit.palette import BARK, CREAM, INK, MINT, PLUM, SAGE, SAND, SKY, SLATE, TAN, WATER, WHITE
from pi_companion.kit.pen import BODY, Pen, box, through
from pi_companion.kit.sheets.sheet import Sheet
from pi_companion.kit.sizes import BOARD_HEIGHT, BOARD_WIDTH

LOWEST, HIGHEST = 550, 750
ARM, OVERHANG = 400, 200
LENS_BEYOND_THE_ARM = 30
WEIGHT, WEIGHT_FROM_THE_EDGE = 2000, 130
GAP, ROOM_TO_THROW = 20, 100
"""Between the stool and the board, and beyond the board."""

_PHONE = 155
_STEPS = (
    (
        f"Find something steady, {LOWEST // 10} to {HIGHEST // 10} cm high",
        "A stool, a packed box or a small table, beside the board. Nobody should climb on it or lean on it.",
    ),
    (
        "Lay an arm on it",
        f"A chopping board or an upturned baking tray, {ARM // 10} cm long or more. "
        f"Let it stick out {OVERHANG // 10} cm.",
    ),
    (
        f"Weigh the arm down with {WEIGHT // 1000} kg",
        "Put two bags of rice or flour on its back end, before the phone goes on. Use nothing hard.",
    ),
    (
        "Tape the phone on, screen up",
        "Lay it along the arm, with its cameras two fingers past the end. Put two strips of masking tape "
        "across it. Lead its cable back under the bags.",
    ),
    (
        "Lay the board beneath",
        "Put one short edge at the foot of the stool, and throw the die beyond the other. The page shows "
        "what the phone sees: if the board is cut off, put some books under the arm.",
    ),
)


def _from_the_side(pen: Pen) -> None:
    """The origin is on the floor, under the edge of the stool."""
    top, lens, far = -LOWEST, OVERHANG + LENS_BEYOND_THE_ARM, GAP + BOARD_WIDTH + ROOM_TO_THROW
    pen.shape(through([(lens, top - 16), (GAP, 0), (far, 0)]) + " Z", None, WATER, 3)
    for x in (-250, -30):
        pen.shape(box(x, top + 20, 30, LOWEST - 20), TAN, INK, 3)
    pen.shape(box(-220, -200, 190, 24), TAN, INK, 3)
    pen.shape(box(-256, top, 256, 30, 6), TAN, INK, 3)
    pen.shape(box(OVERHANG - ARM, top - 16, ARM, 16, 4), BARK, INK, 3)
    for level in (1, 2):
        pen.shape(box(-WEIGHT_FROM_THE_EDGE - 70, top - 16 - 50 * level, 140, 50, 20), SAND, INK, 3)
        pen.text("1 kg", -WEIGHT_FROM_THE_EDGE, top + 19 - 50 * level, 28, BARK)
    pen.shape(box(lens + 15 - _PHONE, top - 29, _PHONE, 13, 5), SLATE, INK, 3)
    pen.shape(box(lens - 9, top - 16, 18, 7, 2), SKY, INK, 2)
    for x in (OVERHANG - 85, OVERHANG - 35):
        pen.shape(box(x, top - 31, 18, 31), CREAM, INK, 2)
    pen.line(f"M-270 0 H{far + 20}", INK, 3)
    pen.shape(box(GAP, -9, BOARD_WIDTH, 9), SAGE, INK, 2)
    pen.shape(box(far - 60, -22, 22, 22, 4), WHITE, INK, 2)
    pen.line(f"M0 {top - 75} v20 m0 -10 H{OVERHANG} m0 -10 v20", PLUM, 2)
    pen.text(f"{OVERHANG // 10} cm", OVERHANG / 2, top - 80, 28, PLUM)
    pen.text(f"{LOWEST // 10} to {HIGHEST // 10} cm", -125, top / 2 - 60, 28, PLUM)
    for number, x, y in (
        (1, -125, -260),
        (2, 40, top + 45),
        (3, -250, top - 80),
        (4, 300, top - 45),
        (5, 230, -55),
    ):
        _number(pen, number, x, y, 22)


def _from_above(pen: Pen) -> None:
    half = BOARD_HEIGHT / 2
    pen.shape(box(GAP, -half, BOARD_WIDTH, BOARD_HEIGHT, 8), MINT, INK, 3)
    pen.dashes(box(GAP + BOARD_WIDTH + 8, -half, ROOM_TO_THROW - 8, BOARD_HEIGHT, 8), PLUM, 2, 10)
    pen.text("throw", GAP + BOARD_WIDTH + 54, 0, 26, PLUM)
    pen.text("here", GAP + BOARD_WIDTH + 54, 28, 26, PLUM)
    pen.text("the board", 330, 110, 26, PLUM)
    pen.shape(box(-256, -128, 256, 256, 20), TAN, INK, 3)
    pen.shape(box(OVERHANG - ARM, -100, ARM, 200, 16), BARK, INK, 3)
    pen.shape(box(-WEIGHT_FROM_THE_EDGE - 70, -55, 140, 110, 20), SAND, INK, 3)
    pen.shape(box(OVERHANG + LENS_BEYOND_THE_ARM + 15 - _PHONE, -37, _PHONE, 74, 10), SKY, INK, 5)
    for x in (OVERHANG - 85, OVERHANG - 35):
        pen.shape(box(x, -90, 18, 180), CREAM, INK, 2)


def _number(pen: Pen, number: int, x: float, y: float, radius: float) -> None:
    pen.oval(x, y, radius, radius, PLUM, None)
    pen.text(str(number), x, y + radius / 2, radius * 1.4, WHITE)


def _stand(pen: Pen) -> None:
    with pen.at(42, 106, 0.155):
        _from_the_side(pen)
    with pen.at(42, 142, 0.155):
        _from_above(pen)
    for number, (heading, words) in enumerate(_STEPS, 1):
        top = 30 * number - 22
        _number(pen, number, 145, top - 1.5, 3.6)
        pen.text(heading, 152, top, 4.6, PLUM, align="left")
        pen.paragraph(words, 152, top + 6, 100, 3.4)
    pen.text("Take it down after the game.", 152, 164, 3.4, font=BODY, align="left")


def stand_sheet() -> Sheet:
    return Sheet(
        "A stand for a phone", "For a grown-up. Leave this out if you have a camera on an arm.", _stand
    )
