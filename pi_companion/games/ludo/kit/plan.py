"""Where the ring, the lanes and the yards lie: on a cross if one fits, and otherwise round the paper's edge.

A point is a complex number, in millimetres from the middle of the board, so that `* 1j` turns it clockwise.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from pi_companion.games.ludo.board import CORNERS, LudoBoard
from pi_companion.kit.sizes import BOARD_HEIGHT, BOARD_WIDTH
from pi_companion.vision.sightings import Point

_SPAN = BOARD_HEIGHT - 8
_LONGEST_ARM = 6
"""In spaces. Beyond it, a ring has more room for each."""
_WIDEST_PITCH = 34.0


@dataclass(frozen=True)
class Plan:
    ring: Sequence[complex]
    """From the first corner's start."""
    lanes: Sequence[Sequence[complex]]
    yards: Sequence[complex]
    pitch: float
    """The room that one space has."""
    yard_width: float


def plan_of(board: LudoBoard) -> Plan:
    arm = (board.ring // CORNERS - 1) // 2
    fits = len(board.lane(board.corners[0])) <= arm <= _LONGEST_ARM
    return _cross(board, arm) if fits else _loop(board)


def _cross(board: LudoBoard, arm: int) -> Plan:
    """A quarter runs from the tip of the left arm to just before the tip of the top one."""
    pitch, outward = _SPAN / (2 * arm + 3), range(2, arm + 2)
    quarter = [
        complex(-arm - 1, 0),
        *(complex(-along, -1) for along in reversed(outward)),
        *([-1 - 1j] if board.ring // CORNERS % 2 == 0 else []),
        *(complex(-1, -along) for along in outward),
    ]
    turns = [pitch * 1j**corner for corner in range(CORNERS)]
    lane = np.linspace(-arm, -1, len(board.lane(board.corners[0])))
    return Plan(
        _from_the_start(board, [cell * turn for turn in turns for cell in quarter]),
        [[complex(cell * turn) for cell in lane] for turn in turns],
        [(arm + 3) / 2 * (-1 - 1j) * turn for turn in turns],
        pitch,
        arm * pitch - 7,
    )


def _loop(board: LudoBoard) -> Plan:
    """An oval with square shoulders, which begins in the middle of the left side."""
    angles = np.linspace(math.pi, 3 * math.pi, 2001)
    directions = np.exp(1j * angles)
    unit = directions / (directions.real**4 + directions.imag**4) ** 0.25
    curve = unit.real * (BOARD_WIDTH / 2 - 22) + 1j * unit.imag * (BOARD_HEIGHT / 2 - 22)
    along = np.concatenate([[0], abs(np.diff(curve)).cumsum()])
    ring = [complex(np.interp(space * along[-1] / board.ring, along, curve)) for space in range(board.ring)]
    doors, length = ring[:: board.ring // CORNERS], len(board.lane(board.corners[0]))
    pitch = min(_WIDEST_PITCH, abs(doors[1]) / (length + 1), along[-1] / board.ring * 0.98)
    lanes = [
        [complex(each) for each in np.linspace(door, door / abs(door) * pitch, length + 1)[1:]]
        for door in doors
    ]
    yards = [complex(across * 88, down * 60) for across, down in ((-1, -1), (1, -1), (1, 1), (-1, 1))]
    return Plan(_from_the_start(board, ring), lanes, yards, pitch, 76)


def _from_the_start(board: LudoBoard, ring: list[complex]) -> list[complex]:
    """`ring` begins at the first corner's door: the last space before its lane."""
    start = board.ring - board.last_on_the_ring + 1
    return ring[start:] + ring[:start]


def yard_spots(plan: Plan, corner: int, pieces: int) -> list[complex]:
    reach = plan.yard_width * 0.3
    return [plan.yards[corner] + reach * way for way in (-1 - 1j, 1 - 1j, -1 + 1j, 1 + 1j)[:pieces]]


def on_paper(point: complex) -> Point:
    return BOARD_WIDTH / 2 + point.real, BOARD_HEIGHT / 2 + point.imag
