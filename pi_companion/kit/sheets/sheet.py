"""One sheet of paper. The same frame fits A4 and Letter, with a margin that home printers can keep."""

from collections.abc import Callable
from dataclasses import dataclass

from pi_companion.kit.palette import INK, PLUM, SLATE
from pi_companion.kit.pen import BODY, Pen
from pi_companion.vision.sightings import Point

WIDTH = 254.0
HEIGHT = 170.0
_HEADER = 15.0
_LONGEST_NAME = 28


@dataclass(frozen=True)
class Sheet:
    """`draw` has WIDTH by HEIGHT millimetres, below the heading and the advice."""

    heading: str
    advice: str
    draw: Callable[[Pen], None]


def short_name(name: str) -> str:
    """A board's name, as far as a heading has the room for it."""
    return name if len(name) <= _LONGEST_NAME else f"{name[:_LONGEST_NAME]}..."


def origin(paper_width: float, paper_height: float) -> Point:
    """Where on the paper a sheet's drawing begins."""
    return (paper_width - WIDTH) / 2, (paper_height - HEIGHT + _HEADER) / 2


def print_sheet(pen: Pen, sheet: Sheet, label: str) -> None:
    with pen.page(), pen.at(*origin(pen.width, pen.height)):
        pen.text(sheet.heading, 0, -9.5, 6.5, PLUM, align="left")
        pen.text(label, WIDTH, -10, 2.8, SLATE, BODY, "right")
        pen.text(sheet.advice, 0, -4, 3, INK, BODY, "left")
        sheet.draw(pen)


def cut(pen: Pen, outline: str) -> None:
    pen.line(outline, INK, 0.25)


def fold(pen: Pen, outline: str) -> None:
    pen.dashes(outline, INK, 0.25, 1.4)
