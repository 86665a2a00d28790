"""Which piece is which: by its look, by where it stood, by what has changed, and by where it is expected.

Every way of pairing pieces with spots has a cost, which is roughly how surprising it would be, in units of
log odds. A piece is placed only if every pairing that puts it elsewhere costs plainly more than the best.
"""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from pi_companion.vision.pieces.looks import Look
from pi_companion.vision.pieces.spotting import OFF_THE_PATH, ON_A_SPACE, Spot
from pi_companion.vision.sightings import Expected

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
_MOST_OFFERS = 5
"""The spots that are tried for each piece, which bounds the work on a littered board."""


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


def name_spots(
    spots: Sequence[Spot], looks: Mapping[str, Look], pasts: Mapping[str, Past] | None = None
) -> dict[str, Naming]:
    """`pasts` is in order of play."""
    pasts = dict(pasts or {})
    pasts |= {name: Past() for name in looks if name not in pasts}
    spots = [spot for spot in spots if spot.is_on_the_path]
    costs = [_costs_of(name, looks, pasts, spots) for name in looks]
    least, chosen = _cheapest(costs)

    namings = {}
    for row, (name, column) in enumerate(zip(looks, chosen, strict=True)):
        if column is None:
            namings[name] = Naming(None, doubt="not seen")
            continue
        spot, expected = spots[column], pasts[name].expected
        elsewhere = [
            _UNSEEN if other.space == spot.space else cost
            for other, cost in zip(spots, costs[row], strict=True)
        ]
        next_least, instead = _cheapest([*costs[:row], elsewhere, *costs[row + 1 :]])
        # Among look-alikes that all belong here, any will do. It is seen all the same.
        any_will_do = expected and expected.space == spot.space and costs[row][column] < _UNSEEN - _CLEAR_LEAD
        # Between two pieces or two spots it is colour that decides, so that is worth less where it is unsure.
        has_a_rival = instead[row] is not None or column in instead
        by_colour = has_a_rival and pasts[name].space != spot.space
        if next_least - least < _CLEAR_LEAD * (spot.colour_doubt if by_colour else 1) and not any_will_do:
            doubt = "not seen clearly" if instead[row] is None else "seen in two places"
            namings[name] = Naming(spot, doubt="like another piece" if column in instead else doubt)
        elif spot.lead < _BETWEEN:
            namings[name] = Naming(spot, doubt="between two spaces")
        else:
            namings[name] = Naming(spot, spot.space)
    return namings


def _costs_of(
    name: str, looks: Mapping[str, Look], pasts: Mapping[str, Past], spots: Sequence[Spot]
) -> list[float]:
    look, past = looks[name], pasts[name]
    # What differs between look-alikes is only how each happened to stand when it was taught.
    alike = [other for other in looks.values() if look.is_like(other)]
    in_play = [other for other in pasts if pasts[other].expected]
    if past.expected:
        standing = _LATER_IN_ORDER * in_play.index(name)
    else:
        standing = _NOT_IN_PLAY * any(look.distance(looks[other]) < _MISTAKABLE for other in in_play)
    awaited = any(other.expected and other.expected.due for other in pasts.values())
    has_a_past = any(other.space is not None for other in pasts.values())
    costs = []
    for spot in spots:
        travel = _travel(past, spot, awaited)
        unlike = _surprise(min(map(spot.distance, alike))) * (_KNOWN_FACE if travel <= _DUE else 1)
        off_centre = _UNSEEN * max(spot.astray - ON_A_SPACE, 0) / (OFF_THE_PATH - ON_A_SPACE)
        # With a past to go by, a faint spot in a new place is more likely a shadow, and can wait.
        faint = -_FAINT * math.log(spot.chance) * (2 if has_a_past and travel > _DUE else 1)
        costs.append(unlike + travel + standing + off_centre + faint)
    return costs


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


def _cheapest(costs: Sequence[Sequence[float]]) -> tuple[float, tuple[int | None, ...]]:
    """The least total, and the column that each row then has. No column is used twice."""
    best: dict[frozenset[int], tuple[float, tuple[int | None, ...]]] = {frozenset(): (0.0, ())}
    for row in costs:
        offers = sorted((column for column, cost in enumerate(row) if cost < _UNSEEN), key=row.__getitem__)[
            :_MOST_OFFERS
        ]
        extended = {used: (total + _UNSEEN, (*picks, None)) for used, (total, picks) in best.items()}
        for used, (total, picks) in best.items():
            for column in set(offers) - used:
                option = total + row[column], (*picks, column)
                if option[0] < extended.get(used | {column}, (math.inf,))[0]:
                    extended[used | {column}] = option
        best = extended
    return min(best.values(), key=lambda option: option[0])
