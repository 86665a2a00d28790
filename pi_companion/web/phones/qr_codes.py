"""A link as a QR code."""

import io
import sys
from functools import lru_cache

import segno

_WHITE_ON_BLACK, _PLAIN = "\033[97;40m", "\033[0m"


def for_a_terminal(link: str, *, coloured: bool) -> str:
    """Its ink is the code's white, so a terminal with a light theme needs it `coloured`."""
    drawing = io.StringIO()
    segno.make_qr(link).terminal(drawing, compact=True, border=2)
    if not coloured:
        return drawing.getvalue()
    if sys.platform == "win32":
        import colorama

        colorama.just_fix_windows_console()  # Its older window would print the colours' codes as text.
    return "".join(f"{_WHITE_ON_BLACK}{line}{_PLAIN}\n" for line in drawing.getvalue().splitlines())


@lru_cache(maxsize=8)
def for_a_page(link: str) -> str:
    """A data URL. An open page asks for the same few again and again."""
    return segno.make_qr(link).svg_data_uri(light="white", scale=6)
