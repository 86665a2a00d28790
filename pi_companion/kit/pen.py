"""Drawing on a PDF page, in millimetres, with y running down as it does in a picture.

ReportLab is imported only once something is drawn, so that a companion whose boards are all cached, and that
only asks where their places lie, never loads it.
"""

import io
import math
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from functools import cache, lru_cache
from importlib import resources
from typing import TYPE_CHECKING, Final, Literal

from pi_companion.kit.lettering import lettering
from pi_companion.kit.palette import CREAM, INK, WHITE, channels
from pi_companion.vision.sightings import Point

if TYPE_CHECKING:
    from reportlab.pdfbase.ttfonts import TTFont
    from reportlab.pdfgen.pathobject import PDFPathObject

HEADING = "Fredoka"
BODY = "Vera"
OUTLINE = 2.2
_POINTS_PER_MM = 72 / 2.54 * 0.1
_FILL_AND_STROKE: Final = 2
_FILL_OVERLAPS: Final = 1

Figure = Callable[["Pen"], None]
"""Draws something about the origin, within a square 100 units wide."""


@cache
def _fonts() -> dict[str, "TTFont"]:
    from reportlab.pdfbase.pdfmetrics import registerFont
    from reportlab.pdfbase.ttfonts import TTFont

    heading = resources.files("font_fredoka_one") / "files" / "FredokaOne-Regular.ttf"
    fonts = {HEADING: TTFont(HEADING, io.BytesIO(heading.read_bytes())), BODY: TTFont(BODY, "Vera.ttf")}
    for font in fonts.values():
        registerFont(font)
    return fonts


@lru_cache(maxsize=1024)
def _trace(outline: str) -> "PDFPathObject":
    from reportlab.graphics.svgpath import SvgPath
    from reportlab.pdfgen.pathobject import PDFPathObject

    parsed = SvgPath(outline)
    path = PDFPathObject()
    numbers = iter(parsed.points)
    strokes: list[tuple[Callable[..., None], int]] = [
        (path.moveTo, 2),
        (path.lineTo, 2),
        (path.curveTo, 6),
        (path.close, 0),
    ]
    for operator in parsed.operators:
        stroke, count = strokes[int(operator)]
        stroke(*(next(numbers) for _ in range(count)))
    return path


@cache
def _shares(colour: str) -> tuple[float, float, float]:
    red, green, blue = channels(colour)
    return red / 255, green / 255, blue / 255


def printable(words: str, font: str = HEADING) -> bool:
    """Whether the font has every letter. It has those of western Europe."""
    return all(ord(letter) in _fonts()[font].face.charToGlyph for letter in words)


def through(points: Iterable[Iterable[float]]) -> str:
    """SVG path data that joins the points with straight lines."""
    return "M" + " L".join(f"{x:.2f} {y:.2f}" for x, y in points)


def polar(radius: float, degrees: float) -> Point:
    return radius * math.cos(math.radians(degrees)), radius * math.sin(math.radians(degrees))


