"""Notices that the made-up board which the watcher has found is really another of the family's."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import partial

from pi_companion.errors import CompanionError
from pi_companion.shelf.tables import Table
from pi_companion.vision.board.recognition import Lookalikes
from pi_companion.vision.calibration import Calibration
from pi_companion.vision.sightings import Image

SECONDS_BETWEEN_LOOKS = 2.0


class WrongSheet:
    """One sheet can be laid on another without the watcher losing hold, so it looks after every stir."""

    def __init__(self, table: Table | None, calibration: Calibration | None) -> None:
        self._table, self._calibration = table, calibration
        self._others: list[Table] = []
        self._lookalikes: Lookalikes | None = None
        self._looked_at = float("-inf")
        self._is_wrong = False

    def is_in(self, image: Image, at: float, still_since: float | None) -> bool:
        stirred = still_since is None or still_since > self._looked_at
        if self._table and self._calibration and stirred and at >= self._looked_at + SECONDS_BETWEEN_LOOKS:
            if (others := list(self._table.lookalikes())) != self._others:
                self._others = others
                self._lookalikes = Lookalikes(self._calibration, partial(_calibrations, others))
            self._is_wrong = bool(others and self._lookalikes and self._lookalikes.one_is_in(image))
            self._looked_at = at
        return self._is_wrong


def _calibrations(tables: Iterable[Table]) -> Iterator[Calibration]:
    """One at a time, as each takes some megabytes."""
    for table in tables:
        with suppress(CompanionError, OSError):
            yield table.calibration()
