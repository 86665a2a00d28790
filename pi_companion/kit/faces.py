"""What a race's colours, and the faces of its die, look like."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import partial

from pi_companion.games.race.dice import colour_faces
from pi_companion.kit.art import animals, scenery, symbols, tale
from pi_companion.kit.palette import CREAM, INK, PIECE_INKS, PIECE_SHAPES, WHITE
from pi_companion.kit.pen import Figure, Pen, box
from pi_companion.rules.die import PIPS

_INKS: Mapping[str, tuple[str, str]] = {
    **{colour: (ink, PIECE_SHAPES[colour]) for colour, ink in PIECE_INKS.items()},
    "orange": ("#f58420", "circle"),
    "purple": ("#8a3fb8", "diamond"),
    "pink": ("#f58cc0", "flower"),
    "brown": ("#8a5a34", "square"),
    "black": ("#26222a", "cross"),
    "white": (WHITE, "drop"),
    "grey": ("#96969c", "hexagon"),
}
_PICTURES: Mapping[str, Figure] = {
    **{shape: partial(symbols.solid_shape, shape=shape, ink=INK) for shape in symbols.SHAPES},
    **{figure.__name__: figure for figure in (scenery.sun, scenery.cloud, scenery.tree, scenery.leaf)},
    **{figure.__name__: figure for figure in (animals.fox, animals.owl, animals.snake, animals.mouse)},
    **{figure.__name__: figure for figure in (animals.rabbit, animals.bear, animals.bird, animals.snail)},
    **{figure.__name__: figure for figure in (animals.butterfly, animals.hedgehog, tale.castle, tale.witch)},
}
_OTHER_NAMES = {
    "gray": "grey", "violet": "purple", "rot": "red", "blau": "blue", "grün": "green", "gelb": "yellow",
    "lila": "purple", "rosa": "pink", "braun": "brown", "schwarz": "black", "weiss": "white", "grau": "grey",
    "stern": "star", "mond": "moon", "herz": "heart", "sonne": "sun", "blume": "flower", "baum": "tree",
}  # fmt: skip


@dataclass(frozen=True)
class Sign:
    """What stands for a colour, which has its own shape so that colour is never the only cue."""

    figure: Figure
    ink: str = CREAM


def sign_of(colour: str) -> Sign:
    """A word that the kit has no colour or picture for is simply written."""
    name = _OTHER_NAMES.get(colour, colour)
    if name in _INKS:
        ink, shape = _INKS[name]
        return Sign(partial(symbols.solid_shape, shape=shape, ink=ink), ink)
    return Sign(_PICTURES.get(name) or partial(_word, word=colour))


def _word(pen: Pen, word: str) -> None:
    size = min(70, 96 / (pen.text_width(word, 1) or 1))
    pen.text(word, 0, size * 0.3, size)


def colours_in(name: str) -> tuple[str, ...]:
    """For drawing a face without its board: the colour that it names, once or twice, if it names one."""
    if any(letter.isdecimal() for letter in name):
        return ()
    half = name[: len(name) // 2]
    return (half if name == f"{half} {half}" else name,)


def face(pen: Pen, name: str, colours: tuple[str, ...] = ()) -> None:
    """One face of a race's die, from edge to edge."""
    pen.shape(box(-50, -50, 100, 100), WHITE, None)
    if name in PIPS:
        symbols.pips(pen, int(name))
    elif name.isdecimal():
        pen.text(name, 0, 16, 62)
        pen.line("M-20 28 l40 0", INK, 7)  # So that 9 is no 6.
    elif name in (faces := colour_faces(colours)):
        colour, times = faces[name]
        for place, size in [(0, 80)] if times == 1 else [(-19, 48), (19, 48)]:
            pen.put(sign_of(colour).figure, place, place, size)
    else:
        pen.put(partial(symbols.signpost, words=name.removeprefix("to ")), 0, 0, 84)
