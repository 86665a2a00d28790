"""A winding path, cut into spaces. Lengths are in millimetres."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from pi_companion.vision.sightings import Point

SPACE_WIDTH = 35.0

Route = tuple[float, Sequence[Point]]
"""How far before a corner its bend begins, and the corners."""

_END_SPACES = 1.4  # the start and the finish are longer, as every piece stands on them together
_POINT = 4.5  # how far a space's tip reaches into the next
_GAP = 0.9


def _along(points: NDArray[np.float64]) -> NDArray[np.float64]:
    return np.concatenate([[0], np.linalg.norm(np.diff(points, axis=0), axis=1).cumsum()])


def _at_distances(points: NDArray[np.float64], distances: NDArray[np.float64]) -> NDArray[np.float64]:
    along = _along(points)
    return np.column_stack([np.interp(distances, along, axis) for axis in points.T])


def rounded(bend: float, route: Sequence[Point]) -> NDArray[np.float64]:
    """The route with an arc of a circle at each corner, as a point every millimetre."""
    corners = np.array(route, dtype=float)
    share = np.linspace(0, 1, 40)[:, None]
    arcs = []
    for before, corner, after in zip(corners, corners[1:], corners[2:], strict=False):
        legs = np.array([before - corner, after - corner])
        lengths = np.linalg.norm(legs, axis=1, keepdims=True)
        back, onward = legs / lengths
        # A quadratic Bezier curve is circular when its middle point has this weight.
        weight = np.linalg.norm(onward - back) / 2
        scale = (1 - share) ** 2 + 2 * weight * share * (1 - share) + share**2
        reach = min(bend, lengths.min() / 2)
        arcs.append(corner + reach * ((1 - share) ** 2 * back + share**2 * onward) / scale)
    points = np.vstack([corners[0], *arcs, corners[-1]])
    return _at_distances(points, np.arange(_along(points)[-1]))


class Track:
    """A board's winding path, cut into spaces that are each shaped like an arrow to the next."""

    def __init__(self, length: int, route: Route) -> None:
        self.middle = rounded(*route)
        forward = np.gradient(self.middle, axis=0)
        self._forward = forward / np.linalg.norm(forward, axis=1, keepdims=True)
        shares = np.cumsum([0, _END_SPACES, *[1] * (length - 1), _END_SPACES])
        self._joins = shares * (len(self.middle) - 1) / shares[-1]
        self.spaces: tuple[Point, ...] = tuple(self.point(n) for n in range(length + 1))

    def point(self, space: float, aside: float = 0) -> Point:
        """A space's centre, or a point to the walker's right of it. A half is the join after a space."""
        return self._at(self._distance(space), aside)

    def heading(self, space: float) -> float:
        """The way forward, in degrees clockwise from the right."""
        across, down = self._forward[round(self._distance(space))]
        return float(np.degrees(np.arctan2(down, across)))

    def outline(self, space: int, inset: float) -> list[Point]:
        """The space's edge, drawn that far inside it."""
        start, end = self._joins[space : space + 2]
        clear = inset + _GAP
        sides = []
        for aside in (inset - SPACE_WIDTH / 2, SPACE_WIDTH / 2 - inset):
            side = np.array([self._at(distance, aside) for distance in np.linspace(start, end, 14)])
            trimmed = _at_distances(side, np.linspace(clear, _along(side)[-1] - clear, 14))
            sides.append([(x, y) for x, y in trimmed])
        tip = self._at(end - clear + _POINT * (space < len(self.spaces) - 1), 0)
        notch = self._at(start + clear + _POINT * (space > 0), 0)
        return [*sides[0], tip, *sides[1][::-1], notch]

    def _distance(self, space: float) -> float:
        return float(np.interp(space + 0.5, np.arange(len(self._joins)), self._joins + _POINT / 2))

    def _at(self, distance: float, aside: float) -> Point:
        mark = min(int(distance), len(self.middle) - 1)
        across, down = self._forward[mark]
        x, y = self.middle[mark] + self._forward[mark] * (distance - mark)
        return float(x - down * aside), float(y + across * aside)
