"""The kit's loose parts as pictures, for the virtual table and the panel on the page."""

from collections.abc import Mapping
from functools import lru_cache, partial

from pi_companion.errors import UserError
from pi_companion.kit.art import symbols
from pi_companion.kit.catalog import kit_type
from pi_companion.kit.design import Kit
from pi_companion.kit.faces import face
from pi_companion.kit.palette import INKS
from pi_companion.kit.pen import Figure
from pi_companion.kit.raster import picture_of
from pi_companion.rules.catalog import GAMES
from pi_companion.rules.die import read_face
from pi_companion.vision.sightings import Image

SPRITES: Mapping[str, Figure] = {
    **{f"piece-{colour}": partial(symbols.piece_top, colour=colour) for colour in INKS},
    "icon-refuse": symbols.refuse,
    "icon-follow": symbols.follow,
    "icon-previous": symbols.back_arrow,
    "icon-next": symbols.arrow,
    **{name: figure for kit in map(kit_type, GAMES) if kit for name, figure in kit.sprites.items()},
}


@lru_cache(maxsize=64)
def _render(name: str, pixels: int) -> Image:
    # An outline may stray past its square.
    return picture_of(SPRITES[name], pixels, size=100 if name.startswith("piece-") else 94)


def sprite(name: str, pixels: int) -> Image:
    """A square BGRA picture of the part, `pixels` wide, on a clear ground."""
    if name not in SPRITES:
        raise UserError("The kit has no picture called {name}.", name=repr(name))
    return _render(name, pixels).copy()


def face_figure(game: str | None, name: str) -> Figure:
    """One face of a game's die, for a page that doesn't know the board."""
    kit = kit_type(game) if game else None
    return partial(face, shown=read_face(name), figure_of=(kit or Kit).sign)
