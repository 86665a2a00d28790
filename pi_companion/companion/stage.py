"""A scene is one thing that the companion can be busy with. The stage is what all scenes share."""

import logging
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from pathlib import Path

from pi_companion.companion.announcer import Announcer
from pi_companion.companion.observation import Focus, Glance, Sight
from pi_companion.companion.remote import Asking
from pi_companion.devices.protocols import Button, Clock, Panel, Voice, Wake
from pi_companion.narration.narrator import Narrator
from pi_companion.store.board_library import Shelf, Table
from pi_companion.store.journal import Journal, new_seed
from pi_companion.store.settings import Settings, save_settings

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Prompt:
    """The present question: the buttons that answer it, each with its meaning, and the lamps to light."""

    asking: Asking = "nothing"
    buttons: Mapping[Button, str] = field(default_factory=dict)
    lamps: tuple[int, ...] = ()


@dataclass(frozen=True)
class Address:
    """Where the grown-up's page is, and the code that pairs a phone with it."""

    spoken: str
    code: str = ""


@dataclass
class Parts:
    """Everything outside the companion that it works with."""

    clock: Clock
    panel: Panel
    voice: Voice
    sight: Sight
    journal: Journal
    shelf: Shelf
    home: Path | None = None
    """Where settings are saved. None keeps them in memory."""
    address: Callable[[], Address | None] = lambda: None
    shut_down: Callable[[], None] | None = None
    wake: Wake = lambda: None
    new_seed: Callable[[], str] = new_seed
    in_background: Callable[[Callable[[], None]], None] = lambda work: work()
    """Runs slow work, such as learning a board, off the loop's thread."""


@dataclass
class Listener:
    """Whoever runs the companion can follow along."""

    said: Callable[[str], None] = lambda sentence: None
    rolled: Callable[[int], None] = lambda value: None
    settings_changed: Callable[[Settings], None] = lambda settings: None
    seen: Callable[[str, int], None] = lambda piece, space: None
    """The camera has found a player's piece on a new space."""


class Scene:
    """Does nothing, until a subclass says what the buttons mean and what follows from them."""

    name = "starting"

    def __init__(self, stage: "Stage") -> None:
        self.stage = stage

    def prompt(self) -> Prompt:
        return Prompt()

    def focus(self) -> Focus:
        return Focus(self.stage.table)

    def enter(self) -> None:
        """It has come on, or come back after a menu."""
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
        self.stage.say("panel.nothing-to-undo")
        self.ask()

    def notice(self, glance: Glance) -> None:
        """The camera has another frame."""

    def tick(self) -> None:
        """Time has passed."""


class Stage:
    def __init__(self, parts: Parts, settings: Settings, narrator: Narrator, listener: Listener) -> None:
        self.parts, self.settings, self.narrator, self.listener = parts, settings, narrator, listener
        self.announcer = Announcer(parts.voice, parts.clock, parts.panel.flourish, listener.said)
        self.scene = Scene(self)
        self.table: Table | None = None
        self.glance = Glance()
        self.settings_fault: str | None = None
        self.stirred_at = self.now
        self.reminders = 0

    @property
    def now(self) -> float:
        return self.parts.clock.now()

    @property
    def blind(self) -> bool:
        return self.parts.sight.fault is not None

    @property
    def seen(self) -> Mapping[str, int | None]:
        """Where the camera has the pieces on the board in use. Empty if it can't tell."""
        trusted = self.table is not None and self.glance.table == self.table.key and not self.blind
        return self.glance.tokens if trusted else {}

    @property
    def quiet_for(self) -> float:
        """Seconds since anybody acted or anything was said."""
        return 0.0 if self.announcer.busy else self.now - max(self.stirred_at, self.announcer.quiet_since)

    @property
    def still_for(self) -> float:
        """Seconds since anything moved on the table."""
        if self.blind:
            return float("inf")
        return 0.0 if self.glance.still_since is None else self.now - self.glance.still_since

    @property
    def idle_for(self) -> float:
        return min(self.quiet_for, self.still_for)

    def stir(self) -> None:
        """Somebody has acted, so reminders start afresh."""
        self.stirred_at, self.reminders = self.now, 0

    def go_to(self, scene: Scene) -> None:
        self.scene = scene
        self.stir()
        scene.enter()

    def say(self, key: str, /, **facts: int | str) -> None:
        self.announcer.say([self.narrator.line(key, facts, in_full=True)])

    def say_address(self) -> None:
        address = self.parts.address()
        if address is None:
            self.say("page.none")
            return
        self.announcer.say([self.narrator.address(address.spoken)])
        if address.code:
            self.say("page.code", code=", ".join(address.code))

    def change_settings(self, **changes: object) -> None:
        self.settings = self.settings.changed(**changes)
        self.listener.settings_changed(self.settings)
        if self.parts.home is None:
            return
        try:
            save_settings(self.parts.home, self.settings)
            self.settings_fault = None
        except OSError as error:
            self.settings_fault = f"Settings can't be saved: {error}"
            log.warning(self.settings_fault)
