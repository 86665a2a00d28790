"""Choosing a sound card. On a Pi the first card is HDMI, where a speaker seldom is."""

import re
import sys
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

ALSA_CARDS = Path("/proc/asound/cards")

_HDMI = re.compile(r"hdmi|vc4|displayport", re.IGNORECASE)
_BEST_FIRST = [
    re.compile(pattern, re.IGNORECASE)
    for pattern in (
        r"usb",
        r"i2s|max98357|hifiberry|iqaudio|voicehat|wm8960|seeed|dac|digiamp",
        r"^(pipewire|pulse)$",
        r"\((plug)?hw:",
    )
]


@dataclass(frozen=True)
class Card:
    name: str
    address: int | str
    """What its driver opens it by."""
    default: bool = False


def choose_cards(cards: Sequence[Card], wanted: str) -> list[Card]:
    """The cards worth trying, best first. HDMI is among them only if it is asked for by name."""
    wanted = wanted.strip().casefold()
    safe = [card for card in cards if not _HDMI.search(card.name)]
    if wanted:
        named = [card for card in (cards if _HDMI.search(wanted) else safe) if wanted in card.name.casefold()]
        return sorted(named, key=lambda card: card.name.casefold() != wanted)
    if sys.platform != "linux":  # On a Mac or Windows, the family has chosen one already.
        return [card for card in cards if card.default]
    chosen = [card for pattern in _BEST_FIRST for card in safe if pattern.search(card.name)]
    # ALSA's "default" is only another name for the first card.
    chosen += [card for card in safe if card.default and (card.name != "default" or len(safe) == len(cards))]
    return list(dict.fromkeys(chosen))


def cards_plugged_in() -> bytes:
    """Changes when a card comes or goes, and is far cheaper than asking PortAudio."""
    try:
        return ALSA_CARDS.read_bytes()
    except OSError:
        return b""
