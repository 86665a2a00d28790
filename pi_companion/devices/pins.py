"""The pin map: which GPIO each button and light is wired to."""

import re
import tomllib
import unicodedata
from collections.abc import Collection, Mapping
from dataclasses import dataclass
from importlib import resources
from pathlib import Path

from pi_companion.errors import MistypedError, UnreadableError
from pi_companion.store.files import read_typed
from pi_companion.store.versions import check_version

VERSION = 1
MAX_BYTES = 64 * 1024
USABLE_GPIOS = range(2, 28)
MODEL_FILE = Path("/proc/device-tree/model")

_STRAIGHT_QUOTES = str.maketrans("\u201c\u201d\u2018\u2019", "\"\"''")


@dataclass(frozen=True)
class PinMap:
    """BCM numbers by name."""

    buttons: Mapping[str, int]
    lights: Mapping[str, int]


def is_raspberry_pi() -> bool:
    try:
        return MODEL_FILE.read_bytes().startswith(b"Raspberry Pi")
    except OSError:
        return False


def load_pins(path: Path | None = None) -> PinMap:
    """The default map, with whatever the file at `path` changes."""
    default = tomllib.loads(resources.files(__package__).joinpath("pins.toml").read_text("utf-8"))
    wiring = {section: default[section] for section in ("buttons", "lights")}
    if path is not None:
        try:
            _rewire(wiring, _read(path))
            _refuse_shared_pins(wiring)
        except OSError as error:
            raise UnreadableError("{path}: {reason}", path=path, reason=error.strerror) from error
        except ValueError as error:
            raise MistypedError("{path}: {error}", path=path, error=error) from error
    return PinMap(**wiring)


def _read(path: Path) -> dict[str, object]:
    text = unicodedata.normalize("NFKC", read_typed(path, MAX_BYTES)).translate(_STRAIGHT_QUOTES).lower()
    # People write GPIO17 as the pinout charts do, without the quotes that TOML wants.
    text = re.sub(r"""=[ \t]*(["']?)[ \t]*(?:gpio|bcm)?[ \t]*0*(\d+)[ \t]*\1""", r"= \2", text)
    try:
        fields = tomllib.loads("\n".join(text.splitlines()))
    except RecursionError:
        raise ValueError("it is nested too deeply to be a pin map") from None
    check_version(fields.pop("version", VERSION), VERSION, f"{path}: the pin map")
    return fields


def _rewire(wiring: dict[str, dict[str, int]], changes: Mapping[str, object]) -> None:
    if not changes:
        raise ValueError("it names no pins. Give [buttons] or [lights], or delete the file")
    for section, pins in changes.items():
        _require_known(section, wiring, "section")
        if not isinstance(pins, dict):
            raise ValueError(f"write [{section}] on a line of its own, with the pins below it")
        for name, pin in pins.items():
            _require_known(name, wiring[section], f"name in [{section}]")
            if not isinstance(pin, int) or pin not in USABLE_GPIOS:
                raise ValueError(
                    f"{section}.{name} is {pin!r}, but must be a GPIO (BCM) number"
                    f" from {USABLE_GPIOS[0]} to {USABLE_GPIOS[-1]}"
                )
            wiring[section][name] = pin


def _require_known(word: str, known: Collection[str], what: str) -> None:
    if word not in known:
        raise ValueError(f"{word!r} is not a {what}. Choose from {', '.join(known)}")


def _refuse_shared_pins(wiring: Mapping[str, Mapping[str, int]]) -> None:
    users: dict[int, str] = {}
    for section, pins in wiring.items():
        for name, pin in pins.items():
            if pin in users:
                raise ValueError(f"{users[pin]} and {section}.{name} are both on GPIO {pin}")
            users[pin] = f"{section}.{name}"
