"""The QR code with which a phone shares its Wi-Fi, such as `WIFI:T:WPA;S:Granny;P:secret\\;word;;`.

The format is ZXing's. Names and passwords stay bytes, since a network's name need not be text at all.
"""

import re
from dataclasses import dataclass, field
from typing import Literal

from pi_companion.errors import UserError

Security = Literal["open", "wpa", "wpa3"]

LONGEST_NAME = 32
_PREFIX = b"WIFI:"
_FIELD = re.compile(rb"((?:\\.|[^;\\])*\\?)(?:;|\Z)", re.DOTALL)
_ESCAPE = re.compile(rb'\\([\\;,:"])')
_QUOTED_HEX = re.compile(rb'"([0-9A-Fa-f]+)"')
_PASSWORD = re.compile(rb"[^\0]{8,63}|[0-9A-Fa-f]{64}")
_SECURITIES: dict[bytes, Security] = {
    **dict.fromkeys((b"WPA", b"WPA2", b"WPA/WPA2", b"WPA-PSK", b"WPA2-PSK", b"WPA2/WPA3"), "wpa"),
    **dict.fromkeys((b"SAE", b"WPA3"), "wpa3"),
    b"NOPASS": "open",
}


@dataclass(frozen=True)
class Network:
    name: bytes
    security: Security
    password: str = field(default="", repr=False)
    hidden: bool = False


class UnusableCodeError(UserError):
    """It is a Wi-Fi code, but not for a network that can be joined. The message never quotes it."""


def read_wifi_code(code: bytes) -> Network | None:
    """None for a QR code of any other kind."""
    if code[: len(_PREFIX)].upper() != _PREFIX:
        return None
    parts = (each.partition(b":") for each in _FIELD.findall(code[len(_PREFIX) :]))
    fields = {key.strip().upper(): _unescaped(value) for key, _, value in parts}
    name, password = fields.get(b"S", b""), fields.get(b"P", b"")
    security = _SECURITIES.get(fields.get(b"T", b"").upper() or (b"WPA" if password else b"NOPASS"))
    if security is None:
        raise UnusableCodeError("The network needs a user name, or has a lock that is too old.")
    if not 0 < len(name) <= LONGEST_NAME:
        raise UnusableCodeError("No network can have that name.")
    hidden = fields.get(b"H", b"").lower() == b"true"
    if security == "open":
        return Network(name, security, hidden=hidden)
    text = password.decode(errors="replace")
    fits = _PASSWORD.fullmatch(password) if security == "wpa" else password and b"\0" not in password
    if not fits or text.encode() != password:
        raise UnusableCodeError("No network can have that password.")
    return Network(name, security, text, hidden)


def _unescaped(value: bytes) -> bytes:
    """Quotes go only round what could be taken for hexadecimal. Any others belong to the value."""
    quoted = _QUOTED_HEX.fullmatch(value)
    return quoted[1] if quoted else _ESCAPE.sub(rb"\1", value)
