"""All that is known about one board: its picture, its spaces and the look of its pieces."""

import zlib
from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass, field
from functools import cached_property, partial
from pathlib import Path
from typing import Annotated, ClassVar, Self

import numpy as np
from pydantic import BaseModel, Field, FiniteFloat, NonNegativeInt

from pi_companion.errors import DamagedError, UserError
from pi_companion.store import files
from pi_companion.store.versioned_json import Versioned, parse_versioned
from pi_companion.vision.board.chart import PITCH, Chart, pitch_of
from pi_companion.vision.board.pose import Pose
from pi_companion.vision.dice.faces import PICTURE, TaughtFace
from pi_companion.vision.photos import decode_photo, encode_photo
from pi_companion.vision.pieces.colours import Colour
from pi_companion.vision.pieces.looks import Look
from pi_companion.vision.sightings import Image, Point
from pi_companion.vision.teams import Team, Teams

MAX_SPACES = 1001
MAX_PIECES = 8
MAX_FACES = 24
_LARGEST_TEAM = 10
_FACTS, _PICTURE = "calibration.json", "reference.jpg"
_SMALLEST_PITCH = 12
_WIDEST_BOARD = 45
_KIT_PIECE_RADIUS = 0.24
_FACE_DIGITS = 2 * 3 * PICTURE**2

_Channel = Annotated[int, Field(ge=0, le=255)]
_Colour = tuple[_Channel, _Channel, _Channel]


class _StoredLook(BaseModel):
    colour: _Colour
    radius: float = Field(ge=0.05, le=1)


class _StoredFace(BaseModel):
    name: int | str
    pixels: str = Field(pattern="^[0-9a-f]*$", min_length=_FACE_DIGITS, max_length=_FACE_DIGITS)

    def as_face(self) -> TaughtFace:
        return TaughtFace(
            self.name, np.frombuffer(bytes.fromhex(self.pixels), np.uint8).reshape(PICTURE, PICTURE, 3)
        )


class _StoredTeam(BaseModel):
    size: int = Field(ge=1, le=_LARGEST_TEAM)
    route: tuple[NonNegativeInt, ...] = Field(min_length=1, max_length=MAX_SPACES)


class _Stored(Versioned):
    reference_crc32: int
    spaces: list[tuple[FiniteFloat, FiniteFloat]] = Field(max_length=MAX_SPACES)
    tokens: dict[str, _StoredLook] = Field(max_length=MAX_PIECES)
    die_side: float | None = Field(gt=0, le=10)
    die_colour: _Colour | None = None
    faces: list[_StoredFace] = Field([], max_length=MAX_FACES)
    flat: bool = False
    teams: dict[str, _StoredTeam] = Field({}, max_length=MAX_PIECES)
    places: list[NonNegativeInt] = Field([], max_length=MAX_SPACES)