class Pen:
    """Makes one PDF. Outlines are SVG path data, and colours are `#rrggbb`."""

    def __init__(self, width: float, height: float, title: str = "", *, colour_in: bool = False) -> None:
        """With `colour_in`, the scenery is left for a child to colour."""
        from reportlab.pdfgen.canvas import Canvas

        _fonts()
        self.width, self.height = width, height
        self.colour_in, self._outlines_only = colour_in, False
        self._keeps_white_for_scenery = False
        self._file = io.BytesIO()
        self._canvas = Canvas(self._file, (width * _POINTS_PER_MM, height * _POINTS_PER_MM), invariant=True)
        self._canvas.setTitle(title)
        self._canvas.setAuthor("pi-companion")
        self._canvas.setViewerPreference("PrintScaling", "None")

    @contextmanager
    def page(self) -> Iterator[None]:
        self._canvas.transform(_POINTS_PER_MM, 0, 0, -_POINTS_PER_MM, 0, self.height * _POINTS_PER_MM)
        self._round_ends()
        yield
        self._canvas.showPage()

    def pdf(self) -> bytes:
        self._canvas.save()
        return self._file.getvalue()

    @contextmanager
    def at(self, x: float, y: float, scale: float = 1, turn: float = 0, flip: bool = False) -> Iterator[None]:
        """Move the origin, turn clockwise by degrees, and mirror left to right."""
        self._canvas.saveState()
        self._canvas.translate(x, y)
        self._canvas.rotate(turn)
        self._canvas.scale(-scale if flip else scale, scale)
        yield
        self._canvas.restoreState()

    @contextmanager
    def inside(self, outline: str) -> Iterator[None]:
        """Draw nothing beyond the outline."""
        with self.at(0, 0):
            self._canvas.clipPath(_trace(outline), stroke=0, fill=0)
            yield

    @contextmanager
    def scenery(self) -> Iterator[None]:
        """Whatever is drawn within plays no part in the game, so it may be left to colour in."""
        before, self._outlines_only = self._outlines_only, self.colour_in
        yield
        self._outlines_only = before

    def both_sides(self) -> Iterator[None]:
        """Loop twice, the second time in the mirror."""
        for flip in (False, True):
            with self.at(0, 0, flip=flip):
                yield

    def put(
        self, figure: Figure, x: float, y: float, size: float, turn: float = 0, flip: bool = False
    ) -> None:
        with self.at(x, y, size / 100, turn, flip):
            figure(self)

    def stamp(self, name: str, draw: Callable[["Pen"], None], width: float, height: float) -> None:
        """Draw a board at the origin. The PDF holds it once, however often it is stamped."""
        if not self._canvas.hasForm(name):
            self._canvas.beginForm(name, 0, 0, width, height)
            self._round_ends()
            self._keeps_white_for_scenery = self.colour_in
            draw(self)
            self._keeps_white_for_scenery = False
            self._canvas.endForm()
        self._canvas.doForm(name)

    def shape(self, outline: str, fill: str | None, edge: str | None = INK, weight: float = OUTLINE) -> None:
        self._load(fill, edge, weight)
        self._canvas.drawPath(_trace(outline), stroke=bool(edge), fill=bool(fill))

    def line(self, outline: str, colour: str = INK, weight: float = OUTLINE) -> None:
        self.shape(outline, None, colour, weight)

    def dashes(self, outline: str, colour: str, weight: float, dash: float) -> None:
        with self.at(0, 0):
            self._canvas.setDash([dash, dash * 0.6 + weight])
            self.line(outline, colour, weight)

    def tube(self, outline: str, colour: str, weight: float, edge: str = INK, rim: float = OUTLINE) -> None:
        """A thick line with an outline of its own: a limb, a branch, a tail."""
        self.line(outline, edge, weight + 2 * rim)
        self.line(outline, self._paint(colour), weight)

    def oval(
        self, x: float, y: float, rx: float, ry: float, fill: str | None, edge: str | None = INK
    ) -> None:
        self._load(fill, edge, OUTLINE)
        self._canvas.ellipse(x - rx, y - ry, x + rx, y + ry, stroke=bool(edge), fill=bool(fill))

    def text(
        self,
        words: str,
        x: float,
        y: float,
        size: float,
        colour: str = INK,
        font: str = HEADING,
        align: Literal["left", "centre", "right"] = "centre",
    ) -> None:
        """One line, with its baseline at y."""
        left = -{"left": 0, "centre": 0.5, "right": 1}[align] * self.text_width(words, size, font)
        with self.at(x, y):
            self._canvas.setFillColorRGB(*_shares(colour))
            if printable(words, font):
                self._canvas.scale(1, -1)
                self._canvas.setFont(font, size)
                self._canvas.drawString(left, 0, words)
            elif outline := lettering(words, bold=font == HEADING).outline:
                with self.at(left, 0, size):
                    self._canvas.drawPath(_trace(outline), stroke=False, fill=True, fillMode=_FILL_OVERLAPS)

    def text_width(self, words: str, size: float, font: str = HEADING) -> float:
        if printable(words, font):
            return float(_fonts()[font].stringWidth(words, size))
        return lettering(words, bold=font == HEADING).width * size

    def hollow_text(self, words: str, x: float, y: float, size: float, fill: str, edge: str) -> None:
        with self.at(x, y):
            self._canvas.scale(1, -1)
            self._canvas.setFont(HEADING, size)
            self._load(fill, edge, size / 20)
            self._canvas.drawCentredString(0, 0, words, mode=_FILL_AND_STROKE)

    def paragraph(self, words: str, x: float, y: float, width: float, size: float = 3.2) -> float:
        """Wrapped text whose first baseline is y. Gives the baseline that would come next."""
        from reportlab.lib.utils import simpleSplit

        for line in simpleSplit(words, BODY, size, width):
            self.text(line, x, y, size, font=BODY, align="left")
            y += size * 1.4
        return y

    def _round_ends(self) -> None:
        self._canvas.setLineCap(1)
        self._canvas.setLineJoin(1)

    def _paint(self, colour: str) -> str:
        """In a kit to colour in, only scenery is white. Crayon on a space could be taken for a piece."""
        if self._outlines_only:
            return INK if colour == INK else WHITE
        return CREAM if self._keeps_white_for_scenery and colour == WHITE else colour

    def _load(self, fill: str | None, edge: str | None, weight: float) -> None:
        if fill:
            self._canvas.setFillColorRGB(*_shares(self._paint(fill)))
        if edge:
            self._canvas.setStrokeColorRGB(*_shares(edge if self._outlines_only else self._paint(edge)))
            self._canvas.setLineWidth(weight)


def box(x: float, y: float, width: float, height: float, radius: float = 0) -> str:
    """The outline of a rectangle, from its top left corner."""
    right, bottom, r = x + width, y + height, radius
    return (
        f"M{x + r} {y} L{right - r} {y} Q{right} {y} {right} {y + r} L{right} {bottom - r} "
        f"Q{right} {bottom} {right - r} {bottom} L{x + r} {bottom} Q{x} {bottom} {x} {bottom - r} "
        f"L{x} {y + r} Q{x} {y} {x + r} {y} Z"
    )


def scallops(x: float, y: float, rx: float, ry: float, count: int, bulge: float = 1.25) -> str:
    """The outline of an oval with a bumpy edge: leaves, fur, a cloud."""

    def rim(step: float, reach: float) -> str:
        across, down = polar(reach, 360 * step / count - 90)
        return f"{x + across * rx:.2f} {y + down * ry:.2f}"

    bumps = (f"C{rim(n + 0.1, bulge)} {rim(n + 0.9, bulge)} {rim(n + 1, 1)}" for n in range(count))
    return f"M{rim(0, 1)} {' '.join(bumps)} Z"
