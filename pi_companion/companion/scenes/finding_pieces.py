"""Before a game that starts from where the pieces stand: give the camera a moment to find them."""

from collections.abc import Callable, Mapping

from pi_companion.companion.observation import Focus, Glance, on_the_start
from pi_companion.companion.seating import Seats
from pi_companion.companion.stage import Scene, Stage
from pi_companion.vision.sightings import TokenSeen

PATIENCE_SECONDS = 5.0
PATIENCE_AFTER_A_THROW_SECONDS = 1.5


class FindingPieces(Scene):
    """Hands `found` each piece's space. Whatever is thrown meanwhile is passed on to the game."""

    name = "finding-pieces"

    def __init__(
        self,
        stage: Stage,
        seats: Seats,
        found: Callable[[Mapping[str, int]], None],
        leave: Callable[[], None],
    ) -> None:
        super().__init__(stage)
        self.seats, self._players, self._found, self._leave = seats, seats.players, found, leave
        self._spaces: dict[str, int] = {}
        self._throws: list[Glance] = []
        self._deadline = stage.now + PATIENCE_SECONDS

    def focus(self) -> Focus:
        return Focus(self.stage.table, expected=on_the_start(self._players))

    def undo(self) -> None:
        self._leave()

    def notice(self, glance: Glance) -> None:
        if not all(isinstance(sighting, TokenSeen) for sighting in glance.sightings):
            self._throws.append(glance)
            self._deadline = min(self._deadline, glance.at + PATIENCE_AFTER_A_THROW_SECONDS)
        self.tick()

    def tick(self) -> None:
        for player in self._players:
            if (space := self.stage.seen.get(player)) is not None:
                self._spaces.setdefault(player, space)  # A later space may already be the first move.
        if len(self._spaces) == len(self._players) or self.stage.now >= self._deadline:
            self._found(self._spaces)
            for glance in self._throws:
                self.stage.scene.notice(glance)
