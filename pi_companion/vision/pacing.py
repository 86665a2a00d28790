"""Rations the processor: which frames get a look, and how much slow work each look may do."""

import math
from typing import Protocol

from pi_companion.vision.sightings import Image

# In seconds.
_LOOK_GAP = 0.075  # Frames that come sooner are let pass, so that any frame rate gives much the same looks.
_LEFT_ALONE, _LAZY_GAP = 30.0, 0.15  # A table that has kept still so long is looked at less often.
_USUAL_GAP, _ONE_MORE_TURN = 0.1, 0.035  # A look that comes later than usual has time for more.
_LONGEST_WAIT = 0.65  # For which the pieces give way to the dice.
_MOST_IN_A_ROW = 3
"""Turns of the pieces, while some place waits to be searched for dice."""
_MOST_TURNS = 5
"""In one look. A turn takes about as long as reading one die."""


class Job(Protocol):
    @property
    def due(self) -> bool: ...

    @property
    def behind(self) -> bool:
        """Whether it is still taking in a table that it hasn't seen."""

    def work(self, image: Image) -> int:
        """Do a little, and give the turns that it took."""


class DiceJob(Job, Protocol):
    @property
    def urgent(self) -> bool:
        """Whether children are waiting to hear the number."""


class Pace:
    def __init__(self) -> None:
        self._looked_at = self._pieces_wait_since = -math.inf
        self._pieces_in_a_row = 0
        self._image: Image | None = None

    def wants(self, at: float, still_since: float | None) -> bool:
        left_alone = still_since is not None and at - still_since > _LEFT_ALONE
        return not 0 <= at - self._looked_at < (_LAZY_GAP if left_alone else _LOOK_GAP)

    def spare(self, pieces: Job) -> None:
        """A frame that gets no look has time for a turn of the pieces, on the last frame that did."""
        if pieces.due and self._image is not None:
            pieces.work(self._image)

    def share(self, image: Image, at: float, dice: DiceJob, pieces: Job) -> None:
        """Spend this look's time. A die that has landed goes first, and then the pieces."""
        late_by = min(at - self._looked_at - _USUAL_GAP, _MOST_TURNS * _ONE_MORE_TURN)
        turns, spent, self._looked_at = 1 + max(0, round(late_by / _ONE_MORE_TURN)), 0, at
        self._image = image
        while dice.urgent and spent < _MOST_TURNS:
            spent += dice.work(image)
        if not pieces.due:
            self._pieces_wait_since = at
        elif at - self._pieces_wait_since >= _LONGEST_WAIT:
            turns = max(turns, spent + 1)
        while spent < (_MOST_TURNS if pieces.behind or dice.behind else min(turns, _MOST_TURNS)):
            if pieces.due and not (dice.due and self._pieces_in_a_row >= _MOST_IN_A_ROW):
                spent, self._pieces_wait_since = spent + pieces.work(image), at
                self._pieces_in_a_row += 1
            elif dice.due:
                spent, self._pieces_in_a_row = spent + dice.work(image), 0
            else:
                return
