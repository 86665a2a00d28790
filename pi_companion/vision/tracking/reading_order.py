"""Which spaces to read next. Reading them all would take many frames' time, and most haven't changed."""

from collections.abc import Collection, Iterable

import numpy as np

from pi_companion.vision.board.chart import PART, PITCH, Chart
from pi_companion.vision.board.pose import Pose
from pi_companion.vision.patch import Patch
from pi_companion.vision.pixels import Array, Window
from pi_companion.vision.tracking.history import NEVER
from pi_companion.vision.tracking.motion import AT_REST, Motion

# In steps between spaces.
REACH = 0.45  # Whatever moves this near to a space's middle may have moved its piece.
_CONTEXT = 0.7  # The spotter needs to see this far around a space.
# In seconds.
_UNDER_A_HAND = 0.7  # How long a space that seems to be under one must keep still before it is read.
_SECOND_LOOK = 0.5  # At a piece that was faint, or that a hand may still have been on.
_LEISURE = 5.0  # Between readings of spaces where nothing seems to have happened.
_ALERT = 30.0  # How long after the last movement those go on.


class ReadingOrder:
    """First the spaces that have changed, then those that something passed over, then the rest."""

    def __init__(self, chart: Chart) -> None:
        self._chart = chart
        count = len(chart.spaces)
        self._read_at, self._stirred_at = np.full(count, NEVER), np.full(count, NEVER)
        self._changed, self._urgent = np.ones(count, bool), np.ones(count, bool)
        self._covered, self._unsteady = np.zeros(count, bool), np.zeros(count, bool)
        self._differs = np.zeros(count, bool)
        """From its snapshot, as it has come to rest."""
        self._restful: Array = np.ones(count, bool)
        self._watched = np.zeros(count, bool)
        self._searching = self._at_leisure = False

    @property
    def in_sight(self) -> Array:
        """True for each space that was seen clearly, and that nothing has passed over since."""
        return np.asarray((self._read_at > self._stirred_at) & ~self._covered)

    @property
    def behind(self) -> bool:
        """Whether a piece may be where nobody has yet looked."""
        waiting = self._urgent | self._unsteady & self._searching
        return bool((waiting & ~self._covered & (self._changed | self._watched | self._searching)).any())

    @property
    def unread(self) -> bool:
        return bool(self._read_at.max() == NEVER)

    @property
    def due(self) -> bool:
        return self._at_leisure or bool(self._urgent.any())

    @property
    def passed_over(self) -> Array:
        """The spaces that are waiting to be read, and may be just as they were."""
        return np.flatnonzero(self._urgent & ~self._unsteady & ~self._differs & (self._read_at > NEVER))

    def compared(self, spaces: Array, unchanged: Array, at: float) -> None:
        self._differs[spaces] = True
        self.read(unchanged, np.zeros(len(unchanged), bool), at)

    def start_again(self) -> None:
        self._read_at[:] = self._stirred_at[:] = NEVER
        self._changed[:] = self._urgent[:] = True

    def watch(self, spaces: Collection[int], *, searching: bool) -> None:
        """Say where pieces are or should be, and whether one is out of sight and could be anywhere."""
        self._watched[:] = False
        self._watched[[space for space in spaces if 0 <= space < len(self._watched)]] = True
        self._searching = searching

    def note(self, pose: Pose, settled: list[Patch], motion: Motion, at: float) -> None:
        reach, (x, y) = REACH * PITCH * pose.scale, pose.spaces.T
        for patch in settled:
            if patch not in motion.hands:
                near = patch.grown(reach / 2)
                self._changed |= (near.left < x) & (x < near.right) & (near.top < y) & (y < near.bottom)
        disturbed_at = self._stirred_at
        if not motion.calm or settled:
            disturbed_at = motion.disturbed.near_each(pose.spaces, reach)
            moved_at = np.minimum(disturbed_at, motion.moved.near_each(pose.spaces, reach))
            self._stirred_at = np.maximum(self._stirred_at, moved_at)
        # A team's pieces are told apart by which spaces are clear, so all of those matter.
        anywhere = self._searching or bool(self._chart.teams)
        passed_over = (self._stirred_at >= self._read_at) & (self._watched | anywhere)
        again = self._unsteady & (at - self._read_at >= _SECOND_LOOK)
        # What seems to be under a hand is read all the same once it is steady, as there may be no hand.
        wait = np.where(disturbed_at >= motion.looked_at, _UNDER_A_HAND, AT_REST)
        self._restful = motion.looked_at - self._stirred_at >= wait
        self._differs &= self._restful
        self._urgent = self._restful & (self._changed | passed_over | again)
        alert = motion.still_since is None or at - motion.still_since < _ALERT
        self._at_leisure = alert and at - self._read_at.max() >= _LEISURE and bool(self._restful.any())

    def next_part(self) -> tuple[Window | None, Array]:
        """Part of the chart and the spaces that it shows well. For a first reading, None and all."""
        spaces = self._chart.spaces
        if self.unread:
            return None, np.arange(len(spaces))
        news = self._changed | self._unsteady
        first = np.lexsort(
            (self._read_at, self.in_sight, ~self._watched, ~news, ~self._urgent, ~self._restful)
        )[0]
        inner = PART / 2 - _CONTEXT * PITCH
        # Lean towards the other urgent spaces, as far as keeps the first one well inside.
        offsets = spaces[self._urgent] - spaces[first]
        offsets = np.vstack([offsets[np.abs(offsets).max(axis=1) < 2 * inner], (0, 0)])
        middle = spaces[first] + (offsets.min(axis=0) + offsets.max(axis=0)) / 2
        rows, columns = part = self._chart.part_around(middle)
        shown = np.abs(spaces - (columns.start, rows.start) - PART / 2).max(axis=1) <= inner + 1
        shown[first] = True
        return part, np.flatnonzero(shown & self._restful)

    def read(self, spaces: Array, covered: Array, at: float) -> None:
        self._read_at[spaces], self._covered[spaces] = at, covered
        self._changed[spaces] = self._urgent[spaces] = self._unsteady[spaces] = self._differs[spaces] = False
        self._at_leisure = False

    def read_again(self, spaces: Iterable[int]) -> None:
        self._unsteady[list(spaces)] = True
