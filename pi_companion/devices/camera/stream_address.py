"""A stream's URL. It may hold a password in any part but its host, so only that is ever repeated."""

import ipaddress
import re
from pathlib import Path
from urllib.parse import urlsplit

from pi_companion.devices.home_network import is_home_domain
from pi_companion.errors import UserError
from pi_companion.store.files import default_home, read_typed

KEPT_STREAM = "stream"
"""As `--camera`, the stream whose address is in the data folder, where other users can't read it."""
SCHEMES = ("http", "https", "rtsp", "rtsps")
CHECK_THE_STREAM = "Check that the camera's app is running on the same network, and its address and password."

_LONGEST_FILE = 4096
_URL = re.compile(r"\s*[a-z][a-z0-9+.-]*://", re.IGNORECASE)
_BARE_ADDRESS = re.compile(r"(.*@)?[\w.-]+:\d+(/.*)?|.*:.*@.*|(\d+\.){3}\d+(/.*)?")


def is_stream(source: str) -> bool:
    """Whether it is meant as a URL, even one that lacks its beginning."""
    return bool(_URL.match(source) or (_BARE_ADDRESS.fullmatch(source) and not Path(source).exists()))


def kept_stream() -> str:
    path = default_home() / "stream.txt"
    if not path.is_file():
        raise UserError(
            "For --camera stream, put the stream's address, with its password, in {path}.", path=path
        )
    typed = read_typed(path, _LONGEST_FILE)
    try:
        return check_stream(typed)
    except UserError as mistake:
        raise UserError("{path}: {mistake}", path=path, mistake=mistake) from None


def check_stream(url: str) -> str:
    """The URL as FFmpeg wants it. Raises UserError for one that could never work."""
    scheme, _, rest = url.strip().partition("://")
    if scheme.lower() not in SCHEMES:
        raise UserError("A stream's address begins with http://, https://, rtsp:// or rtsps://.")
    try:
        parts = urlsplit(f"//{rest}")
        is_sound = bool(parts.hostname) and parts.port != 0 and rest.isprintable()
    except ValueError:
        is_sound = False
    if not is_sound:
        raise UserError(
            "The stream's address has no host and port that can be read. It should be like "
            "http://192.168.1.5:8080/video. In a password, write / as %2F, ? as %3F and # as %23."
        )
    return f"{scheme.lower()}://{rest}"


def has_password(url: str) -> bool:
    return urlsplit(url).password is not None


def is_at_home(url: str) -> bool:
    """Whether its host has a number or a name that means something only on the home network."""
    host = urlsplit(url).hostname or ""
    try:
        return ipaddress.ip_address(host).is_private
    except ValueError:
        return is_home_domain(host.removesuffix(".").partition(".")[2])


def name_stream(url: str) -> str:
    """Fit for a log."""
    parts = urlsplit(url)
    if url.count("@") > parts.netloc.count("@"):  # What looks like the host may be half of a password.
        return "The stream"
    return f"The stream at {parts.netloc.rpartition('@')[2]}"
