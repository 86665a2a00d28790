"""A pretend family that does as the companion asks, with nothing but its hands."""

import math
import random
from collections import Counter
from collections.abc import Iterator, Sequence

from pi_companion.companion.remote import View
from pi_companion.devices.protocols import Button
from pi_companion.rules.catalog import GAMES
from pi_companion.rules.inputs import Question
from pi_companion.virtual.die import IN_THE_HAND, TUMBLING
from pi_companion.virtual.errands import errands
from pi_companion.virtual.table import GLIDING, VirtualTable

Pauses = Iterator[float]
"""A deed in progress. Each item is the seconds to let pass before it goes on."""

_PRESSING, _BETWEEN_PRESSES = 0.1, 0.3
_PATIENCE = 1.5
"""Seconds to give the companion to notice a throw or a move."""


class Family:
    """Show it the view every so often. It learns the die and what is hidden by looking at the table."""

    def __init__(self, table: VirtualTable, players: Sequence[str], seed: int | None = None) -> None:
        self._table = table
        self._players = tuple(players)
        self._chance = random.Random(seed)
        self._view = View()
        self._has_a_throw = False
        """The dice show a throw that the family has yet to tap in."""
        self._chosen = ""
        """The choice that it last made by moving a piece."""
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
        else:
            self._table.put(unseen[0], self._table.scene().board.entry(unseen[0]))

    def _take_turn(self) -> Pauses:
        view, scene = self._view, self._table.scene()
        question = GAMES[scene.board.game].questions.get(str((view.state or {}).get("waiting_for")))
        if to_do := errands(view, scene):
            errand = self._chance.choice(to_do) if to_do[0].reason == "choice" else to_do[0]
            self._table.put(errand.things[0], errand.place)
            self._chosen = errand.text
            yield from self._until_noticed(GLIDING)
        elif view.asking == "move" or view.buttons.get("go") == "throw":
            yield from self._press("go")
        elif view.asking == "go":  # It never throws out of view, so the camera has misread a piece.
            yield from self._press("left")
        elif view.asking == "throw" or (view.asking == "number" and not self._has_a_throw):
            self._table.throw()
            self._has_a_throw = True
            yield from self._until_noticed(IN_THE_HAND + TUMBLING)
        elif view.asking == "pick":  # The camera hasn't seen which piece was moved.
            yield from self._press("go" if view.entered == (self._chosen,) else "middle")
        elif view.asking == "number":
            yield from self._tap_the_throw_in()
        elif view.asking == "choice" and question and question.hidden_under:
            yield from self._look_under_a_cover(question)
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

    def _look_under_a_cover(self, question: Question) -> Pauses:
        """The square button stands for every picture that has no button of its own."""
        spots = range(len(self._table.scene().layout.cover_spots))
        spot = self._chance.choice(spots)
        self._table.turn_over(spot)
        picture = self._table.scene().things[spot].sprite.removeprefix("picture-")
        self._table.turn_over(spot)
        yield from self._press(
            next((side for side, its in question.buttons.items() if its == picture), "middle")
        )
        if not any(self._view.settings.child(player).younger for player in self._players):
            self._table.swap(*self._chance.sample(spots, 2))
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
