"""Harvest: the die names a fruit to pick, or lets the raven take a step. Everybody wins, or nobody."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import ClassVar, cast

from pi_companion.games.harvest import odds, telling
from pi_companion.games.harvest.board import BASKET, RAVEN, OrchardBoard
from pi_companion.rules.inputs import Ask, AskMove, IllegalInput, Move, Reply
from pi_companion.rules.model import Event, Piece, Place, Remark, State
from pi_companion.rules.turns import TURN_EVENTS, Play, TurnGame

THE_RAVEN = Piece(RAVEN)


@dataclass(frozen=True, kw_only=True)
class HarvestState(State):
    picks: int = 0  # what is left of a basket


class Harvest(TurnGame[OrchardBoard, HarvestState]):
    key = OrchardBoard.game
    title = "Harvest"
    board_type = OrchardBoard
    blurb = "Fruit, a basket and a raven, as in Orchard or First Orchard"
    rank = 4
    boards: ClassVar[Mapping[str, tuple[str, ...]]] = {
        "harvest": ("first-orchard",),
        "big-harvest": ("orchard",),
    }
    board_hints: ClassVar[Mapping[str, str]] = {
        "harvest": "Four fruit on each tree, like First Orchard",
        "big-harvest": "Ten fruit on each tree, like Orchard",
    }
    pictures: ClassVar[Mapping[str, str]] = {
        **{colour: f"fruit-{colour}" for colour in ("red", "blue", "green", "yellow")},
        **{name: name for name in (BASKET, RAVEN)},
    }
    together = True
    events = (
        *TURN_EVENTS,
        "pick",  # move: the die's colour; fruit
        "bare",  # the die's colour has none left; fruit
        "basket",  # the die shows it; count (fruit to pick)
        "take",  # move: the fruit that was chosen; fruit
        "last-tree",  # move: there is no choice left; fruit
        "left",  # on the tree that was picked from; fruit, count, trees (that still have any)
        "raven",  # move: one step; needed (steps still to go)
        "win",
        "lose",  # count (fruit in the basket)
    )

    def set_up(self) -> HarvestState:
        fruit = {
            Piece(colour, number + 1): self.board.tree_places[colour]
            for colour, crop in self.board.trees.items()
            for number in range(crop)
        }
        return HarvestState(players=(), places={**fruit, THE_RAVEN: 0})

    def owner(self, piece: Piece) -> None:
        return None

    def fruit_left(self, state: State) -> dict[str, int]:
        places = list(state.places.values())
        return {colour: places.count(tree) for colour, tree in self.board.tree_places.items()}

    def asking(self, state: State) -> Ask | None:
        if state.waiting_for != "pick":
            return super().asking(state)
        moves = (
            Move(
                self._next_fruit(state, colour), self.board.basket_place, f"pick {colour}", {"fruit": colour}
            )
            for colour in self._trees_with_fruit(state)
        )
        is_second = cast(HarvestState, state).picks < self.board.basket
        return AskMove("pick", tuple(moves), {"wording": "another"} if is_second else {})

    def respond(self, play: Play[HarvestState], reply: Reply) -> None:
        face = str(reply)
        if isinstance(reply, Move):
            play.update(picks=play.state.picks - 1)
            self._pick(play, "take", reply.piece.name)
        elif face == BASKET:
            play.update(picks=min(self.board.basket, sum(self.fruit_left(play.state).values())))
            play.tell("basket", count=play.state.picks)
        elif face == RAVEN:
            step = play.state.places[THE_RAVEN] + 1
            play.move_piece(play.player, THE_RAVEN, "raven", step, needed=self.board.raven - step)
        elif face in self._trees_with_fruit(play.state):
            self._pick(play, "pick", face)
        else:
            play.tell("bare", fruit=face)
        self._go_on(play)

    def _go_on(self, play: Play[HarvestState]) -> None:
        while play.state.picks and len(trees := self._trees_with_fruit(play.state)) == 1:
            play.update(picks=play.state.picks - 1)
            self._pick(play, "last-tree", trees[0])
        if not self._trees_with_fruit(play.state):
            play.tell("win")
            self.end(play, play.state.present)
        elif play.state.places[THE_RAVEN] == self.board.raven:
            play.tell("lose", count=len(play.state.on(self.board.basket_place)))
            self.end(play, ())
        elif play.state.picks:
            play.update(waiting_for="pick")
        else:
            self.pass_turn(play)

    def _pick(self, play: Play[HarvestState], kind: str, colour: str) -> None:
        fruit = self._next_fruit(play.state, colour)
        play.move_piece(play.player, fruit, kind, self.board.basket_place, fruit=colour)
        if trees := self._trees_with_fruit(play.state):
            play.tell("left", fruit=colour, count=self.fruit_left(play.state)[colour], trees=len(trees))

    def _next_fruit(self, state: State, colour: str) -> Piece:
        return state.on(self.board.tree_places[colour])[-1]

    def _trees_with_fruit(self, state: State) -> list[str]:
        return [colour for colour, left in self.fruit_left(state).items() if left]

    def tidy_up(self, play: Play[HarvestState]) -> None:
        play.update(picks=0)

    def put(self, play: Play[HarvestState], piece: Piece, place: Place) -> None:
        if play.state.outcome:
            raise IllegalInput("The game is over.")
        super().put(play, piece, place)
        if not self._trees_with_fruit(play.state) or play.state.places[THE_RAVEN] == self.board.raven:
            raise IllegalInput("That would end the game, which only a throw can do.")

    def advice(self, state: State) -> Reply | None:
        ask, left = self.asking(state), self.fruit_left(state)
        return max(ask.options, key=lambda move: left[move.piece.name]) if isinstance(ask, AskMove) else None

    def chance_of_winning(self) -> float:
        return odds.chance_of_winning(self.board)

    def summary(self, state: State) -> dict[str, object]:
        return {"fruit": self.fruit_left(state), "raven": state.places[THE_RAVEN], **super().summary(state)}

    def describe(self, state: State) -> str:
        trees = ", ".join(f"{left} {colour}" for colour, left in self.fruit_left(state).items())
        return (
            f"{trees} on the trees; the raven has taken {state.places[THE_RAVEN]} of {self.board.raven} steps"
        )

    # For the voice

    def retell(self, events: Sequence[Event]) -> Sequence[Event]:
        return telling.retold(events)

    def standing(self, state: State) -> list[Remark]:
        return telling.standing(self.fruit_left(state), self.board.raven - state.places[THE_RAVEN])

    def directions(self, player: str, piece: Piece, stands: Place | None, belongs: Place) -> list[Remark]:
        return telling.directions(self.board, player, piece, stands, belongs)

    def objection(self, state: State, piece: Piece, place: Place) -> Remark | None:
        is_picked = piece != THE_RAVEN and place == self.board.basket_place
        return Remark("not-that-fruit", {"fruit": piece.name}) if is_picked else None
