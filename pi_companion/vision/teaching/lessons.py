"""From photos of a board and its pieces to a calibration."""

import itertools
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace

import numpy as np

from pi_companion.errors import Message, UserError
from pi_companion.vision.board.alignment import align
from pi_companion.vision.board.changes import Changes
from pi_companion.vision.board.chart import PITCH, pitch_of
from pi_companion.vision.board.pose import Pose
from pi_companion.vision.calibration import MAX_PIECES, Calibration
from pi_companion.vision.dice.on_table import BEYOND_DOUBT, Surroundings, colour_of
from pi_companion.vision.dice.search import dice_on_table
from pi_companion.vision.dice.taught import taught_die
from pi_companion.vision.pieces.colours import Colour
from pi_companion.vision.pieces.looks import Look
from pi_companion.vision.pieces.naming import Past, name_spots
from pi_companion.vision.pieces.spotting import ON_A_SPACE, Spot, Survey
from pi_companion.vision.pixels import Array, fit_within
from pi_companion.vision.sightings import Expected, Face, Image, Point
from pi_companion.vision.teaching.die_faces import ShownFace, die_alone, with_faces
from pi_companion.vision.teaching.errors import TeachingError
from pi_companion.vision.teams import Team, Teams, ring_of, step_on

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
_NO_TEAMS: Teams = {}


@dataclass(frozen=True)
class Lesson:
    """A photo with pieces on known spaces, and perhaps the die. `label` is what a message calls it.

    The photo may be a function that reads it. It is then in memory only while it is looked at.
    """

    photo: Image | Callable[[], Image]
    tokens: Mapping[str, int | Sequence[int]]
    """The space of each piece, or the spaces of those of a team that aren't waiting."""
    die: Face | None = None
    label: str = ""

    @property
    def pieces(self) -> list[tuple[str, int]]:
        """The name and space of each."""
        return [(name, space) for name in self.tokens for space in self.spaces_of(name)]

    def spaces_of(self, name: str) -> list[int]:
        """A pile counts once."""
        spaces = self.tokens[name]
        return [spaces] if isinstance(spaces, int) else list(dict.fromkeys(spaces))

    def picture(self) -> Image:
        return fit_within(self.photo() if callable(self.photo) else self.photo, LONGEST_SIDE)[0]


@dataclass(frozen=True)
class _Studied:
    """What a lesson's photo shows. It holds no picture, as there may be thirty."""

    lesson: Lesson
    spots: list[Spot]
    covered: list[int]
    """Those of the lesson's spaces that something large hides."""
    gone: list[Spot]
    """What is only in the photo of the empty board."""
    dice: list[tuple[Colour, float]]
    """The colour, and the side in steps between spaces, of each die that was read as labelled."""

    @property
    def photo(self) -> str:
        return self.lesson.label or "its photo"


def teach(
    empty: Image, spaces: Sequence[Point], lessons: Sequence[Lesson], teams: Teams = _NO_TEAMS
) -> Calibration:
    """Learn the pieces and the die, and check that each lesson then reads as it is said to."""
    board = _bare_board(empty, spaces, teams)
    _check_labels(lessons, len(spaces), teams)
    if any(isinstance(lesson.die, str) for lesson in lessons):
        board = teach_faces(board, lessons)
    studied = [_study(board, lesson) for lesson in lessons]

    sights: dict[str, list[Spot]] = {}
    for study in studied:
        for name in dict(study.lesson.pieces):
            sights.setdefault(name, []).extend(_spots_of(study, name, teams))
    looks = {name: _usual_look(spots) for name, spots in sights.items()}
    for study in studied:
        _check_it_was_empty(study, looks)
        _read_back(study, looks, teams)

    board = replace(board, tokens=looks)
    return board if board.faces else _with_die(board, studied)


def teach_faces(board: Calibration, lessons: Sequence[Lesson]) -> Calibration:
    """Give a known board a die that is read by its look, from a lesson for each face."""
    if board.is_loose:
        return teach_die_alone(lessons)
    shown = [
        ShownFace(
            each.die,
            each.picture,
            _pose_in(each.picture(), board, each),
            tuple(space for _, space in each.pieces),
        )
        for each in lessons
        if each.die is not None
    ]
    return with_faces(board, shown)


