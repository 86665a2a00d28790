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

    def likes_stories(self) -> bool:
        """Whether they want anything from the storybook."""
        return False

    def times_told(self, name: str) -> int:
        """How many of these stories or sayings they have had, on all evenings together."""
        return 0

    def has_been_told(self, name: str) -> None:
        """They have had one more."""
