"""Before a game that starts from where the pieces stand: give the camera a moment to find them."""

from collections.abc import Callable, Mapping

from pi_companion.companion.scenes.base import BaseScene
from pi_companion.companion.seating import Seats
from pi_companion.companion.services.context import Context
from pi_companion.companion.services.scene import Subject
from pi_companion.companion.sight.observation import Glance, on_the_start
from pi_companion.store.tables import Table
from pi_companion.vision.sightings import TokenSeen

PATIENCE_SECONDS = 5.0
PATIENCE_AFTER_A_THROW_SECONDS = 1.5


class FindingPieces(BaseScene):
    """Hands `found` each piece's space. Whatever is thrown meanwhile is passed on to the game."""

    name = "finding-pieces"

    def __init__(
        self,
        context: Context,
        table: Table,
        seats: Seats,
        found: Callable[[Mapping[str, int]], None],
    ) -> None:
        super().__init__(context)
        self._table, self._seats, self._found = table, seats, found
        self._spaces: dict[str, int] = {}
        self._throws: list[Glance] = []
        self._deadline = context.activity.now + PATIENCE_SECONDS

    def subject(self) -> Subject:
        return Subject(self._table, self._seats, on_the_start(self._seats.players))

    def undo(self) -> None:
        self.close()

    def notice(self, glance: Glance) -> None:
        if not all(isinstance(sighting, TokenSeen) for sighting in glance.sightings):
            self._throws.append(glance)
            self._deadline = min(self._deadline, glance.at + PATIENCE_AFTER_A_THROW_SECONDS)
        self.tick()

    def tick(self) -> None:
        players, seen = self._seats.players, self.context.activity.pieces_on(self._table)
        for player in players:
            if (space := seen.get(player)) is not None:
                self._spaces.setdefault(player, space)  # A later space may already be the first move.
        if len(self._spaces) == len(players) or self.context.activity.now >= self._deadline:
            self._found(self._spaces)
            for glance in self._throws:
                self.context.scenes.top.notice(glance)
