"""Follows a table frame by frame, doing real work only where something has changed and come to rest."""

from pi_companion.vision import drawing
from pi_companion.vision.calibration import Calibration
from pi_companion.vision.loose.tally import Tally
from pi_companion.vision.pacing import Pace
from pi_companion.vision.sightings import Expectations, Image, Occupancy, Sighting, TokenSeen
from pi_companion.vision.teams import step_on
from pi_companion.vision.throws.follower import DiceFollower
from pi_companion.vision.throws.reader import reader_for
from pi_companion.vision.tracking.continuity import Continuity, Step
from pi_companion.vision.tracking.motion import Motion
from pi_companion.vision.tracking.moves import Moves
from pi_companion.vision.tracking.places import Places

_UNSEEN = Occupancy()


class Watcher:
    """Reports throws, and the moves of a calibration's pieces. With no calibration, throws only.

    If the number of `dice` in the game isn't given, it expects as many as were last thrown.
    """

    def __init__(self, calibration: Calibration | None = None, dice: int | None = None) -> None:
        self._continuity, self._pace = Continuity(), Pace()
        self._reader, self._dice_in_play = reader_for(calibration), dice
        self._moves = Tally(calibration) if calibration and calibration.is_loose else Moves(calibration)
        self._teams = calibration.teams if calibration else {}
        self._places = Places(calibration.places if calibration else ())
        self._motion: Motion | None = None
        self._dice: DiceFollower | None = None

    @property
    def blind(self) -> bool:
        """Whether the picture is dark, or has long been stuck."""
        return self._continuity.blind

    @property
    def occupancy(self) -> Occupancy:
        """It stays the same object until something changes."""
        return _UNSEEN if self.blind else self._places.occupancy(self._moves.occupancy)

    @property
    def still_since(self) -> float | None:
        """When the board last stirred, or None while anything moves on it or a hand is over it."""
        is_settled = self._dice is not None and not self._dice.under_way
        return self._moves.still_since(self._motion) if self._motion and is_settled else None

    @property
    def board_in_view(self) -> bool:
        return self._moves.in_view and not self.blind

    @property
    def has_searched(self) -> bool:
        """Until the board has been looked for once, that it isn't in view says nothing."""
        return self._moves.has_searched

    @property
    def mirrored(self) -> bool:
        return bool(self._moves.pose and self._moves.pose.mirrored)

    def expect(self, pieces: Expectations) -> None:
        """Say which pieces are in play and where to look first. It holds until the next call."""
        self._moves.expected = self._places.expectations(pieces)

    def watch(self, image: Image, at: float) -> list[Sighting]:
        """Take in the next frame, taken at `at` seconds, and report what has just become sure."""
        motion, dice = self._motion, self._dice
        if not self._pace.wants(at, motion.still_since if motion else None):
            self._pace.spare(self._moves)
            return self._moves.news()
        step = self._continuity.follow(image, at)
        if step is Step.NOTHING_NEW:
            return []
        if step is Step.BREAK or not (motion and dice):
            motion, dice = self._begin_afresh(image, at)
        else:
            activity = motion.follow(image, at, self._reader.likely_side(motion.view))
            if activity.upheaval:
                dice = self._dice = DiceFollower(self._reader, motion, self._dice_in_play)
            if step is Step.AFTER_A_GAP:
                dice.note_gap()
            dice.note(activity, tells_repeats=self._continuity.tells_repeats)
            self._moves.note(activity, dice.dice)
        dice.note_board(self._moves.ground, image)
        self._pace.share(image, at, dice, self._moves)
        throw = dice.conclude(image)
        return [*([throw] if throw else []), *self._moves.news()]

    def in_steps(self, sighting: Sighting) -> Sighting:
        """For people, who count a team's spaces along its route."""
        if isinstance(sighting, TokenSeen):
            step = step_on(self._teams, sighting.token, sighting.space)
            return TokenSeen(
                sighting.token, self._places.of(sighting.space) if self._places.are_grouped else step
            )
        return sighting

    def draw(self, image: Image) -> Image:
        """A copy of a frame, marked with what the watcher believes."""
        dice = self._dice.dice if self._dice else []
        return drawing.draw(image, dice, self._moves.placings, self._moves.pose)

    def _begin_afresh(self, image: Image, at: float) -> tuple[Motion, DiceFollower]:
        """Whatever lies on the table now was not seen to get there."""
        before, motion = self._motion, Motion(image, at)
        if before:
            self._reader.rescale(motion.view.width / before.view.width)
        self._moves.begin_afresh(motion)
        self._motion, self._dice = motion, DiceFollower(self._reader, motion, self._dice_in_play)
        return motion, self._dice
