"""The printed boards as the camera knows them, which is why they need no teaching."""

import hashlib
import logging
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from functools import lru_cache
from importlib.resources import files
from pathlib import Path
from typing import Any

import cv2
import numpy as np

from pi_companion.boards.board_file import board_to_toml, parse_board
from pi_companion.boards.teams import teams_on
from pi_companion.kit.catalog import kit_for
from pi_companion.kit.design import Kit
from pi_companion.kit.palette import PIECE_INKS, channels, mix
from pi_companion.kit.sizes import BOARD_HEIGHT, BOARD_WIDTH, DIE_WIDTH
from pi_companion.rules.board import Board
from pi_companion.rules.catalog import package_of
from pi_companion.rules.model import Place
from pi_companion.store.files import default_home, write_atomically
from pi_companion.vision.board.chart import pitch_of
from pi_companion.vision.calibration import MAX_FACES, Calibration
from pi_companion.vision.dice.faces import PICTURE, SPAN, TaughtFace
from pi_companion.vision.pixels import Array
from pi_companion.vision.sightings import Image, Point

log = logging.getLogger(__name__)

PIECE_COLOURS: Mapping[str, tuple[int, int, int]] = {
    name: channels(ink)[::-1] for name, ink in PIECE_INKS.items()
}
"""Blue, green and red."""

# Ink on paper is duller than on a screen, so the camera looks midway between a bright print and a pale one.
_GREY, _FADING = "#909090", 0.24
_USUAL_DIE_MM = 18  # a first guess, which spares the camera a search of every size
_PIXELS_PER_MM = 4
_SHAPE = (round(BOARD_HEIGHT * _PIXELS_PER_MM), round(BOARD_WIDTH * _PIXELS_PER_MM), 3)


@dataclass(frozen=True, eq=False)
class PrintedBoard:
    """A board's artwork, with its kit's geometry in that picture's pixels."""

    image: Image
    spaces: tuple[Point, ...]
    """The middle of each watched place."""
    spots: Mapping[Place, tuple[Point, ...]]
    """Where each piece stands, in those places that are laid out for several."""
    width_mm: float = BOARD_WIDTH


def printed_board(key: str | Board) -> PrintedBoard:
    """A board, or a bundled one's key. Its picture is kept in the home folder until it or the art changes."""
    kit = kit_for(key)
    text = board_to_toml(kit.board)
    path = default_home() / "cache" / "boards" / f"{kit.key}-{_fingerprint(kit.board.game, text)}.png"
    try:
        image = _decode(path.read_bytes())
    except (OSError, ValueError):
        png = _draw(text)
        _keep(png, path, kit.key)
        image = _decode(png)
    spots = {place: _in_pixels(points) for place, points in kit.spots.items()}
    return PrintedBoard(image, _in_pixels(kit.places[: len(kit.board.watched)]), spots)


def printed_calibration(key: str | Board) -> Calibration:
    """All that the camera needs to follow a game on this board with the kit's pieces."""
    kit, board = kit_for(key), printed_board(key)
    on_paper = {name: channels(mix(look.ink, _GREY, _FADING))[::-1] for name, look in kit.pieces.items()}
    faces = _die_faces(kit)
    spots = [
        (place, spot)
        for place, middle in enumerate(board.spaces)
        for spot in board.spots.get(place, [middle])
    ]
    places, spaces = [place for place, _ in spots], [spot for _, spot in spots]
    pitch_mm = pitch_of(spaces) / _PIXELS_PER_MM
    die_side = (DIE_WIDTH if faces else _USUAL_DIE_MM) / pitch_mm
    plain = Calibration.printed(board.image, spaces, on_paper)
    # Where the spaces lie closer than on a track, a piece is a larger share of a step.
    looks = {
        name: replace(look, radius=max(look.radius, kit.pieces[name].width / 2 / pitch_mm))
        for name, look in plain.tokens.items()
    }
    plain = replace(plain, tokens=looks, die_side=die_side, faces=faces)
    return replace(
        plain, teams=teams_on(kit.board, places), places=places if board.spaces != tuple(spaces) else ()
    )


def is_drawing(calibration: Calibration) -> bool:
    """Whether its picture is the kit's own, and no photo."""
    return calibration.flat and calibration.reference.shape == _SHAPE


def _die_faces(kit: Kit[Any]) -> tuple[TaughtFace, ...]:
    """Those of the kit's own die, if it is one that the camera reads by its faces."""
    names = kit.board.die.faces_to_show
    if not 0 < len(names) <= MAX_FACES:
        return ()
    from pi_companion.kit.raster import picture_of

    inner = round(PICTURE / SPAN / 2) * 2
    rim = (PICTURE - inner) // 2
    pictures = {name: picture_of(kit.face(name), inner)[..., :3] for name in names}
    return tuple(
        TaughtFace(
            int(name) if name.isdecimal() else name,
            _on_paper(cv2.copyMakeBorder(picture, rim, rim, rim, rim, cv2.BORDER_REPLICATE)),
        )
        for name, picture in pictures.items()
    )


def _on_paper(picture: Array) -> Image:
    """A little duller, as the pieces are."""
    grey = picture.mean(axis=2, keepdims=True)
    return np.asarray(picture + (grey - picture) * _FADING / 2, np.uint8)


def _in_pixels(points: Iterable[Point]) -> tuple[Point, ...]:
    return tuple((x * _PIXELS_PER_MM, y * _PIXELS_PER_MM) for x, y in points)


def _fingerprint(game: str, board_text: str) -> str:
    digest = hashlib.sha256(board_text.encode())
    for package in (__package__, package_of(game)):
        for source in sorted(Path(str(files(package))).rglob("*.py")):
            digest.update(source.read_bytes())
    return digest.hexdigest()[:16]


@lru_cache(maxsize=8)
def _draw(board_text: str) -> bytes:
    # Imported here, so that a start with a full cache loads no PDF library.
    from pi_companion.kit.raster import rasterise

    drawn = rasterise(kit_for(parse_board(board_text)).draw, BOARD_WIDTH, BOARD_HEIGHT, _SHAPE[1])
    return cv2.imencode(".png", drawn[: _SHAPE[0], :, :3])[1].tobytes()


def _decode(png: bytes) -> Image:
    image = cv2.imdecode(np.frombuffer(png, np.uint8), cv2.IMREAD_COLOR) if png else None
    if image is None or image.shape != _SHAPE:
        raise ValueError("not a picture of a board")
    return np.asarray(image, np.uint8)


def _keep(png: bytes, path: Path, key: str) -> None:
    try:
        write_atomically(path, png)
        for outdated in set(path.parent.glob(f"{key}-*.png")) - {path}:
            outdated.unlink(missing_ok=True)
    except OSError as refusal:
        log.warning("The picture of the board could not be kept, and will be drawn again: %s", refusal)
