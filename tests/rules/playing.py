"""A game at a prepared position, for tests to play a few inputs on."""

from dataclasses import replace

from pi_companion.rules.catalog import new_game
from pi_companion.rules.model import Piece


class Playing:
    def __init__(self, board, players=("red", "blue"), *, younger=(), house=(), at=None, **fields):
        self.game = new_game(board, players, younger, house)
        state = self.game.start().state
        if "forms" in fields:
            fields["forms"] = {**state.forms, **fields["forms"]}
        self.state = replace(
            state, places=state.places | {Piece(name): space for name, space in (at or {}).items()}, **fields
        )
        self.events = ()

    def play(self, *inputs):
        """Apply the inputs, keeping the events of the last."""
        for text in inputs:
            step = self.game.apply(self.state, str(text))
            self.state, self.events = step.state, step.events
        return self

    @property
    def red(self):
        return self.state.positions["red"]

    @property
    def winner(self):
        return self.game.summary(self.state)["winner"]

    @property
    def kinds(self):
        return [event.kind for event in self.events]

    @property
    def asks(self):
        return self.state.turn, self.state.waiting_for

    def event(self, kind):
        (event,) = [event for event in self.events if event.kind == kind]
        return event
