"""What every board has: places, a route over them for each piece, and a die."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import ClassVar, Self

from pi_companion.errors import Message
from pi_companion.rules.board_sheet import BoardSheet
from pi_companion.rules.die import Die
from pi_companion.rules.model import Place


@dataclass(frozen=True, kw_only=True)
class Board(ABC):
    game: ClassVar[str]
    settings: ClassVar[tuple[str, ...]] = ()
    """The game's own keys in a board file, each a field of that name."""
    tables: ClassVar[tuple[str, ...]] = ()
    """Those of them that are written under a [heading]."""
    lies_loose: ClassVar[bool] = False
    """The box has no board, and its parts lie differently each time. Only its die need be taught."""
    stacks: ClassVar[bool] = False
    """Pieces of one name that share a place may be piled up, and then look like one."""

    name: str = ""
    scenery: str | None = field(default=None, compare=False)  # the name that it was first drawn under

    @classmethod
    @abstractmethod
    def read(cls, sheet: BoardSheet) -> Self:
        """Build the board from a file's contents, or raise BoardError."""

    @classmethod
    def file_keys(cls) -> tuple[str, ...]:
        return cls.settings

    @property
    @abstractmethod
    def watched(self) -> range:
        """The places that a camera can be taught. They are numbered first."""

    @abstractmethod
    def route(self, name: str) -> Sequence[Place]:
        """The places that a piece of this name can stand on, from its first step to its last."""

    @property
    def die(self) -> Die:
        return Die()

    @property
    def seats(self) -> tuple[str, ...]:
        """The players that it is laid out for. With none, any piece can play."""
        return ()

    @property
    def first_name(self) -> str:
        return self.name if self.scenery is None else self.scenery

    @property
    def picture(self) -> str:
        """All that the kit's drawing follows from."""
        return f"{self.game} {len(self.watched) - 1} {self.first_name}"

    @property
    def landmarks(self) -> Mapping[Place, str]:
        """What a child can see on a place, as the phrasebook names it."""
        return {}

    def colour_of(self, place: Place) -> str | None:
        return None

    def entry(self, player: str) -> Place | None:
        """Where a piece is stood to show that its player is ready. None if players have no pieces."""
        return None

    def steps_between(self, name: str, start: Place, end: Place) -> int:
        """Fewer than none, going back."""
        route = self.route(name)
        return route.index(end) - route.index(start)

    def aside(self, name: str) -> Place | None:
        """The place, such as a yard or a basket, that a piece is on whenever it is on no watched one."""
        return next((place for place in self.route(name) if place not in self.watched), None)

    def is_retired(self, name: str, place: Place) -> bool:
        """Whether a piece that gets here has played its part, and may be taken away."""
        return False

    def pieces_in_words(self, name: str) -> Message:
        """What a page calls the pieces of this name, if they are no player's."""
        return Message(name)

    def place_in_words(self, name: str, place: Place) -> Message:
        """Where a page says that such a piece is. It may follow a count, as in "2 on the start"."""
        return Message("on space {number}", number=place)

    def written_settings(self) -> dict[str, object]:
        """The values of its keys in a board file."""
        return {key: getattr(self, key) for key in self.file_keys()}
