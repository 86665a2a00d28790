"""The kit's loose parts as pictures, for the virtual table and the panel on the page."""

from functools import lru_cache, partial

from pi_companion.errors import UserError
from pi_companion.games.race.board import RaceBoard
from pi_companion.kit import parts
from pi_companion.kit.art import symbols, tale
from pi_companion.kit.faces import face
from pi_companion.kit.palette import PIECE_INKS
from pi_companion.kit.pen import Figure
from pi_companion.kit.raster import rasterise
from pi_companion.vision.sightings import Image

SPRITES: dict[str, Figure] = {
    **{f"piece-{colour}": partial(symbols.piece_top, colour=colour) for colour in PIECE_INKS},
    "tree": parts.standing_tree,
    **{f"picture-{name}": figure for name, figure in parts.PICTURES.items()},
    **{f"form-{name}": figure for name, figure in parts.FORMS.items()},
    "sword": tale.sword,
    "hazelnut": tale.hazelnut,
    **{f"card-{name}": partial(parts.card, name=name) for name in parts.CARDS},
    **{f"icon-{name}": figure for name, figure in parts.ICONS.items()},
}


@lru_cache(maxsize=64)
def _render(name: str, pixels: int) -> Image:
    size = 100 if name.startswith("piece-") else 94  # an outline may stray past its square
    return rasterise(lambda pen: pen.put(SPRITES[name], 50, 50, size), 100, 100, pixels)


def face_sprite(board: RaceBoard, name: str, pixels: int) -> Image:
    """A square BGRA picture of one face of the board's die."""
    return die_face_sprite(name, board.colours, pixels)


def die_face_sprite(name: str, colours: tuple[str, ...], pixels: int) -> Image:
    figure = partial(face, name=name, colours=colours)
    return rasterise(lambda pen: pen.put(figure, 50, 50, 100), 100, 100, pixels)


def sprite(name: str, pixels: int) -> Image:
    """A square BGRA picture of the part, `pixels` wide, on a clear ground."""
    if name not in SPRITES:
        raise UserError(f"The kit has no picture called {name!r}.")
    return _render(name, pixels).copy()
