"""A stream's URL. It may hold a password in any part but its host, so only that is ever repeated."""

import re
from pathlib import Path
from urllib.parse import urlsplit

from pi_companion.errors import UserError

SCHEMES = ("http", "https", "rtsp", "rtsps")
CHECK_THE_STREAM = "Check that the camera's app is running on the same network, and its address and password."

_URL = re.compile(r"\s*[a-z][a-z0-9+.-]*://", re.IGNORECASE)
_BARE_ADDRESS = re.compile(r"(.*@)?[\w.-]+:\d+(/.*)?|.*:.*@.*|(\d+\.){3}\d+(/.*)?")


def is_stream(source: str) -> bool:
    """Whether it is meant as a URL, even one that lacks its beginning."""
    return bool(_URL.match(source) or (_BARE_ADDRESS.fullmatch(source) and not Path(source).exists()))


def check_stream(url: str) -> str:
    """The URL as FFmpeg wants it. Raises UserError for one that could never work."""
    scheme, _, rest = url.strip().partition("://")
    if scheme.lower() not in SCHEMES:
        raise UserError("A stream's address begins with http://, https://, rtsp:// or rtsps://.")
    try:
        parts = urlsplit(f"//{rest}")
        is_sound = bool(parts.hostname) and parts.port != 0
    except ValueError:
        is_sound = False
    if not is_sound:
        raise UserError(
            "The stream's address has no host and port that can be read. It should be like "
            "http://192.168.1.5:8080/video. In a password, write / as %2F, ? as %3F and # as %23."
        )
    return f"{scheme.lower()}://{rest}"


def name_stream(url: str) -> str:
    """Fit for a log."""
    parts = urlsplit(url)
    if url.count("@") > parts.netloc.count("@"):  # What looks like the host may be half of a password.
        return "The stream"
    return f"The stream at {parts.netloc.rpartition('@')[2]}"
