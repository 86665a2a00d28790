"""Pieces that share a name and a look, on a board where each name has a route of its own."""

from collections.abc import Mapping
from dataclasses import dataclass


@dataclass(frozen=True)
class Team:
    """Any of its pieces that is on none of its spaces is waiting, and may lie anywhere."""

    size: int
    route: tuple[int, ...]
    """The spaces that its pieces can stand on, from the first step to the last."""


Teams = Mapping[str, Team]
"""A name that has no team is one piece, which can stand on any space."""


def step_on(teams: Teams, name: str, space: int) -> int:
    """A space as people count it. A team counts along its route, from 1."""
    return teams[name].route.index(space) + 1 if name in teams else space


def ring_of(teams: Teams) -> list[int]:
    """The spaces that several teams pass over."""
    passed = [space for team in teams.values() for space in team.route]
    return sorted({space for space in passed if passed.count(space) > 1})
