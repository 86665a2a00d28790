"""Which of the known boards is under the camera.

Boards are ranked by merit, which counts the scenery round the path. That may be all that two differ in.
"""

from collections.abc import Callable, Iterable, Mapping

import numpy as np

from pi_companion.vision.board.alignment import PLAUSIBLE, Fit, Search
from pi_companion.vision.board.chart import Chart
from pi_companion.vision.board.pose import Pose
from pi_companion.vision.calibration import Calibration
from pi_companion.vision.dice.bare_table import BareTable
from pi_companion.vision.dice.taught import taught_die
from pi_companion.vision.sightings import Image
from pi_companion.vision.stages import finish

_CLEAR_LEAD = 0.02
"""In merit. Two sheets tie while somebody leans over all that they differ in."""


Sign = Chart | Calibration
"""What a table is known by: its board's chart, or else its die. A whole shelf's are kept at once."""


def sign_of(calibration: Calibration) -> Sign:
    return calibration if calibration.is_loose else calibration.chart


def recognise(image: Image, signs: Mapping[str, Sign]) -> str | None:
    """The key of the board in the picture, any way round, or else of the loose game whose die is there."""
    search, charts = Search(image), {key: sign for key, sign in signs.items() if isinstance(sign, Chart)}
    for thorough in (False, True):
        search.thorough = thorough
        fits = {key: fit for key, chart in charts.items() if (fit := finish(search.finding(chart)))}
        if fits:
            return max(fits, key=lambda key: fits[key].merit)
    loose = {key: sign for key, sign in signs.items() if isinstance(sign, Calibration)}
    return next((key for key, calibration in loose.items() if _shows_the_die(image, calibration)), None)


def _shows_the_die(image: Image, loose: Calibration) -> bool:
    return any(die.value is not None for die in taught_die(image, BareTable.under(image, loose)))


class Lookalikes:
    """Other printed sheets, which have so much the same path that they would be followed as this one.

    They are searched for once. Until the sheet is moved, later looks only ask how well each fits now.
    """

    def __init__(self, own: Calibration, others: Callable[[], Iterable[Calibration]]) -> None:
        self._own, self._others = own, others
        self._fit: Fit | None = None
        self._rivals: list[Fit] = []
        self._one_is_there = False

    def one_is_in(self, image: Image) -> bool:
        """Whether one of them plainly fits better than the sheet itself. In doubt, the last answer stands."""
        if self._fit and not self._rivals:
            return False
        search = Search(image)
        own = finish(search.refining(self._fit.pose)) if self._fit else None
        if own and own.match >= PLAUSIBLE:
            rivals = [finish(search.refining(rival.pose)) for rival in self._rivals]
        elif own := finish(search.finding(self._own.chart)):
            search.thorough = False
            charts = (other.chart for other in self._others())
            fits = (finish(search.finding(chart, _in_place_of(own.pose, chart))) for chart in charts)
            self._fit, self._rivals = own, (rivals := [fit for fit in fits if fit])
        else:
            return self._one_is_there
        lead = max((rival.merit for rival in rivals), default=0) - own.merit
        if abs(lead) > _CLEAR_LEAD:
            self._one_is_there = lead > 0
        return self._one_is_there


def _in_place_of(pose: Pose, chart: Chart) -> Pose:
    """Of another sheet that lies just where this one does."""
    return Pose(chart, pose.homography @ np.linalg.inv(pose.chart.to_reference) @ chart.to_reference)
