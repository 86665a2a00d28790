"""The family's settings. Each is declared here and nowhere else: the file and the page's form follow."""

from dataclasses import asdict, dataclass, field
from typing import Annotated, Literal

from pydantic import BaseModel, ConfigDict, Field, StringConstraints

from pi_companion.store.versioned_json import Versioned

VERSION = 1
QUIETEST, LOUDEST = 1, 5
OLDEST_FOR_YOUNGER_RULES = 3

Name = Annotated[str, StringConstraints(strip_whitespace=True, max_length=40, pattern=r"^[^\x00-\x1f\x7f]*$")]
Throwing = Literal["camera", "tap", "companion"]


@dataclass(frozen=True)
class OnPage:
    """Lets the grown-up's page change a setting. One with no `card` has an editor of its own there."""

    card: str = ""
    label: str = ""
    hint: str = ""
    choices: dict[str, str] = field(default_factory=dict, hash=False)
    """The words for each value."""
    choices_from: str = ""
    """Or the key of `/api/about` that lists them."""


_AT_NEXT_START = "Takes effect at the next start."
_PACES = {"slow": "Slow, for the very young", "normal": "Normal", "quick": "Quick"}
_CHATTER = {
    "auto": "Less as an older child learns",
    "full": "Always the whole story",
    "brief": "Just names and sounds, for everybody",
}
_THROWING = {
    "camera": "The camera reads the die",
    "tap": "Tap it in on the square button",
    "companion": "The companion throws, at a press of GO",
}
_MAINS = {"auto": "As usual in this country", "50": "50 Hz", "60": "60 Hz"}


class Child(BaseModel):
    """A child's profile. One with no name is a guest, who is called by their piece's colour."""

    model_config = ConfigDict(frozen=True, extra="forbid")

    name: Name = ""
    sounds_like: Name = ""
    younger: bool = False
    age: Annotated[int, Field(ge=1, le=120)] | None = None
    """The youngest begins."""


class Settings(Versioned):
    model_config = ConfigDict(frozen=True, extra="forbid")

    version: int = VERSION
    volume: Annotated[int, Field(ge=QUIETEST, le=LOUDEST), OnPage("Voice", "Volume")] = 3
    language: Annotated[
        str, StringConstraints(pattern=r"^[a-z]{2,3}$"), OnPage("Voice", "Language", choices_from="languages")
    ] = "en"
    voice: Annotated[str, StringConstraints(max_length=80, pattern=r"^[\w-]*$"), OnPage()] = ""
    """A Piper voice's name. Empty, or one of another language, leaves the phrasebook's own."""
    pace: Annotated[Literal["slow", "normal", "quick"], OnPage("Voice", "Pace", choices=_PACES)] = "normal"
    chatter: Annotated[
        Literal["auto", "full", "brief"], OnPage("Voice", "How much it says", choices=_CHATTER)
    ] = "auto"
    throwing: Annotated[
        Throwing, OnPage("Play", "Throwing", "For a spinner, a deck or a lost die.", choices=_THROWING)
    ] = "camera"
    confirm: Annotated[
        bool,
        OnPage("Play", "Press GO after each move", "Otherwise the camera, or the next throw, confirms it."),
    ] = False
    oops_once: Annotated[
        bool,
        OnPage(
            "Play", "OOPS takes back only the last step", "Otherwise it goes back as far as it is pressed."
        ),
    ] = False
    printed_cards: Annotated[
        bool,
        OnPage(
            "Play", "Use the printed cards", "Hold each one up to the camera, instead of hearing it dealt."
        ),
    ] = False
    children: Annotated[dict[Name, Child], OnPage()] = Field(default_factory=dict, max_length=32)
    """By the piece that each has now, or had last time."""
    other_children: Annotated[tuple[Child, ...], OnPage()] = Field(default=(), max_length=32)
    """Those who have no piece just now."""
    house: Annotated[dict[str, tuple[str, ...]], OnPage()] = Field(default_factory=dict)
    """The house rules chosen for each game. A game that is not listed gets its defaults."""
    speaker: Annotated[
        str,
        OnPage("Speaker", "Sound card", f"Part of its name. Empty picks a USB or I2S card. {_AT_NEXT_START}"),
    ] = ""
    lead_in: Annotated[
        float,
        Field(ge=0, le=3),
        OnPage(
            "Speaker",
            "Seconds of silence first",
            f"For a speaker that swallows the first word. {_AT_NEXT_START}",
        ),
    ] = 0.0
    mains_hertz: Annotated[
        Literal["auto", "50", "60"],
        OnPage(
            "Camera",
            "Mains frequency",
            f"Stops stripes under electric light. {_AT_NEXT_START}",
            choices=_MAINS,
        ),
    ] = "auto"
    pin_factory: Literal["lgpio", "rpigpio"] = "lgpio"
    welcomed: bool = False
    """The first-start walk through the panel is done."""
    no_buttons: bool = False
    """That walk felt no button, so each start gives the page's address instead, until one is pressed."""

    def changed(self, **changes: object) -> "Settings":
        """A copy with these changes, validated."""
        return Settings.model_validate({**self.model_dump(), **changes})

    def child(self, piece: str) -> Child:
        return self.children.get(piece, Child())

    @property
    def profiles(self) -> tuple[Child, ...]:
        """Every child who has a name."""
        return tuple(
            dict.fromkeys(child for child in (*self.children.values(), *self.other_children) if child.name)
        )

    def with_piece_given(self, piece: str, child: Child) -> "Settings":
        """The child gives up any other piece, and whoever had this one keeps their profile."""
        children = {other: has for other, has in self.children.items() if not (child.name and has == child)}
        children[piece] = child
        others = [profile for profile in self.profiles if profile not in children.values()]
        return self.changed(children=children, other_children=others)


CHANGEABLE_ON_PAGE = {
    key: note
    for key, declared in Settings.model_fields.items()
    for note in declared.metadata
    if isinstance(note, OnPage)
}


def settings_form() -> list[dict[str, object]]:
    """The page's controls, in order: each setting's words, with its type and range from JSON Schema."""
    schemas = Settings.model_json_schema()["properties"]
    return [{"key": key, **schemas[key], **asdict(on)} for key, on in CHANGEABLE_ON_PAGE.items() if on.card]
