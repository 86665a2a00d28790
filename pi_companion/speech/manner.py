"""How a sentence is delivered: at the family's pace, and in the voice of whoever says it."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Manner:
    """Each is a ratio to the voice's own."""

    length: float = 1.0
    pitch: float = 1.0


PLAIN = Manner()
PACES = {"slow": 1.25, "normal": 1.0, "quick": 0.88}
CHARACTERS = {
    "fox": Manner(length=0.95, pitch=1.12),
    "owl": Manner(length=1.2, pitch=0.91),
    "snake": Manner(length=1.3, pitch=1.05),
    "gruffalo": Manner(length=1.12, pitch=0.8),
    "witch": Manner(length=1.05, pitch=1.24),
}
"""No deeper than a large, kind grown-up, as these are heard at bedtime."""


def manner_of(character: str, pace: str) -> Manner:
    own = CHARACTERS.get(character, PLAIN)
    return Manner(round(own.length * PACES[pace], 3), own.pitch)
