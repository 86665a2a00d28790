"""A scene is one thing that the companion can be busy with. They stack, and the top one has the family."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from typing import TypeVar

from pi_companion.companion.match import Match
from pi_companion.companion.remote import Asking, Choice, SeatChange
from pi_companion.companion.seating import Seats
from pi_companion.companion.services.activity import Activity
from pi_companion.companion.services.announcer import Announcer
from pi_companion.companion.sight.observation import Focus, Glance
from pi_companion.devices.protocols import Button
from pi_companion.shelf.tables import Table
from pi_companion.vision.sightings import Expectations


@dataclass(frozen=True)
class Prompt:
    """The present question: the buttons that answer it, each with its meaning, and the lamps to light."""

    asking: Asking = "nothing"
    buttons: Mapping[Button, str] = field(default_factory=dict)
    lamps: tuple[int, ...] = ()
    entered: tuple[str, ...] = ()
    next_face: str | None = None
    may_throw: bool = False
    """These three are as in the `View`, while a throw is tapped in."""
    places: Mapping[str, int] = field(default_factory=dict)
    """The pieces that the voice has asked for, each with its space."""
    choices: tuple[Choice, ...] = ()
    unlit: Mapping[Button, str] = field(default_factory=dict)
    """Buttons that answer while they stay dark, for a step that a small child must not make."""


@dataclass(frozen=True)
class Subject:
    """The table that a scene is about, who is at it, and their game once it has begun."""

    table: Table | None = None
    seats: Seats = field(default_factory=Seats)
    expected: Expectations = field(default_factory=dict)
    match: Match | None = None
    moves_due: Mapping[str, int] = field(default_factory=dict)
    seen: Mapping[str, int | None] | None = None
    """Where the camera has each piece, once a game says which is which."""
    seat_changes: Mapping[str, tuple[SeatChange, ...]] = field(default_factory=dict)
    belongs: Mapping[str, int] = field(default_factory=dict)
    actor: str | None = None


class Scene:
    """What the loop asks of a scene. This one does nothing, while the companion starts."""

    name = "starting"
    answers_interrupt = True
    """An answer cuts off all that is being said. If not, what must still be acted on is said first."""
    is_resting = False
    """The children have been sent to bed, so nothing is announced and no game is theirs to begin."""

    def subject(self) -> Subject | None:
        """None for a scene, such as a menu, that is about whatever lies beneath it."""
        return None

    def prompt(self) -> Prompt:
        return Prompt()

    def focus(self) -> Focus:
        return Focus()

    def enter(self) -> None:
        """It has opened, or the scene over it has closed."""
        self.ask()

    def ask(self) -> None:
        """Put the question."""

    def help(self) -> None:
        """GO was pressed while unlit."""
        self.ask()

    def remind(self) -> None:
        """Nobody has acted for a while."""
        self.ask()

    def answer(self, meaning: str) -> None:
        """A lit button was pressed."""

    def undo(self) -> None:
        """OOPS was pressed."""

    def notice(self, glance: Glance) -> None:
        """The camera has another frame."""

    def tick(self) -> None:
        """Time has passed."""


S = TypeVar("S", bound=Scene)


class SceneStack:
    def __init__(self, announcer: Announcer, activity: Activity) -> None:
        self._announcer, self._activity = announcer, activity
        self._scenes: list[Scene] = []

    @property
    def top(self) -> Scene:
        return self._scenes[-1]

    def find(self, kind: type[S]) -> Iterator[S]:
        """The scenes of this kind, from the top down."""
        return (scene for scene in reversed(self._scenes) if isinstance(scene, kind))

    def subject(self) -> Subject:
        return next(filter(None, (scene.subject() for scene in reversed(self._scenes))), Subject())

    @property
    def game(self) -> str:
        """The key of the one that the scenes are about, if any."""
        subject = self.subject()
        return subject.match.game.key if subject.match else subject.table.board.game if subject.table else ""

    def open(self, scene: Scene, *, instead_of: Scene | None = None) -> None:
        """Enter a scene, over the rest or in the place of one of them and all that is over that."""
        self.bring_up(scene, instead_of=instead_of)
        scene.enter()

    def interrupt_with(self, scene: Scene) -> None:
        """Stop talking, and open a scene that the present one knew nothing about."""
        self._announcer.interrupt()
        self.open(scene)

    def close(self, scene: Scene) -> None:
        """Remove a scene with all that is over it, and enter the one beneath."""
        self.drop(scene)
        self.open(self.top)

    def bring_up(self, scene: Scene, *, instead_of: Scene | None = None) -> None:
        """Make this the top scene without entering it. Any that were over it are gone."""
        if instead_of:
            self.drop(instead_of)
        self.drop(scene)
        self._scenes.append(scene)
        self._activity.somebody_acted()

    def drop(self, scene: Scene) -> None:
        """Remove a scene with all that is over it, without entering the one beneath."""
        if scene in self._scenes:
            del self._scenes[self._scenes.index(scene) :]

    def start_over(self, scene: Scene) -> None:
        """Make this the only scene, without entering it."""
        self._scenes.clear()
        self.bring_up(scene)