def teach_die_alone(lessons: Sequence[Lesson]) -> Calibration:
    """For a game whose parts lie loose."""
    return die_alone([(each.die, each.picture) for each in lessons if each.die is not None])


def _with_die(board: Calibration, studied: list[_Studied]) -> Calibration:
    """Add the die's size and colour."""
    measures = [(*colour, side) for study in studied for colour, side in study.dice]
    if not measures:
        return board
    blue, green, red, side = np.median(measures, axis=0).tolist()
    return replace(board, die_side=round(side, 3), die_colour=(int(blue), int(green), int(red)))


def _bare_board(empty: Image, spaces: Sequence[Point], teams: Teams) -> Calibration:
    try:
        board = Calibration(empty, tuple((float(x), float(y)) for x, y in spaces), {}, teams=teams)
    except UserError as error:
        raise TeachingError(str(error)) from error
    pitch = pitch_of(spaces)
    points = np.array(board.spaces)
    gaps = np.linalg.norm(points[:, None] - points, axis=2)
    for first, second in np.argwhere(np.triu(gaps < _SAME_PLACE * pitch, 1)):
        raise TeachingError(
            "Spaces {one} and {other} are in the same place. Mark each space once.", one=first, other=second
        )
    reference, scale = fit_within(empty, LONGEST_SIDE)
    board = Calibration(reference, tuple((x * scale, y * scale) for x, y in board.spaces), {}, teams=teams)
    if align(reference, board.chart, board.pose_as_taught(reference)) is None:
        raise TeachingError(
            "Too little shows in the photo of the empty board. Check the focus and the light."
        )
    return board


def _check_labels(lessons: Sequence[Lesson], space_count: int, teams: Teams) -> None:
    if len({name for lesson in lessons for name in lesson.tokens}) > MAX_PIECES:
        raise TeachingError("At most {number} pieces can be taught.", number=MAX_PIECES)
    for lesson in lessons:
        for name, space in lesson.pieces:
            if not 0 <= space < space_count:
                raise TeachingError(
                    "The {piece} piece is said to be on space {number}, but the spaces run from 0 to {last}.",
                    [name],
                    piece=name,
                    number=space,
                    last=space_count - 1,
                )
            if len(lesson.spaces_of(name)) > (most := teams[name].size if name in teams else 1):
                raise TeachingError(
                    "The {piece} pieces are said to be on more than {most} spaces.",
                    [name],
                    piece=name,
                    most=most,
                )
        for (first, here), (second, there) in itertools.combinations(lesson.pieces, 2):
            if here == there:
                raise TeachingError(
                    "The {one} and {other} pieces share {space}. Show each on a space of its own.",
                    (first, second),
                    one=first,
                    other=second,
                    space=_said(teams, first, here),
                )


def _pose_in(image: Image, board: Calibration, lesson: Lesson) -> Pose:
    pose = align(image, board.chart, board.pose_as_taught(image))
    if pose is None:
        raise TeachingError(
            "The board can't be found in {photo}. Take it again from the same place.",
            list(lesson.tokens),
            photo=lesson.label or "the photo",
        )
    return pose


def _study(board: Calibration, lesson: Lesson) -> _Studied:
    image = lesson.picture()
    pose = _pose_in(image, board, lesson)
    around = Surroundings(board, pose)
    dice = taught_die(image, around) if board.faces else dice_on_table(image, None, around)
    changes = Changes(image, pose)
    survey = Survey(changes)
    # A piece can pass for a die, so only the die that the lesson names is left out.
    spots = survey.spots([(die.centre, die.side) for die in dice if die.value == lesson.die != 1])

    def is_hidden(foot: Array) -> bool:
        """Print that is now hidden has gone too, in a way."""
        near_a_spot = any(
            np.hypot(*(foot - spot.foot)) < _HIDDEN_BY * PITCH
            for spot in spots
            if spot.chance > _PLAINLY_THERE / 2
        )
        return near_a_spot or survey.covered(foot, PITCH / 2) > 0

    gone = Survey(changes, backwards=True).spots([(die.centre, die.side) for die in dice])
    return _Studied(
        lesson,
        spots,
        covered=[
            space
            for _, space in lesson.pieces
            if survey.covered(pose.chart.spaces[space], PITCH / 2) > _COVERED
        ],
        gone=[spot for spot in gone if not is_hidden(spot.foot)],
        dice=[
            (colour_of(die, image), die.side / pose.scale / PITCH)
            for die in dice
            if die.value is not None and lesson.die in (None, die.value) and die.confidence > BEYOND_DOUBT
        ],
    )


