"""A taught table as one zip file, which may have come from anyone."""

import io
import tempfile
import warnings
import zipfile
import zlib
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

import PIL.Image
from pydantic import ValidationError

from pi_companion.boards.board_file import parse_board
from pi_companion.boards.check import check_board
from pi_companion.boards.toml_text import decode
from pi_companion.errors import NewerFormatError, UserError
from pi_companion.store.versioned_json import Versioned, parse_versioned
from pi_companion.vision.board.trimming import trimmed
from pi_companion.vision.calibration import Calibration
from pi_companion.vision.photos import FORMATS

MAX_BYTES = 16 * 2**20
"""Of the file, and of everything taken out of it."""
MAX_PIXELS = 16_000_000
MAX_ENTRIES = 100

_MANIFEST, _BOARD = "manifest.json", "board.toml"
_NOT_A_BOARD = "That file is not an exported board. Choose one that the page's Export button made."
_DAMAGED = "That exported board is damaged. Ask for it to be exported again."


@dataclass(frozen=True)
class ExportedTable:
    name: str
    calibration: Calibration
    board_text: str


class _Manifest(Versioned):
    format: Literal["pi-companion board"]
    name: str


def pack(parcel: ExportedTable) -> bytes:
    manifest = _Manifest(format="pi-companion board", name=parcel.name)
    packed = io.BytesIO()
    with (
        tempfile.TemporaryDirectory() as folder,
        zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive,
    ):
        archive.writestr(_MANIFEST, manifest.model_dump_json(indent=2))
        archive.writestr(_BOARD, parcel.board_text)
        trimmed(parcel.calibration).save(Path(folder))
        for name in Calibration.FILES:
            archive.write(Path(folder, name), name)
    return packed.getvalue()


def unpack(data: bytes) -> ExportedTable:
    if len(data) > MAX_BYTES:
        raise UserError(
            "That file is too large: an exported board is at most {number} MB.", number=MAX_BYTES // 2**20
        )
    files = _read_known_files(data)
    name = _read_manifest(files.get(_MANIFEST, b"")).name
    if not files.keys() >= {_BOARD, *Calibration.FILES}:
        raise UserError(_DAMAGED)
    check_board(parse_board(files[_BOARD], "The imported board"), games=1)
    return ExportedTable(name, _read_calibration(files), decode(files[_BOARD]))


def _read_known_files(data: bytes) -> dict[str, bytes]:
    """No name in the archive is ever used as a path: we look for ours, and ignore the rest.

    They may be inside a folder, as when a phone has unzipped the file and someone has zipped it again.
    """
    if not data.startswith(b"PK"):
        raise UserError(_NOT_A_BOARD)
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            entries = {entry.filename.rpartition("/")[2]: entry for entry in archive.infolist()}
            if len(archive.infolist()) > MAX_ENTRIES:
                raise UserError(_NOT_A_BOARD)
            ours = {
                name: entries[name] for name in (_MANIFEST, _BOARD, *Calibration.FILES) if name in entries
            }
            if sum(entry.file_size for entry in ours.values()) > MAX_BYTES:
                raise UserError(
                    "That file is too large: it unpacks to more than {number} MB.", number=MAX_BYTES // 2**20
                )
            return {name: _read_entry(archive, entry) for name, entry in ours.items()}
    except (zipfile.BadZipFile, zlib.error, EOFError, OSError, RuntimeError, ValueError) as damage:
        raise UserError(_DAMAGED) from damage


def _read_entry(archive: zipfile.ZipFile, entry: zipfile.ZipInfo) -> bytes:
    # A stated size may be a lie, and only with these methods does zipfile inflate no more than is asked.
    if entry.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        raise UserError(_NOT_A_BOARD)
    with archive.open(entry) as file:
        return file.read(entry.file_size)


def _read_manifest(data: bytes) -> _Manifest:
    try:
        return parse_versioned(_Manifest, "That board", data)
    except ValidationError as error:
        raise UserError(_NOT_A_BOARD) from error


def _read_calibration(files: dict[str, bytes]) -> Calibration:
    with tempfile.TemporaryDirectory() as folder:
        for name in Calibration.FILES:
            if _pixels(files[name]) > MAX_PIXELS:
                raise UserError(
                    "That board's picture is too large: over {number} megapixels.", number=MAX_PIXELS // 10**6
                )
            Path(folder, name).write_bytes(files[name])
        try:
            calibration = Calibration.load(Path(folder))
        except NewerFormatError:
            raise
        except UserError as damage:
            raise UserError(_DAMAGED) from damage
    pieces = list(calibration.tokens)
    can_be_said = all(piece.strip() and piece.isprintable() and len(piece) <= 40 for piece in pieces)
    if not (can_be_said and (pieces or calibration.is_loose)):
        raise UserError("That board has no pieces, or one whose name can't be said.")
    return calibration


def _pixels(data: bytes) -> float:
    """From the header alone. What is no picture has none."""
    try:
        with warnings.catch_warnings(action="ignore"):
            picture = PIL.Image.open(io.BytesIO(data), formats=FORMATS)
    except PIL.Image.DecompressionBombError:
        return float("inf")
    except (OSError, ValueError):
        return 0
    return picture.width * picture.height
