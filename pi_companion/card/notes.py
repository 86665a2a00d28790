"""What the Pi tells a parent while it installs. It only copies and plays what the laptop has worded."""

from collections.abc import Mapping
from contextlib import closing
from pathlib import Path

import numpy as np

from pi_companion.card.boot_partition import LOG, OUR_FOLDER
from pi_companion.cues import Say
from pi_companion.devices.protocols import SAMPLE_RATE
from pi_companion.narration.phrasebook import load_phrasebook, sentences_of
from pi_companion.speech.renderer import Renderer
from pi_companion.speech.voices import voice_in_use
from pi_companion.speech.wav import to_wav

SPOKEN = ("working", "no-network", "failed")
_LEAD_IN = np.zeros(SAMPLE_RATE, np.int16)
"""A speaker that has been silent takes this long to wake."""

_PAGE = "When it is ready, open {address} on a phone, go on past the warning, and type {code}."
_SAFE = "Your family's games, boards and recordings are still on the card."
_NOTES = {
    "waiting": ("This card is prepared. Put it in the Pi, and plug the Pi in.", _PAGE),
    "working": (
        "The Pi had not finished setting itself up. Put the card back and plug it in, and it will carry on.",
        _PAGE,
    ),
    "no-network": (
        "The Pi could not reach the internet, which it needs once to set itself up.",
        "Put the card back. Stand the Pi near the router, or join the two with a network cable.",
        "If the Wi-Fi's name or password was mistyped, write the card again with Raspberry Pi Imager, "
        "and prepare it again.",
    ),
    "no-network-to-upgrade": (
        "The Pi could not reach the internet, which it needs to bring itself up to date.",
        "Put the card back. Stand the Pi near the router, or join the two with a network cable.",
        _SAFE,
    ),
    "no-room": ("There is not enough room on this card. The companion needs one of 16 GB or more.",),
    "damaged": (
        "Not everything was copied onto this card. Prepare it again, and eject it before you take it out.",
    ),
    "failed": (
        "The Pi could not finish setting itself up. Put the card back and plug it in, and it will try again.",
        "If it fails again, show the file {log} on this card to somebody who knows computers.",
    ),
    "ready": (
        "The companion is ready.",
        "Its page is at {address}. The code {code} pairs one grown-up's phone, once.",
        "If that address doesn't open, try the one below.",
    ),
}


def written(words: Mapping[str, str], address: str, code: str) -> dict[str, bytes]:
    """Each note by its name, as any editor on Windows or a Mac will show it."""
    facts = {"address": address, "code": code, "log": f"{OUR_FOLDER}/{LOG}"}

    def note(paragraphs: tuple[str, ...]) -> bytes:
        text = "".join(f"{words.get(each, each).format_map(facts)}\r\n\r\n" for each in paragraphs)
        return text.encode("utf-8-sig")

    return {name: note(paragraphs) for name, paragraphs in _NOTES.items()}


def spoken(home: Path, language: str) -> dict[str, bytes]:
    """As WAV files, since the Pi has no voice yet. There are none if this computer has none either."""
    book = load_phrasebook(language)
    with closing(Renderer(home, voice_in_use(home, book.voice, ""), book.espeak)) as renderer:

        def clip(name: str) -> bytes:
            says = [Say(sentence) for sentence in sentences_of(book.phrases[f"card.{name}"].say[0])]
            renderer.prepare(says)
            return to_wav(np.concatenate([_LEAD_IN, *map(renderer.render, says)]))

        return {name: clip(name) for name in SPOKEN} if renderer.engine else {}