def _said(teams: Teams, name: str, space: int) -> str:
    if name in teams:
        return Message("{piece}'s step {number}", piece=name, number=step_on(teams, name, space))
    return Message("space {number}", number=space)


def _is_enough(found: int, spaces: Sequence[int], team: Team | None, ring: Sequence[int]) -> bool:
    """One of several pieces may well be hidden. Those on their own start or lane may not show at all."""
    on_plain_spaces = [space for space in spaces if not team or (space in ring and space != team.route[0])]
    return found > 0 and 2 * found >= len(on_plain_spaces)


def _spots_of(study: _Studied, name: str, teams: Teams) -> list[Spot]:
    spaces = study.lesson.spaces_of(name)
    found = {
        spot.space: spot for spot in reversed(study.spots) if spot.space in spaces and spot.is_on_the_path
    }
    if _is_enough(len(found), spaces, teams.get(name), ring_of(teams)):
        return list(found.values())
    space = next(space for space in spaces if space not in found)
    where = Message("{space} in {photo}", space=_said(teams, name, space), photo=study.photo)
    if space in study.covered:
        message = "Something large covers {where}. Show the {piece} piece again, alone."
    else:
        message = (
            "The {piece} piece can't be seen on {where}. "
            "Stand it there, or on a space of another colour, and take the photo again. "
            "It must not be in the photo of the empty board."
        )
    raise TeachingError(message, [name], "missing", piece=name, where=where)


def _usual_look(spots: Sequence[Spot]) -> Look:
    """That of the plainest sight, or of several the one that is most like the rest."""
    plainest_first = [spot.looks[0] for spot in sorted(spots, key=lambda spot: -spot.chance)]
    return min(plainest_first, key=lambda look: round(sum(map(look.distance, plainest_first)), 6))


def _check_it_was_empty(study: _Studied, looks: Mapping[str, Look]) -> None:
    """A piece in the empty board's photo shows up in a lesson as something that has gone."""
    for spot in study.gone:
        like_a_piece = any(spot.distance(look) < _LIKE_A_PIECE for look in looks.values())
        if spot.chance > _PLAINLY_THERE and spot.astray < ON_A_SPACE and like_a_piece:
            raise TeachingError(
                "Something stands on space {number} in the photo of the empty board. "
                "Take every piece off the path, and take that photo again.",
                kind="occupied",
                number=spot.space,
            )


def _read_back(study: _Studied, looks: Mapping[str, Look], teams: Teams) -> None:
    """As in play, the reader is told where the pieces should be, which only tells look-alikes apart."""
    shown = {name: study.lesson.spaces_of(name) for name, _ in study.lesson.pieces}
    pasts = {name: [Past(expected=Expected(space)) for space in spaces] for name, spaces in shown.items()}
    namings = name_spots(study.spots, looks, teams, pasts)
    for name, spaces in shown.items():
        missed = [space for space in spaces if all(each.space != space for each in namings[name])]
        if not _is_enough(len(spaces) - len(missed), spaces, teams.get(name), ring_of(teams)):
            found = next(each for each in namings[name] if each.space not in spaces)
            outcome = (
                Message("is {doubt}", doubt=found.doubt)
                if found.space is None
                else Message("seems to be on {number}", number=step_on(teams, name, found.space))
            )
            raise TeachingError(
                "The {piece} piece should be on {space} in {photo}, but {outcome}. Stand it alone in the "
                "middle of a plain space, and take the photo again. "
                "A bright sticker on top may help.",
                [name],
                "unreadable",
                piece=name,
                space=_said(teams, name, missed[0]),
                photo=study.photo,
                outcome=outcome,
            )
