"""Follows a table frame by frame, doing real work only where something has changed and come to rest."""

from collections.abc import Mapping

from pi_companion.vision import drawing
from pi_companion.vision.board.chart import PITCH
from pi_companion.vision.calibration import Calibration
from pi_companion.vision.dice import Die
from pi_companion.vision.dice.on_table import dice_like, dice_on_table, die_that_landed
from pi_companion.vision.patch import Patch
from pi_companion.vision.sightings import Expected, Image, Sighting
from pi_companion.vision.tracking.motion import Motion
from pi_companion.vision.tracking.moves import Moves
from pi_companion.vision.tracking.throws import Throws

_STAGE_SECONDS, _MOST_STAGES = 0.1, 3
"""The pieces get one stage of work in a frame, or more if frames are further apart or the board is lost."""
_SMALL_PATCH = 6
"""In die sides. In a wider patch there is no time to look for dice of other sizes."""
_LONGEST_WAIT = 0.65
"""Seconds for which the pieces give way to the dice."""


class Watcher:
    """Reports throws, and the moves of a calibration's pieces. With no calibration, throws only."""

    def __init__(self, calibration: Calibration | None = None) -> None:
        self._motion: Motion | None = None
        self._throws = Throws()
        self._moves = Moves(calibration)
        self._at = self._pieces_at = self._dice_at = 0.0

    @property
    def tokens(self) -> dict[str, int | None]:
        """Each piece's space, or None if it is hidden or in doubt now."""
        return self._moves.tokens

    @property
    def still_since(self) -> float | None:
        """When the board last stirred, or None while anything moves on it or a hand is over it."""
        motion, pose = self._motion, self._moves.pose
        if motion is None or not self._moves.up_to_date or self._throws.under_way:
            return None
        return motion.still_since_near(pose.spaces, PITCH * pose.scale) if pose else motion.still_since

    @property
    def board_in_view(self) -> bool:
        return self._moves.pose is not None

    def expect(self, pieces: Mapping[str, Expected]) -> None:
        """Say which pieces are in play and where to look first. It holds until the next call."""
        self._moves.expected = pieces

    def watch(self, image: Image, at: float) -> list[Sighting]:
        """Take in the next frame, taken at `at` seconds, and report what has just become sure."""
        motion, elapsed, self._at = self._motion, at - self._at, at
        if motion is None or motion.view != Patch.of(image):
            return self._begin(image, at)
        activity = motion.follow(image, at, self._throws.likely_side(motion.view))
        if activity.drift is not None:
            self._moves.carry(activity.drift)
        sightings = self._throws.follow(activity, motion, lambda *where: self._read_dice(image, *where), at)
        self._moves.other_dice = self._throws.dice[1:]
        if not activity.skipped:
            self._moves.note(list(activity.settled), motion, at)
        # Children are waiting to hear the number, and a frame has time for the dice or the pieces.
        if self._dice_at == at and at - self._pieces_at < _LONGEST_WAIT:
            return sightings
        self._pieces_at = at
        stages = _MOST_STAGES if self._moves.board_lost else round(elapsed / _STAGE_SECONDS)
        for _ in range(min(max(1, stages), _MOST_STAGES)):
            sightings += self._moves.catch_up(image, motion, self._throws.lying, at)
        return sightings

    def draw(self, image: Image) -> Image:
        """A copy of a frame, marked with what the watcher believes."""
        return drawing.draw(image, self._throws.dice, self._moves.placings, self._moves.pose)

    def _begin(self, image: Image, at: float) -> list[Sighting]:
        motion = self._motion = Motion(image, at)
        self._moves.find_board(image)
        board = self._moves.surroundings
        self._throws = Throws(board.calibration.die_pixels(board.pose) if board else None)
        self._throws.guess = board.usual_side if board else None
        self._throws.note_lying(dice_on_table(image, self._throws.side, board))
        self._moves.other_dice = self._throws.dice[1:]
        self._moves.note([motion.view], motion, at)
        return self._moves.catch_up(image, motion, self._throws.lying, at)

    def _read_dice(self, image: Image, patch: Patch, landed: bool) -> list[Die]:
        self._dice_at = self._at
        board, side = self._moves.surroundings, self._throws.side
        usual = side or self._throws.guess
        if usual and not landed and (side or patch.width > _SMALL_PATCH * usual):
            return dice_like(image, usual, board, patch)
        if landed:
            return die_that_landed(image, side if board else usual, board, patch)
        return dice_on_table(image, side, board, patch)
