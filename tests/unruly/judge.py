"""Holds all that the companion says and believes against where the pieces really stand."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator

from pi_companion.companion.match import Match
from pi_companion.companion.services.prerender import narrator_for
from pi_companion.narration.commentary import Commentary
from pi_companion.narration.phrasebook import PLACEHOLDER, saying_in, sentences_of
from pi_companion.rules.inputs import AskAnswer
from pi_companion.rules.model import Event
from pi_companion.store.journal import Journal
from tests.unruly.tables import RealTable

STUCK, ASTRAY, CONSEQUENCES, WINS = "stuck", "astray a round later", "false consequences", "false wins"
FAULTS = (STUCK, ASTRAY, CONSEQUENCES, WINS)
QUESTIONS, JUDGED = "questions", "consequences judged"

_WINS = {"win", "home"}
_OF_A_SPACE = {
    *("meet", "riverbank", "step-on", "line", "miss", "again", "jump-forward", "jump-back", "bounce"),
    *("forward", "back", "burrow", "bear-ignores", "sword-taken", "no-sword"),
    *("stuck", "stuck-awhile", "no-swap"),
}
_ASKED_ON_A_SPACE = ("picture", "bet")
_DOUBTS = re.compile(
    r"table\.(hint-|put-|unseen-throw|was-it|die-|one-die|move-first|going-by|threw)"
    r"|fault\.no-board|players\.(ask-gone|offer-join)"
)
_A_GAMES_DOUBTS = re.compile(r"\w+\.(put-|why-|not-that|fruit-to|raven-(to|on|back|from))")


def is_a_doubt(phrase: str) -> bool:
    return bool(_DOUBTS.match(phrase) or _A_GAMES_DOUBTS.match(phrase))


class Judge:
    """It follows the game from the journal's inputs, and knows a phrase only by hearing its words."""

    def __init__(self, table: RealTable, journal: Journal) -> None:
        self.counts: Counter[str] = Counter()
        self._table, self._journal = table, journal
        self._narrator = narrator_for(table.companion.view().settings)
        self._match = self._replayed()
        self._narrator.robot = self._match.seats.robot
        self._astray_since: dict[str, int] = {}
        self._taken_at: dict[int, float] = defaultdict(float)
        self._heard: set[int] = set()
        """Both hold events by identity, as many are equal."""
        self._doubts = re.compile("|".join(self._openings_of_doubts()))
        table.on_said = self._hear

    @property
    def match(self) -> Match:
        record, known = self._table.companion.game_record(), self._match.record.inputs
        assert record is not None
        if record.inputs[: len(known)] != known:
            self._match = self._replayed()
        for given in record.inputs[len(self._match.record.inputs) :]:
            step = self._match.take(self._match.read(given.text), dealt=given.dealt)
            self._taken_at.update(dict.fromkeys(map(id, step.events), self._table.clock.now()))
        return self._match

    def note_mishap(self, piece: str) -> None:
        """The round that it has to be put right in begins anew."""
        self._astray_since.pop(piece, None)

    def look(self) -> None:
        match, view = self.match, self._table.companion.view()
        turns = sum(event.kind == "turn" for event in match.events())
        for piece, space in match.state.positions.items():
            if piece in view.moves_due:
                continue
            if piece not in match.state.on_the_way or not self._is_seen_elsewhere(piece, {space}):
                self._astray_since.pop(piece, None)
            elif turns - self._astray_since.setdefault(piece, turns) > len(match.seats.players):
                self.fault(ASTRAY, piece)
                del self._astray_since[piece]

    def fault(self, kind: str, piece: str = "") -> None:
        self.counts[kind] += 1
        self._table.log.append(f"[FAULT: {kind} {piece}]")

    def _hear(self, sentence: str) -> None:
        state, events = self.match.state, list(self.match.events())[-20:]
        if self._doubts.fullmatch(sentence):  # A card can say "Red goes back two" too.
            told = (text for event in events[-6:] for wording in self._wordings(event) for text in wording)
            self.counts[QUESTIONS] += sentence not in told
        if state.waiting_for in _ASKED_ON_A_SPACE and isinstance(ask := self.match.ask, AskAnswer):
            asked = Event(f"ask-{state.waiting_for}", str(state.turn), ask.facts)
            if self._opens(sentence, asked):
                self._judge(CONSEQUENCES, asked.player, {state.positions[asked.player]})
                return
        # A card's move opens with the same words as a space's.
        meant = [index for index, event in enumerate(events) if self._opens(sentence, event)]
        if meant and _is_judged(events[meant[-1]]):
            # An unseen throw and the next are taken at once. "Splash!" may suit both, and they come in order.
            together = [
                at for at in meant if self._taken_at[id(events[at])] == self._taken_at[id(events[meant[-1]])]
            ]
            index = next((at for at in together if id(events[at]) not in self._heard), meant[-1])
            event = events[index]
            self._heard.add(id(event))
            rightful = _spaces_from(events, index) or {state.positions[event.player]}
            self._judge(WINS if event.kind in _WINS else CONSEQUENCES, event.player, rightful)

    def _judge(self, kind: str, piece: str, rightful: set[int]) -> None:
        self.counts[JUDGED] += 1
        if self._is_seen_elsewhere(piece, rightful):
            self.fault(kind, piece)

    def _is_seen_elsewhere(self, piece: str, rightful: set[int]) -> bool:
        stands, seen = self._table.stands[piece], self._table.companion.view().seen.get(piece)
        return stands is not None and stands not in rightful and seen == stands

    def _opens(self, sentence: str, event: Event) -> bool:
        return any(next(wording) == sentence for wording in self._wordings(event))

    def _wordings(self, event: Event) -> Iterator[Iterator[str]]:
        book, facts = self._narrator.book, {**event.facts, "player": event.player}
        phrase = book.phrases[Commentary(self._narrator, self._match.game).key_of(event)]
        for wording in (*phrase.say, *(phrase.mine or ()), *filter(None, [phrase.first])):  # Never brief.
            own = (template for template in sentences_of(wording) if not saying_in(template))
            yield (self._narrator.sentence(template, facts).text for template in own)

    def _openings_of_doubts(self) -> Iterator[str]:
        """The first sentence of each, as a pattern. One that is no more than a name tells nothing."""
        for key, phrase in self._narrator.book.phrases.items():
            for wording in phrase.say if _DOUBTS.match(key) else ():
                opening = next(part for part in sentences_of(wording) if part != "{player}!")
                yield r"\w+".join(map(re.escape, PLACEHOLDER.sub("\0", opening).split("\0")))

    def _replayed(self) -> Match:
        record = self._table.companion.game_record()
        assert record is not None
        return Match(record, self._journal)


def _is_judged(event: Event) -> bool:
    """A move by a roll may share its kind with a move by a space."""
    return event.kind in _WINS or (event.kind in _OF_A_SPACE and "roll" not in event.facts)


def _spaces_from(events: list[Event], index: int) -> set[int]:
    """Where the piece stands when this event befalls it, and the spaces that it may have gone ahead to."""
    player, spaces = events[index].player, set()
    before = [event.end for event in events[:index] if event.player == player and event.end is not None]
    for event in events[index:]:
        if event.kind == "turn":
            break
        if event.player == player and event.start is not None and event.end is not None:
            spaces |= {event.start, event.end}
    return spaces | set(before[-1:])