@dataclass(frozen=True, eq=False)
class Calibration:
    """`spaces` are in the reference's pixels. `die_side` is a share of the step between spaces.

    With no spaces it is of a game that lies loose. `die_side` is then a share of the picture's longer side,
    and the reference shows only the die's faces.
    """

    reference: Image
    spaces: Sequence[Point]
    tokens: Mapping[str, Look]
    die_side: float | None = None
    die_colour: Colour | None = None
    faces: Sequence[TaughtFace] = ()
    """Those of a die with no pips. Where there are any, no other die is read."""
    flat: bool = False
    """The reference is artwork, so no slant need be guessed from its spaces."""
    teams: Teams = field(default_factory=dict)
    places: Sequence[int] = ()
    """The game's place for each space, where a place has a space for each of several pieces."""

    FILES: ClassVar[tuple[str, ...]] = (_FACTS, _PICTURE)

    def __post_init__(self) -> None:
        if self.spaces or not (self.faces and self.die_side):
            check_spaces(self.reference.shape[1], self.reference.shape[0], self.spaces)
        if self.places and len(self.places) != len(self.spaces):
            raise UserError("The board's places don't match its spaces.")
        if any(max(team.route) >= len(self.spaces) for team in self.teams.values()):
            raise UserError(
                "The board has more spaces than the {number} that are marked.", number=len(self.spaces)
            )

    @classmethod
    def printed(cls, reference: Image, spaces: Sequence[Point], colours: Mapping[str, Colour]) -> Self:
        """From flat artwork at any scale and the BGR colours that its pieces are printed in."""
        looks = {name: Look(colour, _KIT_PIECE_RADIUS) for name, colour in colours.items()}
        return cls(reference, tuple(spaces), looks, flat=True)

    @property
    def is_loose(self) -> bool:
        return not self.spaces

    @property
    def place_count(self) -> int:
        return len(set(self.places) or self.spaces)

    @cached_property
    def chart(self) -> Chart:
        return Chart(self.reference, self.spaces, self.flat, self.teams)

    def pose_as_taught(self, image: Image) -> Pose | None:
        """Where the board would be if it hadn't moved, given a picture that could be from the same camera."""
        across, down = np.divide(image.shape[1::-1], self.reference.shape[1::-1])
        if abs(across / down - 1) > 0.02:
            return None
        return Pose(self.chart, np.diag([across, down, 1]) @ self.chart.to_reference)

    def die_pixels(self, pose: Pose) -> float | None:
        """The width of the taught die in a picture where the board has this pose."""
        return self.die_side and self.die_side * PITCH * pose.scale

    def save(self, folder: Path | str) -> None:
        picture = encode_photo(self.reference)
        facts = _Stored(
            reference_crc32=zlib.crc32(picture),
            spaces=list(self.spaces),
            tokens={name: _StoredLook(**asdict(look)) for name, look in self.tokens.items()},
            die_side=self.die_side,
            die_colour=self.die_colour,
            flat=self.flat,
            places=list(self.places),
            teams={name: _StoredTeam(**asdict(team)) for name, team in self.teams.items()},
            faces=[_StoredFace(name=face.name, pixels=face.picture.tobytes().hex()) for face in self.faces],
        )
        files.write_with_spare(Path(folder, _PICTURE), picture)
        files.write_with_spare(Path(folder, _FACTS), facts.model_dump_json().encode())

    @classmethod
    def load(cls, folder: Path | str) -> Self:
        """A damaged file is set aside and its spare is used. Raises DamagedError if neither will do."""
        folder = Path(folder)
        facts = files.read_or_recover(folder / _FACTS, partial(parse_versioned, _Stored, "This board"))
        if not facts and not any(next(folder.glob(f"{name}*"), None) for name in cls.FILES):
            raise UserError(
                "{folder} holds no taught board. Make one with `pi-companion calibrate`.", folder=folder
            )
        if facts:
            checksum = facts.reference_crc32
            reference = files.read_or_recover(folder / _PICTURE, lambda data: _parse_picture(data, checksum))
            if reference is not None:
                looks = {name: Look(look.colour, look.radius) for name, look in facts.tokens.items()}
                faces = tuple(face.as_face() for face in facts.faces)
                teams = {name: Team(team.size, team.route) for name, team in facts.teams.items()}
                die = facts.die_side, facts.die_colour, faces
                return cls(
                    reference, tuple(facts.spaces), looks, *die, facts.flat, teams, tuple(facts.places)
                )
        raise DamagedError("The taught board in {folder} is damaged. Teach it again.", folder=folder)


def _parse_picture(data: bytes, checksum: int) -> Image:
    if zlib.crc32(data) != checksum:
        raise ValueError("it is not the picture that was saved")
    return decode_photo(data, _PICTURE)


def check_spaces(width: int, height: int, spaces: Sequence[Point]) -> None:
    """Raises UserError unless they could be a board's spaces in a photo of this size."""
    if not 2 <= len(spaces) <= MAX_SPACES:
        raise UserError(
            "A board needs from 2 to {most} spaces, and this has {number}.",
            most=MAX_SPACES,
            number=len(spaces),
        )
    for number, (x, y) in enumerate(spaces):
        if not (0 <= x <= width and 0 <= y <= height):
            raise UserError(
                "Space {number} at {place} is outside the {width} by {height} photo.",
                number=number,
                place=f"({x:g}, {y:g})",
                width=width,
                height=height,
            )
    pitch = pitch_of(spaces)
    if pitch < _SMALLEST_PITCH or np.ptp(np.array(spaces), axis=0).max() > _WIDEST_BOARD * pitch:
        raise UserError("The spaces are too close together to tell apart. Mark the middle of each one once.")
