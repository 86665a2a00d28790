"""Which piece is which: by its look, by where it stood, by what has changed, and by where it is expected.

Every way of pairing pieces with spots has a cost, which is roughly how surprising it would be, in units of
log odds. A piece is placed only if every pairing that has no piece of its name there costs plainly more.
"""

import math
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field

from pi_companion.vision.pieces.looks import Look
from pi_companion.vision.pieces.pairing import Pairing
from pi_companion.vision.pieces.spotting import OFF_THE_PATH, ON_A_SPACE, Spot
from pi_companion.vision.sightings import Expected
from pi_companion.vision.teams import Teams

# Costs.
_UNSEEN = 7.0  # Of leaving a piece out. Whatever costs more than this is never the piece.
_CLEAR_LEAD = 1.0
_DUE = 0.4  # It has gone where it was sent.
_FIRST_SIGHT = 0.8
_MOVED = 1.5  # It has left its space for another.
_OUT_OF_TURN = 1.8  # On top of that, while another piece is being waited for.
_MAY_BE_HIDDEN = 1.5  # On top of that, if its space hasn't been seen empty.
_STOOD_ALREADY = 4.0  # The spot was there while the piece was seen somewhere else.
_NOT_IN_PLAY = 4.5  # For a piece that could be mistaken for one that is.
_LATER_IN_ORDER = 0.01  # Settles which look-alikes are the ones on the start.
_FAINT = 2.2  # For each unit of the log of a spot's chance.
_KNOWN_FACE = 0.6  # The share of its look's cost that a piece bears where it stood or is due.

_MISTAKABLE = 4.0
"""The distance between two looks within which one sight of a piece might fit the other better."""
_BETWEEN = 0.06
"""The least by which one space must be nearer than the next, in steps between spaces."""
_PLAIN = 0.8
"""The chance that a second piece of one name on a space must have, since it may be the first's head."""


@dataclass(frozen=True)
class Past:
    """What is known of a piece from earlier frames."""

    space: int | None = None
    hidden: bool = False
    """Whether its space has yet to be seen again since something passed over it."""
    beside: frozenset[Spot] = field(default_factory=frozenset)
    """The other spots that stood on the board when it was last seen."""
    expected: Expected | None = None


@dataclass(frozen=True)
class Naming:
    """If `space` is None, `doubt` says why."""

    spot: Spot | None
    space: int | None = None
    doubt: str = ""


Pasts = Mapping[str, Sequence[Past]]
"""One for each piece, by their names in order of play."""
Namings = dict[str, list[Naming]]
"""Likewise."""
_Piece = tuple[str, int]


def no_pasts(looks: Mapping[str, Look], teams: Teams) -> dict[str, list[Past]]:
    return {name: [Past()] * (teams[name].size if name in teams else 1) for name in looks}


def name_spots(spots: Sequence[Spot], looks: Mapping[str, Look], teams: Teams, pasts: Pasts) -> Namings:
    """A name that has no past is taken to be seen for the first time."""
    pasts = {**pasts, **{name: new for name, new in no_pasts(looks, teams).items() if name not in pasts}}
    spots = [spot for spot in spots if spot.is_on_the_path]
    costs = {pair: cost for name in looks for pair, cost in _costs_of(name, looks, teams, pasts, spots)}
    best = Pairing[_Piece | Spot]({pair: _UNSEEN - cost for pair, cost in costs.items() if cost < _UNSEEN})

    def naming(name: str, number: int) -> Naming:
        if not isinstance(spot := best.partners.get((name, number)), Spot):
            return Naming(None, doubt="not seen")
        alike = [(name, each) for each in range(len(pasts[name]))]
        ours = [best.partners.get(piece) for piece in alike]
        here = [each for each in spots if each.space == spot.space]
        if spot.chance < _PLAIN and any(each in ours and each.chance > spot.chance for each in here):
            return Naming(None, doubt="not seen")
        instead = best.without(
            [(piece, each) for piece in alike for each in here if each is spot or each not in ours]
        )
        elsewhere = any(instead.partners.get(piece) not in (None, *ours) for piece in alike)
        # Among look-alikes that all belong here, any will do. It is seen all the same.
        expected, cost = pasts[name][number].expected, costs[(name, number), spot]
        any_will_do = expected and expected.space == spot.space and cost < _UNSEEN - _CLEAR_LEAD
        # Between two pieces or two spots it is colour that decides, so that is worth less where it is unsure.
        by_colour = (elsewhere or spot in instead.partners) and pasts[name][number].space != spot.space
        if (
            best.gain - instead.gain < _CLEAR_LEAD * (spot.colour_doubt if by_colour else 1)
            and not any_will_do
        ):
            doubt = "seen in two places" if elsewhere else "not seen clearly"
            return Naming(spot, doubt="like another piece" if spot in instead.partners else doubt)
        return Naming(spot, doubt="between two spaces") if spot.lead < _BETWEEN else Naming(spot, spot.space)

    return {name: [naming(name, number) for number in range(len(pasts[name]))] for name in looks}


def _costs_of(
    name: str, looks: Mapping[str, Look], teams: Teams, pasts: Pasts, spots: Sequence[Spot]
) -> Iterator[tuple[tuple[_Piece | Spot, _Piece | Spot], float]]:
    look, team = looks[name], teams.get(name)
    # What differs between look-alikes is only how each happened to stand when it was taught.
    alike = [other for other in looks.values() if look.is_like(other)]
    in_play = [other for other in pasts if any(past.expected for past in pasts[other])]
    if name in in_play:
        standing = _LATER_IN_ORDER * in_play.index(name)
    else:
        standing = _NOT_IN_PLAY * any(look.distance(looks[other]) < _MISTAKABLE for other in in_play)
    everyone = [past for each in pasts.values() for past in each]
    awaited = any(past.expected and past.expected.due for past in everyone)
    # A faint spot in a new place is likelier a shadow, given a past or a piece that may be waiting.
    wary = team or any(past.space is not None for past in everyone)
    for spot in spots:
        unlike = _surprise(min(map(spot.distance, alike)))
        if _KNOWN_FACE * unlike >= _UNSEEN or (team and spot.space not in team.route):
            continue
        off_centre = _UNSEEN * max(spot.astray - ON_A_SPACE, 0) / (OFF_THE_PATH - ON_A_SPACE)
        faint = -_FAINT * math.log(spot.chance)
        for number, past in enumerate(pasts[name]):
            travel = _travel(past, spot, awaited)
            if spot.may_be_print and travel > _DUE:
                continue
            sight = _KNOWN_FACE * unlike + faint if travel <= _DUE else unlike + faint * (2 if wary else 1)
            yield ((name, number), spot), sight + travel + standing + off_centre


def _travel(past: Past, spot: Spot, awaited: bool) -> float:
    space = spot.space
    if space == past.space:
        return 0.0
    expected = past.expected
    stood_already = _STOOD_ALREADY * (spot in past.beside)
    if expected and space in (expected.space, *expected.due):
        return stood_already + (_DUE if space != expected.space or past.space is not None else 0)
    if past.space is None and expected is None:
        return _FIRST_SIGHT
    out_of_turn = awaited and not (expected and expected.due)
    return stood_already + _MOVED + _OUT_OF_TURN * out_of_turn + _MAY_BE_HIDDEN * past.hidden


def _surprise(distance: float) -> float:
    """Like a bell curve's nearby, and gentler far out, since light plays larger tricks now and then."""
    return distance**2 / 2 if distance < 2 else 2 * (distance - 1)
