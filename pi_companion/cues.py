"""What can come out of the speaker and the lamps: narration asks for these and devices perform them."""

from dataclasses import dataclass, field
from typing import Literal

Flourish = Literal["forward", "back", "miss", "spell", "win", "good", "stay"]


@dataclass(frozen=True)
class Say:
    """One whole sentence."""

    text: str
    sounds_like: str = ""
    """The sentence respelt, where a grown-up has fixed how a name is pronounced."""
    character: str = ""
    """Who speaks, if not the companion: `fox`, `owl`, `snake`, `gruffalo` or `witch`."""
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
