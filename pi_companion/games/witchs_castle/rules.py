"""Witch's Castle: be the first to reach the castle as a human with the sword."""

from collections.abc import Mapping, Sequence
from functools import cached_property
from typing import ClassVar, cast

from pi_companion.games.witchs_castle import openings, telling
from pi_companion.games.witchs_castle.board import FORMS, PRINTED_CARDS, CastleBoard
from pi_companion.games.witchs_castle.magic import (
    EXTRA_STEPS,
    FLIERS,
    CastlePlay,
    CastleState,
    SharedSword,
    Sword,
    form_of,
)
from pi_companion.rules.inputs import Answer, Question, Reply, Roll
from pi_companion.rules.model import Event, Facts, Remark, State
from pi_companion.rules.track import TRACK_EVENTS, TrackGame

WITCHS_THROW = 3  # how far before the sword she lands you


class WitchsCastle(TrackGame[CastleBoard, CastleState]):
    key = CastleBoard.game
    title = "Witch's Castle"
    board_type = CastleBoard
    rank = 2
    boards: ClassVar[Mapping[str, tuple[str, ...]]] = {key: ()}
    blurb = "Animal forms, cards and a sword"
    house_rule_hints: ClassVar[Mapping[str, str]] = {
        "short": "Change and card spaces act only when you land on them.",
        "strict-witch": "The witch sends you back to a change space, in your present form.",
        "kind-witch": "Whoever is in front carries the sword, in any form. Nobody is thrown out.",
    }
    rule_for_mixed_ages = "kind-witch"
    house_rules = tuple(house_rule_hints)
    questions: ClassVar[Mapping[str, Question]] = {
        "bet": Question(
            {"left": "low", "right": "high"}, captions={"low": "low: 1 2 3", "high": "high: 4 5 6"}
        ),
        "stay-or-change": Question({"left": "stay", "right": "change"}),
        "follow-or-refuse": Question({"left": "refuse", "right": "follow"}),
        "card": Question(dealt=True),
    }
    staked_rolls = ("bet",)
    pictures: ClassVar[Mapping[str, str]] = {
        **{answer: f"icon-{answer}" for asked in questions.values() for answer in asked.buttons.values()},
        **{form: f"form-{form}" for form in FORMS},
        "sword": "sword",
    }
    markers: ClassVar[Mapping[int, str]] = dict(enumerate(PRINTED_CARDS, start=5))
    events = (
        *TRACK_EVENTS,  # here `turn` has the fact form
        "faster",  # a hawk or an owl adds to the roll; form, roll, extra, count (steps in all)
        "slower",  # a bear takes one off; form, roll, count (steps in all)
        "nap",  # a bear rolled 1
        "climb-over",  # the fence where the turn began, told before the leg; space
        "fly-over",  # a fence on the leg that follows; form, space
        "walk",  # move: the whole walk in one leg; form, left (steps unused), as for each leg below
        "walk-to-change",  # move: the first leg, to a change space
        "walk-to-card",  # move: the first leg, to a card space
        "walk-to-fence",  # move: the first leg, held up at a fence
        "walk-to-burrow",  # move: the first leg, to a burrow's entrance
        "resume",  # move: the last leg, after a pause
        "resume-to-change",  # move: after a pause, to a change space
        "resume-to-card",  # move: after a pause, to a card space
        "resume-to-fence",  # move: after a pause, held up at a fence
        "resume-to-burrow",  # move: after a pause, to a burrow's entrance
        "held-up",  # the pause was at a fence, so the walk goes no further; left
        "burrow",  # move: from the entrance to the exit; space
        "forward",  # move: a +N space
        "back",  # move: a -N space
        "bear-ignores",  # a -N space; count
        "bet",  # the call is locked; call (high or low)
        "bet-won",  # call, roll
        "bet-lost",  # the player must change; call, roll
        "stay",  # chosen after a won bet; form
        "change",  # chosen after a won bet
        "reroll-six",  # a six is no form
        "reroll-same",  # the present form was rolled; form
        "become",  # any player's change of form, by die, card or witch; form, was
        "card-forward",  # drawn; card, count
        "card-back",  # drawn; card, count
        "card-become",  # drawn; card, form
        "card-rival",  # drawn; card, form
        "card-others",  # drawn; card, form
        "follow",  # a hawk follows its card; card
        "refuse",  # a hawk refuses its card; card
        "carried-forward",  # move: by a card
        "carried-back",  # move: by a card
        "already",  # a card names the form that this player has; form
        "hawk-spared",  # another's card can't change this player
        "no-rival",  # the card has nobody to change
        "sword-taken",  # from where it lies
        "sword-handed-on",  # to whoever has gone in front, under kind-witch
        "sword-passed",  # an animal has come to it or gone by; form
        "sword-dropped",  # space
        "sword-returned",  # to its home, for those who play on; space
        "no-sword",  # at the castle without it; form
        "thrown-out",  # move: by the witch, to just before the sword; space, distance
        "thrown-to-change",  # move: by the strict witch, to a change space; space, distance
    )

    @classmethod
    def default_house(cls, any_younger: bool) -> frozenset[str]:
        return frozenset({"short"} if any_younger else ())

    @property
    def deck(self) -> tuple[str, ...]:
        return self.board.deck

    @property
    def idle_moves(self) -> tuple[str, ...]:
        by_others = ("forward", "back", "carried-forward", "carried-back", "burrow", "thrown-out")
        return (*by_others, "walk-to-fence", "resume-to-fence")

    @cached_property
    def _sword(self) -> Sword:
        return SharedSword() if "kind-witch" in self.house else Sword()

    @cached_property
    def _exits(self) -> dict[int, int]:
        return dict(self.board.burrows)

    def set_up(self) -> CastleState:
        return CastleState(players=(), places={}, forms={}, sword=self.board.sword)

    def summary(self, state: State) -> dict[str, object]:
        state = cast(CastleState, state)
        return super().summary(state) | {"forms": dict(state.forms), "sword": state.sword}

    def describe(self, state: State) -> str:
        state = cast(CastleState, state)
        pieces = [f"{player} ({state.forms[player]}) on {space}" for player, space in state.positions.items()]
        return ", ".join(
            [*pieces, f"the sword {'on' if isinstance(state.sword, int) else 'with'} {state.sword}"]
        )

    def advice(self, state: State) -> Reply | None:
        state = cast(CastleState, state)
        if state.waiting_for == "stay-or-change":
            return Answer("stay" if state.forms[str(state.turn)] in self._sword.best_forms else "change")
        if state.waiting_for == "follow-or-refuse":
            return Answer("refuse" if str(state.card).startswith(("back", "become-bear")) else "follow")
        return None

    def open_turn(self, play: CastlePlay) -> None:
        play.tell("turn", form=form_of(play))
        self._sword.take(play, [play.here])

    def tidy_up(self, play: CastlePlay) -> None:
        if play.state.sword in play.state.home:
            self.see_off(play, str(play.state.sword))

    def break_off(self, play: CastlePlay, reply: Reply | None) -> None:
        play.update(steps_left=0, bet=None, card=None)
        self.pass_turn(play)

    def welcome(self, play: CastlePlay, player: str) -> None:
        super().welcome(play, player)
        play.update(forms={**play.state.forms, player: "human"})

    def see_off(self, play: CastlePlay, player: str) -> None:
        super().see_off(play, player)
        if play.state.sword == player:
            play.update(sword=self.board.sword)
            play.tell("sword-returned", space=self.board.sword)

    def respond(self, play: CastlePlay, reply: Reply) -> None:
        answer, roll = str(reply), reply.number if isinstance(reply, Roll) else 0
        match play.state.waiting_for, play.state.purpose:
            case "roll", "move":
                self._set_out(play, roll)
            case "roll", "bet":
                self._settle_bet(play, roll)
            case "roll", "form":
                self._roll_form(play, roll)
            case "bet", _:
                play.tell("bet", call=answer)
                play.update(waiting_for="roll", purpose="bet", bet=answer)
            case "stay-or-change", _:
                self._stay_or_change(play, answer)
            case "card", _:
                self._draw(play, answer)
            case _:
                self._follow_or_refuse(play, answer)

    # Walking

    def _set_out(self, play: CastlePlay, roll: int) -> None:
        form = form_of(play)
        steps = roll + EXTRA_STEPS.get(form, 0)
        if steps == 0:
            play.tell("nap")
            self.pass_turn(play)
            return
        if steps > roll:
            play.tell("faster", form=form, roll=roll, extra=steps - roll, count=steps)
        elif steps < roll:
            play.tell("slower", form=form, roll=roll, count=steps)
        if play.here in self.board.fences and form not in FLIERS:
            play.tell("climb-over", space=play.here)
        self._walk(play, "walk", steps)

    def _resume(self, play: CastlePlay) -> None:
        steps = play.state.steps_left
        if steps == 0:
            self.pass_turn(play)
            return
        play.update(steps_left=0)
        if play.here in self.board.fences and form_of(play) not in FLIERS:
            play.tell("held-up", left=steps)
            self.pass_turn(play)
        else:
            self._walk(play, "resume", steps)

    def _walk(self, play: CastlePlay, verb: str, steps: int) -> None:
        """Walk one leg: as far as the steps go, or to the first thing that stops them."""
        start, form = play.here, form_of(play)
        end, left, stop = start, steps, None
        while left and not stop and end < self.board.length:
            if form in FLIERS and end in self.board.fences:
                play.tell("fly-over", form=form, space=end)
            end, left = end + 1, left - 1
            stop = self._stop_at(end, form, passing=left > 0)
        play.move(f"{verb}-to-{stop}" if stop else verb, end, form=form, left=left)
        self._sword.come_by(play, range(start + 1, end + 1))
        if stop in ("change", "card"):
            play.update(waiting_for="bet" if stop == "change" else "card", purpose="move", steps_left=left)
        elif stop == "burrow":
            play.move("burrow", self._exits[end], space=self._exits[end])
            self.pass_turn(play)
        elif stop == "fence":
            self.pass_turn(play)
        else:
            self._land(play)

    def _stop_at(self, space: int, form: str, *, passing: bool) -> str | None:
        kind = self.board.spaces.get(space)
        if kind in ("change", "card") and not (passing and "short" in self.house):
            return kind
        if form == "rabbit" and space in self._exits:
            return "burrow"
        if passing and form not in FLIERS and space in self.board.fences:
            return "fence"
        return None

    def _land(self, play: CastlePlay) -> None:
        shift = int(self.board.spaces.get(play.here, 0))
        if shift < 0 and form_of(play) == "bear":
            play.tell("bear-ignores", count=-shift)
        elif shift:
            self._slide(play, "forward" if shift > 0 else "back", shift)
        self._come_to_rest(play)

    def _slide(self, play: CastlePlay, kind: str, shift: int) -> None:
        """Move by a card or a number space, which nothing but the sword notices."""
        start, end = play.here, self.on_track(play.here + shift)
        if end != start:
            play.move(kind, end)
            self._sword.come_by(play, range(start + 1, end + 1) if end > start else range(end, start))

    def _come_to_rest(self, play: CastlePlay) -> None:
        if play.here < self.board.length:
            self.pass_turn(play)
        elif play.state.sword == play.player:
            self.come_home(play)
        else:
            self._throw_out(play)

    def _throw_out(self, play: CastlePlay) -> None:
        play.tell("no-sword", form=form_of(play))
        lying = play.state.sword
        sword = min(lying, self.board.sword) if isinstance(lying, int) else self.board.sword
        changes = [space for space, kind in self.board.spaces.items() if kind == "change" and space < sword]
        if changes and "strict-witch" in self.house:
            _whisk(play, "thrown-to-change", max(changes))
            play.update(waiting_for="bet", purpose="move")
            return
        if form_of(play) != "human":
            self._become(play, play.player, "human")
        end = self.on_track(sword - WITCHS_THROW)
        _whisk(play, "thrown-out", end)
        self._sword.take(play, [end])
        self.pass_turn(play)

    # Change spaces

    def _settle_bet(self, play: CastlePlay, roll: int) -> None:
        call = str(play.state.bet)
        if (roll >= 4) == (call == "high"):
            play.tell("bet-won", call=call, roll=roll)
            play.update(waiting_for="stay-or-change", purpose="move", bet=None)
        else:
            play.tell("bet-lost", call=call, roll=roll)
            play.update(purpose="form", bet=None)

    def _stay_or_change(self, play: CastlePlay, answer: str) -> None:
        if answer == "stay":
            play.tell("stay", form=form_of(play))
            self._resume(play)
        else:
            play.tell("change")
            self.ask_roll(play, "form")

    def _roll_form(self, play: CastlePlay, roll: int) -> None:
        if roll == 6:
            play.tell("reroll-six")
        elif FORMS[roll - 1] == form_of(play):
            play.tell("reroll-same", form=form_of(play))
        else:
            self._become(play, play.player, FORMS[roll - 1])
            self._resume(play)

    def _become(self, play: CastlePlay, player: str, form: str) -> None:
        play.tell_of(player, "become", form=form, was=play.state.forms[player])
        play.update(forms={**play.state.forms, player: form})
        self._sword.after_a_change(play, player)

    # Cards

    def _draw(self, play: CastlePlay, card: str) -> None:
        action, detail = card.split("-")
        if detail in FORMS:
            play.tell(f"card-{action}", card=card, form=detail)
        else:
            play.tell(f"card-{action}", card=card, count=int(detail))
        if form_of(play) == "hawk":
            play.update(waiting_for="follow-or-refuse", card=card)
        else:
            self._follow(play, card)

    def _follow_or_refuse(self, play: CastlePlay, answer: str) -> None:
        card = str(play.state.card)
        play.update(card=None)
        play.tell(answer, card=card)
        if answer == "follow":
            self._follow(play, card)
        else:
            self._resume(play)

    def _follow(self, play: CastlePlay, card: str) -> None:
        action, detail = card.split("-")
        if detail not in FORMS:
            play.update(steps_left=0)
            self._slide(play, f"carried-{action}", int(detail) if action == "forward" else -int(detail))
            self._come_to_rest(play)
            return
        targets = self._targets(play, action)
        if not targets:
            play.tell("no-rival")
        for player in targets:
            if player != play.player and play.state.forms[player] == "hawk":
                play.tell_of(player, "hawk-spared")
            elif play.state.forms[player] == detail:
                play.tell_of(player, "already", form=detail)
            else:
                self._become(play, player, detail)
        self._resume(play)

    def _targets(self, play: CastlePlay, action: str) -> list[str]:
        if action == "become":
            return [play.player]
        others = [player for player in play.state.on_the_way if player != play.player]
        if action == "rival" and others:
            return [max(others, key=play.state.positions.__getitem__)]
        return others

    # For the voice and `check`

    def retell(self, events: Sequence[Event]) -> Sequence[Event]:
        return telling.retold(super().retell(events))

    def facts_of(self, state: CastleState, player: str) -> Facts:
        return {"forms": state.forms[player]}

    def standing(self, state: State) -> list[Remark]:
        return [*super().standing(state), telling.sword_of(cast(CastleState, state))]

    def changes(self, before: State, after: State) -> list[Remark]:
        return telling.changes(cast(CastleState, before), cast(CastleState, after))

    def turn_openings(self) -> list[State] | None:
        if "kind-witch" in self.house:
            return None
        return openings.turn_openings(self.board, cast(CastleState, self.start().state))


def _whisk(play: CastlePlay, kind: str, end: int) -> None:
    play.move(kind, end, space=end, distance=play.here - end)
