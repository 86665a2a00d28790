"""Which sentences a game is likeliest to need, found by telling pretend games, so as to render them first."""

import itertools
import random
from collections import Counter
from collections.abc import Iterator

from pi_companion.boards.simulation import random_steps
from pi_companion.companion.match import record_for
from pi_companion.companion.prerender import narrator_for
from pi_companion.companion.seating import LAMP_COLOURS, MOST_PLAYERS, Seats
from pi_companion.cues import Say
from pi_companion.narration.audience import Audience
from pi_companion.narration.commentary import Commentary
from pi_companion.narration.narrator import Line, Narrator
from pi_companion.narration.retelling import retold
from pi_companion.rules.catalog import new_game
from pi_companion.rules.model import Event, Game
from pi_companion.store.board_library import Table
from pi_companion.store.settings import Settings

INPUTS = 2_000
"""Of all the pretend games together: about twenty-five of the longest bundled game."""
MOST_INPUTS_A_GAME = 250
_LETTERS_IN_STARTING = 10
"""Rendering any sentence costs as much as this many more letters."""
_AROUND_THE_GAME = ("lobby.hello", "lobby.begin")


class _Beginners(Audience):
    def __init__(self) -> None:
        self._heard: set[tuple[str | None, str]] = set()

    def is_new(self, player: str | None, lesson: str) -> bool:
        return (player, lesson) not in self._heard

    def has_heard(self, player: str | None, lesson: str) -> None:
        self._heard.add((player, lesson))


def likeliest_sentences(table: Table, seats: Seats, settings: Settings) -> list[Say]:
    """Those of a first game. Its opening comes first, then whichever are heard most for what they cost.

    With no players, it is for the family's children.
    """
    seats = seats if seats.players else Seats(tuple(settings.children)[:MOST_PLAYERS] or LAMP_COLOURS[:2])
    record = record_for(table, seats, settings, seed="")
    game = new_game(table.board, record.players, record.younger, record.house)
    narrator = narrator_for(settings)
    narrator.audience = _Beginners()
    opening = [*map(narrator.line, _AROUND_THE_GAME), *Commentary(narrator, game).opening()]
    # A phrase's first wording stands in for the others, so those can wait.
    narrator.is_rendered = lambda say: False
    needed = _by_worth(game, narrator, seats, INPUTS)
    narrator.is_rendered = lambda say: True
    variety = _by_worth(game, narrator, seats, INPUTS // 4)
    return list(dict.fromkeys([*itertools.chain(*map(_sentences, opening)), *needed, *variety]))


def _by_worth(game: Game, narrator: Narrator, seats: Seats, inputs: int) -> list[Say]:
    heard: Counter[Say] = Counter()
    chance = random.Random(0)
    while inputs > 0:
        narrator.audience = _Beginners()
        narrator.begin_game(seats.robot)
        for lines in _tell_a_game(game, narrator, chance):
            inputs -= 1
            for line in lines:
                heard.update(_sentences(line))
                if line.when_heard:
                    line.when_heard()
    return sorted(heard, key=lambda say: -heard[say] / (len(say.spoken) + _LETTERS_IN_STARTING))


def _sentences(line: Line) -> list[Say]:
    return [cue for cue in line.cues if isinstance(cue, Say)]


def _tell_a_game(game: Game, narrator: Narrator, chance: random.Random) -> Iterator[list[Line]]:
    """The lines for each input, near enough as they would be at a tidy table."""
    commentary, player = Commentary(narrator, game), None
    story: list[Event] = []
    for step in itertools.islice(random_steps(game, chance), MOST_INPUTS_A_GAME):
        events, state = retold(step.events, player), step.state
        lines = [commentary.event(event) for event in events]
        for move in (event for event in events if event.end is not None and event.player in game.younger):
            lines.append(narrator.count_along(int(move.facts["count"]), aloud=True))
        question, called_to_throw = game.question(state), events and events[-1].kind in game.opening_events
        if state.turn and not called_to_throw and not (question and question.dealt):
            lines.append(commentary.question(state))
        story += events
        player = state.turn
        yield lines
    yield commentary.story(story)
