"""All that is known of a game at its table: its phase, its pieces, and what follows from those."""

from collections.abc import Mapping

from pi_companion.companion.match import Match
from pi_companion.companion.services.context import Context
from pi_companion.companion.turn.entry import Entry
from pi_companion.companion.turn.phase import (
    AllTold,
    AwaitMove,
    ConfirmThrow,
    Entering,
    Happening,
    Over,
    Phase,
    after,
)
from pi_companion.companion.turn.pieces import Pieces
from pi_companion.companion.turn.reconcile import Astray, Chosen, Guess, retired_in
from pi_companion.companion.turn.snapshot import Snapshot
from pi_companion.narration.commentary import Commentary
from pi_companion.narration.throw_words import ThrowWords
from pi_companion.rules.game import Game
from pi_companion.rules.inputs import Ask, AskAnswer, AskMove, AskRoll, Question
from pi_companion.rules.model import Movement, Piece, Place, State
from pi_companion.shelf.tables import Table
from pi_companion.store.settings import Throwing
from pi_companion.vision.sightings import Expectations, Occupancy

_NO_QUESTION = Question()


class Turn:
    """It says nothing and gives the game no input. Its phase changes only through `note`."""

    def __init__(self, context: Context, match: Match, table: Table | None) -> None:
        self.context, self.match, self.table = context, match, table
        self.pieces = Pieces(self.places)
        self._phase = after(Over(), AllTold(self.ask))
        self._latest = Snapshot(self.game, self.state, self.pieces.records, None, None)

    # The game

    @property
    def game(self) -> Game:
        return self.match.game

    @property
    def state(self) -> State:
        return self.match.state

    @property
    def ask(self) -> Ask | None:
        return self.match.ask

    @property
    def places(self) -> dict[Piece, Place]:
        """By the rules, which may be ahead of the voice."""
        return self.game.in_play(self.state)

    @property
    def question(self) -> Question:
        return self.ask.question if isinstance(self.ask, AskAnswer) else _NO_QUESTION

    @property
    def own_turn(self) -> bool:
        """The next input is the companion's to give."""
        robots = self.state.turn is not None and self.state.turn == self.match.seats.robot
        if self.question.dealt:
            return robots or not self.context.settings.printed_cards or self.context.activity.blind
        return robots and not self.question.hidden_under

    @property
    def wants_roll(self) -> bool:
        return isinstance(self.ask, AskRoll) and not self.own_turn

    @property
    def wants_choice(self) -> bool:
        """One that is made by moving a piece."""
        return isinstance(self.ask, AskMove) and not self.own_turn

    def player_for(self, piece: Piece) -> str:
        """Whom to talk to about it."""
        return self.game.owner(piece) or (self.move.player if self.move else self.state.turn or "")

    # The phase

    @property
    def phase(self) -> Phase:
        return self._phase

    def note(self, happening: Happening) -> None:
        self._phase = after(self._phase, happening)

    def ask_afresh(self) -> None:
        """Drop whatever was entered or guessed. A move that is due stays due."""
        if self.move is None:
            self.note(AllTold(self.ask))

    @property
    def moving(self) -> AwaitMove | None:
        return self._phase if isinstance(self._phase, AwaitMove) else None

    @property
    def move(self) -> Movement | None:
        """The one that has been asked for and not yet made."""
        return self.moving.move if self.moving else None

    @property
    def mover(self) -> Piece | None:
        return self.moving.move.piece if self.moving else None

    @property
    def entry(self) -> Entry | None:
        phase = self._phase.before if isinstance(self._phase, ConfirmThrow) else self._phase
        return phase.entry if isinstance(phase, Entering) else None

    def new_entry(self, held: tuple[str, ...] = (), guess: str | None = None) -> Entry:
        ask = self.ask
        options = tuple(map(str, ask.options)) if isinstance(ask, AskMove) else self.game.die.different_faces
        return Entry(options, guess, held)

    # How throws are made

    @property
    def throwing(self) -> Throwing:
        """As the family has chosen, unless the camera would take a strange die's dot for a one."""
        chosen = self.context.settings.throwing
        if self.table:
            is_strange = self.context.activity.glance.strange_die == self.table.key
        else:
            is_strange = not self.game.die.has_only_pips
        return "tap" if chosen == "camera" and is_strange else chosen

    @property
    def only_by_tapping(self) -> bool:
        return self.throwing == "tap" or (self.throwing == "camera" and self.context.activity.blind)

    @property
    def counting(self) -> bool:
        return self.wants_roll and (self.entry is not None or self.only_by_tapping)

    @property
    def takes_taps(self) -> bool:
        """A camera that has lost the board may still read the die, so taps are only the other way then."""
        may_miss_it = self.throwing == "camera" and self.context.activity.cannot_see
        return self.counting or (self.wants_roll and may_miss_it)

    # Its words

    @property
    def commentary(self) -> Commentary:
        drawn = self.table is not None and self.table.drawn
        return Commentary(self.context.narrator, self.game, lambda: self.throwing, drawn=drawn)

    @property
    def throw_words(self) -> ThrowWords:
        return ThrowWords(self.context.narrator, self.game.die)

    # The table

    @property
    def occupancy(self) -> Occupancy | None:
        """None unless the board is in view."""
        return self.context.activity.occupancy_of(self.table)

    @property
    def _snapshot(self) -> Snapshot:
        """The loop asks about the table many times a second, and it seldom changes."""
        now = Snapshot(self.game, self.state, self.pieces.records, self.moving, self.occupancy)
        if now != self._latest:
            self._latest = now
        return self._latest

    def stops(self, piece: Piece) -> tuple[Place, ...]:
        return self._snapshot.stops.get(piece, ())

    def readings(self) -> Mapping[Piece, Place | None]:
        return self._snapshot.readings

    def seen(self, piece: Piece) -> Place | None:
        return self._snapshot.seen.get(piece)

    def has_retired(self, piece: Piece) -> bool:
        return piece in retired_in(self.game, self.pieces.records, self._snapshot.stops)

    def is_in_place(self, piece: Piece) -> bool:
        return piece not in self.pieces or self.readings()[piece] == self.pieces[piece].belongs

    def astray(self) -> dict[Piece, Place]:
        """The pieces that plainly stand where they shouldn't, and where."""
        if self.wants_choice and not self.moving:
            meaning = self.meaning()
            return dict(meaning.pieces) if isinstance(meaning, Astray) else {}
        return dict(self._snapshot.astray)

    def meaning(self) -> Chosen | Guess | Astray:
        return self._snapshot.meaning

    def expected(self) -> Expectations:
        return self._snapshot.expected

    # The move that is due

    @property
    def not_begun(self) -> bool:
        """The piece plainly hasn't left its place."""
        moving = self.moving
        if moving is None or moving.set_out_from in self.stops(moving.move.piece):
            return False
        return self.seen(moving.move.piece) == moving.set_out_from

    @property
    def miscounted(self) -> bool:
        """The piece has left its place, and plainly stands on a wrong one."""
        return self.moving is not None and self.mover in self.astray()

    @property
    def more_follows(self) -> bool:
        """The move's place does something to its player."""
        for event in self.moving.untold if self.moving else ():
            if event.kind == "turn":
                break
            if self.move and event.player == self.move.player and event.kind != "idle-space":
                return True
        return False

    @property
    def question_must_wait(self) -> bool:
        """It comes from a space that the player's piece plainly isn't on."""
        return isinstance(self.ask, AskAnswer) and self.state.turn in map(self.game.owner, self.astray())
