"""The forms and the sword of Witch's Castle: who is what, and who may carry it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from pi_companion.rules.model import Piece
from pi_companion.rules.track import TrackState
from pi_companion.rules.turns import Play

EXTRA_STEPS = {"hawk": 1, "owl": 2, "bear": -1}
FLIERS = ("hawk", "owl")


@dataclass(frozen=True, kw_only=True)
class CastleState(TrackState):
    forms: Mapping[str, str]
    sword: int | str  # the space where it lies, or who carries it
    steps_left: int = 0  # of a walk that has paused
    bet: str | None = None  # high or low, until the die decides
    card: str | None = None  # the one that a hawk is weighing up


CastlePlay = Play[CastleState]


def form_of(play: CastlePlay) -> str:
    return play.state.forms[play.player]


class Sword:
    """By the rulebook: only a human can carry it, and keeps it."""

    best_forms: tuple[str, ...] = ("human",)

    def take(self, play: CastlePlay, spaces: Sequence[int]) -> None:
        """If it lies on one of these spaces, and the player may."""
        if play.state.sword in spaces and form_of(play) == "human":
            play.tell("sword-taken")
            play.update(sword=play.player)

    def come_by(self, play: CastlePlay, spaces: Sequence[int]) -> None:
        """A move has entered these spaces. An animal is told why it must leave the sword lying."""
        if play.state.sword in spaces and form_of(play) != "human":
            play.tell("sword-passed", form=form_of(play))
        self.take(play, spaces)

    def after_a_change(self, play: CastlePlay, player: str) -> None:
        space = play.state.places[Piece(player)]
        if play.state.sword == player:
            play.update(sword=space)
            play.tell_of(player, "sword-dropped", space=space)
        elif player == play.player:
            self.take(play, [space])


class SharedSword(Sword):
    """The kind witch's: whoever goes in front takes it, in any form. So nobody reaches her without it."""

    best_forms = FLIERS

    def come_by(self, play: CastlePlay, spaces: Sequence[int]) -> None:
        sword = play.state.sword
        if isinstance(sword, int) and play.here >= sword:
            play.tell("sword-taken")
        elif isinstance(sword, str) and play.here > play.state.places[Piece(sword)]:
            play.tell("sword-handed-on")
        else:
            return
        play.update(sword=play.player)

    def after_a_change(self, play: CastlePlay, player: str) -> None:
        """Paws and claws hold it as well as hands."""
