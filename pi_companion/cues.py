"""What can come out of the speaker and the lamps: narration asks for these and devices perform them."""

from dataclasses import dataclass, field
from typing import Literal, NamedTuple

Flourish = Literal["forward", "back", "miss", "spell", "win", "good", "stay"]


class Timbre(NamedTuple):
    """How a character speaks. Each is a ratio to the companion's own voice."""

    length: float = 1.0
    pitch: float = 1.0


@dataclass(frozen=True)
class Say:
    """One whole sentence."""

    text: str
    sounds_like: str = ""
    """The sentence respelt, where a grown-up has fixed how a name is pronounced."""
    character: Timbre | None = None
    """For whoever speaks, if it is not the companion."""
    button: str = field(default="", compare=False)
    """The button that it names, which pulses while it is said."""

    @property
    def spoken(self) -> str:
        return self.sounds_like or self.text


@dataclass(frozen=True)
class Sound:
    """A short sound of our own making.

    `hop`, `back`, `splash`, `spell`, `fanfare`, `rustle`, `card`, `sword`, `bump`, `whoosh`, `yes`,
    `oops`, `hello`; `note-1` to `note-12`, a rising scale; `tune-red`, `tune-blue` and so on for any player.
    """

    name: str


Cue = Say | Sound
