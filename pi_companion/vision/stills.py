"""What is in one picture, with no memory of any other."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass

from pi_companion.vision import drawing
from pi_companion.vision.board.alignment import align
from pi_companion.vision.board.changes import Changes
from pi_companion.vision.board.pose import Pose
from pi_companion.vision.calibration import Calibration
from pi_companion.vision.dice import Die, read_dice
from pi_companion.vision.dice.bare_table import BareTable
from pi_companion.vision.dice.on_table import BEYOND_DOUBT, Surroundings
from pi_companion.vision.dice.search import dice_in_photo
from pi_companion.vision.dice.taught import taught_die
from pi_companion.vision.pieces.placing import Placing, find_pieces, without_a_board
from pi_companion.vision.sightings import Image


@dataclass(frozen=True)
class Reading:
    """The dice and pieces in a picture. `pose` is None if no board was given or found."""

    dice: Sequence[Die]
    placings: Sequence[Placing] = ()
    pose: Pose | None = None
    teams: Collection[str] = ()
    """The taught names that have several pieces."""

    @property
    def tokens(self) -> dict[str, int | list[int] | None]:
        """Each piece's space, or None if it is not seen or in doubt. For a team, the steps of those seen."""
        steps = {
            name: [each.step for each in self.placings if each.name == name and each.step is not None]
            for name in self.teams
        }
        return {each.name: each.step for each in self.placings if each.name not in steps} | steps

    def draw(self, image: Image) -> Image:
        """A copy of the picture, marked with what was seen and why anything was in doubt."""
        return drawing.draw(image, self.dice, self.placings, self.pose)


def read_table(image: Image, calibration: Calibration | None = None) -> Reading:
    if calibration is None:
        return Reading(read_dice(image))
    if calibration.is_loose:
        return Reading(taught_die(image, BareTable.under(image, calibration)))
    pose = align(image, calibration.chart, calibration.pose_as_taught(image))
    teams = [name for name in calibration.tokens if name in calibration.teams]
    if pose is None and calibration.faces:
        return Reading([], without_a_board(calibration.tokens), teams=teams)
    if pose is None:
        # The board may be there all the same, and its artwork is full of faint likenesses.
        plain = [die for die in read_dice(image) if die.confidence > BEYOND_DOUBT and die.value != 1]
        return Reading(plain, without_a_board(calibration.tokens), teams=teams)
    board = Surroundings(calibration, pose)
    dice = (
        taught_die(image, board)
        if calibration.faces
        else dice_in_photo(image, calibration.die_pixels(pose), board)
    )
    placings = find_pieces(Changes(image, pose), calibration.tokens, [(die.centre, die.side) for die in dice])
    return Reading(dice, placings, pose, teams)
