"""What is remembered of pieces that the camera sees where they don't belong."""

from collections.abc import Callable, Iterable, Mapping

Readings = Mapping[str, int | None]


class Strays:
    def __init__(self, readings: Callable[[], Readings]) -> None:
        self._readings = readings
        self.hinted: set[str] = set()
        """The family has been told that these are astray."""
        self.blameless: set[str] = set()
        """These are elsewhere because the game changed, as after an undo. That lasts until the next input."""
        self.sent_from: dict[str, int] = {}
        """Where each stood when it was last given directions."""
        self._named: set[str] = set()
        self._at_last_input: dict[str, int] = {}
        self._overruled: dict[str, int] = {}

    def seen(self, player: str) -> int | None:
        """The camera's reading, unless the family has said that it is wrong."""
        reading = self._readings().get(player)
        return None if reading == self._overruled.get(player) else reading

    def overrule(self, players: Iterable[str]) -> None:
        """Disbelieve the present readings of these pieces. Any other reading is believed again."""
        for player in list(players):
            self.forget(player)
            if (reading := self._readings().get(player)) is not None:
                self._overruled[player] = reading

    def believe(self, player: str) -> None:
        self._overruled.pop(player, None)

    def note_directions(self, player: str, stands: int) -> None:
        self.sent_from[player] = stands
        self._named.add(player)
        if player not in self.blameless:
            self.hinted.add(player)

    def needs_directions(self, player: str, stands: int) -> bool:
        return player not in self._named or self.sent_from[player] != stands

    def note_input(self, astray: Mapping[str, int]) -> None:
        self._at_last_input = dict(astray)
        self._named -= self.blameless
        self.blameless.clear()

    def is_let_be(self, player: str, stands: int) -> bool:
        """Play has gone on over a hint, or once already with the piece standing there."""
        return player in self.hinted or self.stood_there_before(player, stands)

    def stood_there_before(self, player: str, stands: int) -> bool:
        """That is, as the last input was taken."""
        return self._at_last_input.get(player) == stands

    def is_news(self, player: str) -> bool:
        """It has gone astray since the last input, and nothing is known of why."""
        return player not in {*self.hinted, *self.blameless, *self._at_last_input}

    def review(self, belongs: Mapping[str, int]) -> bool:
        """Forget the pieces that are in their places, and say whether one has just been put right."""
        readings, put_right = self._readings(), False
        for player, space in belongs.items():
            if readings.get(player) not in (None, self._overruled.get(player)):
                self.believe(player)
            if readings.get(player) == space:
                put_right |= player in self.sent_from
                self.forget(player)
        if put_right:
            self._named &= self.blameless  # It is the next one's turn to be named.
        return put_right

    def forget(self, player: str) -> None:
        for players in (self.hinted, self.blameless, self._named):
            players.discard(player)
        for spaces in (self.sent_from, self._at_last_input):
            spaces.pop(player, None)
