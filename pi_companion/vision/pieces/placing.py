"""Which space each piece stands on, in one picture."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Self

from pi_companion.vision.board.changes import Changes
from pi_companion.vision.board.pose import Pose
from pi_companion.vision.pieces.looks import Look
from pi_companion.vision.pieces.naming import Naming, name_spots
from pi_companion.vision.pieces.spotting import Survey
from pi_companion.vision.sightings import Point


@dataclass(frozen=True)
class Placing:
    """Where a piece stands in the picture. If `space` is None, `doubt` says why."""

    space: int | None
    foot: Point | None = None
    doubt: str = ""

    @classmethod
    def of(cls, naming: Naming, pose: Pose) -> Self:
        if naming.spot is None:
            return cls(None, doubt=naming.doubt)
        x, y = pose.to_picture(naming.spot.foot[None])[0].tolist()
        return cls(naming.space, (x, y), naming.doubt)


NO_BOARD = Placing(None, doubt="the board is not in view")


def find_pieces(
    changes: Changes, looks: Mapping[str, Look], dice: Iterable[tuple[Point, float]] = ()
) -> dict[str, Placing]:
    """Place every piece. `dice` holds the centre and side of each die, which may be a piece's colour."""
    namings = name_spots(Survey(changes).spots(dice, looks.values()), looks)
    return {name: Placing.of(naming, changes.pose) for name, naming in namings.items()}
