"""What is worth telling of a game that is over: a good moment for everybody, and one to recall next time."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence

from pi_companion.narration.commentary import Commentary
from pi_companion.narration.narrator import Line, Narrator
from pi_companion.narration.phrasebook import facts_in
from pi_companion.rules.game import Game
from pi_companion.rules.model import Event, Movement, Remark, State

MOMENTS_IN_ALL = 4
MOST_MOMENTS_EACH = 2
LEAST_LEAD_TO_MENTION = 0.25
"""Of the whole way. Before that, whoever began is in front."""


class Moments:
    def __init__(self, narrator: Narrator, commentary: Commentary, game: Game) -> None:
        self._narrator, self._commentary, self._game = narrator, commentary, game

    def good_ones(self, events: Sequence[Event], state: State) -> list[Line]:
        """They really happened, and none is told twice while there are others that the voice has ready."""
        happenings = [*events, *self._leads(events, state)]
        each = max(1, min(MOST_MOMENTS_EACH, MOMENTS_IN_ALL // len(state.present)))
        told: Counter[str] = Counter()
        lines: list[Line] = []
        for player in state.present:
            own = map(self._commentary.remark, self._of(player, "moment", happenings))
            best = sorted(filter(self._narrator.is_ready, own), key=lambda line: told[line.key])[:each]
            told.update(line.key for line in best)
            lines += best or [self._commentary.line("no-moment", {"player": player})]
        return lines

    def to_recall(self, player: str, events: Sequence[Event]) -> Remark | None:
        """Whatever happened to them most. Its facts name nobody, as the pieces may have changed by then."""
        most = max(self._of(player, "recall", events), key=lambda one: int(one.facts["times"]), default=None)
        return most and Remark(
            most.phrase, {key: fact for key, fact in most.facts.items() if key != "player"}
        )

    def recalled(self, player: str, memory: Remark) -> list[Line]:
        """Nothing, if another release or language stored what this one has no words for."""
        phrase = self._commentary.phrase(memory.phrase)
        if phrase is None or not facts_in(" ".join(phrase.wordings)) <= memory.facts.keys():
            return []
        return [
            self._narrator.line("memory.i-remember", {"player": player}),
            self._commentary.remark(memory),
        ]

    def _of(self, player: str, sort: str, events: Iterable[Event]) -> Iterator[Remark]:
        """One for each phrase `SORT-EVENT`, in the phrasebook's order, which puts the best first."""
        own = [event for event in events if event.player == player]
        for name, phrase in self._commentary.phrases_beginning(f"{sort}-").items():
            named = facts_in(" ".join(phrase.wordings))
            alike = Counter(
                tuple(fact for fact in event.facts.items() if fact[0] in named)
                for event in own
                if name == f"{sort}-{event.kind}"
            )
            for facts, times in alike.most_common(1):
                yield Remark(name, {**dict(facts), "player": player, "times": times})

    def _leads(self, events: Iterable[Event], state: State) -> Iterator[Event]:
        """A `lead` for each moment at which somebody who didn't win was out in front."""
        for move in (event for event in events if isinstance(event, Movement)):
            progress = self._game.progress(move.before)
            furthest = max(progress.values())
            leaders = [player for player in move.before.present if progress.get(player) == furthest]
            if len(leaders) == 1 and furthest >= LEAST_LEAD_TO_MENTION and leaders[0] not in state.home[:1]:
                yield Event("lead", leaders[0])
