"""What has been seen standing on each space, and which piece each thing is."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace

import numpy as np

from pi_companion.vision.board.chart import PITCH
from pi_companion.vision.board.pose import Pose
from pi_companion.vision.calibration import Calibration
from pi_companion.vision.pieces.looks import Look
from pi_companion.vision.pieces.naming import Naming, Namings, Past, name_spots, no_pasts
from pi_companion.vision.pieces.pairing import Pairing
from pi_companion.vision.pieces.spotting import Spot, Survey, spaces_near
from pi_companion.vision.pixels import Array
from pi_companion.vision.sightings import Expectations, Expected, Occupancy, Point

_UNDER_A_HAND = "a hand is in the way"
# In steps between spaces.
_UNMOVED = 0.2
_ASTRIDE = 0.65  # An unnamed thing this near to a space's middle may be on it.
_GRIP = 0.2  # Fingers this near to a piece's side may be holding it.
# In seconds: how long a new thing must stand before it counts.
_NEAR_A_HAND, _IN_THE_FINGERS = 0.9, 2.5  # A child who counts hops rests the piece on each space.
_IF_FAINT = 0.4
_PLAIN = 0.6
"""The chance of being a piece at which one sight is enough."""
_SAME_LOOK = 3.0
"""The distance between looks beyond which another piece has taken the place."""
_TOUCHING = 0.04
"""The share of a piece's surroundings that a fingertip covers."""


class Standing:
    def __init__(self, calibration: Calibration) -> None:
        self._looks, self._teams, self._chart = calibration.tokens, calibration.teams, calibration.chart
        self._spots: list[Spot] = []
        self._new_since: dict[Spot, float] = {}
        """Those that don't count yet."""
        self._bare, self._under_a_die = (np.zeros(len(calibration.spaces), bool) for _ in range(2))
        self._pasts = no_pasts(self._looks, self._teams)
        self._named_for: object = None
        self.namings: Namings = name_spots([], self._looks, self._teams, {})
        self.occupancy = Occupancy()

    def spaces_to_watch(self, expected: Expectations) -> set[int]:
        """Where pieces are or should be."""
        due = (space for alike in expected.values() for each in alike for space in (each.space, *each.due))
        return {*(spot.space for spot in self._spots), *due}

    def any_out_of_sight(self) -> bool:
        """A team's unseen piece isn't missed while it is waiting, or once another stands where it stood."""
        return any(
            naming.spot is None
            and (name not in self._teams or (past.space is not None and not self.occupancy.on(past.space)))
            for name, naming, past in self._in_play()
        )

    def uncovered(self, dice: Sequence[tuple[Point, float]], pose: Pose) -> list[int]:
        """The spaces that were read with a die in the way, and have none now."""
        hidden = self._under_a_die
        return np.flatnonzero(hidden & ~spaces_near(dice, pose)).tolist() if hidden.any() else []

    def replace(
        self,
        survey: Survey,
        dice: Sequence[tuple[Point, float]],
        spaces: Array,
        held: Mapping[int, bool],
        at: float,
    ) -> list[int]:
        """Take a new reading of some spaces. Gives those that need another before they can be believed."""
        spots = survey.spots(dice, self._sought(spaces))
        middles = self._chart.spaces[spaces]
        self._bare[spaces] = [survey.is_bare(middle) for middle in middles]
        self._under_a_die[spaces] = spaces_near(dice, survey.pose)[spaces]
        earlier = [spot for spot in self._spots if spot.space in spaces]
        found = [spot for spot in spots if spot.space in spaces and spot.is_on_the_path]
        self._spots = [*(spot for spot in self._spots if spot not in earlier), *found]
        new_since = {spot: self._new_since.pop(spot) for spot in earlier if spot in self._new_since}
        successors = {}
        for spot in found:
            before = next((each for each in earlier if _is_the_same(each, spot)), None)
            successors[before] = spot
            since = new_since.get(before) if before else at
            if since is not None and at - since < _patience(survey, spot, held[spot.space]):
                self._new_since[spot] = since
        present = frozenset(self._spots)
        for alike in self._pasts.values():
            alike[:] = (
                replace(past, beside=present.intersection(map(successors.get, past.beside, past.beside)))
                for past in alike
            )
        return [spot.space for spot in self._new_since]

    def name(self, in_sight: Array, expected: Expectations) -> None:
        """Work out who is who among the things in sight, and so what is on each space."""
        believed = [spot for spot in self._spots if spot not in self._new_since]
        spots = [spot for spot in believed if in_sight[spot.space]]
        settled = in_sight.copy()
        settled[[spot.space for spot in self._new_since]] = False
        stood = {past.space for alike in self._pasts.values() for past in alike}
        hidden = {space for space in stood if space is not None and not settled[space]}
        if (facts := (spots, hidden, list(expected.items()))) != self._named_for:
            self._named_for = facts
            self._name_afresh(spots, frozenset(believed), hidden, expected)
        if (occupancy := self._occupancy(settled)) != self.occupancy:
            self.occupancy = occupancy

    def _name_afresh(
        self, spots: list[Spot], believed: frozenset[Spot], hidden: set[int], expected: Expectations
    ) -> None:
        self._pasts = {
            name: [
                replace(past, hidden=past.space in hidden)
                for past in _expecting(self._pasts[name], expected.get(name, ()))
            ]
            for name in dict.fromkeys((*expected, *self._looks))  # In order of play.
            if name in self._looks
        }
        self.namings = name_spots(spots, self._looks, self._teams, self._pasts)
        for name, alike in self.namings.items():
            pasts = self._pasts[name]
            for number, (naming, past) in enumerate(zip(alike, pasts, strict=True)):
                if naming.space is not None:
                    pasts[number] = Past(naming.space, False, believed - {naming.spot}, past.expected)
                elif past.hidden:
                    alike[number] = Naming(None, doubt=_UNDER_A_HAND)
                elif name in self._teams and past.expected and past.expected.space >= len(self._bare):
                    pasts[number] = Past(expected=past.expected)  # It has gone back to wait.

    def _occupancy(self, settled: Array) -> Occupancy:
        pieces: dict[int, tuple[str, ...]] = {}
        unnamed = set(self._spots)
        for name, alike in self.namings.items():
            for naming in alike:
                if naming.spot and naming.space is not None:
                    pieces[naming.space] = (*pieces.get(naming.space, ()), name)
                    unnamed.discard(naming.spot)
        plain = self._bare.copy()
        plain[list(pieces)] = True
        for spot in unnamed:
            plain &= np.hypot(*(self._chart.spaces - spot.foot).T) > _ASTRIDE * PITCH
        return Occupancy(pieces, frozenset(np.flatnonzero(plain & settled & ~self._under_a_die).tolist()))

    def _sought(self, spaces: Array) -> list[Look]:
        """The looks of the pieces that may be on these spaces, since they aren't known to be on another."""

        def may_be_here(name: str, naming: Naming, past: Past) -> bool:
            if name in self._teams and past.space is None:  # It has been waiting.
                return bool(
                    past.expected and np.isin((past.expected.space, *past.expected.due), spaces).any()
                )
            return naming.space is None or naming.space in spaces

        return [
            self._looks[name]
            for name in dict.fromkeys(each[0] for each in self._in_play() if may_be_here(*each))
        ]

    def _in_play(self) -> list[tuple[str, Naming, Past]]:
        """Those that are expected, or else have been seen, or else all."""
        pieces = [
            (name, naming, past)
            for name, alike in self.namings.items()
            for naming, past in zip(alike, self._pasts[name], strict=True)
        ]
        seen = {name for name, _, past in pieces if past.space is not None}
        expected = [(name, naming, past) for name, naming, past in pieces if past.expected]
        return expected or [(name, naming, past) for name, naming, past in pieces if name in seen] or pieces


