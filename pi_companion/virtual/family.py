"""A pretend family that does as the companion asks, with nothing but its hands."""

import math
import random
from collections import Counter
from collections.abc import Iterator, Sequence

from pi_companion.companion.remote import View
from pi_companion.devices.protocols import Button
from pi_companion.virtual.die import IN_THE_HAND, TUMBLING
from pi_companion.virtual.table import GLIDING, SWORD, Thing, VirtualTable

Pauses = Iterator[float]
"""A deed in progress. Each item is the seconds to let pass before it goes on."""

_PRESSING, _BETWEEN_PRESSES = 0.1, 0.3
_PATIENCE = 1.5
"""Seconds to give the companion to notice a throw or a move."""
_BUTTON_FOR: dict[str, Button] = {"picture-gruffalo": "left", "picture-animals": "right"}


class Family:
    """Show it the view every so often. It learns the die and the trees by looking at the table."""

    def __init__(self, table: VirtualTable, players: Sequence[str], seed: int | None = None) -> None:
        self._table = table
        self._players = tuple(players)
        self._chance = random.Random(seed)
        self._view = View()
        self._has_a_throw = False
        """The dice show a throw that the family has yet to tap in."""
        self._deeds = self._play()
        self._busy_until = -math.inf

    def act(self, view: View, now: float) -> None:
        self._view = view
        if now >= self._busy_until:
            self._busy_until = now + next(self._deeds) - 1e-6

    def _play(self) -> Pauses:
        while True:
            yield 0
            if self._view.speaking:
                continue
            if self._view.scene == "players":
                yield from self._take_seats()
            elif self._view.scene == "game":
                yield from self._take_turn()
            elif self._view.buttons.get("left") in ("no", "finish"):
                yield from self._press("left")

    def _take_seats(self) -> Pauses:
        """One at a time, because the order of arrival is the order of play."""
        unseen = [piece for piece in self._players if piece not in self._view.players]
        if not unseen:
            yield from self._press("go")
        elif self._thing(unseen[0]).place is None:
            self._table.put(unseen[0], 0)

    def _take_turn(self) -> Pauses:
        view = self._view
        state = view.state or {}
        if astray := self._astray():
            for name, space in astray.items():
                self._table.put(name, space)
            yield from self._until_noticed(GLIDING)
        elif view.asking == "move" or view.buttons.get("go") == "throw":
            yield from self._press("go")
        elif view.asking == "go":  # It never throws out of view, so the camera has misread a piece.
            yield from self._press("left")
        elif view.asking == "throw" or (view.asking == "number" and not self._has_a_throw):
            self._table.throw()
            self._has_a_throw = True
            yield from self._until_noticed(IN_THE_HAND + TUMBLING)
        elif view.asking == "number":
            yield from self._tap_the_throw_in()
        elif view.asking == "choice" and state.get("waiting_for") == "picture":
            yield from self._look_under_a_tree()
        elif view.asking == "choice":
            yield from self._press(self._chance.choice(["left", "right"]))

    def _tap_the_throw_in(self) -> Pauses:
        """One press: the square button until it gives the face of a die that is still wanted, and then GO."""
        held = list(self._view.entered)
        offered = held.pop() if self._view.buttons.get("go") == "accept" else None
        wanted = Counter(toss.face for toss in self._table.scene().tosses) - Counter(held)
        if offered in wanted:
            self._has_a_throw = len(held) + 1 < len(self._table.scene().tosses)
        yield from self._press("go" if offered in wanted else "middle")

    def _astray(self) -> dict[str, int | None]:
        """The things that are not where the companion has said that they belong."""
        state = self._view.state or {}
        wanted: dict[str, int | None] = dict(self._view.moves_due)
        if SWORD in state:
            wanted[SWORD] = space if isinstance(space := state[SWORD], int) else None
        return {name: space for name, space in wanted.items() if self._thing(name).place != space}

    def _look_under_a_tree(self) -> Pauses:
        spots = range(len(self._table.scene().layout.tree_spots))
        spot = self._chance.choice(spots)
        self._table.turn_tree(spot)
        picture = self._table.scene().things[spot].sprite
        self._table.turn_tree(spot)
        yield from self._press(_BUTTON_FOR.get(picture, "middle"))
        if not any(self._view.settings.child(player).younger for player in self._players):
            self._table.swap_trees(*self._chance.sample(spots, 2))
            yield GLIDING

    def _until_noticed(self, takes: float) -> Pauses:
        before = self._view
        yield takes
        for _ in range(round(_PATIENCE / _PRESSING)):
            if (self._view.said[-1:], self._view.asking) != (before.said[-1:], before.asking):
                return
            yield _PRESSING

    def _press(self, button: Button) -> Pauses:
        self._table.pins.down(button)
        yield _PRESSING
        self._table.pins.up(button)
        yield _BETWEEN_PRESSES

    def _thing(self, name: str) -> Thing:
        return next(thing for thing in self._table.scene().things if thing.name == name)
