"""What has been seen standing on each space, and which piece each thing is."""

from collections.abc import Collection, Mapping
from dataclasses import replace

import numpy as np

from pi_companion.vision.board.chart import PITCH
from pi_companion.vision.pieces.looks import Look
from pi_companion.vision.pieces.naming import Naming, Past, name_spots
from pi_companion.vision.pieces.spotting import Spot, Survey
from pi_companion.vision.pixels import Array
from pi_companion.vision.sightings import Expected

_UNDER_A_HAND = "a hand is in the way"
# In steps between spaces.
_UNMOVED = 0.2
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
    def __init__(self, looks: Mapping[str, Look]) -> None:
        self._looks = looks
        self._spots: list[Spot] = []
        self._new_since: dict[Spot, float] = {}
        """Those that don't count yet."""
        self._pasts = {name: Past() for name in looks}
        self._named_for: object = None
        self.namings = {name: Naming(None, doubt="not seen") for name in looks}

    def spaces_to_watch(self, expected: Mapping[str, Expected]) -> set[int]:
        """Where pieces are or should be."""
        due = (space for each in expected.values() for space in (each.space, *each.due))
        return {*(spot.space for spot in self._spots), *due}

    def any_out_of_sight(self) -> bool:
        return any(self.namings[name].spot is None for name in self._in_play())

    def sought(self, spaces: Collection[int]) -> list[Look]:
        """The looks of the pieces that may be on these spaces, since they aren't known to be on another."""
        places = {name: self.namings[name].space for name in self._in_play()}
        return [self._looks[name] for name, space in places.items() if space is None or space in spaces]

    def replace(
        self, survey: Survey, spots: list[Spot], spaces: Collection[int], held: Mapping[int, bool], at: float
    ) -> list[int]:
        """Take a new reading of some spaces. Gives those that need another before they can be believed."""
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
        for name, past in self._pasts.items():
            beside = {successors.get(spot, spot) for spot in past.beside}.intersection(self._spots)
            self._pasts[name] = replace(past, beside=frozenset(beside))
        return [spot.space for spot in self._new_since]

    def name(self, in_sight: Array, expected: Mapping[str, Expected]) -> None:
        """Work out who is who among the things in sight, unless nothing has changed."""
        believed = [spot for spot in self._spots if spot not in self._new_since]
        spots = [spot for spot in believed if in_sight[spot.space]]
        unsure = {spot.space for spot in self._new_since}
        hidden = {
            name
            for name, past in self._pasts.items()
            if past.space is not None and (past.space in unsure or not in_sight[past.space])
        }
        if (facts := (spots, hidden, list(expected.items()))) == self._named_for:
            return
        self._named_for = facts
        self._pasts = {
            name: replace(self._pasts[name], hidden=name in hidden, expected=expected.get(name))
            for name in (*expected, *self._looks)  # In order of play.
            if name in self._looks
        }
        self.namings = name_spots(spots, self._looks, self._pasts)
        for name, naming in self.namings.items():
            if naming.space is not None:
                others = frozenset(spot for spot in believed if spot is not naming.spot)
                self._pasts[name] = Past(naming.space, False, others, expected.get(name))
            elif name in hidden:
                self.namings[name] = Naming(None, doubt=_UNDER_A_HAND)

    def _in_play(self) -> list[str]:
        """Those that are expected, or else have been seen, or else all."""
        expected = [name for name, past in self._pasts.items() if past.expected]
        return (
            expected
            or [name for name, past in self._pasts.items() if past.space is not None]
            or list(self._looks)
        )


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
