"""From photos of a board and its pieces to a calibration."""

import itertools
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from pi_companion.errors import UserError
from pi_companion.vision.board.alignment import align
from pi_companion.vision.board.changes import Changes
from pi_companion.vision.board.chart import PITCH, pitch_of
from pi_companion.vision.board.pose import Pose
from pi_companion.vision.calibration import MAX_PIECES, Calibration
from pi_companion.vision.dice import Die
from pi_companion.vision.dice.on_table import BEYOND_DOUBT, Surroundings, colour_of, dice_on_table
from pi_companion.vision.dice.taught import taught_die
from pi_companion.vision.pieces.looks import Look
from pi_companion.vision.pieces.naming import Past, name_spots
from pi_companion.vision.pieces.spotting import ON_A_SPACE, Spot, Survey
from pi_companion.vision.pixels import fit_within
from pi_companion.vision.sightings import Expected, Face, Image, Point
from pi_companion.vision.teaching.die_faces import ShownFace, with_faces
from pi_companion.vision.teaching.errors import TeachingError as TeachingError

LONGEST_SIDE = 2400
_SAME_PLACE = 0.25
"""In steps between spaces. Two marks so near are one space, marked twice."""
_COVERED = 0.3
"""The share of a space under a hand at which that is why its piece can't be seen."""
_HIDDEN_BY = 0.7
"""In steps between spaces: how far from its foot a piece and its shadow hide the print."""
_LIKE_A_PIECE = 2.5
"""The distance between looks."""
_PLAINLY_THERE = 0.6
"""The chance of being a piece at which the empty board's photo is refused."""


@dataclass(frozen=True)
class Lesson:
    """A photo with pieces on known spaces, and perhaps the die. `label` is what a message calls it."""

    image: Image
    tokens: Mapping[str, int]
    die: Face | None = None
    label: str = ""


@dataclass(frozen=True)
class _Studied:
    lesson: Lesson
    changes: Changes
    dice: list[Die]

    @property
    def photo(self) -> str:
        return self.lesson.label or "its photo"

    @cached_property
    def survey(self) -> Survey:
        return Survey(self.changes)

    @cached_property
    def spots(self) -> list[Spot]:
        """A piece can pass for a die, so only the die that the lesson names is left out."""
        return self.survey.spots(
            [(die.centre, die.side) for die in self.dice if die.value == self.lesson.die != 1]
        )


def teach(empty: Image, spaces: Sequence[Point], lessons: Sequence[Lesson]) -> Calibration:
    """Learn the pieces and the die, and check that each lesson then reads as it is said to."""
    board = _bare_board(empty, spaces)
    _check_labels(lessons, len(spaces))
    studied = [_study(board, lesson) for lesson in lessons]
    if any(isinstance(lesson.die, str) for lesson in lessons):
        board = with_faces(
            board, [face for each in studied if (face := _shown_face(each.lesson, each.changes.pose))]
        )
        studied = [
            replace(study, dice=taught_die(study.lesson.image, Surroundings(board, study.changes.pose)))
            for study in studied
        ]

    sights: dict[str, list[Spot]] = {}
    for study in studied:
        for name in study.lesson.tokens:
            sights.setdefault(name, []).append(_spot_of(study, name))
    looks = {name: max(spots, key=lambda spot: spot.chance).looks[0] for name, spots in sights.items()}
    for study in studied:
        _check_it_was_empty(study, looks)
        _read_back(study, looks)

    board = replace(board, tokens=looks)
    return board if board.faces else _with_die(board, studied)


def teach_faces(board: Calibration, lessons: Sequence[Lesson]) -> Calibration:
    """Give a known board a die that is read by its look, from a lesson for each face."""
    shown = (_shown_face(*_aligned(board, lesson)) for lesson in lessons)
    return with_faces(board, [face for face in shown if face])


def _shown_face(lesson: Lesson, pose: Pose) -> ShownFace | None:
    if lesson.die is None:
        return None
    return ShownFace(lesson.die, lesson.image, pose, tuple(lesson.tokens.values()))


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
    for first, second in np.argwhere(np.triu(gaps < _SAME_PLACE * pitch, 1)):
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


def _aligned(board: Calibration, lesson: Lesson) -> tuple[Lesson, Pose]:
    image, _ = fit_within(lesson.image, LONGEST_SIDE)
    pose = align(image, board.chart, board.pose_as_taught(image))
    if pose is None:
        raise TeachingError(
            f"The board can't be found in {lesson.label or 'the photo'}. Take it again from the same place.",
            list(lesson.tokens),
        )
    return replace(lesson, image=image), pose


def _study(board: Calibration, lesson: Lesson) -> _Studied:
    lesson, pose = _aligned(board, lesson)
    dice = dice_on_table(lesson.image, None, Surroundings(board, pose))
    return _Studied(lesson, Changes(lesson.image, pose), dice)


def _spot_of(study: _Studied, name: str) -> Spot:
    chart, space = study.changes.chart, study.lesson.tokens[name]
    for spot in study.spots:
        if spot.space == space and spot.is_on_the_path:
            return spot
    if study.survey.covered(chart.spaces[space], PITCH / 2) > _COVERED:
        message = (
            f"Something large covers space {space} in {study.photo}. Show the {name} piece again, alone."
        )
    else:
        message = (
            f"The {name} piece can't be seen on space {space} in {study.photo}. "
            "Stand it there, or on a space of another colour, and take the photo again. "
            "It must not be in the photo of the empty board."
        )
    raise TeachingError(message, [name], "missing")


def _check_it_was_empty(study: _Studied, looks: Mapping[str, Look]) -> None:
    """A piece in the empty board's photo shows up in a lesson as something that has gone."""
    dice = [(die.centre, die.side) for die in study.dice]
    for spot in Survey(study.changes, backwards=True).spots(dice):
        # Print that is now hidden has gone too, in a way.
        now_hidden = study.survey.covered(spot.foot, PITCH / 2) > 0 or any(
            np.hypot(*(spot.foot - other.foot)) < _HIDDEN_BY * PITCH for other in study.spots
        )
        like_a_piece = any(spot.distance(look) < _LIKE_A_PIECE for look in looks.values())
        if spot.chance > _PLAINLY_THERE and spot.astray < ON_A_SPACE and like_a_piece and not now_hidden:
            raise TeachingError(
                f"Something stands on space {spot.space} in the photo of the empty board. "
                "Take every piece off the path, and take that photo again.",
                kind="occupied",
            )


def _read_back(study: _Studied, looks: Mapping[str, Look]) -> None:
    """As in play, the reader is told where the pieces should be, which only tells look-alikes apart."""
    pasts = {name: Past(expected=Expected(space)) for name, space in study.lesson.tokens.items()}
    namings = name_spots(study.spots, looks, pasts)
    for name, space in study.lesson.tokens.items():
        if (found := namings[name]).space != space:
            outcome = f"is {found.doubt}" if found.space is None else f"seems to be on {found.space}"
            raise TeachingError(
                f"The {name} piece should be on space {space} in {study.photo}, but {outcome}. "
                "Stand it alone in the middle of a plain space, and take the photo again. "
                "A bright sticker on top may help.",
                [name],
                "unreadable",
            )
