"""How a page watches the companion and asks things of it, from any thread."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Literal, Protocol

from pi_companion.devices.protocols import Button
from pi_companion.rules.game import Game
from pi_companion.rules.model import Remark, State
from pi_companion.store.settings import Settings
from pi_companion.vision.sightings import Image

Asking = Literal["throw", "move", "choice", "pick", "number", "card", "go", "taps", "nothing"]
SeatChange = Literal["join", "leave", "hand-over"]


@dataclass(frozen=True)
class Spoken:
    """A sentence that was said. Numbers rise by one."""

    number: int
    text: str
    phrase: str = ""
    """The phrasebook's key for the line that it belongs to."""


@dataclass(frozen=True)
class Choice:
    """One that is made by moving a piece. `text` is the input, as `Choose` takes it."""

    text: str
    piece: str
    start: int
    end: int


@dataclass(frozen=True)
class EarlierGame:
    """One that can be had back."""

    key: str
    table: str
    game: str
    standing: tuple[Remark, ...]
    unwound: bool
    """It is a game as it stood before a run of OOPS."""


@dataclass(frozen=True)
class Rules:
    """The game in play, for a page to ask what it allows. `state` is from before any move that is due."""

    game: Game
    state: State


@dataclass(frozen=True)
class View:
    """The companion at one moment."""

    scene: str = "starting"
    """`welcome`, `carry-on`, `choose-board`, `players`, `lay-out`, `game`, `ending`, `menu`, `teach`..."""
    asking: Asking = "nothing"
    buttons: Mapping[Button, str] = field(default_factory=dict)
    """The lit buttons, each with what it means now: `next`, `done`, or one of the game's answers."""
    lights: Mapping[str, float] = field(default_factory=dict)
    table: str | None = None
    """The key of the shelf's table that is in use."""
    game: str | None = None
    length: int = 0
    players: tuple[str, ...] = ()
    names: Mapping[str, str] = field(default_factory=dict)
    robot: str | None = None
    """The piece that the companion itself plays, if any."""
    state: Mapping[str, object] | None = None
    """The game as `referee --json` prints it."""
    actor: str | None = None
    """The player who is being waited for. The state's turn runs ahead while a move is due."""
    pieces: Mapping[str, int] = field(default_factory=dict)
    """Each piece's place by the rules. Of pieces that look alike, the second is named as in `red#2`."""
    choices: tuple[Choice, ...] = ()
    """While it is `asking` for a `pick`."""
    moves_due: Mapping[str, int] = field(default_factory=dict)
    """Where pieces have been asked to go, until the move is confirmed."""
    belongs: Mapping[str, int] = field(default_factory=dict)
    """Each piece's place once the `moves_due` are made. `pieces` may have run further ahead."""
    seen: Mapping[str, int | None] = field(default_factory=dict)
    """Where the camera has the pieces."""
    speaking: bool = False
    said: tuple[Spoken, ...] = ()
    """The last few dozen sentences."""
    faults: Mapping[str, str] = field(default_factory=dict)
    settings: Settings = field(default_factory=Settings)
    seat_changes: Mapping[str, tuple[SeatChange, ...]] = field(default_factory=dict)
    """What each of the table's pieces can do in the game that is going on."""
    can_redo: bool = False
    last_game: bool = False
    """A grown-up has said that this game, or else the next, is the evening's last."""
    steps: int = field(default=0, compare=False)
    """How many the loop has taken. It rises several times a second, unless the loop has hung."""
    entered: tuple[str, ...] = ()
    """What is being tapped in: the face of each die so far, such as `3` or `red`, or else a choice."""
    next_face: str | None = None
    """What another tap on the square button would give."""
    may_throw: bool = False
    """Another throw would do instead of the taps."""
    places: Mapping[str, int] = field(default_factory=dict)
    """Where the voice is asking for pieces to be put: the move that is due, or else any to be put right."""
    latest_phrases: tuple[str, ...] = ()
    """The keys of what is being said, or else of the last words before this silence."""
    earlier_games: tuple[EarlierGame, ...] = ()
    rules: Rules | None = field(default=None, compare=False, repr=False)

    def as_json(self) -> dict[str, object]:
        """All that can be sent to a browser."""
        return {name: value for name, value in vars(self).items() if name != "rules"}


@dataclass(frozen=True)
class PressButton:
    """The page's copy of a panel button. OOPS is undo."""

    button: Button
    held: bool = False


@dataclass(frozen=True)
class Place:
    """Correct where one of the view's `pieces` is. It triggers nothing."""

    player: str
    space: int


@dataclass(frozen=True)
class Choose:
    """Make one of the view's `choices`."""

    text: str


@dataclass(frozen=True)
class ChangeSeat:
    """In mid-game, a piece joins, leaves, or is handed over to the companion. Joining takes it back."""

    piece: str
    change: SeatChange


@dataclass(frozen=True)
class Redo:
    """Take back the last undo."""


@dataclass(frozen=True)
class ChangeSettings:
    changes: Mapping[str, object]


@dataclass(frozen=True)
class NewGame:
    """Start a game on this table of the shelf. With no players, the companion first asks who is playing."""

    table: str
    players: tuple[str, ...] = ()
    robot: str | None = None


@dataclass(frozen=True)
class GoBackTo:
    """Carry on with one of the view's `earlier_games`."""

    key: str


@dataclass(frozen=True)
class LastGame:
    """Say whether the game that is going on, or else the next, is the evening's last."""

    is_last: bool


@dataclass(frozen=True)
class Forget:
    """Clear what is remembered of the games of the child with this name, or else of everybody's."""

    name: str | None = None


@dataclass(frozen=True)
class ShelfChanged:
    """A table was taught, imported or removed."""


@dataclass(frozen=True)
class Pause:
    """While a grown-up teaches on the page, nothing that the camera sees counts as play.

    Any lit button on the panel ends the pause too, so a closed page can't leave the game stuck.
    """

    paused: bool


@dataclass(frozen=True)
class TryVoice:
    """Say this aloud, to hear a name or a recording."""

    text: str


@dataclass(frozen=True)
class SayAddress:
    """Speak the page's address, and the pairing code that a phone has asked for."""

    code: str


Request = (
    PressButton
    | Place
    | Choose
    | ChangeSeat
    | Redo
    | ChangeSettings
    | NewGame
    | GoBackTo
    | LastGame
    | Forget
    | ShelfChanged
    | Pause
    | TryVoice
    | SayAddress
)


class Remote(Protocol):
    def view(self) -> View: ...

    def send(self, request: Request) -> None:
        """Queue a request. One that no longer makes sense when its turn comes is dropped."""

    def frame(self, annotated: bool = False) -> Image | None:
        """The camera's latest picture, with what was seen drawn over it if asked."""

    def doubts(self) -> Sequence[tuple[str, Image]]:
        """The last few pictures that left the camera in doubt, each with why. Kept in memory only."""

    def sentences(self) -> Sequence[str]:
        """Every sentence that the companion may say to this family, for recording."""

    def languages(self) -> Mapping[str, str]:
        """Each phrasebook's code, with the language's own name."""
