"""The family's settings, kept as JSON."""

from functools import partial
from pathlib import Path
from typing import Annotated, Literal

from pydantic import BaseModel, ConfigDict, Field, StringConstraints

from pi_companion.storage import read_or_recover, write_with_spare
from pi_companion.store.versions import Versioned, parse_versioned

VERSION = 1
QUIETEST, LOUDEST = 1, 5

Name = Annotated[str, StringConstraints(strip_whitespace=True, max_length=40, pattern=r"^[^\x00-\x1f\x7f]*$")]


class Child(BaseModel):
    """Who plays with a piece. With no name, the companion calls them by the piece's colour."""

    model_config = ConfigDict(frozen=True, extra="forbid")

    name: Name = ""
    sounds_like: Name = ""
    younger: bool = False


class Settings(Versioned):
    model_config = ConfigDict(frozen=True, extra="forbid")

    version: int = VERSION
    language: Annotated[str, StringConstraints(pattern=r"^[a-z]{2,3}$")] = "en"
    volume: int = Field(default=3, ge=QUIETEST, le=LOUDEST)
    confirm: bool = False
    """Each move waits for GO."""
    chatter: Literal["auto", "full", "brief"] = "auto"
    """`auto` says less as the family gets to know a game."""
    printed_cards: bool = False
    """Cards are drawn from the printed deck and held up, instead of being dealt aloud."""
    children: dict[Name, Child] = Field(default_factory=dict, max_length=32)
    """By piece."""
    house: dict[str, tuple[str, ...]] = Field(default_factory=dict)
    """The house rules chosen for each game. A game that is not listed gets its defaults."""
    speaker: str = ""
    """Part of the sound card's name. Empty picks a USB or I2S card."""
    lead_in: float = Field(default=0.0, ge=0, le=3)
    """Seconds of silence first, for a speaker that wakes slowly."""
    pin_factory: Literal["lgpio", "rpigpio"] = "lgpio"
    welcomed: bool = False
    """The first-start walk through the panel is done."""

    def changed(self, **changes: object) -> "Settings":
        """A copy with these changes, validated."""
        return Settings.model_validate({**self.model_dump(), **changes})

    def child(self, piece: str) -> Child:
        return self.children.get(piece, Child())


def load_settings(home: Path) -> Settings:
    return (
        read_or_recover(home / "settings.json", partial(parse_versioned, Settings, "settings.json"))
        or Settings()
    )


def save_settings(home: Path, settings: Settings) -> None:
    write_with_spare(home / "settings.json", settings.model_dump_json(indent=2).encode())
