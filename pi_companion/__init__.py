"""A companion that watches a real board game and guides young children through it.

What is exported here is described in docs/api.md. To find your way about the rest, read docs/structure.md.
"""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from pi_companion.api.looking import Seen, see, watch
    from pi_companion.api.simulator import Simulator
    from pi_companion.boards import load_board
    from pi_companion.errors import CompanionError, UserError
    from pi_companion.rules.catalog import new_game
    from pi_companion.rules.inputs import IllegalInput
    from pi_companion.vision.sightings import DieLost, MaybeThrow, Throw, TokenSeen

__all__ = [
    "CompanionError",
    "DieLost",
    "IllegalInput",
    "MaybeThrow",
    "Seen",
    "Simulator",
    "Throw",
    "TokenSeen",
    "UserError",
    "load_board",
    "new_game",
    "see",
    "watch",
]

# Each is imported when first asked for, so that `referee` loads no OpenCV and the first word comes at once.
_HOMES = {
    "api.looking": ("Seen", "see", "watch"),
    "api.simulator": ("Simulator",),
    "boards": ("load_board",),
    "errors": ("CompanionError", "UserError"),
    "rules.catalog": ("new_game",),
    "rules.inputs": ("IllegalInput",),
    "vision.sightings": ("DieLost", "MaybeThrow", "Throw", "TokenSeen"),
}

if not TYPE_CHECKING:  # A type checker would take any misspelt name for an export.

    def __getattr__(name: str) -> object:
        for module, names in _HOMES.items():
            if name in names:
                return getattr(import_module(f"{__name__}.{module}"), name)
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")


def __dir__() -> list[str]:
    return __all__
