"""A move can stand in for a throw that nobody saw."""

from typing import NamedTuple

from pi_companion.companion.in_game.flow import Flow
from pi_companion.rules.model import Game, State

ASK_AFTER_SECONDS = 1.5


class _Guess(NamedTuple):
    state: State
    throw: str
    space: int


class UnseenRoll:
    def __init__(self, flow: Flow) -> None:
        self._flow = flow
        self._asked: _Guess | None = None
        self._played_on_from: State | None = None

    @property
    def is_asked(self) -> bool:
        return self._asked is not None and self._asked == self._guess()

    def note_go(self) -> None:
        """While nothing can be seen, GO may be for a throw and a move that have been made.

        If the piece is then found a throw further on, the question has had its answer.
        """
        if self._flow.context.activity.cannot_see:
            self._played_on_from = self._flow.state

    def watch(self) -> bool:
        """Ask once the piece has stood still. Says whether there is a guess, which a hint must wait for."""
        flow, guess = self._flow, self._guess()
        if guess is None:
            self._asked = None
            if flow.guide.strays.seen(str(flow.state.turn)) is not None:
                self._played_on_from = None
        elif guess != self._asked and flow.context.activity.still_for >= ASK_AFTER_SECONDS:
            self._asked = guess
            flow.context.activity.somebody_acted()
            die_agrees = flow.entry is not None and flow.entry.guess == guess.throw
            if die_agrees or self._played_on_from is flow.state:
                self.accept()
            else:
                self.ask()
        return guess is not None

    def ask(self) -> None:
        if guess := self._asked:
            line = self._flow.throw_words.about("table.unseen-throw", guess.throw, str(guess.state.turn))
            self._flow.context.announcer.say([line.until(lambda: self._asked != guess)])

    def accept(self) -> None:
        """Take the guess, if there is one, even if the family was too quick to be asked."""
        if guess := self._guess():
            self._asked = None
            self._flow.take_as_moved(guess.throw, guess.space)

    def _guess(self) -> _Guess | None:
        flow, guide, player = self._flow, self._flow.guide, str(self._flow.state.turn)
        could_have_thrown = flow.wants_roll and flow.throwing != "companion"
        if guide.move or not could_have_thrown or not guide.strays.is_news(player):
            return None
        if guide.strays.seen(player) is None:  # The next child's arm may be over it.
            return self._asked if self._asked and self._asked.state is flow.state else None
        astray = guide.astray()
        # With other pieces newly astray too, it was a knock.
        if [other for other in astray if guide.strays.is_news(other)] != [player]:
            return None
        throw = _throw_that_leads_to(astray[player], flow.match.game, flow.state)
        return _Guess(flow.state, throw, astray[player]) if throw else None


def _throw_that_leads_to(space: int, game: Game, state: State) -> str | None:
    """The one that gets there in the fewest legs."""
    found = []
    for throw in game.die.throws:
        events = game.apply(state, throw).events
        stops = [event.end for event in events if event.player == state.turn and event.end is not None]
        if space in stops:
            found.append((stops.index(space), throw))
    return min(found)[1] if found else None
