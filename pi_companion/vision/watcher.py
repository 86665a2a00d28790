"""Follows a table frame by frame, doing real work only where something has changed and come to rest."""

from collections.abc import Mapping
from functools import partial

from pi_companion.vision import drawing
from pi_companion.vision.calibration import Calibration
from pi_companion.vision.dice import Die
from pi_companion.vision.dice.on_table import dice_on_table, die_that_landed
from pi_companion.vision.sightings import Expected, Image, Sighting
from pi_companion.vision.tracking.motion import Motion, Patch
from pi_companion.vision.tracking.moves import Moves
from pi_companion.vision.tracking.throws import Throws


class Watcher:
    """Reports throws, and the moves of a calibration's pieces. With no calibration, throws only."""

    def __init__(self, calibration: Calibration | None = None) -> None:
        self._motion: Motion | None = None
        self._throws = Throws()
        self._moves = Moves(calibration)

    @property
    def tokens(self) -> dict[str, int | None]:
        """Each piece's space, or None if it is hidden or in doubt now."""
        return {name: placing.space for name, placing in self._moves.placings.items()}

    @property
    def still_since(self) -> float | None:
        """When the table last stirred, or None while anything moves or a hand is in view."""
        return self._motion.still_since if self._motion and self._moves.up_to_date else None

    @property
    def board_in_view(self) -> bool:
        return self._moves.pose is not None

    def expect(self, pieces: Mapping[str, Expected]) -> None:
        """Say which pieces are in play and where to look first. It holds until the next call."""
        self._moves.expected = pieces

    def watch(self, image: Image, at: float) -> list[Sighting]:
        """Take in the next frame, taken at `at` seconds, and report what has just become sure."""
        motion = self._motion
        if motion is None or motion.view != Patch.of(image):
            return self._begin(image, at)
        activity = motion.follow(image, at, self._throws.likely_side(motion.view))
        before = self._throws.lying
        throws = self._throws.follow(activity, motion, partial(self._read_dice, image), at)
        dice = [die for die in (before, self._throws.lying) if die]
        self._moves.note([patch for patch in activity.settled if not _only_a_die(patch, dice)], motion, at)
        # Children are waiting to hear the number, so the pieces keep until the next frame.
        if throws or not self._moves.due(motion, at):
            return throws
        return self._moves.catch_up(image, motion, self._throws.lying, at)

    def draw(self, image: Image) -> Image:
        """A copy of a frame, marked with what the watcher believes."""
        die = self._throws.lying
        return drawing.draw(image, [die] if die else [], self._moves.placings, self._moves.pose)

    def _begin(self, image: Image, at: float) -> list[Sighting]:
        motion = self._motion = Motion(image, at)
        self._moves.find_board(image)
        board = self._moves.surroundings
        self._throws = Throws(board.calibration.die_pixels(board.pose) if board else None)
        self._throws.note_lying(self._read_dice(image, motion.view, False))
        self._moves.note([motion.view], motion, at)
        return self._moves.catch_up(image, motion, self._throws.lying, at)

    def _read_dice(self, image: Image, patch: Patch, landed: bool) -> list[Die]:
        read = die_that_landed if landed else dice_on_table
        return read(image, self._throws.side, self._moves.surroundings, patch)


def _only_a_die(patch: Patch, dice: list[Die]) -> bool:
    return any(patch.holds(die.centre) and patch.width < 2.5 * die.side for die in dice)
