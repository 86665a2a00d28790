"""What a throw, or a tap in its place, means at each moment of a game."""

from dataclasses import replace

from pi_companion.companion.turn.corrections import Corrections
from pi_companion.companion.turn.flow import Flow
from pi_companion.companion.turn.following import Follower
from pi_companion.companion.turn.phase import ConfirmThrow, Entered, Over, ThrownTooEarly
from pi_companion.rules.inputs import AskMove, AskRoll, Put
from pi_companion.vision.sightings import DieLost, MaybeThrow, Throw

# A die tumbles for longer than this, so one that rests sooner left the hand before the last input.
SHORTEST_THROW_SECONDS = 0.6


class ThrowTaker:
    def __init__(self, flow: Flow, corrections: Corrections, follower: Follower) -> None:
        self._flow, self._corrections, self._follower = flow, corrections, follower
        self._turn, self._context, self._teller = flow.turn, flow.turn.context, flow.teller

    # From the camera

    def sighted(self, sighting: Throw | MaybeThrow | DieLost, at: float) -> None:
        """Play what the camera saw, ask about it, or know it for a die that has been played already."""
        flow, turn, faces = self._flow, self._turn, _faces_in(sighting)
        is_sure = isinstance(sighting, Throw) and bool(faces)
        if turn.entry and turn.entry.tapped is not None and not is_sure:
            return  # The family is already giving the answer to that doubt.
        if not isinstance(sighting, MaybeThrow):
            self._follower.accept()
        if flow.lying_dice.may_be(faces):
            if is_sure and turn.move is None:  # The next child may have thrown the same.
                self._ask_about(faces, at)
        elif isinstance(sighting, MaybeThrow) or self._may_be_packing_up:
            self._ask_about(faces, at)
        else:
            flow.lying_dice.picked_up()
            self._thrown(sighting, at)

    @property
    def _may_be_packing_up(self) -> bool:
        """The board has gone, and nobody has played on without it."""
        activity = self._context.activity
        return activity.misses_the_board and activity.now - self._flow.last_input_at > activity.board_gone_for

    def _thrown(self, throw: Throw | DieLost, at: float) -> None:
        turn = self._turn
        if isinstance(turn.phase, Over) or not self._square_with_the_table():
            return
        if turn.move and not turn.wants_roll:
            self._teller.tell()
            self._flow.go_on()
        elif not turn.wants_roll:
            self._not_now("table.wait-for-me" if turn.own_turn else "table.answer-first")
        elif self._too_soon(at):
            self._throw_again("table.too-soon")
        elif isinstance(throw, DieLost):
            self._throw_again("table.other-die-unclear" if self._held else "table.die-lost")
        else:
            self._read([str(face) for face in throw.dice or [throw.value]])

    def _read(self, faces: list[str]) -> None:
        """Two dice may come together, or one after the other. One that can be read is kept."""
        turn, die = self._turn, self._turn.game.die
        if len(faces) > die.count:
            self._throw_again("table.one-die" if die.count == 1 else "table.two-dice")
            if self._held:
                turn.ask_afresh()
            return
        held = self._held if len(faces) < die.count else ()
        if read := [face for face in faces if face in die.faces]:
            self._flow.take_dice([*held, *read])
        else:
            self._throw_again("table.other-die-unclear" if held else "table.die-unclear")
            turn.note(Entered(turn.new_entry(held)))
            self._flow.offer_tapping()

    def _ask_about(self, faces: list[str], at: float) -> None:
        """Was that a throw? Only GO, or a move that fits, makes it one."""
        turn, die = self._turn, self._turn.game.die
        muddled = self._must_move_first or turn.miscounted or isinstance(turn.phase, ConfirmThrow)
        fits = 0 < len(faces) <= die.count and set(faces) <= set(die.faces)
        if turn.wants_roll and fits and not muddled and not self._too_soon(at):
            self._teller.catch_up()
            turn.note(Entered(turn.new_entry(tuple(faces[:-1]) or self._held, guess=faces[-1])))
            self._context.activity.somebody_acted()
            self._flow.ask()

    # From the panel

    def tapped(self, step: int) -> None:
        turn = self._turn
        entry = (turn.entry or turn.new_entry()).after_a_tap(step)
        turn.note(Entered(entry))
        if isinstance(turn.ask, AskMove) and entry.tapped is not None:
            line = turn.commentary.choice(turn.state, turn.ask.options[entry.tapped])
        else:
            line = turn.throw_words.tapped(str(entry.current))
        self._context.announcer.say([line])

    def accepted(self) -> None:
        """GO was pressed for what was tapped in, or guessed."""
        flow, turn = self._flow, self._turn
        entered = turn.entry.entered if turn.entry else ()
        if turn.wants_choice:
            flow.take(turn.game.read(turn.state, entered[0]))
        elif turn.throwing != "camera" and not self._square_with_the_table():
            turn.ask_afresh()
        elif turn.wants_roll:
            flow.lying_dice.played(entered)
            flow.take_dice(entered)

    def throw_for_them(self) -> None:
        if self._square_with_the_table() and self._turn.wants_roll:
            self._flow.take(self._turn.match.throw_for_a_child(), thrown_for_them=True)

    # Whether it can be played

    @property
    def _held(self) -> tuple[str, ...]:
        return self._turn.entry.held if self._turn.entry else ()

    @property
    def _must_move_first(self) -> bool:
        return self._turn.move is not None and (self._context.settings.confirm or self._turn.not_begun)

    def _too_soon(self, at: float) -> bool:
        staked = isinstance(ask := self._turn.ask, AskRoll) and ask.staked
        return staked and at < self._flow.last_input_at + SHORTEST_THROW_SECONDS

    def _square_with_the_table(self) -> bool:
        """A throw has come. Settle any muddle, or else say what must happen first and give False."""
        turn, hinted = self._turn, self._turn.pieces.hinted
        if isinstance(turn.ask, AskMove) and not turn.move:
            return True  # A move that isn't allowed is never settled for.
        insisted = hinted and turn.moving and turn.moving.thrown_over and not self._context.settings.confirm
        if self._must_move_first and not insisted:
            turn.note(ThrownTooEarly())
            self._not_now("table.move-first")
            return False
        # With no roll wanted, it may be a child rattling the die, who hasn't had a hint yet.
        if not turn.miscounted or turn.wants_roll or turn.mover in hinted:
            self._corrections.settle_for_the_table()
        space_acts = turn.more_follows or not isinstance(turn.ask, AskRoll)
        if turn.not_begun or (turn.miscounted and space_acts):
            self._not_now("table.move-first")
            return False
        at_stake = (None, turn.state.turn)  # A piece that is nobody's may be moved by anybody's throw.
        own = [Put(*each) for each in turn.astray().items() if turn.game.owner(each[0]) in at_stake]
        if not all(map(turn.match.allows, own)) or any(map(turn.has_retired, turn.astray())):
            # No throw can be counted from where it stands, such as on the finish.
            turn.ask_afresh()  # GO must not go on meaning "yes, that was the throw".
            self._context.activity.somebody_acted()
            turn.pieces.excuse(turn.pieces, blameless=False)  # That makes it a hint, which GO can overrule.
            self._flow.hints.name_all_strays()
            self._context.say("table.or-it-is-there")
            return False
        return True

    def _throw_again(self, why: str) -> None:
        self._teller.catch_up()
        if entry := self._turn.entry:
            self._turn.note(Entered(replace(entry, guess=None)))
        self._context.activity.somebody_acted()
        self._context.say(why)

    def _not_now(self, why: str) -> None:
        """A child who rattles the die while the companion is still talking isn't told off."""
        if not self._context.announcer.busy:
            self._context.say(why)
            self._flow.ask()
            if self._turn.move and not self._context.settings.confirm:
                self._context.say("table.or-press-go")


def _faces_in(sighting: Throw | MaybeThrow | DieLost) -> list[str]:
    """Those that could be read."""
    if isinstance(sighting, DieLost):
        return []
    dice = sighting.dice if isinstance(sighting, Throw) else ()
    return [str(face) for face in dice or [sighting.value] if face is not None]
