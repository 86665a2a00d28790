"""What a companion is given: the parts that it works with, and somebody to tell what happens."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from pi_companion.companion.sight.observation import Sight
from pi_companion.cues import Say
from pi_companion.devices.protocols import Clock, Panel, Voice, Wake
from pi_companion.devices.wifi_code import Network
from pi_companion.shelf.library import Shelf
from pi_companion.store.experience import ExperienceStore
from pi_companion.store.journal import Journal, new_seed
from pi_companion.store.settings import Settings


@dataclass(frozen=True)
class Address:
    """Where the grown-up's page is, and the code that pairs a phone with it."""

    spoken: str
    code: str = ""
    is_on_screen: bool = False
    """This computer's own screen shows a phone the way in."""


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
    is_rendered: Callable[[Say], bool] = lambda say: True
    """Whether the voice could say this at once."""
    join_wifi: Callable[[Network], str] | None = None
    """Only a Pi has it. It is slow, and gives one of `devices.wifi.Outcome`."""
    experience: ExperienceStore | None = None
    """In place of the one in `home`."""


@dataclass
class Listener:
    """Whoever runs the companion can follow along."""

    said: Callable[[str], None] = lambda sentence: None
    settings_changed: Callable[[Settings], None] = lambda settings: None
    seen: Callable[[str, int], None] = lambda piece, space: None
    """The camera has found a player's piece on a new space."""
    thrown: Callable[[str], None] = lambda throw: None
    """Every throw, as the rules take it: `4`, `3+4` or `red`."""
