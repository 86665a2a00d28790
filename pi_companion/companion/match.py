"""One game in progress: the rules replayed over a list of inputs, and the companion's own dealing."""

import hashlib
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from pi_companion.companion.seating import Seats
from pi_companion.errors import UserError
from pi_companion.rules.catalog import GAMES, new_game, parse_board
from pi_companion.rules.model import PLAY_ON, Event, Game, IllegalInput, State, Step
from pi_companion.store.journal import Input, Journal, Record
from pi_companion.store.settings import Settings
from pi_companion.store.tables import Table

_INSTEAD = re.compile(r"place (.+) ([0-9]{1,9}) instead of ([0-9]{1,9})")
_JOIN = re.compile(r"join (.+?)( younger)?")
_HAND_OVER = re.compile(r"hand-over (.+)")


def record_for(table: Table, seats: Seats, settings: Settings, seed: str) -> Record:
    """A new game at this table, with the family's choice of younger and house rules."""
    game = GAMES[table.board.game]
    younger = tuple(child for child in seats.children if seats.is_younger(child, settings))
    house = settings.house.get(game.key, game.default_house(bool(younger)))
    return Record(
        seed=seed,
        game=game.key,
        table=table.key,
        board=table.board_text,
        players=seats.players,
        younger=younger,
        house=tuple(rule for rule in game.house_rules if rule in house),
        robot=seats.robot,
    )


@dataclass(frozen=True)
class _Moment:
    """The match after one input. A latecomer makes it a game for more players."""

    game: Game
    step: Step
    robot: str | None


