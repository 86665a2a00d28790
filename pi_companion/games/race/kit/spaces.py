"""The picture on each kind of space, and for each colour."""

from collections.abc import Mapping
from functools import partial

from pi_companion.games.race.board import RaceBoard
from pi_companion.games.race.kit import farm
from pi_companion.kit.art import animals, scenery, symbols, tale
from pi_companion.kit.faces import face, sign_of
from pi_companion.kit.palette import (
    BLUSH,
    CREAM,
    HEATHER,
    INK,
    INKS,
    LILAC,
    PINE,
    PLUM,
    SAGE,
    SKY,
    SLATE,
    STRAW,
    WHITE,
    colour_called,
    mix,
)
from pi_companion.kit.pen import Figure, Pen, box
from pi_companion.kit.tracks.painter import BACKWARD, ONWARD, SpaceArt, TrackPainter, shift_art
from pi_companion.rules.die import read_face

_PICTURES: Mapping[str, Figure] = {
    **{shape: partial(symbols.solid_shape, shape=shape, ink=INK) for shape in symbols.SHAPES},
    **{figure.__name__: figure for figure in (scenery.sun, scenery.cloud, scenery.tree, scenery.leaf)},
    **{figure.__name__: figure for figure in (animals.fox, animals.owl, animals.snake, animals.mouse)},
    **{figure.__name__: figure for figure in (animals.rabbit, animals.bear, animals.bird, animals.snail)},
    **{figure.__name__: figure for figure in (animals.butterfly, animals.hedgehog, tale.castle, tale.witch)},
}
_OTHER_NAMES = {
    "stern": "star",
    "mond": "moon",
    "herz": "heart",
    "sonne": "sun",
    "blume": "flower",
    "baum": "tree",
}


def figure_of(colour: str) -> Figure:
    """A race's colours may be pictures."""
    return _PICTURES.get(_OTHER_NAMES.get(colour, colour)) or sign_of(colour)


def face_of(board: RaceBoard, name: str) -> Figure:
    return partial(face, shown=read_face(name, board.colours), figure_of=figure_of)


def two_hops(pen: Pen) -> None:
    for x in (-24, 24):
        pen.put(symbols.hop, x, 0, 54)
    pen.line("M-46 22 l92 0", PINE, 4)


def throw_again(pen: Pen) -> None:
    """The die has no pips, which the camera might read."""
    pen.tube("M30 -26 A40 40 0 1 0 40 4", SAGE, 7)
    pen.shape("M16 -22 L44 -10 L42 -42 Z", SAGE)
    with pen.at(0, 0, turn=15):
        pen.shape(box(-19, -19, 38, 38, 7), WHITE, weight=3)
        pen.text("?", 0, 11, 32, PLUM)


def swap(pen: Pen) -> None:
    for turn, colour in ((0, SAGE), (180, BLUSH)):
        with pen.at(0, 0, turn=turn):
            pen.put(partial(symbols.hop, colour=colour), 0, -22, 78)


def speech_bubble(pen: Pen) -> None:
    pen.shape("M-20 24 C-58 14 -54 -36 0 -36 C58 -36 58 28 0 28 L-28 44 Z", WHITE, weight=3)
    pen.line("M-22 -12 q6 -6 11 0 t11 0 t11 0 t11 0 M-22 6 q6 -6 11 0 t11 0 t11 0", HEATHER, 4)


_BY_KIND = {
    "miss": SpaceArt(farm.bed, SKY),
    "again": SpaceArt(throw_again, mix(STRAW, WHITE, 0.4)),
    "same": SpaceArt(two_hops, ONWARD),
    "wait": SpaceArt(farm.well, SKY),
    "swap": SpaceArt(swap, mix(LILAC, WHITE, 0.3)),
    "say": SpaceArt(speech_bubble, CREAM),
    "to 0": SpaceArt(farm.whirlwind, BACKWARD),
}


def _missed_turns(pen: Pen, turns: str) -> None:
    pen.put(farm.bed, 0, 6, 90)
    pen.text(turns, -34, -14, 40, PLUM)


def art_of(board: RaceBoard, space: int, heading: float = 0) -> SpaceArt | None:
    """None for a plain space. `heading` is the way forward there."""
    kind = board.spaces.get(space, "")
    word, _, number = kind.partition(" ")
    if kind in _BY_KIND:
        return _BY_KIND[kind]
    if word == "miss":
        return SpaceArt(partial(_missed_turns, turns=number), SKY)
    if word == "to":
        return SpaceArt(partial(symbols.signpost, words=number), ONWARD if int(number) > space else BACKWARD)
    return shift_art(int(kind), heading) if kind else None


def paint_space(painter: TrackPainter, board: RaceBoard, space: int, art: SpaceArt | None) -> None:
    if colour := board.colour_of(space):
        _paint_coloured(painter, space, colour, art)
    else:
        painter.marked_space(space, art)


def _paint_coloured(painter: TrackPainter, space: int, colour: str, art: SpaceArt | None) -> None:
    """The middle stays pale, or the camera would lose a red piece on a red space."""
    figure, ink = figure_of(colour), colour_called(colour)
    painter.space(space, INKS[ink] if ink else CREAM)
    painter.on_space(_pale_disc, space, 27)
    if art:
        painter.on_space(art.figure, space, 22)
        corner = painter.track.point(space - 0.28, 10.5)
        painter.pen.put(_pale_disc, *corner, 10)
        painter.pen.put(figure, *corner, 8)
    else:
        x, y = painter.track.point(space)
        painter.pen.put(figure, x, y - 1, 12 if ink else 20)
        painter.pen.text(str(space), x, y + 11.5, 3.6, SLATE)


def _pale_disc(pen: Pen) -> None:
    pen.oval(0, 0, 50, 50, CREAM, None)


def paint_trails(painter: TrackPainter, board: RaceBoard) -> None:
    """From each space that leads elsewhere, for a child who can't read its number."""
    for space, kind in board.spaces.items():
        if kind.startswith("to ") and (end := board.destination(space)):
            painter.trail(space, end)
