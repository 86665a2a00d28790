"""How a sentence is delivered: at the family's pace, and in the voice of whoever says it."""

import re
from dataclasses import dataclass, replace

from pi_companion.cues import Say


@dataclass(frozen=True)
class Manner:
    """Each is a ratio to the voice's own."""

    length: float = 1.0
    pitch: float = 1.0
    breath: float = 1.0
    """The silence after it."""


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
CALL = Manner(length=0.85, breath=0.5)
"""A voice that learnt by reading books draws out "Mia!" and "Move four!", which people say briskly."""
_A_CALL = re.compile(r"\S+( (and |und )?\S+)?!")
"""A word or two, or a pair such as the dice's "Four and six!"."""


def manner_of(say: Say, pace: str) -> Manner:
    own = CHARACTERS.get(say.character, CALL if _A_CALL.fullmatch(say.spoken) else PLAIN)
    return replace(own, length=round(own.length * PACES[pace], 3))
