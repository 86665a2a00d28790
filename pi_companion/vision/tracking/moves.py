"""Keeps track of the board and its pieces, and reads them again only after something there has changed."""

from collections.abc import Mapping

from pi_companion.vision.board.alignment import Pose, align
from pi_companion.vision.board.changes import Changes
from pi_companion.vision.board.chart import PITCH
from pi_companion.vision.calibration import Calibration
from pi_companion.vision.dice import Die
from pi_companion.vision.dice.on_table import Surroundings
from pi_companion.vision.pieces.placing import Placing, find_pieces
from pi_companion.vision.sightings import Expected, Image, Sighting, TokenSeen
from pi_companion.vision.stills import NO_BOARD
from pi_companion.vision.tracking.motion import Motion, Patch

_UNDER_A_HAND = Placing(None, doubt="a hand is in the way")
_WAIT_FOR_HANDS = 1.5
"""Seconds after which the pieces are read although somebody's arm is still about."""


class Moves:
    def __init__(self, calibration: Calibration | None) -> None:
        self._calibration = calibration
        self.pose: Pose | None = None
        self._last_read = dict.fromkeys(calibration.tokens if calibration else (), NO_BOARD)
        self._hidden: set[str] = set()
        self._reported: dict[str, int] = {}
        self.expected: Mapping[str, Expected] = {}
        self._changed = False
        self._behind_since: float | None = None

    @property
    def placings(self) -> dict[str, Placing]:
        return self._last_read | dict.fromkeys(self._hidden, _UNDER_A_HAND)

    @property
    def surroundings(self) -> Surroundings | None:
        return Surroundings(self._calibration, self.pose) if self._calibration and self.pose else None

    @property
    def up_to_date(self) -> bool:
        return self._behind_since is None

    def find_board(self, image: Image) -> None:
        if board := self._calibration:
            self.pose = align(image, board.chart, self.pose or board.pose_as_taught(image))

    def note(self, settled: list[Patch], motion: Motion, at: float) -> None:
        """Take in what has changed, and lose sight of any piece that a hand has reached."""
        self._changed |= self._calibration is not None and any(map(self._meets_the_path, settled))
        self._hidden |= self._in_the_way(motion)
        if self.up_to_date and (self._changed or self._hidden):
            self._behind_since = at

    def due(self, motion: Motion, at: float) -> bool:
        return self._behind_since is not None and (motion.calm or at - self._behind_since > _WAIT_FOR_HANDS)

    def catch_up(self, image: Image, motion: Motion, die: Die | None, at: float) -> list[Sighting]:
        """Report the pieces that are on new spaces. A hand that only hovered costs no reading."""
        if self._changed:
            self._read(image, die, motion.calm)
        # What a hand covered during this reading must be read when it has gone.
        self._changed &= not motion.calm
        self._hidden = self._in_the_way(motion)
        self._behind_since = None if motion.calm else at
        moves = {
            name: placing.space
            for name, placing in self.placings.items()
            if placing.space is not None and placing.space != self._reported.get(name)
        }
        self._reported |= moves
        return [TokenSeen(name, space) for name, space in moves.items()]

    def _read(self, image: Image, die: Die | None, calm: bool) -> None:
        before = self.pose
        self.find_board(image)
        if self._calibration and self.pose:
            dice = [(die.centre, die.side)] if die else []
            self._last_read = find_pieces(Changes(image, self.pose), self._calibration.tokens, dice)
        elif not calm:
            # Somebody is leaning over the board, which is no sign that it has gone.
            self.pose = before
        else:
            self._last_read = dict.fromkeys(self._last_read, NO_BOARD)

    def _meets_the_path(self, patch: Patch) -> bool:
        if self.pose is None:
            return True
        reach = patch.grown(0.6 * PITCH * self.pose.scale)
        return any(map(reach.holds, self.pose.to_picture(self.pose.chart.spaces).tolist()))

    def _in_the_way(self, motion: Motion) -> set[str]:
        if self.pose is None or motion.calm:
            return set()
        reach = 0.4 * PITCH * self.pose.scale
        return {
            name for name, seen in self._last_read.items() if seen.foot and motion.busy_near(seen.foot, reach)
        }
