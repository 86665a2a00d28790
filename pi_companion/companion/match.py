"""One game in progress: the rules replayed over a list of inputs, and the companion's own dealing."""

import hashlib
import re
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import pairwise
from typing import cast

from pi_companion.boards.board_file import parse_board
from pi_companion.companion.seating import Seats
from pi_companion.errors import UserError
from pi_companion.rules.catalog import GAMES, new_game
from pi_companion.rules.game import Game
from pi_companion.rules.inputs import (
    Answer,
    Ask,
    AskAnswer,
    AskRoll,
    IllegalInput,
    Input,
    Join,
    PlayOn,
    Put,
    Reply,
    Roll,
)
from pi_companion.rules.model import Event, Movement, Piece, Place, State, Step
from pi_companion.shelf.tables import Table
from pi_companion.store.journal import Input as StoredInput
from pi_companion.store.journal import Journal, Record
from pi_companion.store.settings import Settings

_INSTEAD = re.compile(r"(place .+) instead of ([0-9]{1,9})")
_JOIN = re.compile(r"join (.+?)( younger)?")
_HAND_OVER = re.compile(r"hand-over (.+)")


def record_for(
    table: Table, seats: Seats, settings: Settings, seed: str, also: Collection[str] = ()
) -> Record:
    """A new game at this table, with the family's choice of younger and house rules, and `also` these."""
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
        house=tuple(rule for rule in game.house_rules if rule in (*house, *also)),
        robot=seats.robot,
    )


@dataclass(frozen=True)
class PutInstead:
    """A piece went to `place` and not to `due`, so what followed from that is void."""

    piece: Piece
    place: Place
    due: Place

    def __str__(self) -> str:
        return f"{Put(self.piece, self.place)} instead of {self.due}"


@dataclass(frozen=True)
class Joining:
    """Any piece may join, which makes it a game for more players."""

    player: str
    younger: bool = False

    def __str__(self) -> str:
        return f"{Join(self.player)}{' younger' * self.younger}"


@dataclass(frozen=True)
class HandOver:
    """To the companion."""

    player: str

    def __str__(self) -> str:
        return f"hand-over {self.player}"


MatchInput = Input | PutInstead | Joining | HandOver
"""The game's own inputs, and those that need more than one state to make sense of."""


@dataclass(frozen=True)
class _Moment:
    """The match after one input."""

    game: Game
    step: Step
    robot: str | None
    given: MatchInput | None = None

    @cached_property
    def ask(self) -> Ask | None:
        return self.game.asking(self.step.state)

    @cached_property
    def seats(self) -> Seats:
        return Seats(self.step.state.present, self.robot)