class Match:
    """Takes the game's own inputs, and those that need more than one state to make sense of:

    `place PLAYER SPACE instead of SPACE`, `join PLAYER [younger]` for any piece, and `hand-over PLAYER`.
    """

    def __init__(self, record: Record, journal: Journal) -> None:
        self.record, self._journal = record, journal
        game = new_game(parse_board(record.board), record.players, record.younger, record.house)
        self._moments = [_Moment(game, game.start(), record.robot)]
        for given in record.inputs:
            self._moments.append(self._after(self._moments[-1], given.text))

    @property
    def game(self) -> Game:
        return self._moments[-1].game

    @property
    def state(self) -> State:
        return self._moments[-1].step.state

    @property
    def seats(self) -> Seats:
        """Who is playing now. The record has who began."""
        present = tuple(player for player in self.game.players if player not in self.state.away)
        return Seats(present, self._moments[-1].robot)

    @property
    def last_events(self) -> tuple[Event, ...]:
        return self._moments[-1].step.events

    @property
    def can_redo(self) -> bool:
        return bool(self.record.undone)

    def events(self) -> Iterator[Event]:
        return (event for moment in self._moments for event in moment.step.events)

    def last_moves(self, player: str) -> list[Event]:
        """Those that the latest answer asked of this piece."""
        answered = self._last_answer()
        events = () if answered is None else self._moments[answered + 1].step.events
        return [event for event in events if event.player == player and event.end is not None]

    def apply(self, text: str, *, dealt: bool = False) -> Step:
        """Take an input. It is on the disk by the time that this returns."""
        record = self.record
        # A small child can press OOPS all the way to the start, so the furthest that the game got is kept.
        unwound = max(record.unwound, record.all_inputs if record.undone else (), key=len)
        self._append([Input(text, dealt)], undone=(), unwound=unwound)
        return self._moments[-1].step

    def allows(self, text: str) -> bool:
        try:
            self._after(self._moments[-1], text)
        except UserError:
            return False
        return True

    def place(self, player: str, space: int, instead_of: Event | None = None) -> Step:
        """Put a piece on a space. If that is `instead_of` one of its `last_moves`, what followed is void."""
        plain, now = f"place {player} {space}", self._moments[-1]
        if instead_of is None:
            return self.apply(plain)
        voiding = f"{plain} instead of {instead_of.end}"
        step = self._after(now, voiding).step
        nothing_to_void = self.allows(plain) and self._after(now, plain).step.state == step.state
        self.apply(plain if nothing_to_void else voiding)
        return step

    def undo(self) -> str | None:
        """Take back the family's last input, and all that was dealt after it. Gives that input, if any."""
        inputs = self.record.inputs
        last = max((index for index, given in enumerate(inputs) if not given.dealt), default=None)
        if last is None:
            return None
        del self._moments[last + 1 :]
        self._save(inputs=inputs[:last], undone=(*self.record.undone, inputs[last:]))
        return inputs[last].text

    def redo(self) -> None:
        """Take back the last undo, if no input has come since."""
        if undone := self.record.undone:
            self._append(undone[-1], undone=undone[:-1])

    def open(self) -> None:
        self._save()

    def put_away(self) -> None:
        self._save(put_away=True)

    def next_card(self) -> str:
        """The top of a deck whose order depends only on the game's seed, so undo can't reshuffle it."""
        deck = self.game.deck
        shuffles, drawn = divmod(self._cards_dealt(), len(deck))
        order = sorted(range(len(deck)), key=lambda card: self._chance("deck", shuffles, card))
        return deck[order[drawn]]

    def robot_input(self) -> str:
        """The companion's own throw or choice. Like the deck, it is the same after an undo."""
        answers = (
            self.game.die.outcomes if self.state.waiting_for == "roll" else self.game.answers(self.state)
        )
        own_inputs = sum(moment.step.state.turn == moment.robot for _, moment in self._answers())
        return self.game.advice(self.state) or answers[self._chance("robot", own_inputs) % len(answers)]

    def throw_for_a_child(self) -> str:
        """It too is the same after an undo, so OOPS can't fish for a better one."""
        outcomes = self.game.die.outcomes
        return outcomes[self._chance("child", sum(1 for _ in self._answers())) % len(outcomes)]

    def _append(self, inputs: Sequence[Input], **changes: object) -> None:
        for given in inputs:
            self._moments.append(self._after(self._moments[-1], given.text))
            self.record = self.record.model_copy(update={"inputs": (*self.record.inputs, given)})
        self._save(**changes)

    def _after(self, moment: _Moment, text: str) -> _Moment:
        if found := _INSTEAD.fullmatch(text):
            return self._stopped_short(found[1], int(found[2]), int(found[3]))
        if found := _JOIN.fullmatch(text):
            return _joined(moment, found[1], younger=bool(found[2]))
        if found := _HAND_OVER.fullmatch(text):
            return _handed_over(moment, found[1])
        step = moment.game.apply(moment.step.state, text)
        robot = None if moment.robot in step.state.away else moment.robot
        if robot and set(step.state.positions) - set(step.state.away) == {robot}:
            raise IllegalInput("The companion needs somebody to play with.")
        return _Moment(moment.game, step, robot)

    def _stopped_short(self, player: str, space: int, due: int) -> _Moment:
        """Go back to the latest answer, end its move early, and make any changes since then again."""
        answered = self._last_answer()
        move = next((move for move in self.last_moves(player) if move.end == due), None)
        if answered is None or move is None:
            raise IllegalInput(f"{player} was not on the way to space {due}.")
        answer, *since = (given.text for given in self.record.inputs[answered : len(self._moments) - 1])
        moment = self._moments[answered + 1]
        step = moment.game.stop_short(answer, move, space)
        if step is None:
            return self._after(self._moments[-1], f"place {player} {space}")
        moment = replace(moment, step=step)
        for text in since:
            if text != PLAY_ON and not text.startswith(f"place {player} "):
                moment = self._after(moment, text)
        return replace(moment, step=Step(moment.step.state, step.events))

    def _answers(self) -> Iterator[tuple[int, _Moment]]:
        """Each question so far that was answered, by its place. A correction answers nothing."""
        for index, (moment, given) in enumerate(zip(self._moments[:-1], self.record.inputs, strict=False)):
            if given.text in moment.game.answers(moment.step.state):
                yield index, moment

    def _last_answer(self) -> int | None:
        return max((index for index, _ in self._answers()), default=None)

    def _cards_dealt(self) -> int:
        questions = (moment.game.question(moment.step.state) for _, moment in self._answers())
        return sum(question.dealt for question in questions if question)

    def _chance(self, *salt: object) -> int:
        # Not `random`, whose shuffles may differ in the Python that resumes the game.
        digest = hashlib.sha256(":".join(map(str, (self.record.seed, *salt))).encode()).digest()
        return int.from_bytes(digest)

    def _save(self, **changes: object) -> None:
        won = self.state.winner is not None
        self.record = self.record.model_copy(update={"won": won, "put_away": False, **changes})
        self._journal.save(self.record)


def _joined(moment: _Moment, player: str, *, younger: bool) -> _Moment:
    game, state = moment.game, moment.step.state
    players = tuple(dict.fromkeys([*game.players, player]))
    little_ones = game.younger | {player} if younger else game.younger - {player}
    game = new_game(game.board, players, little_ones, game.house)
    if player == moment.robot:
        return _Moment(game, Step(state, ()), None)
    return _Moment(game, game.apply(state, f"join {player}"), moment.robot)


def _handed_over(moment: _Moment, player: str) -> _Moment:
    state = moment.step.state
    if moment.robot:
        raise IllegalInput("The companion can play only one piece.")
    if player not in state.on_the_way or state.turn is None:
        raise IllegalInput(f"{player} is not on the way.")
    if len(state.positions) - len(state.away) == 1:
        raise IllegalInput("The companion needs somebody to play with.")
    return _Moment(moment.game, Step(state, ()), player)
