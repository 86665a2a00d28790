"""From photos of a board and its pieces to a calibration."""

import itertools
import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Literal

import numpy as np

from pi_companion.errors import UserError
from pi_companion.vision.board.alignment import align
from pi_companion.vision.board.changes import Changes
from pi_companion.vision.board.chart import PITCH, pitch_of
from pi_companion.vision.calibration import MAX_PIECES, Calibration
from pi_companion.vision.dice import Die
from pi_companion.vision.dice.on_table import BEYOND_DOUBT, Surroundings, colour_of, dice_on_table
from pi_companion.vision.pieces.colours import too_alike, unlikeness
from pi_companion.vision.pieces.placing import Look, find_pieces
from pi_companion.vision.pixels import fit_within, paint_disc
from pi_companion.vision.sightings import Image, Point

LONGEST_SIDE = 2400
_LEAST_COVER = 0.025 * PITCH**2


@dataclass(frozen=True)
class Lesson:
    """A photo with pieces on known spaces, and perhaps the die. `label` is what a message calls it."""

    image: Image
    tokens: Mapping[str, int]
    die: int | None = None
    label: str = ""


class TeachingError(UserError):
    """The photos won't do. The message says what to change, and `pieces` names those to show again."""

    def __init__(
        self,
        message: str,
        pieces: Sequence[str] = (),
        kind: Literal["alike", "missing", "occupied", "unreadable", "other"] = "other",
    ) -> None:
        super().__init__(message)
        self.pieces, self.kind = tuple(pieces), kind


@dataclass(frozen=True)
class _Studied:
    lesson: Lesson
    changes: Changes
    dice: list[Die]

    @property
    def photo(self) -> str:
        return self.lesson.label or "its photo"


def teach(empty: Image, spaces: Sequence[Point], lessons: Sequence[Lesson]) -> Calibration:
    """Learn the pieces and the die, and check that each lesson shows what it is said to."""
    board = _bare_board(empty, spaces)
    _check_labels(lessons, len(spaces))
    studied = [_study(board, lesson) for lesson in lessons]

    samples: dict[str, list[Look]] = {}
    for study in studied:
        for name in study.lesson.tokens:
            samples.setdefault(name, []).append(_learn_look(study, name))
    looks = {name: max(seen, key=lambda look: look.radius) for name, seen in samples.items()}
    for first, second in itertools.combinations(looks, 2):
        if too_alike(looks[first].colour, looks[second].colour):
            raise TeachingError(
                f"The {first} and {second} pieces look too alike. "
                "Swap one for another colour, or give it a bright sticker that shows from above.",
                (first, second),
                "alike",
            )
    for study in studied:
        _read_back(study, looks)

    return _with_die(replace(board, tokens=looks), studied)


def _with_die(board: Calibration, studied: list[_Studied]) -> Calibration:
    """Add the die's size and colour, from the photos in which it was read as labelled."""
    measures = [
        (*colour_of(die, study.lesson.image), die.side / study.changes.pose.scale / PITCH)
        for study in studied
        for die in study.dice
        if die.value is not None and study.lesson.die in (None, die.value) and die.confidence > BEYOND_DOUBT
    ]
    if not measures:
        return board
    blue, green, red, side = np.median(measures, axis=0).tolist()
    return replace(board, die_side=round(side, 3), die_colour=(int(blue), int(green), int(red)))


def _bare_board(empty: Image, spaces: Sequence[Point]) -> Calibration:
    try:
        board = Calibration(empty, tuple((float(x), float(y)) for x, y in spaces), {})
    except UserError as error:
        raise TeachingError(str(error)) from error
    pitch = pitch_of(spaces)
    points = np.array(board.spaces)
    gaps = np.linalg.norm(points[:, None] - points, axis=2)
    for first, second in np.argwhere(np.triu(gaps < 0.25 * pitch, 1)):
        raise TeachingError(f"Spaces {first} and {second} are in the same place. Mark each space once.")
    reference, scale = fit_within(empty, LONGEST_SIDE)
    board = Calibration(reference, tuple((x * scale, y * scale) for x, y in board.spaces), {})
    if align(reference, board.chart, board.pose_as_taught(reference)) is None:
        raise TeachingError(
            "Too little shows in the photo of the empty board. Check the focus and the light."
        )
    return board


def _check_labels(lessons: Sequence[Lesson], space_count: int) -> None:
    if len({name for lesson in lessons for name in lesson.tokens}) > MAX_PIECES:
        raise TeachingError(f"At most {MAX_PIECES} pieces can be taught.")
    for lesson in lessons:
        for name, space in lesson.tokens.items():
            if not 0 <= space < space_count:
                raise TeachingError(
                    f"The {name} piece is said to be on space {space}, "
                    f"but the spaces run from 0 to {space_count - 1}.",
                    [name],
                )
        for (first, here), (second, there) in itertools.combinations(lesson.tokens.items(), 2):
            if here == there:
                raise TeachingError(
                    f"The {first} and {second} pieces share space {here}. Show each on a space of its own.",
                    (first, second),
                )


def _study(board: Calibration, lesson: Lesson) -> _Studied:
    image, _ = fit_within(lesson.image, LONGEST_SIDE)
    pose = align(image, board.chart, board.pose_as_taught(image))
    if pose is None:
        raise TeachingError(
            f"The board can't be found in {lesson.label or 'the photo'}. Take it again from the same place.",
            list(lesson.tokens),
        )
    return _Studied(
        replace(lesson, image=image),
        Changes(image, pose),
        dice_on_table(image, None, Surroundings(board, pose)),
    )


def _learn_look(study: _Studied, name: str) -> Look:
    changes, space = study.changes, study.lesson.tokens[name]
    here = np.zeros_like(changes.solid)
    paint_disc(here, changes.chart.spaces[space], 0.5 * PITCH, 1)
    if (here & changes.bulky).any():
        raise TeachingError(
            f"Something large covers space {space} in {study.photo}. Show the {name} piece again, alone.",
            [name],
            "missing",
        )
    here &= 1 - changes.under([(die.centre, die.side) for die in study.dice if die.confidence > BEYOND_DOUBT])
    if np.sum((changes.excess > 14) & (here > 0)) < _LEAST_COVER:
        raise TeachingError(
            f"The {name} piece can't be seen on space {space} in {study.photo}. "
            "Stand it there, or on a space of another colour, and take the photo again.",
            [name],
            "missing",
        )
    colour = changes.colour_within(here, name)
    area = np.sum(
        changes.spread(unlikeness(changes.tints, changes.tones, colour) < 6) * (changes.solid & here)
    )
    return Look(colour, round(float(np.clip(np.sqrt(area / np.pi) / PITCH, 0.19, 0.45)), 3))


def _read_back(study: _Studied, looks: Mapping[str, Look]) -> None:
    placings = find_pieces(study.changes, looks, [(die.centre, die.side) for die in study.dice])
    for name, space in study.lesson.tokens.items():
        found = placings[name].space
        if found is not None and math.dist(*study.changes.chart.spaces[[found, space]]) > 1.5 * PITCH:
            raise TeachingError(
                f"The {name} piece should be on space {space} in {study.photo}, but seems to be on {found}. "
                "Stand it alone in the middle of its space, and take the photo again.",
                [name],
                "missing",
            )
