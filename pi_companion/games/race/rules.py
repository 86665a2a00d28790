"""Any roll-and-move race whose rules fit in its board file, such as Snakes and Ladders."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import ClassVar

from pi_companion.games.race.board import RaceBoard
from pi_companion.rules.die import Jump, Sign, read_face
from pi_companion.rules.inputs import Reply, Roll
from pi_companion.rules.model import Event, Movement, Piece, Place
from pi_companion.rules.track import TRACK_EVENTS, TrackGame, TrackState
from pi_companion.rules.turns import Play

SHORT_WAIT = 2
"""Turns."""


@dataclass(frozen=True, kw_only=True)
class RaceState(TrackState):
    stuck: tuple[str, ...] = ()  # those who miss every turn until they are freed or moved


class Race(TrackGame[RaceBoard, RaceState]):
    key = RaceBoard.game
    title = "A race game"
    board_type = RaceBoard
    rank = 3
    boards: ClassVar[Mapping[str, tuple[str, ...]]] = {
        "snakes-and-ladders": (),
        "goose-chase": ("goose", "game-of-the-goose", "the-game-of-the-goose", "goose-game"),
        "rainbow-trail": ("rainbow",),
    }
    blurb = "Snakes and Ladders, or any throw-and-move game"
    house_rule_hints: ClassVar[Mapping[str, str]] = {
        "short-wait": "A well, or any other space where you wait to be freed, costs just two turns.",
    }
    house_rules = tuple(house_rule_hints)
    events = (
        *TRACK_EVENTS,
        "hop",  # move: the roll; roll
        "opening",  # move: a lucky throw from the start; space
        "next-colour",  # move: the face is a colour; colour
        "second-colour",  # move: the face has its colour twice; colour
        "no-colour-left",  # move: so to the finish; colour
        "face-forward",  # move: the face names a later space; space
        "face-back",  # move: or an earlier one; space
        "face-here",  # or the one that the piece is on
        "bounce",  # move: back from the finish with the steps left over
        "too-high",  # an exact finish is needed, so the roll doesn't move; roll, needed
        "line",  # the board's own words for the space, before whatever it does; line
        "jump-forward",  # move: straight to a later space; space
        "jump-back",  # move: straight to an earlier space; space
        "forward",  # move: a +N space
        "back",  # move: a -N space
        "same-forward",  # move: by the throw again; roll
        "same-back",  # move: the same, backwards; roll
        "swap",  # move: to the leader's space; other
        "swapped",  # move: the leader, to where the thrower was; other, space
        "no-swap",  # nobody is ahead
        "bumped",  # move: off a space that the thrower has taken; other, space
        "miss",  # turns will be missed; count
        "skipped",  # one of them is missed now
        "stuck",  # on a `wait` space; space
        "stuck-awhile",  # the same, under `short-wait`; space, count (turns that will be missed)
        "still-stuck",  # a turn is missed on a `wait` space
        "freed",  # the thrower waits in their place; other
        "all-stuck",  # everybody is, so this player is freed
        "again",  # the space gives another throw
        "six-again",  # the six gives another throw
    )

    @classmethod
    def default_house(cls, any_younger: bool) -> frozenset[str]:
        return frozenset({"short-wait"} if any_younger else ())

    def set_up(self) -> RaceState:
        return RaceState(players=(), places={})

    def respond(self, play: Play[RaceState], reply: Reply) -> None:
        origin, throw = play.here, str(reply)
        kind = self._land(play, throw) if self._set_out(play, throw) else ""
        if play.here == self.board.length:
            self.come_home(play)
            return
        if play.here != origin:
            self._make_room(play, origin)
        if kind.startswith("miss"):
            turns = int(kind.removeprefix("miss") or 1)
            play.tell("miss", count=turns)
            self.miss_turns(play, turns)
            self.pass_turn(play)
        elif kind == "wait":
            self._get_stuck(play)
            self.pass_turn(play)
        elif kind == "again":
            play.tell("again")
        else:
            self.break_off(play, reply)

    def break_off(self, play: Play[RaceState], reply: Reply | None) -> None:
        if self.board.six_again and isinstance(reply, Roll) and reply.number == 6:
            play.tell("six-again")
        else:
            self.pass_turn(play)

    def sits_out(self, play: Play[RaceState]) -> bool:
        if super().sits_out(play):
            return True
        if play.player not in play.state.stuck:
            return False
        if set(play.state.on_the_way) - set(play.state.stuck):
            play.tell("still-stuck")
            return True
        _free(play, play.player)
        play.tell("all-stuck")
        return False

    def see_off(self, play: Play[RaceState], player: str) -> None:
        super().see_off(play, player)
        _free(play, player)

    def put(self, play: Play[RaceState], piece: Piece, place: Place) -> None:
        if place != play.state.places[piece]:
            _free(play, piece.name)
        super().put(play, piece, place)

    @property
    def idle_moves(self) -> tuple[str, ...]:
        return ("opening", "swap", "swapped", "bumped")

    def retell(self, events: Sequence[Event]) -> Sequence[Event]:
        first_move = next((event for event in events if isinstance(event, Movement)), None)

        def retold(event: Event) -> Event:
            if event.kind == "hop" and self.die.count > 1:  # After "Three and four!", "Move seven!" will do.
                return event.with_facts(briefly=1)
            if event is not first_move and event.kind in ("next-colour", "second-colour"):
                # A colour that a space gives again would sound like the companion repeating itself.
                return event.with_facts(wording="again")
            return event

        return [retold(event) for event in super().retell(events)]

    def _set_out(self, play: Play[RaceState], throw: str) -> bool:
        """Make the throw's own move. Does the space where it ends act?"""
        if play.here == 0 and (space := self.board.opening.get(self.die.in_order(throw))):
            play.move("opening", space, space=space)
            return False
        if (roll := self.die.number(throw)) is not None:
            return self._hop(play, "hop", roll)
        match read_face(throw, self.board.colours):
            case Sign(colour, times):
                self._hop_to_colour(play, colour, times)
            case Jump(play.here):
                play.tell("face-here")
            case Jump(space):
                play.move("face-forward" if space > play.here else "face-back", space, space=space)
        return True

    def _hop(self, play: Play[RaceState], event: str, roll: int) -> bool:
        """Move forward by the roll, if the finish allows it."""
        needed = self.board.length - play.here
        if roll > needed and self.board.finish == "exact":
            play.tell("too-high", roll=roll, needed=needed)
            return False
        play.move(event, self.on_track(play.here + roll), roll=roll)
        if roll > needed and self.board.finish == "bounce":
            play.move("bounce", self.on_track(play.here - (roll - needed)))
        return True

    def _hop_to_colour(self, play: Play[RaceState], colour: str, times: int) -> None:
        end = play.here
        for _ in range(times):
            end = self.board.next_of_colour(colour, end)
        if end == self.board.length:
            play.move("no-colour-left", end, colour=colour)
        else:
            play.move("next-colour" if times == 1 else "second-colour", end, colour=colour)

    def _land(self, play: Play[RaceState], throw: str) -> str:
        """Follow the spaces until one lets the piece stay, and give its kind. None acts twice."""
        acted: set[int] = set()
        while play.here not in acted:
            acted.add(play.here)
            if line := self.board.lines.get(play.here):
                play.tell("line", line=line)
            kind = self.board.spaces.get(play.here, "")
            if (end := self.board.destination(play.here)) is not None:
                self._follow(play, kind, end)
            elif kind == "same":
                self._repeat(play, throw)
            elif kind == "swap":
                self._swap_with_leader(play)
                break
            else:
                return kind
        return ""

    def _follow(self, play: Play[RaceState], kind: str, end: int) -> None:
        direction = "forward" if end > play.here else "back"
        if kind.startswith("to "):
            play.move(f"jump-{direction}", end, space=end)
        else:
            play.move(direction, end)

    def _repeat(self, play: Play[RaceState], throw: str) -> None:
        """A colour is hopped to again, going forward. A face that names a space has nothing to repeat."""
        moves = [event for event in play.events if event.start is not None]
        going_back = bool(moves) and (moves[-1].start or 0) > play.here
        roll = self.die.number(throw)
        if roll is not None and going_back:
            play.move("same-back", self.on_track(play.here - roll), roll=roll)
        elif roll is not None:
            self._hop(play, "same-forward", roll)
        elif isinstance(face := read_face(throw, self.board.colours), Sign) and not going_back:
            self._hop_to_colour(play, face.word, face.times)

    def _swap_with_leader(self, play: Play[RaceState]) -> None:
        here, positions = play.here, play.state.positions
        ahead = [other for other in self._others(play) if positions[other] > here]
        if not ahead:
            play.tell("no-swap")
            return
        leader = max(ahead, key=positions.__getitem__)
        play.move("swap", positions[leader], other=leader)
        _displace(play, leader, "swapped", here)

    def _make_room(self, play: Play[RaceState], origin: int) -> None:
        if self.board.crowd == "share" or play.here == 0 or self.board.spaces.get(play.here) == "wait":
            return
        end = origin if self.board.crowd == "swap" else 0
        for other in self._others_here(play):
            _displace(play, other, "bumped", end)

    def _get_stuck(self, play: Play[RaceState]) -> None:
        if "short-wait" in self.house:
            play.tell("stuck-awhile", space=play.here, count=SHORT_WAIT)
            self.miss_turns(play, SHORT_WAIT)
            return
        play.tell("stuck", space=play.here)
        for other in self._others_here(play):
            if other in play.state.stuck:
                _free(play, other)
                play.tell_of(other, "freed", other=play.player)
        play.update(stuck=(*play.state.stuck, play.player))

    def _others(self, play: Play[RaceState]) -> list[str]:
        """In seat order."""
        return [other for other in self.players if other != play.player and other in play.state.on_the_way]

    def _others_here(self, play: Play[RaceState]) -> list[str]:
        return [other for other in self._others(play) if play.state.positions[other] == play.here]


def _displace(play: Play[RaceState], other: str, kind: str, end: int) -> None:
    play.move_piece(other, Piece(other), kind, end, other=play.player, space=end)
    _free(play, other)


def _free(play: Play[RaceState], player: str) -> None:
    play.update(stuck=tuple(other for other in play.state.stuck if other != player))
