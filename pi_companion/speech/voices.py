"""The Piper voices that a family can choose between."""

from pathlib import Path

from pi_companion.speech.engines import language_of
from pi_companion.speech.voice_download import has_voice

OFFERED = {
    "en_US-ljspeech-medium": "An American woman",
    "en_US-john-medium": "An American man",
    "en_GB-cori-high": "A British woman (five times slower to get ready)",
    "de_DE-thorsten-medium": "A German man",
}


def voices_for(home: Path, language: str) -> dict[str, str]:
    """Those on offer and any others that have been fetched, each with a few words about it."""
    fetched = {model.stem: model.stem for model in sorted((home / "voices").glob("*.onnx"))}
    known = OFFERED | {voice: words for voice, words in fetched.items() if voice not in OFFERED}
    return {voice: words for voice, words in known.items() if language_of(voice) == language}


def voice_wanted(usual: str, chosen: str) -> str:
    """A choice counts only while the language is the one that it was made for."""
    return chosen if language_of(chosen) == language_of(usual) else usual


def voice_in_use(home: Path, usual: str, chosen: str) -> str:
    """The usual one stands in until the wanted one has been fetched."""
    wanted = voice_wanted(usual, chosen)
    return wanted if has_voice(home, wanted) else usual
