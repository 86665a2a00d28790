"""Which space each piece stands on, in one picture."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from pi_companion.vision.board.changes import Changes
from pi_companion.vision.board.pose import Pose
from pi_companion.vision.pieces.looks import Look
from pi_companion.vision.pieces.naming import Naming, Namings, name_spots
from pi_companion.vision.pieces.spotting import Survey
from pi_companion.vision.sightings import Point
from pi_companion.vision.teams import step_on


@dataclass(frozen=True)
class Placing:
    """Where a piece stands in the picture, and its space as people count it, or else the `doubt`."""

    name: str
    step: int | None = None
    foot: Point | None = None
    doubt: str = ""


def without_a_board(names: Iterable[str]) -> list[Placing]:
    return [Placing(name, doubt="the board is not in view") for name in names]


def placings_of(namings: Namings, pose: Pose) -> list[Placing]:
    """A team's unseen pieces are left out, since they are most likely waiting."""
    teams = pose.chart.teams

    def placing(name: str, naming: Naming) -> Placing:
        if naming.spot is None:
            return Placing(name, doubt=naming.doubt)
        x, y = pose.to_picture(naming.spot.foot[None])[0].tolist()
        step = None if naming.space is None else step_on(teams, name, naming.space)
        return Placing(name, step, (x, y), naming.doubt)

    return [
        placing(name, naming)
        for name, alike in namings.items()
        for naming in sorted(
            alike, key=lambda naming: step_on(teams, name, naming.spot.space) if naming.spot else 0
        )
        if naming.spot or name not in teams
    ]


def find_pieces(
    changes: Changes, looks: Mapping[str, Look], dice: Iterable[tuple[Point, float]] = ()
) -> list[Placing]:
    """Place every piece. `dice` holds the centre and side of each die, which may be a piece's colour."""
    # Colour alone is too little to go by in another light, or for a team's piece, which may be waiting.
    sought = [look for name, look in looks.items() if name not in changes.chart.teams]
    spots = Survey(changes).spots(dice, sought if changes.unlike_light < 1 else ())
    return placings_of(name_spots(spots, looks, changes.chart.teams, {}), changes.pose)
