"""What to throw, for a game that can't use an ordinary die: a cube to fold, or cards to draw."""

from collections.abc import Sequence
from functools import partial
from typing import Any

from pi_companion.kit.design import Kit
from pi_companion.kit.palette import INK, MIST
from pi_companion.kit.pen import Figure, Pen, box
from pi_companion.kit.sheets.sheet import Sheet, cut, fold
from pi_companion.kit.sizes import DIE_WIDTH

NET = ((0, 1), (1, 1), (2, 1), (3, 1), (1, 0), (1, 2))
"""The column and row of each face, unfolded."""
NET_CORNERS = ((14, 12), (140, 12))

# Each tab: the face that it hangs from, and the turn that brings it from the right of that face to its place.
_TABS = ((3, 0), (4, 0), (4, 180), (4, 270), (5, 0), (5, 180), (5, 90))
_CARD, _CARDS_ACROSS, _CARDS_A_SHEET = 42, 6, 24


def _net(pen: Pen, kit: Kit[Any]) -> None:
    half, faces = DIE_WIDTH / 2, kit.board.die.faces
    centres = [((column + 0.5) * DIE_WIDTH, (row + 0.5) * DIE_WIDTH) for column, row in NET]
    for side, centre in enumerate(centres):
        pen.put(kit.face(faces[side % len(faces)]), *centre, DIE_WIDTH)
    for side, turn in _TABS:
        with pen.at(*centres[side], turn=turn):
            pen.shape(f"M{half} {-half} l6 6 l0 {DIE_WIDTH - 12} l-6 6", MIST, INK, 0.25)
            fold(pen, f"M{half} {-half} l0 {DIE_WIDTH}")
    one, two, three, four = (DIE_WIDTH * count for count in (1, 2, 3, 4))
    cut(pen, f"M{one} {one} H0 V{two} H{one} M{two} {one} H{four} M{two} {two} H{four}")
    fold(pen, f"{box(one, one, one, one)} M{three} {one} V{two}")


def _cubes(pen: Pen, kit: Kit[Any]) -> None:
    for corner in NET_CORNERS:
        with pen.at(*corner):
            _net(pen, kit)


def _cards(pen: Pen, faces: Sequence[Figure]) -> None:
    for place, figure in enumerate(faces):
        row, column = divmod(place, _CARDS_ACROSS)
        with pen.at(1 + (column + 0.5) * _CARD, 1 + (row + 0.5) * _CARD):
            pen.put(figure, 0, 0, _CARD - 4)
            cut(pen, box(-_CARD / 2, -_CARD / 2, _CARD, _CARD))


def dice_sheets(kit: Kit[Any]) -> list[Sheet]:
    die = kit.board.die
    if die.is_ordinary:
        return []
    if len(NET) % len(die.faces) == 0:
        advice = "Fold into a cube and glue the tabs inside. Stuff it with tissue first, and it will last."
        return [
            Sheet("The dice" if die.count > 1 else "The die, and a spare", advice, partial(_cubes, kit=kit))
        ]
    advice = "Cut these out and draw one from a bag, then put it back. Or have the companion throw for you."
    faces = [kit.face(name) for name in die.faces]
    return [
        Sheet("The throws", advice, partial(_cards, faces=faces[first : first + _CARDS_A_SHEET]))
        for first in range(0, len(faces), _CARDS_A_SHEET)
    ]
