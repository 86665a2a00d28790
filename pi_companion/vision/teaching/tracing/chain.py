"""Chooses, of all that might be spaces, the chain that best explains a trace. Costs are like log odds."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from pi_companion.vision.pixels import Array
from pi_companion.vision.teaching.tracing.finger import STEP, Trace

# How far things usually stray, in steps between spaces.
_FINGER = 0.2
_FINGER_AT_AN_END = 0.3
_SWERVE, _CUT = 0.33, 0.25
_UNEVEN = 0.32
"""In doublings of a step."""
_SHORTEST, _LONGEST = 0.45, 4.5
_GAP = 3.3
"""The cost of a step of twice the usual length, as between the rows of some boards."""
_FAINT, _PLAIN = -1.0, 1.5
"""Of evidence."""
_OVERLAPPING, _OVERLAP = 0.85, 0.08
"""In sizes of a space: the step below which two spaces overlap, and by how much they may."""


@dataclass(frozen=True, eq=False)
class Candidate:
    """`place` is where the trace passes it. `size` and `pitch` are of the spaces and steps thereabouts."""

    centre: Array
    place: int
    size: float
    pitch: float
    evidence: float


def likeliest_chain(candidates: Sequence[Candidate], trace: Trace) -> list[Candidate]:
    """On a board whose spaces are nearly all plain to see, a gap is a gap, and not a space that is hidden."""
    plainness = max(0.0, float(np.percentile([each.evidence for each in _cheapest(candidates, trace)], 15)))

    def doubted(candidate: Candidate) -> Candidate:
        faintness = np.interp(candidate.evidence, (_FAINT, _PLAIN), (1, 0))
        return replace(candidate, evidence=float(candidate.evidence - plainness * faintness))

    return _cheapest([doubted(candidate) for candidate in candidates], trace)


def _cheapest(candidates: Sequence[Candidate], trace: Trace) -> list[Candidate]:
    ordered = sorted(candidates, key=lambda candidate: candidate.place)
    centres = np.array([candidate.centre for candidate in ordered])
    places = np.array([candidate.place for candidate in ordered])
    pitches = np.array([candidate.pitch for candidate in ordered])
    astray = np.linalg.norm(centres - trace.points[places], axis=1) / pitches
    at_an_end = np.minimum(places, len(trace.points) - 1 - places) * STEP < _FINGER_AT_AN_END * pitches
    evidence = np.array([candidate.evidence for candidate in ordered])
    own = _cost(astray, np.where(at_an_end, _FINGER_AT_AN_END, _FINGER)) - evidence

    def cost_as_end(end: int) -> Array:
        return _cost(abs(places - end) * STEP / pitches, _FINGER_AT_AN_END)

    totals = own + cost_as_end(0)
    before = np.full(len(ordered), -1)
    for this, candidate in enumerate(ordered):
        earliest = candidate.place - _LONGEST * candidate.pitch / STEP
        near = np.arange(*np.searchsorted(places, [earliest, candidate.place]))
        if not len(near):
            continue
        ways = own[this] + totals[near] + _cost_of_steps(centres[near], places[near], candidate, trace)
        # A finger may pass two spaces twice, as at a sharp bend, but each counts once.
        came_from = np.linalg.norm(centres[before[near]] - candidate.centre, axis=1)
        ways[(before[near] >= 0) & (came_from < _SHORTEST * candidate.pitch)] = np.inf
        if ways.min() < totals[this]:
            totals[this], before[this] = ways.min(), near[ways.argmin()]

    chain = [int((totals + cost_as_end(len(trace.points) - 1)).argmin())]
    while before[chain[-1]] >= 0:
        chain.append(before[chain[-1]])
    return [ordered[index] for index in reversed(chain)]


def _cost_of_steps(centres: Array, places: Array, to: Candidate, trace: Trace) -> Array:
    """A step should be of the usual length, go the finger's way, and cut no corner that it went round."""
    lengths = np.linalg.norm(centres - to.centre, axis=1) / to.pitch
    halfway = trace.points[(places + to.place) // 2]
    chord = (trace.points[places] + trace.points[to.place]) / 2
    cut = np.linalg.norm(halfway - chord, axis=1) / to.pitch
    off_the_line = centres - trace.points[places]
    swerve = np.linalg.norm(off_the_line - (to.centre - trace.points[to.place]), axis=1) / to.pitch
    overlap = np.maximum(_OVERLAPPING - lengths * to.pitch / to.size, 0)
    doublings = np.log2(np.maximum(lengths, _SHORTEST))
    costs = np.minimum(_cost(doublings, _UNEVEN), np.where(doublings > 0, _GAP * (1 + doublings) / 2, np.inf))
    costs += _cost(overlap, _OVERLAP) + _cost(cut, _CUT) + _cost(swerve, _SWERVE)
    return np.where(lengths > _SHORTEST, costs, np.inf)


def _cost(amount: Array, usual: Array | float) -> Array:
    return (amount / usual) ** 2 / 2
