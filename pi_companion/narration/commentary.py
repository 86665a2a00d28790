"""Lines about a game: its events, its questions, and where things stand."""

from collections.abc import Callable, Container
from dataclasses import replace

from pi_companion.boards import BUNDLED, bundled_board
from pi_companion.narration.directions import Directions
from pi_companion.narration.narrator import Line, Narrator
from pi_companion.narration.phrasebook import Phrase, facts_in
from pi_companion.rules.game import Game
from pi_companion.rules.inputs import AskAnswer, AskMove, AskRoll, Move
from pi_companion.rules.model import Event, Facts, Movement, Remark, State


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
        self.sections = tuple(dict.fromkeys(filter(None, (self._board_key, game.key, "any-game"))))
        """Of the phrasebook and the storybook, the most particular first."""
        self.directions = Directions(narrator, game, self._board_key, self.remark)

    def line(self, name: str, facts: Facts, *, in_full: bool = False) -> Line:
        return self._narrator.line(self.key(name), facts, in_full=in_full)

    def remark(self, remark: Remark) -> Line:
        return self.line(remark.phrase, remark.facts, in_full=True)

    def key(self, name: str) -> str:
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

    def phrase(self, name: str) -> Phrase | None:
        return self._narrator.book.phrases.get(self.key(name))

    def phrases_beginning(self, prefix: str) -> dict[str, Phrase]:
        """By their names, in the order of the `sections` and then of the phrasebook."""
        phrases = self._narrator.book.phrases
        keys = (key for section in self.sections for key in phrases if key.startswith(f"{section}.{prefix}"))
        return {name: phrases[self.key(name)] for name in (key.partition(".")[2] for key in keys)}

    def key_of(self, event: Event) -> str:
        """The phrase that tells it."""
        return self.key(self._name_of(event))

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
        line = narrator.line(key, facts, in_full=in_full, briefly="briefly" in facts)
        if not isinstance(event, Movement):
            return line
        for where in self._where_it_ends(event) if says_where else ():
            line = replace(line, cues=(*line.cues, *where.cues))
        return replace(line, keep=True, is_move=True)

    def counting_up(self, event: Event) -> list[Line]:
        """An event with the fact `counting` has that many things counted aloud after it."""
        is_brief = self._narrator.is_brief(self.key_of(event), event.player)
        things = int(event.facts.get("counting", 0))
        return [self._narrator.count_along(things, aloud=True)] if things and not is_brief else []

    def _where_it_ends(self, move: Movement) -> list[Line]:
        """A piece that is sent to a number needs a landmark more than one that hops: any nearby will do."""
        if "space" in move.facts:
            return self.directions.whereabouts(move.end)
        stop = self.directions.stop_on(move.end)
        return [stop] if stop else []

    def opening(self) -> list[Line]:
        """The story and the goal, then each house rule or setting of the board that has words."""
        game, board = self._game, self._game.board
        in_force = [
            *(["younger"] if game.younger else []),
            *(rule if rule in game.house else f"without-{rule}" for rule in game.house_rules),
            *(f"{key}-{getattr(board, key)}".lower().replace("_", "-") for key in board.settings),
        ]
        rules = filter(self.phrase, (f"rule-{rule}" for rule in in_force))
        return [self.line(name, {}) for name in ("intro", *rules)]

    def _name_of(self, event: Event) -> str:
        if "wording" in event.facts:
            return _with_wording(event.kind, event.facts)
        end = self._end_of_the_way(event) if isinstance(event, Movement) else None
        if end and self.phrase(f"{event.kind}-to-the-{end}"):
            return f"{event.kind}-to-the-{end}"
        if event.facts.get("other", "") == self._narrator.robot and self.phrase(f"{event.kind}-with-me"):
            return f"{event.kind}-with-me"
        return f"to-the-{end}" if end and _is_cut_short(event, end) else event.kind

    def _end_of_the_way(self, move: Movement) -> str | None:
        route = self._game.board.route(move.piece.name)
        return {route[0]: "start", route[-1]: "finish"}.get(move.end)

    def question(self, state: State, *, in_full: bool = False) -> Line:
        ask = self._game.asking(state)
        topic = f"{ask.purpose}-roll" if isinstance(ask, AskRoll) else state.waiting_for
        is_thrown_for_them = isinstance(ask, AskRoll) and self._throwing() == "companion"
        if is_thrown_for_them and f"by-companion.ask-{topic}" not in self._narrator.book.phrases:
            topic = "move-roll"  # The game's own words would ask for the die.
        facts = {**(ask.facts if isinstance(ask, AskMove | AskAnswer) else {}), "player": str(state.turn)}
        return self.line(_with_wording(f"ask-{topic}", facts), facts, in_full=in_full)

    def choice(self, state: State, move: Move) -> Line:
        """One of the ways to answer by moving."""
        return self.line(
            _with_wording("choice", move.facts), {**move.facts, "player": str(state.turn)}, in_full=True
        )

    def standing(self, state: State, except_for: Container[str | None] = ()) -> list[Line]:
        """Where things stand, but for the pieces of these names."""
        return [self.remark(each) for each in self._game.standing(state) if each.about not in except_for]

    def standing_of(self, state: State, name: str) -> list[Line]:
        return [self.remark(each) for each in self._game.standing(state) if each.about == name]

    def changes(self, before: State, after: State) -> list[Line]:
        return [replace(self.remark(each), keep=True) for each in self._game.changes(before, after)]


def _with_wording(name: str, facts: Facts) -> str:
    return f"{name}-{facts['wording']}" if "wording" in facts else name


def _is_cut_short(move: Event, end: str) -> bool:
    """Such a move is told by the end of the way that it comes to: its count would sound misread."""
    count = int(move.facts.get("count", 0))
    is_sent_home = end == "finish" and "space" in move.facts
    return is_sent_home or int(move.facts.get("roll", count)) != count or bool(move.facts.get("left"))
