"""What a throw means at each moment of a game."""

from pi_companion.companion.in_game.corrections import Corrections
from pi_companion.companion.in_game.die_entry import DieEntry
from pi_companion.companion.in_game.flow import Flow
from pi_companion.companion.in_game.unseen_roll import UnseenRoll
from pi_companion.rules.model import Event
from pi_companion.vision.sightings import DieLost, MaybeThrow, Throw

# A die tumbles for longer than this, so one that rests sooner left the hand before the last input.
SHORTEST_THROW_SECONDS = 0.6


class ThrowTaker:
    def __init__(self, flow: Flow, corrections: Corrections, unseen_roll: UnseenRoll) -> None:
        self._flow, self._corrections, self._unseen_roll = flow, corrections, unseen_roll
        self._context, self._match, self._guide = flow.context, flow.match, flow.guide
        self._thrown_over: Event | None = None
        """The move that was last asked for again, because a throw came before it."""

    def sighted(self, sighting: Throw | MaybeThrow | DieLost, at: float) -> None:
        """Play what the camera saw, ask about it, or know it for a die that has been played already."""
        flow, faces = self._flow, self._faces_in(sighting)
        is_sure = isinstance(sighting, Throw) and bool(faces)
        if flow.entry and flow.entry.is_tapped and not is_sure:
            return  # The family is already giving the answer to that doubt.
        if not isinstance(sighting, MaybeThrow):
            self._unseen_roll.accept()
        if flow.lying_dice.may_be(faces):
            if is_sure and self._guide.move is None:  # The next child may have thrown the same.
                self._ask_about(faces, at)
        elif isinstance(sighting, MaybeThrow) or self._may_be_packing_up:
            self._ask_about(faces, at)
        else:
            flow.lying_dice.picked_up()
            self._thrown(sighting, at)

    def _faces_in(self, sighting: Throw | MaybeThrow | DieLost) -> list[str]:
        """Those that could be read."""
        if isinstance(sighting, DieLost):
            return []
        dice = sighting.dice if isinstance(sighting, Throw) else ()
        return [str(face) for face in dice or [sighting.value] if face is not None]

    @property
    def _may_be_packing_up(self) -> bool:
        """The board has gone, and nobody has played on without it."""
        activity = self._context.activity
        return activity.misses_the_board and activity.now - self._flow.last_input_at > activity.board_gone_for

    def _thrown(self, throw: Throw | DieLost, at: float) -> None:
        flow, guide = self._flow, self._guide
        if (self._match.state.turn is None and guide.move is None) or not self._square_with_the_table():
            return
        if guide.move and not flow.wants_roll:
            guide.tell()
            flow.go_on()
        elif not flow.wants_roll:
            self._not_now("table.wait-for-me" if flow.own_turn else "table.answer-first")
        elif self._too_soon(at):
            self._throw_again("table.too-soon")
        elif isinstance(throw, DieLost):
            self._throw_again("table.other-die-unclear" if self._held else "table.die-lost")
        else:
            self._read([str(face) for face in throw.dice or [throw.value]])

    def tapped(self, step: int) -> None:
        flow = self._flow
        flow.entry = flow.entry or DieEntry(self._match.game.die)
        self._context.announcer.say([flow.throw_words.tapped(flow.entry.tap(step))])

    def accepted(self) -> None:
        """GO was pressed for the face that was tapped in, or guessed."""
        flow, faces = self._flow, self._flow.entry.entered if self._flow.entry else ()
        if flow.throwing != "camera" and not self._square_with_the_table():
            flow.entry = None
        elif flow.wants_roll:
            flow.lying_dice.played(faces)
            flow.take_dice(faces)

    def throw_for_them(self) -> None:
        if self._square_with_the_table() and self._flow.wants_roll:
            self._flow.take(self._match.throw_for_a_child(), thrown_for_them=True)

    def _read(self, faces: list[str]) -> None:
        """Two dice may come together, or one after the other. One that can be read is kept."""
        flow, die = self._flow, self._match.game.die
        if len(faces) > die.count:
            self._throw_again("table.one-die" if die.count == 1 else "table.two-dice")
            if self._held:
                flow.entry = None
            return
        held = self._held if len(faces) < die.count else ()
        if read := [face for face in faces if face in die.faces]:
            flow.take_dice([*held, *read])
        else:
            self._throw_again("table.other-die-unclear" if held else "table.die-unclear")
            flow.entry = DieEntry(die, held=held)
            flow.offer_tapping()

    @property
    def _held(self) -> tuple[str, ...]:
        return self._flow.entry.held if self._flow.entry else ()

    def _square_with_the_table(self) -> bool:
        """A throw has come. Settle any muddle, or else say what must happen first and give False."""
        guide = self._guide
        insisted = (
            guide.strays.hinted and guide.move is self._thrown_over and not self._context.settings.confirm
        )
        if self._must_move_first and not insisted:
            self._thrown_over = guide.move
            self._not_now("table.move-first")
            return False
        # With no roll wanted, it may be a child rattling the die, who hasn't had a hint yet.
        if not guide.miscounted or self._flow.wants_roll or guide.mover in guide.strays.hinted:
            self._corrections.settle_for_the_table()
        space_acts = guide.more_follows or self._match.state.waiting_for != "roll"
        if guide.not_begun or (guide.miscounted and space_acts):
            self._not_now("table.move-first")
            return False
        if guide.astray().get(str(self._match.state.turn)) == self._match.game.board.length:
            # The table can't be right about a piece on the finish, and no throw can be counted from there.
            self._context.activity.somebody_acted()
            guide.strays.blameless.clear()  # That makes it a hint, which GO can overrule.
            guide.hint_again()
            self._context.say("table.or-it-is-there")
            return False
        return True

    def _ask_about(self, faces: list[str], at: float) -> None:
        """Was that a throw? Only GO, or a move that fits, makes it one."""
        flow, die = self._flow, self._match.game.die
        muddled = self._must_move_first or self._guide.miscounted or self._unseen_roll.is_asked
        fits = 0 < len(faces) <= die.count and set(faces) <= set(die.faces)
        if flow.wants_roll and fits and not muddled and not self._too_soon(at):
            self._guide.catch_up()
            flow.entry = DieEntry(die, guess=faces[-1], held=faces[:-1] or self._held)
            self._context.activity.somebody_acted()
            flow.ask()

    @property
    def _must_move_first(self) -> bool:
        return self._guide.move is not None and (self._context.settings.confirm or self._guide.not_begun)

    def _too_soon(self, at: float) -> bool:
        game = self._match.game
        staked = game.purpose(self._match.state) in game.staked_rolls
        return staked and at < self._flow.last_input_at + SHORTEST_THROW_SECONDS

    def _throw_again(self, why: str) -> None:
        self._guide.catch_up()
        if self._flow.entry:
            self._flow.entry.guess = None
        self._context.activity.somebody_acted()
        self._context.say(why)

    def _not_now(self, why: str) -> None:
        """A child who rattles the die while the companion is still talking isn't told off."""
        if not self._context.announcer.busy:
            self._context.say(why)
            self._flow.ask()
            if self._guide.move and not self._context.settings.confirm:
                self._context.say("table.or-press-go")
