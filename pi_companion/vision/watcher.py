"""Follows a table frame by frame, doing real work only where something has changed and come to rest."""

from collections.abc import Mapping
from functools import partial

from pi_companion.vision import drawing
from pi_companion.vision.board.chart import PITCH
from pi_companion.vision.calibration import Calibration
from pi_companion.vision.dice import Die
from pi_companion.vision.dice.on_table import dice_like, dice_on_table, die_that_landed
from pi_companion.vision.dice.taught import taught_die
from pi_companion.vision.patch import Patch
from pi_companion.vision.sightings import Expected, Image, Sighting
from pi_companion.vision.tracking.motion import Motion
from pi_companion.vision.tracking.moves import Moves
from pi_companion.vision.tracking.throws import Throws

_FRAME_SECONDS, _TURN_SECONDS, _MOST_TURNS = 0.1, 0.035, 4
"""A frame has time for one turn of slow work, and one more for each 35 ms by which it is later than usual."""
_TURNS_IF_LOST = 3
_SMALL_PATCH = 6
"""In die sides. In a wider patch there is no time to look for dice of other sizes."""
_LONGEST_WAIT = 0.65
"""Seconds for which the pieces give way to the dice."""


class Watcher:
    """Reports throws, and the moves of a calibration's pieces. With no calibration, throws only."""

    def __init__(self, calibration: Calibration | None = None) -> None:
        self._motion: Motion | None = None
        self._has_taught_die = bool(calibration and calibration.faces)
        self._throws = Throws()
        self._moves = Moves(calibration)
        self._at = self._pieces_at = 0.0
        self._dice_had_the_turn = False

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
        if not activity.skipped:
            self._moves.note(list(activity.settled), motion, at)
        # A frame has time for the dice or the pieces, so when both have work they take turns.
        turns = min(1 + max(0, round((elapsed - _FRAME_SECONDS) / _TURN_SECONDS)), _MOST_TURNS)
        giving_way = self._dice_had_the_turn and self._moves.due(motion, at)
        self._throws.spare_looks = turns // 2 if giving_way else (turns + 1) // 2 + (turns > 1)
        self._dice_had_the_turn = False
        sightings = self._throws.follow(activity, motion, partial(self._read_dice, image), at)
        self._moves.other_dice = self._throws.dice[1:]
        # Children are waiting to hear the number, so a die that is being read goes first, for a while.
        turns = max(turns, _TURNS_IF_LOST) if self._moves.board_lost else turns
        for _ in range(max(turns - self._dice_had_the_turn, at - self._pieces_at >= _LONGEST_WAIT)):
            self._pieces_at = at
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
        self._throws.note_lying(self._dice_lying(image))
        self._moves.other_dice = self._throws.dice[1:]
        self._moves.note([motion.view], motion, at)
        return self._moves.catch_up(image, motion, self._throws.lying, at)

    def _dice_lying(self, image: Image) -> list[Die]:
        board = self._moves.surroundings
        if self._has_taught_die:
            return taught_die(image, board) if board else []
        return dice_on_table(image, self._throws.side, board)

    def _read_dice(self, image: Image, patch: Patch, landed: bool) -> list[Die]:
        self._dice_had_the_turn = True
        board, side = self._moves.surroundings, self._throws.side
        if self._has_taught_die:
            return taught_die(image, board, patch) if board else []
        usual = side or self._throws.guess
        if usual and not landed and (side or patch.width > _SMALL_PATCH * usual):
            return dice_like(image, usual, board, patch)
        if landed:
            return die_that_landed(image, side if board else usual, board, patch)
        return dice_on_table(image, side, board, patch)
