"""Picture files as cameras and phones save them."""

import io
import math
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import BinaryIO

import cv2
import numpy as np
import PIL.Image
import PIL.ImageOps

from pi_companion.errors import UnreadableError, UserError
from pi_companion.vision.pixels import fit_within
from pi_companion.vision.sightings import Image, Point

MAX_BYTES = 64_000_000
MAX_PIXELS = 52_000_000
FORMATS = ("JPEG", "PNG", "WEBP", "BMP", "TIFF", "GIF")
WORKING_SIDE = 2400
"""Pixels along the longer side. It is a little more than the Pi's own camera gives."""

_NEARLY = 0.8
"""A JPEG decodes cheaply at a half, a quarter or an eighth. This share of the wanted size will do."""
_ROWS_AT_A_TIME = 128
_COEFFICIENT_BYTES = 6
"""For each pixel, at most, while a progressive JPEG is decoded at any size."""


@dataclass(frozen=True)
class ReducedPhoto:
    """An upright BGR picture, and the width and height that it has, upright, in its file."""

    image: Image
    full_size: tuple[int, int]

    def from_full_size(self, point: Point) -> Point:
        """Where a point of the full-size photo is in `image`."""
        (x, y), (full_width, full_height) = point, self.full_size
        return x * self.image.shape[1] / full_width, y * self.image.shape[0] / full_height


def read_photo(path: Path | str) -> Image:
    """The photo the right way up, in BGR. Raises UserError if it is missing, broken or oversized."""
    return read_reduced(path, MAX_PIXELS).image


def read_reduced(path: Path | str, longest: int = WORKING_SIDE) -> ReducedPhoto:
    """Like `read_photo`, with no side over `longest`. A large JPEG is never held at its full size."""
    try:
        with Path(path).open("rb") as file:
            return _decode(
                file if file.seekable() else io.BytesIO(file.read(MAX_BYTES + 1)), str(path), longest
            )
    except OSError as error:
        raise UserError("{path} can't be opened: {reason}.", path=path, reason=error.strerror) from error


def decode_photo(data: bytes, name: str = "The photo") -> Image:
    """Like `read_photo`, for a file's bytes. `name` is what a message calls it."""
    return _decode(io.BytesIO(data), name, MAX_PIXELS).image


@contextmanager
def explaining_lack_of_memory(name: object) -> Iterator[None]:
    try:
        yield
    except (MemoryError, cv2.error) as error:
        if isinstance(error, cv2.error) and error.code != cv2.Error.StsNoMem:
            raise
        raise UnreadableError(
            "There is not enough memory for {name}. Close other programs, or save it as a smaller JPEG.",
            name=name,
        ) from error


def encode_photo(image: Image, suffix: str = ".jpg") -> bytes:
    """The bytes of a `.jpg` or `.png` file."""
    options = [cv2.IMWRITE_JPEG_QUALITY, 95] if suffix == ".jpg" else []
    return cv2.imencode(suffix, image, options)[1].tobytes()


def _decode(file: BinaryIO, name: str, longest: int) -> ReducedPhoto:
    if file.seek(0, io.SEEK_END) > MAX_BYTES:
        raise UserError("{name} is too large: the limit is {most} MB.", name=name, most=MAX_BYTES // 1000000)
    too_many_pixels = UserError(
        "{name} is too large: the limit is {most} megapixels.", name=name, most=MAX_PIXELS // 1000000
    )
    try:
        with warnings.catch_warnings(action="ignore"), explaining_lack_of_memory(name):
            photo = PIL.Image.open(file, formats=FORMATS)
            if photo.width * photo.height > MAX_PIXELS:
                raise too_many_pixels
            return _load(photo, longest)
    except PIL.Image.DecompressionBombError as error:
        raise too_many_pixels from error
    except PIL.UnidentifiedImageError as error:
        raise UserError(
            "{name} is not a picture that can be read. Save it as JPEG or PNG.", name=name
        ) from error
    except (OSError, ValueError, SyntaxError, EOFError) as error:
        raise UserError("{name} is damaged: {error}.", name=name, error=error) from error


def _load(photo: PIL.Image.Image, longest: int) -> ReducedPhoto:
    width, height = photo.size
    if (scale := longest / max(width, height)) < 1:
        photo.draft(None, (math.ceil(width * scale * _NEARLY), math.ceil(height * scale * _NEARLY)))
    try:
        photo.load()
    except OSError:
        if photo.info.get("progressive"):  # libjpeg reports a lack of memory as damage, so ask for as much.
            np.empty(width * height * _COEFFICIENT_BYTES, np.uint8)
        raise
    PIL.ImageOps.exif_transpose(photo, in_place=True)
    if (photo.width > photo.height) != (width > height):
        width, height = height, width
    return ReducedPhoto(
        fit_within(_to_bgr(photo, max(1, max(photo.size) // longest)), longest)[0], (width, height)
    )


def _to_bgr(photo: PIL.Image.Image, shrinking: int) -> Image:
    """A strip at a time, as each step of the conversion makes a copy."""
    image = np.empty((math.ceil(photo.height / shrinking), math.ceil(photo.width / shrinking), 3), np.uint8)
    for row in range(0, len(image), _ROWS_AT_A_TIME):
        bottom = min((row + _ROWS_AT_A_TIME) * shrinking, photo.height)
        strip = _to_rgb(photo.crop((0, row * shrinking, photo.width, bottom))).reduce(shrinking)
        image[row : row + _ROWS_AT_A_TIME] = cv2.cvtColor(np.asarray(strip), cv2.COLOR_RGB2BGR)
    photo.close()
    return image


def _to_rgb(photo: PIL.Image.Image) -> PIL.Image.Image:
    if photo.mode.startswith("I"):
        photo = PIL.Image.fromarray((np.asarray(photo) >> 8).astype(np.uint8))
    if photo.mode in ("RGBA", "LA", "PA") or "transparency" in photo.info:
        photo = PIL.Image.alpha_composite(PIL.Image.new("RGBA", photo.size, "grey"), photo.convert("RGBA"))
    return photo.convert("RGB")
