"""Lines about a game: its events, its questions, where things stand, and the story at the end."""

from collections import Counter
from collections.abc import Callable, Container, Iterable, Mapping
from dataclasses import replace

from pi_companion.boards import BUNDLED, bundled_board
from pi_companion.narration.directions import Directions
from pi_companion.narration.narrator import Line, Narrator
from pi_companion.narration.phrasebook import Facts, facts_in
from pi_companion.rules.model import Event, Game, State

TALES_IN_ALL = 5
MOST_TALES_EACH = 2
_TURN_KEEPING = ("positions", "turn", "waiting_for", "winner")


class Commentary:
    """`throwing` gives the way in which throws are made just now, which may change in mid-game.

    A family's board that is `drawn` by the kit has a dotted line for each jump.
    """

    def __init__(
        self,
        narrator: Narrator,
        game: Game,
        throwing: Callable[[], str] = lambda: "camera",
        *,
        drawn: bool = False,
    ) -> None:
        self._narrator, self._game, self._throwing = narrator, game, throwing
        self._board_key = next((key for key in BUNDLED if bundled_board(key) == game.board), "")
        self._look = "drawn-by-the-kit" if drawn else ""
        self.directions = Directions(narrator, game.board, self._board_key)

    def line(self, name: str, facts: Facts, *, in_full: bool = False) -> Line:
        return self._narrator.line(self._key(name), facts, in_full=in_full)

    def _key(self, name: str) -> str:
        """Words for the way of throwing come first, and a bundled board's before its game's."""
        book = self._narrator.book
        sections = (
            f"by-{self._throwing()}",
            f"with-{self._game.die.count}-dice",
            self._board_key,
            self._look,
        )
        keys = (f"{section}.{name}" for section in sections)
        return next((key for key in keys if key in book.phrases), book.key_for(self._game.key, name))

    def _has(self, name: str) -> bool:
        return self._key(name) in self._narrator.book.phrases

    def key_of(self, event: Event) -> str:
        """The phrase that tells it."""
        return self._key(self._name_of(event))

    def is_counted(self, move: Event) -> bool:
        """A piece that is sent to a space, a colour or a player is counted there only if told how far."""
        told = facts_in(self._narrator.book.phrases[self.key_of(move)].say[0])
        return bool(told & {"count", "distance"}) or not move.facts.keys() & {"space", "colour", "other"}

    def event(self, event: Event, *, in_full: bool = False) -> Line:
        narrator = self._narrator
        key = self.key_of(event)
        says_where = narrator.book.phrases[key].landmark and (
            in_full or not narrator.is_brief(key, event.player)
        )
        facts = {**event.facts, "player": event.player}
        line = narrator.line(key, facts, in_full=in_full, briefly=self._follows_an_aside(event))
        if event.end is None:
            return line
        for where in self._where_it_ends(event, event.end) if says_where else ():
            line = replace(line, cues=(*line.cues, *where.cues))
        return replace(line, keep=True, is_move=True)

    def _follows_an_aside(self, event: Event) -> bool:
        """After "Three and four!" or "Two extra!", "Move seven!" is enough, and keeps the turn short."""
        return "after_an_aside" in event.facts or (event.kind == "hop" and self._game.die.count > 1)

    def _where_it_ends(self, move: Event, end: int) -> list[Line]:
        """A piece that is sent to a number needs a landmark more than one that hops: any nearby will do."""
        if "space" in move.facts:
            return self.directions.whereabouts(end)
        stop = self.directions.stop_on(end)
        return [stop] if stop else []

    def opening(self) -> list[Line]:
        """The story and the goal, then each house rule or setting of the board that has words."""
        game, board = self._game, self._game.board
        in_force = [
            *(["younger"] if game.younger else []),
            *(rule for rule in game.house_rules if rule in game.house),
            *(f"{key}-{getattr(board, key)}".lower().replace("_", "-") for key in board.settings),
        ]
        rules = filter(self._has, (f"rule-{rule}" for rule in in_force))
        return [self.line(name, {}) for name in ("intro", *rules)]

    def _name_of(self, event: Event) -> str:
        if "wording" in event.facts:
            return f"{event.kind}-{event.facts['wording']}"
        end = "start" if event.end == 0 else "finish"
        if event.end in (0, self._game.board.length) and self._has(f"{event.kind}-to-the-{end}"):
            return f"{event.kind}-to-the-{end}"
        if event.facts.get("other", "") == self._narrator.robot and self._has(f"{event.kind}-with-me"):
            return f"{event.kind}-with-me"
        return self._cut_short(event) or event.kind

    def _cut_short(self, move: Event) -> str | None:
        """A move that the track's end cuts short is told by where it goes: its count would sound misread."""
        if move.end == self._game.board.length and "space" in move.facts:
            return "to-the-finish"
        count = int(move.facts.get("count", 0))
        if int(move.facts.get("roll", count)) == count and not move.facts.get("left"):
            return None
        if move.end == 0:
            return "to-the-start"
        return "to-the-finish" if move.end == self._game.board.length else None

    def question(self, state: State, *, in_full: bool = False) -> Line:
        topic = self._game.purpose(state) + "-roll" if state.waiting_for == "roll" else state.waiting_for
        is_thrown_for_them = state.waiting_for == "roll" and self._throwing() == "companion"
        if is_thrown_for_them and f"by-companion.ask-{topic}" not in self._narrator.book.phrases:
            topic = "move-roll"  # The game's own words would ask for the die.
        return self.line(f"ask-{topic}", {"player": str(state.turn)}, in_full=in_full)

    def standing(self, state: State, except_for: Container[str] = ()) -> list[Line]:
        """Where everybody is, and whatever else the game's summary holds."""
        present = (player for player in state.positions if player not in state.away)
        lines = [self._standing_of(player, state) for player in present if player not in except_for]
        items = self._extras(state).items()
        return lines + [self._item(key, value) for key, value in items if isinstance(value, str | int)]

    def changes(self, before: State, after: State) -> list[Line]:
        """What an undo or a correction has changed besides positions, such as a form or the sword."""
        was, lines = self._extras(before), []
        for key, value in self._extras(after).items():
            old = was.get(key)
            if isinstance(value, Mapping) and isinstance(old, Mapping):
                changed = (player for player in value if old.get(player, value[player]) != value[player])
                lines += [
                    self._again(key, {"player": player, key: value[player]})
                    or self._standing_of(player, after)
                    for player in changed
                ]
            elif isinstance(value, str | int) and value != old:
                lines.append(self._again(*_whereabouts(key, value)) or self._item(key, value))
        return [replace(line, keep=True) for line in lines]

    def _extras(self, state: State) -> dict[str, object]:
        return {key: value for key, value in self._game.summary(state).items() if key not in _TURN_KEEPING}

    def _standing_of(self, player: str, state: State) -> Line:
        space, extras = state.positions[player], self._extras(state)
        facts: dict[str, int | str] = {"player": player, "space": space}
        facts |= {key: value[player] for key, value in extras.items() if isinstance(value, Mapping)}
        place = "home" if player in state.home else "start" if space == 0 else "space"
        return self.line(f"standing-{place}", facts, in_full=True)

    def _item(self, key: str, value: str | int) -> Line:
        return self.line(*_whereabouts(key, value), in_full=True)

    def _again(self, name: str, facts: Facts) -> Line | None:
        """A game need not have words of its own for putting something back."""
        has_words = f"{self._game.key}.{name}-again" in self._narrator.book.phrases
        return self.line(f"{name}-again", facts, in_full=True) if has_words else None

    def story(self, events: Iterable[Event]) -> list[Line]:
        """What really happened to each player, with no tale told twice while there are others to tell."""
        tales = self._tales(list(events))
        each = max(1, min(MOST_TALES_EACH, TALES_IN_ALL // len(self._game.players)))
        told: Counter[str] = Counter()
        lines = []
        for player in self._game.players:
            own = sorted(tales[player], key=lambda name: told[name])[:each]
            told.update(own)
            lines += [self.line(name, tales[player][name]) for name in own]
            if not own:
                lines.append(self.line("quiet-story", {"player": player}))
        return lines

    def _tales(self, events: list[Event]) -> dict[str, dict[str, Facts]]:
        """Each player's tales, in the phrasebook's order, which puts the best first."""
        tales: dict[str, dict[str, Facts]] = {player: {} for player in self._game.players}
        phrases = self._narrator.book.phrases
        stories = [key.partition(".story-") for key in phrases]
        sections = (self._board_key, self._game.key)
        for kind in dict.fromkeys(kind for own in sections for section, _, kind in stories if section == own):
            named = facts_in(" ".join(phrases[self._key(f"story-{kind}")].wordings))
            happenings = Counter(
                (event.player, tuple(fact for fact in event.facts.items() if fact[0] in named))
                for event in events
                if event.kind == kind
            )
            for (player, facts), times in happenings.most_common():
                tales[player].setdefault(f"story-{kind}", {**dict(facts), "player": player, "times": times})
        return tales


def _whereabouts(item: str, value: str | int) -> tuple[str, Facts]:
    """The phrase for an item that a player carries, or that lies on a space."""
    return (f"{item}-with", {"player": value}) if isinstance(value, str) else (f"{item}-at", {"space": value})
