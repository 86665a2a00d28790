"""Deep Dark Wood: mice race to a hazelnut, turning over a tree for each creature that they meet."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import ClassVar, Self, cast

from pi_companion.rules.inputs import Answer, Ask, AskAnswer, Question, Reply, Roll
from pi_companion.rules.model import State
from pi_companion.rules.track import TRACK_EVENTS, TrackGame, TrackState
from pi_companion.rules.track_board import TrackBoard, TrackSheet
from pi_companion.rules.turns import Play

CREATURES = ("fox", "owl", "snake", "gruffalo")
PICTURES = ("gruffalo", "claws", "eyes", "teeth", "animals")
SMALL_BONUS = 2  # a younger child's spaces for fooling a creature, under even-chances


@dataclass(frozen=True, kw_only=True)
class WoodBoard(TrackBoard):
    game = "deep-dark-wood"
    kinds: ClassVar[Mapping[str, str]] = {
        "step-on": "Move on one space",
        "riverbank": "Miss the next turn",
        **{creature: f"Meet the {creature} and turn over a tree" for creature in CREATURES},
        "gruffalo": "Meet the Gruffalo and turn over a tree",
    }

    @classmethod
    def read_track(cls, sheet: TrackSheet) -> Self:
        return cls(name=sheet.name, length=sheet.length, spaces=sheet.spaces(cls.read_kind))


@dataclass(frozen=True, kw_only=True)
class WoodState(TrackState):
    creature: str | None = None  # who is being met, until the tree is back in the wood


class DeepDarkWood(TrackGame[WoodBoard, WoodState]):
    key = WoodBoard.game
    title = "Deep Dark Wood"
    board_type = WoodBoard
    rank = 1
    boards: ClassVar[Mapping[str, tuple[str, ...]]] = {key: ()}
    blurb = "Mice, five trees and a hazelnut"
    house_rule_hints: ClassVar[Mapping[str, str]] = {
        "exact-finish": "Too high a throw doesn't move.",
        "backward-counts": "A space acts when you land on it going backward, too.",
        "even-chances": "Claws, eyes and teeth work for all. A younger mouse wins two hops, not a throw.",
    }
    rule_for_mixed_ages = "even-chances"
    house_rules = tuple(house_rule_hints)
    questions: ClassVar[Mapping[str, Question]] = {
        "picture": Question(
            {"left": "gruffalo", "middle": "claws", "right": "animals"},
            answers=PICTURES,
            captions={"claws": "claws, eyes or teeth"},
            hidden_under="tree",
        )
    }
    pictures: ClassVar[Mapping[str, str]] = {
        answer: f"icon-{answer}" for answer in ("gruffalo", "claws", "animals")
    }
    markers: ClassVar[Mapping[int, str]] = dict(enumerate(PICTURES))
    events = (
        *TRACK_EVENTS,
        "hop",  # move: the turn's own roll; roll
        "forward",  # move: the bonus after `fooled`; roll
        "back",  # move: the roll after `scared`; roll
        "step-on",  # move: one more space
        "too-high",  # under exact-finish the roll doesn't move; roll, needed
        "riverbank",  # the next turn will be missed
        "skipped",  # that turn is missed now
        "meet",  # a tree must be turned over; creature
        "fooled",  # roll and move forward; creature, picture
        "stay",  # the picture does nothing; creature, picture
        "scared",  # roll and move back; creature, picture
        "swap-trees",  # the tree goes back, and any two change places
        "put-back",  # the tree goes back where it stood, as a younger child is playing
    )

    def set_up(self) -> WoodState:
        return WoodState(players=(), places={})

    @property
    def idle_moves(self) -> tuple[str, ...]:
        return () if "backward-counts" in self.house else ("back",)

    def asking(self, state: State) -> Ask | None:
        ask = super().asking(state)
        if not isinstance(ask, AskAnswer):
            return ask
        return replace(ask, facts={"hope": self._hope(cast(WoodState, state))})

    def respond(self, play: Play[WoodState], reply: Reply) -> None:
        match reply:
            case Answer(picture):
                self._flip(play, picture)
            case Roll() if play.state.purpose == "back":
                self._run_back(play, reply.number)
            case Roll():
                self._run_forward(play, reply.number)

    def tidy_up(self, play: Play[WoodState]) -> None:
        if play.state.creature:
            play.tell("put-back" if self.younger else "swap-trees")
            play.update(creature=None)

    def _run_forward(self, play: Play[WoodState], roll: int) -> None:
        needed = self.board.length - play.here
        if roll > needed and "exact-finish" in self.house:
            play.tell("too-high", roll=roll, needed=needed)
            self.pass_turn(play)
            return
        kind = "hop" if play.state.purpose == "move" else "forward"
        play.move(kind, self.on_track(play.here + roll), roll=roll)
        self._land(play)

    def _run_back(self, play: Play[WoodState], roll: int) -> None:
        if play.here > 0:
            play.move("back", self.on_track(play.here - roll), roll=roll)
        if "backward-counts" in self.house:
            self._land(play)
        else:
            self.pass_turn(play)

    def _land(self, play: Play[WoodState]) -> None:
        while (kind := self.board.spaces.get(play.here)) == "step-on":
            play.move("step-on", play.here + 1)
        if play.here == self.board.length:
            self.come_home(play)
        elif kind in CREATURES:
            self.tidy_up(play)
            play.tell("meet", creature=kind)
            play.update(waiting_for="picture", purpose="move", creature=kind)
        else:
            if kind == "riverbank":
                play.tell("riverbank")
                self.miss_turns(play, 1)
            self.pass_turn(play)

    def _hope(self, state: WoodState) -> str:
        """What would fool the creature: the `animals`, the `gruffalo` himself, or `any-part` of him."""
        if state.creature == "gruffalo":
            return "animals"
        return "any-part" if state.turn in self.younger or "even-chances" in self.house else "gruffalo"

    def _flip(self, play: Play[WoodState], picture: str) -> None:
        is_younger = play.player in self.younger
        outcome = _outcome(self._hope(play.state), picture)
        outcome = "stay" if is_younger and outcome == "scared" else outcome
        play.tell(outcome, creature=str(play.state.creature), picture=picture)
        if outcome == "stay":
            self.pass_turn(play)
        elif is_younger and "even-chances" in self.house:
            play.update(purpose="forward")
            self._run_forward(play, SMALL_BONUS)
        else:
            self.ask_roll(play, "forward" if outcome == "fooled" else "back")


def _outcome(hope: str, picture: str) -> str:
    if (hope == "animals") != (picture == "animals"):
        return "scared"
    return "fooled" if hope in (picture, "any-part") else "stay"