class Match:
    def __init__(self, record: Record, journal: Journal) -> None:
        self.record, self._journal = record, journal
        game = new_game(parse_board(record.board), record.players, record.younger, record.house)
        self._moments = [_Moment(game, game.start(), record.robot)]
        self._replay(record.inputs)

    @property
    def game(self) -> Game:
        return self._moments[-1].game

    @property
    def state(self) -> State:
        return self._moments[-1].step.state

    @property
    def ask(self) -> Ask | None:
        return self._moments[-1].ask

    @property
    def seats(self) -> Seats:
        """Who is playing now. The record has who began."""
        return self._moments[-1].seats

    @property
    def last_step(self) -> Step:
        return self._moments[-1].step

    @property
    def can_redo(self) -> bool:
        return bool(self.record.undone)

    def events(self) -> Iterator[Event]:
        return (event for moment in self._moments for event in moment.step.events)

    def last_moves(self, piece: Piece) -> list[Movement]:
        """Those that the latest reply asked of this piece."""
        replied = self._last_reply()
        moves = [] if replied is None else self._moments[replied].step.moves
        return [move for move in moves if move.piece == piece]

    def take(self, given: MatchInput, *, dealt: bool = False) -> Step:
        """It is on the disk by the time that this returns."""
        record = self.record
        self._moments.append(self._after(self._moments[-1], given))
        # A small child can press OOPS all the way to the start, so the furthest that the game got is kept.
        unwound = max(record.unwound, record.all_inputs if record.undone else (), key=len)
        self._save(inputs=(*record.inputs, StoredInput(str(given), dealt)), undone=(), unwound=unwound)
        return self.last_step

    def read(self, text: str) -> MatchInput:
        """An input as it is stored."""
        if found := _INSTEAD.fullmatch(text):
            put = self.game.read(self.state, found[1])
            return PutInstead(put.piece, put.place, int(found[2])) if isinstance(put, Put) else put
        if found := _JOIN.fullmatch(text):
            return Joining(found[1], younger=bool(found[2]))
        if found := _HAND_OVER.fullmatch(text):
            return HandOver(found[1])
        return self.game.read(self.state, text)

    def allows(self, given: MatchInput) -> bool:
        try:
            self._after(self._moments[-1], given)
        except UserError:
            return False
        return True

    def can_place(self, piece: Piece, place: Place, instead_of: Movement | None) -> bool:
        return self.allows(PutInstead(piece, place, instead_of.end) if instead_of else Put(piece, place))

    def place(self, piece: Piece, place: Place, instead_of: Movement | None = None) -> Step:
        """Put a piece on a place. If that is `instead_of` one of its `last_moves`, what followed is void."""
        plain, now = Put(piece, place), self._moments[-1]
        if instead_of is None:
            return self.take(plain)
        voiding = PutInstead(piece, place, instead_of.end)
        step = self._after(now, voiding).step
        nothing_to_void = self.allows(plain) and self._after(now, plain).step.state == step.state
        self.take(plain if nothing_to_void else voiding)
        return step

    def undo(self) -> MatchInput | None:
        """Take back the family's last input, and all that was dealt after it. Gives that input, if any."""
        inputs = self.record.inputs
        last = max((index for index, given in enumerate(inputs) if not given.dealt), default=None)
        if last is None:
            return None
        undone = self._moments[last + 1].given
        del self._moments[last + 1 :]
        self._save(inputs=inputs[:last], undone=(*self.record.undone, inputs[last:]))
        return undone

    def redo(self) -> None:
        """Take back the last undo, if no input has come since."""
        if undone := self.record.undone:
            self._replay(undone[-1])
            self._save(inputs=(*self.record.inputs, *undone[-1]), undone=undone[:-1])

    def open(self) -> None:
        self._save()

    def put_away(self) -> None:
        self._save(put_away=True)

    def next_card(self) -> Answer:
        """The top of a deck whose order depends only on the game's seed, so undo can't reshuffle it."""
        deck, asks = self.game.deck, (moment.ask for moment in self._replied_to())
        dealt = sum(isinstance(ask, AskAnswer) and ask.question.dealt for ask in asks)
        shuffles, drawn = divmod(dealt, len(deck))
        order = sorted(range(len(deck)), key=lambda card: self._chance("deck", shuffles, card))
        return Answer(deck[order[drawn]])

    def robot_input(self) -> Reply:
        """The companion's own throw or choice. Like the deck, it is the same after an undo."""
        assert self.ask is not None, "it is the companion's turn"
        is_roll = isinstance(self.ask, AskRoll)
        replies = tuple(map(Roll, self.game.die.outcomes)) if is_roll else self.ask.options
        own_inputs = sum(moment.step.state.turn == moment.robot for moment in self._replied_to())
        return self.game.advice(self.state) or replies[self._chance("robot", own_inputs) % len(replies)]

    def throw_for_a_child(self) -> Roll:
        """It too is the same after an undo, so OOPS can't fish for a better one."""
        outcomes = self.game.die.outcomes
        return Roll(outcomes[self._chance("child", len(self._replied_to())) % len(outcomes)])

    def _replay(self, inputs: Sequence[StoredInput]) -> None:
        for stored in inputs:
            self._moments.append(self._after(self._moments[-1], self.read(stored.text)))

    def _after(self, moment: _Moment, given: MatchInput) -> _Moment:
        match given:
            case PutInstead():
                return replace(self._stopped_short(given), given=given)
            case Joining():
                return _joined(moment, given)
            case HandOver():
                return _handed_over(moment, given)
        step = moment.game.take(moment.step.state, given)
        robot = None if moment.robot in step.state.away else moment.robot
        if robot and step.state.present == (robot,):
            raise IllegalInput("The companion needs somebody to play with.")
        return _Moment(moment.game, step, robot, given)

    def _stopped_short(self, put: PutInstead) -> _Moment:
        """Go back to the latest reply, end its move early, and make any changes since then again."""
        replied = self._last_reply()
        move = next((move for move in self.last_moves(put.piece) if move.end == put.due), None)
        if replied is None or move is None:
            raise IllegalInput("{piece} was not on the way to space {due}.", piece=put.piece, due=put.due)
        moment = self._moments[replied]
        step = moment.game.stop_short(cast(Reply, moment.given), move, put.place)
        if step is None:
            return self._after(self._moments[-1], Put(put.piece, put.place))
        moment = replace(moment, step=step)
        for later in self._moments[replied + 1 :]:
            is_outdone = isinstance(later.given, Put | PutInstead) and later.given.piece == put.piece
            if later.given and later.given != PlayOn() and not is_outdone:
                moment = self._after(moment, later.given)
        return replace(moment, step=Step(moment.step.state, step.events))

    def _replied_to(self) -> list[_Moment]:
        """Each whose question was answered. A correction answers nothing."""
        return [moment for moment, later in pairwise(self._moments) if isinstance(later.given, Reply)]

    def _last_reply(self) -> int | None:
        """The number of the moment that it led to."""
        return max(
            (at for at, each in enumerate(self._moments) if isinstance(each.given, Reply)), default=None
        )

    def _chance(self, *salt: object) -> int:
        # Not `random`, whose shuffles may differ in the Python that resumes the game.
        digest = hashlib.sha256(":".join(map(str, (self.record.seed, *salt))).encode()).digest()
        return int.from_bytes(digest)

    def _save(self, **changes: object) -> None:
        won = self.state.outcome is not None
        self.record = self.record.model_copy(update={"won": won, "put_away": False, **changes})
        self._journal.save(self.record)


def _joined(moment: _Moment, given: Joining) -> _Moment:
    game, state, player = moment.game, moment.step.state, given.player
    players = tuple(dict.fromkeys([*game.players, player]))
    little_ones = game.younger | {player} if given.younger else game.younger - {player}
    game = new_game(game.board, players, little_ones, game.house)
    if player == moment.robot:
        return _Moment(game, Step(state, ()), None, given)
    return _Moment(game, game.take(state, Join(player)), moment.robot, given)


def _handed_over(moment: _Moment, given: HandOver) -> _Moment:
    state = moment.step.state
    if moment.robot:
        raise IllegalInput("The companion can play only one piece.")
    if given.player not in state.on_the_way or state.turn is None:
        raise IllegalInput("{player} is not on the way.", player=given.player)
    if len(state.present) == 1:
        raise IllegalInput("The companion needs somebody to play with.")
    return _Moment(moment.game, Step(state, ()), given.player, given)
