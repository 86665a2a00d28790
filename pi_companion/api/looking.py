"""What the `see` and `watch` commands do, as functions."""

from collections.abc import Iterator, Mapping
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path

from pi_companion.boards import bundled_key, game_text
from pi_companion.boards.board_file import parse_board
from pi_companion.devices.video import VideoCamera
from pi_companion.kit.printed import printed_calibration
from pi_companion.shelf.drawn import printed_as
from pi_companion.shelf.library import Shelf
from pi_companion.store.files import default_home
from pi_companion.vision.calibration import Calibration
from pi_companion.vision.photos import read_reduced
from pi_companion.vision.sightings import Face, Sighting
from pi_companion.vision.stills import read_table
from pi_companion.vision.watcher import Watcher


@dataclass(frozen=True)
class Seen:
    """What is in a photo. None stands for a die or a piece that can't be read with confidence."""

    dice: list[Face | None]
    pieces: Mapping[str, int | list[int] | None]
    """Where a player has several, the steps of those that are seen."""


def see(photo: Path | str, table: Path | str | None = None) -> Seen:
    """Read the dice in a photo, and the pieces too if given a taught folder, or a kit's key or board file."""
    reading = read_table(read_reduced(photo).image, _calibration(table))
    return Seen([die.value for die in reading.dice], reading.tokens)


def watch(video: Path | str, table: Path | str | None = None) -> Iterator[tuple[float, Sighting]]:
    """Follow a film, giving each sighting with the second at which it became sure."""
    watcher = Watcher(_calibration(table))
    with closing(VideoCamera(video)) as camera:
        for frame in camera.frames():
            for sighting in watcher.watch(frame.image, frame.at):
                yield frame.at, watcher.in_steps(sighting)


def _calibration(table: Path | str | None) -> Calibration | None:
    if table is None:
        return None
    if Path(table).is_file() or (bundled_key(str(table)) and not Path(table).is_dir()):
        board = parse_board(game_text(table))
        shelved = printed_as(board, Shelf(default_home()).tables())
        return printed_calibration(shelved.board if shelved else board)
    return Calibration.load(Path(table))
