"""What a grown-up needs to be told about a game's shop-bought box. A game may declare it as `box.BOX`."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from importlib import import_module
from importlib.util import find_spec
from typing import cast

from pi_companion.kit.art import tale
from pi_companion.kit.pen import Figure
from pi_companion.rules.catalog import GAMES, package_of


@dataclass(frozen=True)
class PicturedSpace:
    """A kind of space, as the box's own board shows it. `figure` is our drawing of the same thing."""

    kind: str
    label: str
    ask: str
    figure: Figure


@dataclass(frozen=True)
class Box:
    name: str
    """As a parent knows it."""
    hint: str
    figure: Figure = tale.trophy
    board_name: str = ""
    """What the voice calls the board once it is taught. Without one, the grown-up is asked."""
    advice: Mapping[str, str] = field(default_factory=dict)
    """What to do with the box's own parts, by the step of teaching."""
    spaces: tuple[PicturedSpace, ...] = ()
    """If there are any, they are asked for one after another."""


def box_of(game: str) -> Box:
    module = f"{package_of(game)}.box"
    if find_spec(module):
        return cast(Box, import_module(module).BOX)
    return Box(GAMES[game].title, GAMES[game].blurb)
