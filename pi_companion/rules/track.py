"""What races along one path share: a piece each, throws with a purpose, and missed turns."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from typing import ClassVar, TypeVar, cast

from pi_companion.rules.inputs import Ask, AskRoll, IllegalInput, Roll
from pi_companion.rules.model import Event, Facts, Piece, Place, Remark, State
from pi_companion.rules.track_board import TrackBoard
from pi_companion.rules.turns import HOME_EVENTS, TURN_EVENTS, Play, TurnGame

TRACK_EVENTS = (*TURN_EVENTS, *HOME_EVENTS)


@dataclass(frozen=True, kw_only=True)
class TrackState(State):
    purpose: str = "move"  # what an awaited roll is for
    resting: tuple[str, ...] = ()  # a name for each turn that is still to be missed

    @property
    def positions(self) -> dict[str, int]:
        """Each player's space."""
        return {piece.name: space for piece, space in self.places.items()}


B = TypeVar("B", bound=TrackBoard)
S = TypeVar("S", bound=TrackState)


class TrackGame(TurnGame[B, S]):
    staked_rolls: ClassVar[tuple[str, ...]] = ()
    """The purposes of rolls that settle a guess."""

    @property
    def idle_moves(self) -> tuple[str, ...]:
        """The kinds of move whose last space doesn't act."""
        return ()

    def on_track(self, space: int) -> int:
        """The space, stopping at the start and at the finish."""
        return max(0, min(space, self.board.length))

    def ask_roll(self, play: Play[S], purpose: str) -> None:
        play.update(waiting_for="roll", purpose=purpose)

    def miss_turns(self, play: Play[S], turns: int) -> None:
        """A game that calls this lists the event `skipped`."""
        play.update(resting=play.state.resting + (play.player,) * turns)

    def asking(self, state: State) -> Ask | None:
        if state.waiting_for != "roll":
            return super().asking(state)
        purpose = cast(S, state).purpose
        return _ask_roll(self.die.throws, purpose, purpose in self.staked_rolls)

    def welcome(self, play: Play[S], player: str) -> None:
        play.update(places={**play.state.places, Piece(player): 0})

    def see_off(self, play: Play[S], player: str) -> None:
        play.update(resting=tuple(other for other in play.state.resting if other != player))

    def sits_out(self, play: Play[S]) -> bool:
        resting = list(play.state.resting)
        if play.player not in resting:
            return False
        resting.remove(play.player)
        play.update(resting=tuple(resting))
        play.tell("skipped")
        return True

    def pass_turn(self, play: Play[S]) -> None:
        play.update(purpose="move")
        super().pass_turn(play)

    def put(self, play: Play[S], piece: Piece, place: Place) -> None:
        if place == self.board.length:  # It could neither win there nor move on.
            raise IllegalInput(
                "A piece can be placed on 0 to {place}, not on {other_place}.",
                place=place - 1,
                other_place=place,
            )
        super().put(play, piece, place)

    def summary(self, state: State) -> dict[str, object]:
        return {"positions": cast(S, state).positions, **super().summary(state)}

    def retell(self, events: Sequence[Event]) -> Sequence[Event]:
        """A child who is put on a special space expects it to act, and is told when it won't."""
        told: list[Event] = []
        for event in events:
            is_idle = event.kind in self.idle_moves and event.end in self.board.spaces
            told += [event, Event("idle-space", event.player)] if is_idle else [event]
        return told

    def standing(self, state: State) -> list[Remark]:
        return [self.standing_of(cast(S, state), player) for player in state.present]

    def standing_of(self, state: S, player: str) -> Remark:
        space = state.positions[player]
        where = "home" if player in state.home else "start" if space == 0 else "space"
        facts = {"player": player, "space": space, **self.facts_of(state, player)}
        return Remark(f"standing-{where}", facts, about=player)

    def facts_of(self, state: S, player: str) -> Facts:
        """Whatever is said of a player besides their space."""
        return {}

    def turn_openings(self) -> list[State] | None:
        """A short cut for `check`, in a game with too many states to visit one by one.

        It must include every state in which a lone player's turn can open, and every turn must be able
        to end. It may include states that never occur.
        """
        return None


@cache
def _ask_roll(throws: tuple[str, ...], purpose: str, staked: bool) -> AskRoll:
    return AskRoll(tuple(map(Roll, throws)), purpose, staked)
