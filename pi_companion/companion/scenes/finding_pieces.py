"""Before a game that starts from where the pieces stand: give the camera a moment to find them."""

from collections.abc import Callable

from pi_companion.companion.scenes.base import BaseScene
from pi_companion.companion.seating import Seats
from pi_companion.companion.services.context import Context
from pi_companion.companion.services.scene import Subject
from pi_companion.companion.sight.observation import Glance, at_the_outset
from pi_companion.shelf.tables import Table
from pi_companion.vision.sightings import Occupancy, TokenSeen

PATIENCE_SECONDS = 5.0
PATIENCE_AFTER_A_THROW_SECONDS = 1.5


class FindingPieces(BaseScene):
    """Hands `found` what stands on each place. Whatever is thrown meanwhile is passed on to the game."""

    name = "finding-pieces"

    def __init__(
        self,
        context: Context,
        table: Table,
        seats: Seats,
        found: Callable[[Occupancy], None],
    ) -> None:
        super().__init__(context)
        self._table, self._seats, self._found = table, seats, found
        self._places: dict[str, list[int]] = {}
        self._expected = at_the_outset(table, seats.players)
        self._throws: list[Glance] = []
        self._deadline = context.activity.now + PATIENCE_SECONDS

    def subject(self) -> Subject:
        return Subject(self._table, self._seats, self._expected)

    def undo(self) -> None:
        self.close()

    def notice(self, glance: Glance) -> None:
        if not all(isinstance(sighting, TokenSeen) for sighting in glance.sightings):
            self._throws.append(glance)
            self._deadline = min(self._deadline, glance.at + PATIENCE_AFTER_A_THROW_SECONDS)
        self.tick()

    def tick(self) -> None:
        activity = self.context.activity
        seen = activity.occupancy_of(self._table) or Occupancy()
        for name, alike in self._expected.items():
            # A hand could be hiding one of several. A later place may already be the first move.
            if (places := seen.places_of(name)) and (len(alike) == 1 or activity.still_for > 0):
                self._places.setdefault(name, places)
        if len(self._places) == len(self._expected) or activity.now >= self._deadline:
            pieces: dict[int, tuple[str, ...]] = {}
            for name, places in self._places.items():
                for place in places:
                    pieces[place] = (*pieces.get(place, ()), name)
            self._found(Occupancy(pieces, seen.clear))
            for glance in self._throws:
                self.context.scenes.top.notice(glance)
