"""What the narrator needs to know of those who listen."""

GAMES_TO_KNOW_IT = 3


class Audience:
    """Strangers, to whom nothing is explained. A `player` of None means all the children together."""

    def games_played(self, player: str | None) -> int:
        """How well they are taken to know this game. Lines shrink as it rises."""
        return 0

    def is_new(self, player: str | None, lesson: str) -> bool:
        """Whether a phrase's `first` wording has yet to be heard."""
        return False

    def has_heard(self, player: str | None, lesson: str) -> None:
        """Its `first` wording has been said to the end."""
