"""What the faces of a die look like."""

from collections.abc import Callable
from functools import partial

from pi_companion.kit.art import symbols
from pi_companion.kit.palette import INK, INK_SHAPES, INKS, WHITE, colour_called
from pi_companion.kit.pen import Figure, Pen, box
from pi_companion.rules.die import Face, Jump, Number, Sign


def sign_of(word: str) -> Figure:
    """A colour's own shape. Any other word is simply written."""
    if colour := colour_called(word):
        return partial(symbols.solid_shape, shape=INK_SHAPES[colour], ink=INKS[colour])
    return partial(_word, word=word)


def _word(pen: Pen, word: str) -> None:
    size = min(70, 96 / (pen.text_width(word, 1) or 1))
    pen.text(word, 0, size * 0.3, size)


def face(pen: Pen, shown: Face, figure_of: Callable[[str], Figure] = sign_of) -> None:
    """From edge to edge."""
    pen.shape(box(-50, -50, 100, 100), WHITE, None)
    match shown:
        case Number(value) if value in symbols.PIP_PLACES:
            symbols.pips(pen, value)
        case Number(value):
            pen.text(str(value), 0, 16, 62)
            pen.line("M-20 28 l40 0", INK, 7)  # So that 9 is no 6.
        case Sign(word, times):
            for place, size in [(0, 80)] if times == 1 else [(-19, 48), (19, 48)]:
                pen.put(figure_of(word), place, place, size)
        case Jump(place):
            pen.put(partial(symbols.signpost, words=str(place)), 0, 0, 84)
