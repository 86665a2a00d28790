"""The forms and the sword of Witch's Castle: who is what, who may carry it, and who needs warning."""

from collections.abc import Mapping
from dataclasses import dataclass

from pi_companion.rules.model import Piece
from pi_companion.rules.track import TrackState
from pi_companion.rules.turns import Play

EXTRA_STEPS = {"hawk": 1, "owl": 2, "bear": -1}
FLIERS = ("hawk", "owl")
NEAR = 8  # for a walker: a six, and a number space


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


def take_sword(play: CastlePlay, *spaces: int) -> None:
    """A human takes the sword if it lies on one of these spaces."""
    if play.state.sword in spaces and form_of(play) == "human":
        play.tell("sword-taken", space=play.state.sword)
        play.update(sword=play.player)


def come_by_sword(play: CastlePlay, *spaces: int) -> None:
    """A move has entered these spaces. An animal is told why it must leave the sword lying."""
    if play.state.sword in spaces and form_of(play) != "human":
        play.tell("sword-passed", form=form_of(play))
    take_sword(play, *spaces)


def become(play: CastlePlay, player: str, form: str) -> None:
    play.tell_of(player, "become", form=form, was=play.state.forms[player])
    play.update(forms={**play.state.forms, player: form})
    space = play.state.places[Piece(player)]
    if play.state.sword == player:
        play.update(sword=space)
        play.tell_of(player, "sword-dropped", space=space)
    elif player == play.player:
        take_sword(play, space)


def warn(play: CastlePlay, castle: int) -> None:
    """Before a throw that may take an animal past the sword, or anybody to the castle without it."""
    form, sword = form_of(play), play.state.sword
    reach = play.here + NEAR + EXTRA_STEPS.get(form, 0)
    if isinstance(sword, int) and play.here < sword <= reach:
        if form != "human":
            play.tell("near-sword", form=form)
    elif castle <= reach and sword != play.player:
        play.tell("near-castle", form=form)
