"""Which sentences a game is likeliest to need, found by telling pretend games, so as to render them first."""

import itertools
import random
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace

from pi_companion.boards.simulation import random_play
from pi_companion.companion.match import record_for
from pi_companion.companion.seating import LAMP_COLOURS, MOST_PLAYERS, Seats
from pi_companion.companion.services.prerender import narrator_for
from pi_companion.cues import Say
from pi_companion.narration.audience import Audience
from pi_companion.narration.commentary import Commentary
from pi_companion.narration.moments import Moments
from pi_companion.narration.narrator import Line
from pi_companion.narration.retelling import retold
from pi_companion.narration.throw_words import ThrowWords
from pi_companion.rules.catalog import new_game
from pi_companion.rules.inputs import AskAnswer, Reply, Roll
from pi_companion.rules.model import Event, State
from pi_companion.shelf.tables import Table
from pi_companion.store.settings import Settings

INPUTS = 2_000
"""Of all the pretend games together: about twenty-five of the longest bundled game."""
MOST_INPUTS_A_GAME = 250
_LETTERS_IN_STARTING = 10
"""Rendering any sentence costs as much as this many more letters."""
_BEFORE_THE_GAME = ("lobby.hello", "lobby.begin")
_AFTER_THE_GAME = (
    *("ending.comfort", "ending.ask-play-on", "ending.story-time", "ending.cheer", "ending.applause"),
    *("ending.the-end", "lobby.again"),
)


class _Beginners(Audience):
    def __init__(self) -> None:
        self._heard: set[tuple[str | None, str]] = set()

    def is_new(self, player: str | None, lesson: str) -> bool:
        return (player, lesson) not in self._heard

    def has_heard(self, player: str | None, lesson: str) -> None:
        self._heard.add((player, lesson))


def likeliest_sentences(table: Table, seats: Seats, settings: Settings) -> list[Say]:
    """A first game's opening, then the instructions that are heard most for what they cost, then the rest.

    With no players, it is for the family's children.
    """
    seats = seats if seats.players else Seats(tuple(settings.children)[:MOST_PLAYERS] or LAMP_COLOURS[:2])
    games = _PretendGames(table, seats, settings)
    # Play goes on without the storybook, and a phrase's first wording stands in for the others.
    needed, varied = games.by_worth(INPUTS, varied=False), games.by_worth(INPUTS // 4, varied=True)
    extras = [say for say in varied if say not in needed], games.storybook()
    in_turn = filter(None, itertools.chain(*itertools.zip_longest(*extras)))
    return list(dict.fromkeys([*games.opening(), *needed, *in_turn]))


class _PretendGames:
    def __init__(self, table: Table, seats: Seats, settings: Settings) -> None:
        record = record_for(table, seats, settings, seed="")
        self._game = new_game(table.board, record.players, record.younger, record.house)
        self._robot, self._throwing = seats.robot, settings.throwing
        self._narrator = narrator_for(settings)
        # Looking for the family's recordings would take most of the time.
        self._narrator.book = replace(self._narrator.book, family={})
        self._narrator.game = lambda: self._game.key
        self._commentary = Commentary(self._narrator, self._game, lambda: self._throwing, drawn=table.drawn)

    def opening(self) -> list[Say]:
        self._begin()
        return _sentences([*map(self._narrator.line, _BEFORE_THE_GAME), *self._commentary.opening()])

    def storybook(self) -> list[Say]:
        wordings = self._narrator.storybook.wordings(self._commentary.sections)
        return [say for wording in wordings for say in self._narrator.sentences(wording)]

    def by_worth(self, inputs: int, *, varied: bool) -> list[Say]:
        self._narrator.is_rendered = lambda say: varied
        heard: Counter[Say] = Counter()
        chance = random.Random(0)
        while inputs > 0:
            for lines in self._tell_one(chance):
                inputs -= 1
                heard.update(_sentences(lines))
                for line in lines:
                    if line.when_heard:
                        line.when_heard()
        return sorted(heard, key=lambda say: -heard[say] / (len(say.spoken) + _LETTERS_IN_STARTING))

    def _begin(self) -> None:
        self._narrator.audience = _Beginners()
        self._narrator.begin_game(self._robot)

    def _tell_one(self, chance: random.Random) -> Iterator[list[Line]]:
        """The lines for each input, near enough as they would be at a tidy table."""
        self._begin()
        player = None
        story: list[Event] = []
        for given, step in itertools.islice(random_play(self._game, chance), MOST_INPUTS_A_GAME):
            events = retold(self._game, step.events, player)
            yield [*self._of_a_throw(given, str(player)), *self._of_events(events, step.state)]
            story += step.events
            player = step.state.turn
        yield self._at_the_end(story, step.state)

    def _at_the_end(self, story: list[Event], state: State) -> list[Line]:
        line, children = self._narrator.line, [player for player in state.players if player != self._robot]
        results = (
            line("memory.first-win" if child in state.home else "ending.well-played", {"player": child})
            for child in (children if state.home else ())
        )
        moments = Moments(self._narrator, self._commentary, self._game).good_ones(story, state)
        return [*results, *moments, *map(line, _AFTER_THE_GAME)]

    def _of_a_throw(self, given: Reply | None, player: str) -> list[Line]:
        if not isinstance(given, Roll):
            return []
        unseen = player == self._robot or self._throwing == "companion"
        return ThrowWords(self._narrator, self._game.die).taken(given.throw, player, unseen=unseen)

    def _of_events(self, events: list[Event], state: State) -> Iterator[Line]:
        game = self._game
        for event in events:
            yield self._commentary.event(event)
            yield from self._commentary.counting_up(event)
            if event.end is not None and event.player in game.younger and self._commentary.is_counted(event):
                yield self._narrator.count_along(int(event.facts["count"]), aloud=True)
        ask, called_to_throw = game.asking(state), events and events[-1].kind == "turn"
        if ask and not called_to_throw and not (isinstance(ask, AskAnswer) and ask.question.dealt):
            yield self._commentary.question(state)


def _sentences(lines: list[Line]) -> list[Say]:
    return [say for line in lines for say in line.says]
