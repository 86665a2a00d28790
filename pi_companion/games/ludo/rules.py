"""Ludo, in the `row` style of Mensch ärgere dich nicht and in the English `centre` style."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import ClassVar, cast

from pi_companion.games.ludo import telling
from pi_companion.games.ludo.board import LudoBoard
from pi_companion.games.ludo.moves import START, YARD, Moves
from pi_companion.rules.inputs import Ask, AskMove, IllegalInput, Input, Move, Reply, Roll
from pi_companion.rules.model import Event, Facts, Piece, Place, Remark, State, Step
from pi_companion.rules.turns import HOME_EVENTS, TURN_EVENTS, Play, TurnGame

MOST_TRIES = 3
SIXES_TOO_MANY = 3


@dataclass(frozen=True, kw_only=True)
class LudoState(State):
    roll: int = 0  # the latest
    throws: int = 0  # in this turn
    sixes: int = 0  # in a row


class Ludo(TurnGame[LudoBoard, LudoState]):
    key = LudoBoard.game
    title = "Ludo"
    board_type = LudoBoard
    blurb = "Four pieces each, round the board and home. Also Mensch ärgere dich nicht"
    rank = 5
    boards: ClassVar[Mapping[str, tuple[str, ...]]] = {"ludo": (), "english-ludo": ()}
    board_hints: ClassVar[Mapping[str, str]] = {
        "ludo": "Home is a row of spaces, as in Mensch ärgere dich nicht or Frustration",
        "english-ludo": "Home is the centre of the board",
    }
    fewest_players = 2
    house_rule_hints: ClassVar[Mapping[str, str]] = {
        "two-pieces": "Everybody has just two pieces, for a much shorter game.",
        "gentle": "Nobody is sent back.",
        "three-tries": "With no piece on the ring, you have three tries for a six.",
    }
    house_rules = tuple(house_rule_hints)
    offered_rules = ("two-pieces",)
    events = (
        *TURN_EVENTS,
        *HOME_EVENTS,
        "come-out",  # move: from the yard to the start; roll
        "hop",  # move: roll, which (the piece, by landmark)
        "no-move",  # roll, wording (why)
        "catch",  # other
        "sent-back",  # move: the piece that was caught; other
        "shares",  # a rival is landed on and stays; other
        "safe",  # a piece has left the ring for its lane
        "piece-home",  # a piece has reached the centre
        "six-again",
        "try-again",  # under three-tries; roll
    )

    def set_up(self) -> LudoState:
        return LudoState(players=(), places={})

    def welcome(self, play: Play[LudoState], player: str) -> None:
        board, route = self.board, self.board.route(player)
        count = min(board.pieces, 2) if "two-pieces" in self.house else board.pieces
        steps = [START if board.style == "row" else YARD, *[YARD] * (count - 1)]
        pieces = {Piece(player, number): route[step] for number, step in enumerate(steps, start=1)}
        play.update(places={**play.state.places, **pieces})

    def open_turn(self, play: Play[LudoState]) -> None:
        play.update(roll=0, throws=0, sixes=0)
        play.tell("turn")

    def steps_of(self, state: State, player: str) -> list[int]:
        return sorted(self.board.step_on(player, state.places[piece]) for piece in state.named(player))

    def _moves(self, state: State) -> Moves:
        player = str(state.turn)
        return Moves(self.board, state, player, cast(LudoState, state).roll, younger=player in self.younger)

    # A throw and its move

    def asking(self, state: State) -> Ask | None:
        if state.waiting_for != "move":
            return super().asking(state)
        moves = self._moves(state)
        legal, facts = moves.legal(), {"count": cast(LudoState, state).roll}
        options = tuple(self._option(state, moves, step) for step in legal)
        on_the_ring = {step for step in moves.pieces if START <= step <= self.board.last_on_the_ring}
        if not on_the_ring or not on_the_ring.issubset(legal):
            return AskMove("move", options, {**facts, "wording": "some"}, any_will_do=False)
        return AskMove("move", options, {**facts, "wording": "or-out"} if YARD in legal else facts)

    def _option(self, state: State, moves: Moves, step: int) -> Move:
        piece, end = moves.pieces[step], moves.end_of(step)
        place = self.board.route(piece.name)[end]
        facts: dict[str, int | str] = {"which": telling.which(self.board, moves.pieces, step)}
        if caught := [rival for rival in self._rivals_on(state, place) if self._can_be_caught(rival)]:
            facts |= {"wording": "catch", "other": caught[0].name}
        elif step <= self.board.last_on_the_ring < end:
            facts["wording"] = "home"
        return Move(piece, place, f"from {step}", {"wording": "out"} if step == YARD else facts)

    def respond(self, play: Play[LudoState], reply: Reply) -> None:
        if isinstance(reply, Move):
            self._make(play, reply)
        elif isinstance(reply, Roll):
            self._throw(play, reply.number)

    def _throw(self, play: Play[LudoState], roll: int) -> None:
        play.update(roll=roll, throws=play.state.throws + 1, sixes=play.state.sixes + 1 if roll == 6 else 0)
        if self.board.style == "centre" and play.state.sixes == SIXES_TOO_MANY:
            play.tell("no-move", roll=roll, wording="third-six")
            self.pass_turn(play)
            return
        moves = self._moves(play.state)
        legal = moves.legal()
        if len(legal) > 1:
            play.update(waiting_for="move")
        elif legal:
            self._make(play, self._option(play.state, moves, legal[0]))
        else:
            self._move_nothing(play, moves)

    def _move_nothing(self, play: Play[LudoState], moves: Moves) -> None:
        state = play.state
        has_tries = "three-tries" in self.house and state.throws < MOST_TRIES
        if has_tries and state.roll != 6 and not moves.any_on_the_ring:
            play.tell("try-again", roll=state.roll)
            return
        play.tell("no-move", roll=state.roll, wording=telling.why_no_move(moves))
        self._end_throw(play)

    def _make(self, play: Play[LudoState], move: Move) -> None:
        board, player, roll = self.board, play.player, play.state.roll
        step, end = (board.step_on(player, place) for place in (play.state.places[move.piece], move.end))
        rivals = self._rivals_on(play.state, move.end)
        facts: Facts = {} if step == YARD else {"roll": roll, "which": move.facts["which"]}
        play.move_piece(player, move.piece, "come-out" if step == YARD else "hop", move.end, **facts)
        for rival in rivals:
            if self._can_be_caught(rival):
                play.tell("catch", other=rival.name)
                play.move_piece(rival.name, rival, "sent-back", board.route(rival.name)[YARD], other=player)
            else:
                play.tell("shares", other=rival.name)
        if self._are_all_home(play.state, player):
            self.come_home(play)
            return
        if board.is_retired(player, move.end):
            play.tell("piece-home")
        elif step <= board.last_on_the_ring < end:
            play.tell("safe")
        self._end_throw(play)

    def _end_throw(self, play: Play[LudoState]) -> None:
        if play.state.roll == 6:
            play.update(waiting_for="roll")
            play.tell("six-again")
        else:
            self.pass_turn(play)

    def _rivals_on(self, state: State, place: Place) -> list[Piece]:
        return [piece for piece in state.on(place) if piece.name not in (state.turn, *state.away)]

    def _can_be_caught(self, piece: Piece) -> bool:
        return "gentle" not in self.house and piece.name not in self.younger

    def _are_all_home(self, state: State, player: str) -> bool:
        board = self.board
        first_at_home = board.last_on_the_ring + 1 if board.style == "row" else board.last_step
        return self.steps_of(state, player)[0] >= first_at_home

    # Interruptions

    def take(self, state: State, given: Input) -> Step:
        """A correction or a newcomer can leave a child who was choosing with no move at all."""
        step = super().take(state, given)
        if isinstance(given, Reply) or step.state.waiting_for != "move" or self._moves(step.state).legal():
            return step
        play = Play(self.board, cast(LudoState, step.state), str(step.state.turn))
        self._end_throw(play)
        return Step(play.state, (*step.events, *play.events))

    def break_off(self, play: Play[LudoState], reply: Reply | None) -> None:
        if reply is None:
            self.pass_turn(play)
        else:
            self._end_throw(play)

    def put(self, play: Play[LudoState], piece: Piece, place: Place) -> None:
        own = [other for other in play.state.on(place) if other.name == piece.name and other != piece]
        if own and self.board.style == "row" and place in self.board.watched:
            raise IllegalInput("Two pieces of one colour can't share a space.")
        super().put(play, piece, place)
        if self._are_all_home(play.state, piece.name):
            raise IllegalInput("That would win the game, which only a throw can do.")

    def advice(self, state: State) -> Reply | None:
        """Get a piece safe, bring one out, or else hurry the front one on. It neither hunts nor hides."""
        if not isinstance(ask := self.asking(state), AskMove):
            return None

        def merit(move: Move) -> tuple[bool, bool, bool, int]:
            step, wording = (
                self.board.step_on(move.piece.name, state.places[move.piece]),
                move.facts.get("wording"),
            )
            return wording == "home", wording == "out", step <= self.board.last_on_the_ring, step

        return max(ask.options, key=merit)

    # As text, and for the voice

    def summary(self, state: State) -> dict[str, object]:
        moves = self._moves(state) if state.waiting_for == "move" else None
        return {
            "positions": {player: self.steps_of(state, player) for player in state.players},
            **super().summary(state),
            "moves": [[step, moves.end_of(step)] for step in moves.legal()] if moves else [],
        }

    def describe(self, state: State) -> str:
        steps = {player: " ".join(map(str, self.steps_of(state, player))) for player in state.players}
        return ", ".join(f"{player} on {written}" for player, written in steps.items())

    def retell(self, events: Sequence[Event]) -> Sequence[Event]:
        return list(map(telling.retold, events))

    def standing(self, state: State) -> list[Remark]:
        steps = {player: self.steps_of(state, player) for player in state.present}
        return [each for player in steps for each in telling.standing(self.board, player, steps[player])]

    def directions(self, player: str, piece: Piece, stands: Place | None, belongs: Place) -> list[Remark]:
        return telling.directions(self.board, player, stands, belongs)

    def objection(self, state: State, piece: Piece, place: Place) -> Remark | None:
        if piece.name != state.turn or not cast(LudoState, state).roll or place not in self.board.watched:
            return None
        moves, end = self._moves(state), self.board.step_on(piece.name, place)
        meant = [step for step in moves.pieces if moves.end_of(step) == end]
        obstacle = moves.obstacle(meant[0]) if meant else None
        return Remark(f"why-{obstacle}", {"player": piece.name}) if obstacle else None
