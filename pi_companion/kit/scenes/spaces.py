"""The picture on each kind of space, for a board that has no scene of its own."""

from functools import partial
from typing import NamedTuple

from pi_companion.games.race.board import RaceBoard
from pi_companion.games.witchs_castle.board import CastleBoard
from pi_companion.kit.art import farm, symbols, tale
from pi_companion.kit.faces import sign_of
from pi_companion.kit.palette import (
    BLUSH,
    CREAM,
    LILAC,
    MINT,
    PLUM,
    SAND,
    SKY,
    SLATE,
    STRAW,
    TEAL,
    WHITE,
    mix,
)
from pi_companion.kit.pen import Figure, Pen
from pi_companion.kit.scenes.board_painter import BoardPainter
from pi_companion.kit.scenes.castle import burrow_in, burrow_out, number_sign
from pi_companion.kit.scenes.wood import SPACE_ART
from pi_companion.rules.track_board import TrackBoard

ONWARD, BACKWARD = MINT, mix(BLUSH, WHITE, 0.3)


class SpaceArt(NamedTuple):
    figure: Figure
    colour: str


_BY_KIND = {
    **{kind: SpaceArt(*art) for kind, art in SPACE_ART.items()},
    "change": SpaceArt(symbols.swirl, WHITE),
    "card": SpaceArt(symbols.card, WHITE),
    "miss": SpaceArt(farm.bed, SKY),
    "again": SpaceArt(symbols.throw_again, mix(STRAW, WHITE, 0.4)),
    "same": SpaceArt(symbols.two_hops, ONWARD),
    "wait": SpaceArt(farm.well, SKY),
    "swap": SpaceArt(symbols.swap, mix(LILAC, WHITE, 0.3)),
    "say": SpaceArt(symbols.speech_bubble, CREAM),
    "to 0": SpaceArt(farm.whirlwind, BACKWARD),
}


def _missed_turns(pen: Pen, turns: str) -> None:
    pen.put(farm.bed, 0, 6, 90)
    pen.text(turns, -34, -14, 40, PLUM)


def art_of(board: TrackBoard, space: int, heading: float = 0) -> SpaceArt | None:
    """None for a plain space. `heading` is the way forward there."""
    kind = board.spaces.get(space, "")
    word, _, number = kind.partition(" ")
    if kind in _BY_KIND:
        return _BY_KIND[kind]
    if word == "miss":
        return SpaceArt(partial(_missed_turns, turns=number), SKY)
    if word == "to":
        return SpaceArt(partial(symbols.signpost, words=number), ONWARD if int(number) > space else BACKWARD)
    if kind:
        sign = partial(number_sign, steps=int(kind), turn=heading)
        return SpaceArt(sign, ONWARD if int(kind) > 0 else BACKWARD)
    if isinstance(board, CastleBoard):
        if space == board.sword:
            return SpaceArt(tale.sword, SKY)
        if any(space in burrow for burrow in board.burrows):
            return SpaceArt(burrow_in if space in dict(board.burrows) else burrow_out, SAND)
    return None


def paint_space(painter: BoardPainter, board: TrackBoard, space: int, art: SpaceArt | None) -> None:
    colour = board.colour_of(space) if isinstance(board, RaceBoard) else None
    if colour:
        _paint_coloured(painter, space, colour, art)
    elif art:
        painter.space(space, art.colour)
        painter.on_space(art.figure, space, 26)
        painter.small_number(space, avoid=[painter.track.point(space)])
    else:
        painter.space(space)
        painter.number(space, TEAL)


def _paint_coloured(painter: BoardPainter, space: int, colour: str, art: SpaceArt | None) -> None:
    """The middle stays pale, or the camera would lose a red piece on a red space."""
    sign = sign_of(colour)
    painter.space(space, sign.ink)
    painter.on_space(_pale_disc, space, 27)
    if art:
        painter.on_space(art.figure, space, 22)
        corner = painter.track.point(space - 0.28, 10.5)
        painter.pen.put(_pale_disc, *corner, 10)
        painter.pen.put(sign.figure, *corner, 8)
    else:
        x, y = painter.track.point(space)
        painter.pen.put(sign.figure, x, y - 1, 12 if sign.ink != CREAM else 20)
        painter.pen.text(str(space), x, y + 11.5, 3.6, SLATE)


def _pale_disc(pen: Pen) -> None:
    pen.oval(0, 0, 50, 50, CREAM, None)


def paint_trails(painter: BoardPainter, board: TrackBoard) -> None:
    """From each space that leads elsewhere, for a child who can't read its number."""
    leads = dict(board.burrows) if isinstance(board, CastleBoard) else {}
    if isinstance(board, RaceBoard):
        jumps = (space for space, kind in board.spaces.items() if kind.startswith("to "))
        leads = {space: end for space in jumps if (end := board.destination(space))}
    for space, end in leads.items():
        painter.trail(space, end, mix(TEAL, "#000000", 0.3) if end > space else PLUM)