def _expecting(pasts: Sequence[Past], expected: Sequence[Expected]) -> Iterable[Past]:
    """Pieces of one name are numbered by nobody, so each expectation goes to the piece that it fits best."""
    if Counter(past.expected for past in pasts) == Counter(expected):
        return pasts
    if not expected:
        return (replace(past, expected=None) for past in pasts)
    fits = {
        (("past", one), ("expected", other)): 1 + _fit(past, each)
        for one, past in enumerate(pasts)
        for other, each in enumerate(expected)
    }
    partners = Pairing(fits).partners
    found = (partners.get(("expected", number)) for number in range(len(expected)))
    return (
        replace(pasts[partner[1]] if partner else Past(), expected=each)
        for partner, each in zip(found, expected, strict=True)
    )


def _fit(past: Past, expected: Expected) -> float:
    return 3 if past.space == expected.space else 2 if past.space in expected.due else past.space is not None


def _is_the_same(before: Spot, now: Spot) -> bool:
    return (
        bool(np.hypot(*(before.foot - now.foot)) < _UNMOVED * PITCH)
        and now.distance(before.looks[0]) < _SAME_LOOK
    )


def _patience(survey: Survey, spot: Spot, near_a_hand: bool) -> float:
    """The thumbnails' word for a hand is taken only if the spotter sees one too."""
    if near_a_hand and survey.covered(spot.foot, PITCH) > 0:
        gripped = survey.covered(spot.foot, (spot.looks[0].radius + _GRIP) * PITCH) > _TOUCHING
        return _IN_THE_FINGERS if gripped else _NEAR_A_HAND
    return 0.0 if spot.chance > _PLAIN else _IF_FAINT
