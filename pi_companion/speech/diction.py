"""Mends what Piper's voices swallow. Each rule answers a miss by the listener in docs/voice.md."""

import re

_PAUSES = {
    # A colour that is somebody's name runs into the next word: "Blue stood" is heard as "Loose it".
    "en": re.compile(r"\b(Red|Blue|Green|Yellow|two(?= to\b)|four(?= for\b))(?= \w)"),
}
_SOUNDS = {
    # A sound that is written twice is said more firmly.
    "en": {
        "ˈaʊl": "ˈaʊwəl",  # noqa: RUF001
        "ɡɹˈʌfəlˌəʊ": "ɡɡɹˈʌfələʊ",  # noqa: RUF001
        "blˈuː": "blˈuːuː",  # noqa: RUF001
        "θɹˈiː": "θθɹˈiː",  # noqa: RUF001
    },
}


def with_pauses(text: str, language: str) -> str:
    return _PAUSES[language].sub(r"\1,", text) if language in _PAUSES else text


def clearer_sounds(language: str) -> dict[str, str]:
    """Phonemes, each with those to say in its place."""
    return _SOUNDS.get(language, {})
