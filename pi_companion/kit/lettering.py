"""Words in the scripts that the kit's own two fonts lack, as outlines from the Noto fonts."""

import itertools
import unicodedata
from dataclasses import dataclass
from functools import cache, lru_cache
from importlib import resources

import uharfbuzz

_FONT_PACKAGES = ("manimgx_fonts", "manimgx_fonts_cjk")
_FIRST_CHOICES = ("NotoSans[wght].ttf", "NotoSansCJK-VF.otf.ttc")
_REGULAR, _BOLD = 400, 700


@dataclass(frozen=True)
class Lettering:
    """A line of size 1 that begins at the origin. `outline` is SVG path data, with y running down."""

    outline: str
    width: float


@lru_cache(maxsize=64)
def lettering(words: str, *, bold: bool) -> Lettering:
    """HarfBuzz joins the letters, and orders them in a script that runs from the right."""
    tracer = _Tracer()
    for font, run in _runs(words, _fonts(_BOLD if bold else _REGULAR)):
        shaped = uharfbuzz.Buffer()
        shaped.add_str(run)
        shaped.guess_segment_properties()
        uharfbuzz.shape(font, shaped)
        tracer.scale = 1 / font.face.upem
        for glyph, place in zip(shaped.glyph_infos, shaped.glyph_positions, strict=True):
            tracer.offset = place.x_offset, place.y_offset
            font.draw_glyph_with_pen(glyph.codepoint, tracer)
            tracer.width += place.x_advance * tracer.scale
    return Lettering(" ".join(tracer.strokes), tracer.width)


@cache
def _fonts(weight: int) -> list[uharfbuzz.Font]:
    """HarfBuzz maps the files, so only the letters that are used take any memory."""
    files = {
        file.name: file
        for package in _FONT_PACKAGES
        for file in resources.files(package).iterdir()
        if file.name.endswith((".ttf", ".ttc")) and "Italic" not in file.name
    }
    names = dict.fromkeys([*_FIRST_CHOICES, *sorted(files)])
    fonts = [
        uharfbuzz.Font(uharfbuzz.Face(uharfbuzz.Blob.from_file_path(str(files[name])))) for name in names
    ]
    for font in fonts:
        font.set_variations({"wght": weight})
    return fonts


def _runs(words: str, fonts: list[uharfbuzz.Font]) -> list[tuple[uharfbuzz.Font, str]]:
    """Each stretch of the words with its font. What is no letter goes with the letters on both sides."""

    def font_for(letter: str, *preferred: uharfbuzz.Font) -> uharfbuzz.Font:
        return next((font for font in (*preferred, *fonts) if font.get_nominal_glyph(ord(letter))), fonts[0])

    chosen: list[uharfbuzz.Font] = []
    for place, letter in enumerate(words):
        following = next((font_for(each) for each in words[place:] if each.isalnum()), None)
        goes_on = chosen[-1:] == [following] or unicodedata.category(letter).startswith("M")
        chosen.append(font_for(letter, *chosen[-1:]) if goes_on else font_for(letter))
    stretches = itertools.groupby(zip(chosen, words, strict=True), key=lambda pair: pair[0])
    return [(font, "".join(letter for _, letter in pairs)) for font, pairs in stretches]


class _Tracer:
    """Writes down what HarfBuzz draws. It asks for the method names of a fontTools pen."""

    def __init__(self) -> None:
        self.strokes: list[str] = []
        self.width, self.scale, self.offset = 0.0, 1.0, (0, 0)

    def moveTo(self, point: tuple[float, float]) -> None:
        self._stroke("M", point)

    def lineTo(self, point: tuple[float, float]) -> None:
        self._stroke("L", point)

    def qCurveTo(self, *points: tuple[float, float]) -> None:
        self._stroke("Q", *points)

    def curveTo(self, *points: tuple[float, float]) -> None:
        self._stroke("C", *points)

    def closePath(self) -> None:
        self._stroke("Z")

    def _stroke(self, kind: str, *points: tuple[float, float]) -> None:
        right, up = self.offset
        placed = (
            f"{self.width + (x + right) * self.scale:.4f} {-(y + up) * self.scale:.4f}" for x, y in points
        )
        self.strokes.append(kind + " ".join(placed))
