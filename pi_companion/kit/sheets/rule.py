"""One entry on the page of rules."""

from dataclasses import dataclass

from pi_companion.kit.pen import Figure


@dataclass(frozen=True)
class Rule:
    figure: Figure
    heading: str
    words: str
