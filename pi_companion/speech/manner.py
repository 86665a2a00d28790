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
CALL = Manner(length=0.85, breath=0.5)
"""A voice that learnt by reading books draws out "Mia!" and "Move four!", which people say briskly."""
_A_CALL = re.compile(r"\S+( (and |und )?\S+)?!")
"""A word or two, or a pair such as the dice's "Four and six!"."""


def manner_of(say: Say, pace: str) -> Manner:
    own = Manner(*say.character) if say.character else CALL if _A_CALL.fullmatch(say.spoken) else PLAIN
    return replace(own, length=round(own.length * PACES[pace], 3))
