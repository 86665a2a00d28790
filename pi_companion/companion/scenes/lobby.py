"""Before a game: find the board, talk through the set-up, name the players and wait for GO."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace

from pi_companion.companion.match import Match, record_for
from pi_companion.companion.scenes.base import BaseScene
from pi_companion.companion.scenes.finding_pieces import FindingPieces
from pi_companion.companion.scenes.grown_up_step import GrownUpStep
from pi_companion.companion.scenes.playing import Playing
from pi_companion.companion.scenes.roster import Roster
from pi_companion.companion.scenes.who_plays import choose_seats
from pi_companion.companion.scenes.whose_piece import check_whose
from pi_companion.companion.scenes.yes_or_no import YesOrNo
from pi_companion.companion.seating import Seats, lamp_of, pieces_of
from pi_companion.companion.services.context import Context
from pi_companion.companion.services.scene import Prompt, Subject
from pi_companion.companion.sight.observation import Focus, Glance, at_the_outset
from pi_companion.devices.protocols import Button
from pi_companion.rules.catalog import GAMES
from pi_companion.shelf.tables import Table
from pi_companion.store.journal import Record
from pi_companion.vision.sightings import Occupancy

SETTLE_SECONDS = 0.8
SECONDS_TO_FIND_A_BOARD = 4.0


def playing_of(
    context: Context, record: Record, table: Table | None, younger: Mapping[str, bool] | None = None
) -> Playing:
    """The scene that plays this game, and opens a lobby when it is over."""

    def over() -> None:
        context.scenes.bring_up(playing)
        context.scenes.open(
            Lobby(context, table, playing.seats, back=playing.take_back, invited=False, again=True)
        )

    playing = Playing(context, Match(record, context.parts.journal), table, over, younger or {})
    return playing


def is_outdated(table: Table, shelved: Sequence[Table]) -> bool:
    """Whether it came from the shelf, and has since been changed, removed or shown a die."""
    has_a_new_die = any((each.key, each.board_text) == (table.key, table.board_text) for each in shelved)
    return table not in shelved and (bool(table.edition) or has_a_new_die)


class Lobby(BaseScene):
    """`seats` are a suggestion, which the pieces on the start overrule, unless they are `settled`.

    OOPS calls `back`, or closes a lobby that one `can_leave`. Unless `invited`, it waits quietly.
    Those who play `again` have just had these seats, and aren't asked who they are.
    Where it `needs_a_grown_up`, GO asks for their step before it gives up the game beneath.
    """

    def __init__(
        self,
        context: Context,
        table: Table | None,
        seats: Seats | None = None,
        *,
        settled: bool = False,
        can_leave: bool = False,
        back: Callable[[], None] | None = None,
        invited: bool = True,
        again: bool = False,
        needs_a_grown_up: bool = False,
    ) -> None:
        super().__init__(context)
        self._back, self._invited = self.close if can_leave else back, invited
        self._looking, self._needs_a_grown_up = False, needs_a_grown_up
        self._known = set(seats.children) if seats and again else set()
        """The pieces that are known to be with the right children."""
        self._last_found: str | None = None
        self._lay(table, seats or Seats(), settled)
        self.restock()

    @property
    def seats(self) -> Seats:
        return self._roster.seats

    def restock(self) -> None:
        """Read the shelf again. A table given on the command line isn't on it, but is still offered."""
        shelved = self.context.parts.shelf.tables()
        if self.table and is_outdated(self.table, shelved):
            self._replace(next((table for table in shelved if table.key == self.table.key), None))
        own = [self.table] if self.table and self.table not in shelved else []
        self._tables = (*own, *shelved)

    def _replace(self, table: Table | None) -> None:
        """The board on offer has been changed or removed. Whoever still has a piece keeps their seat."""
        players = tuple(piece for piece in self.seats.players if table and piece in pieces_of(table))
        robot = self.seats.robot if self.seats.robot in players and len(players) > 1 else None
        self._lay(
            table, replace(self.seats, players=players, robot=robot), self._roster.settled and bool(players)
        )

    def subject(self) -> Subject:
        return Subject(self.table, self.seats, at_the_outset(self.table, self._roster.pieces_in_order()))

    def focus(self) -> Focus:
        return Focus(self.table, among=self._tables, expected=self.subject().expected)

    def prompt(self) -> Prompt:
        buttons: dict[Button, str] = {"left": "previous", "right": "next"}
        if self.table is None:
            return Prompt("choice", buttons)
        players = self.seats.players
        lamps = tuple(lamp_of(player, players) for player in players)
        return Prompt("go", {**buttons, "middle": "players", "go": "start"}, lamps)

    # What it says

    def enter(self) -> None:
        if not self._invited:
            self.context.say("lobby.again")
        elif self.table is None and self._back is None:
            self._looking = True  # The board may be lying there already.
        else:
            self.ask()

    def tick(self) -> None:
        if self._looking and self.context.activity.quiet_for >= SECONDS_TO_FIND_A_BOARD:
            self.ask()

    def ask(self) -> None:
        self._invited, self._looking = True, False
        table = self.table
        if table is None:
            self._say("lobby.pick-board" if self.context.activity.blind else "lobby.show-board")
            return
        self._announce(table)
        self._name_players()

    def _announce(self, table: Table) -> None:
        if table.printed:
            self._say("lobby.printed-board", board=table.key)
        else:
            self._say("lobby.taught-board", name=table.name)
        self._say(f"{table.board.game}.lay-out", in_full=False)

    def remind(self) -> None:
        if self.table is None:
            self._say("lobby.pick-board")
        elif self._invited:
            self._say("lobby.press-go" if self.seats.players else "lobby.or-choose")

    def _name_players(self) -> None:
        self.context.narrator.robot = self.seats.robot
        if not self._roster.present and not self.seats.from_table:
            self._say_of_players("lobby.pieces-on-start")
        for player in self.seats.players:
            self._say_of_players("lobby.player", player=player)
        if self.seats.players:
            self._say_of_players("lobby.press-go")
        elif self.context.activity.blind:
            self._say("lobby.or-choose")

    def _say(self, key: str, *, in_full: bool = True, **facts: str) -> None:
        """Worth saying until another board is offered."""
        table, line = self.table, self.context.narrator.line(key, facts, in_full=in_full)
        self.context.announcer.say([line.until(lambda: self.table is not table)])

    def _say_of_players(self, key: str, **facts: str) -> None:
        """Worth saying until a piece comes or goes."""
        roster, present = self._roster, self._roster.present
        line = self.context.narrator.line(key, facts, in_full=True)
        self.context.announcer.say([line.until(lambda: (self._roster, roster.present) != (roster, present))])

    # What the family does

    def answer(self, meaning: str) -> None:
        if meaning in ("previous", "next"):
            self._step(1 if meaning == "next" else -1)
        elif meaning == "players":
            self.choose_players()
        elif self._needs_a_grown_up:
            self.context.scenes.open(GrownUpStep(self.context, self._start_with_a_grown_up))
        elif self._may_be_another_board:
            self._ask_if_it_is_ours()
        elif under_way := self._roster.under_way(self._seen):
            self._offer_to_start_from_the_table(under_way)
        else:
            self._start_when_seated()

    def undo(self) -> None:
        if self._back:
            self._back()
        else:
            super().undo()

    def choose_players(self) -> None:
        def chosen(seats: Seats) -> None:
            self._roster.settle(seats)
            self._come_back()

        choose_seats(self.context, self._roster.pieces, chosen, leave=self._come_back)

    def set_up_and_start(self) -> None:
        """For players who were chosen on the page, and so aren't asked for GO."""
        assert self.table is not None, "the page names a board"
        self._announce(self.table)
        self._say("lobby.pieces-to-start")
        self.start()

    def start(self, also: tuple[str, ...] = ()) -> None:
        """`also` are house rules for this game alone."""
        context, table = self.context, self.table
        assert table is not None, "GO is lit only once there is a board"
        if self._lacks_a_player and (spare := self._roster.spare_piece()):
            self._roster.add_robot(spare)
        record = record_for(table, self.seats, context.settings, context.parts.new_seed(), also)
        playing = playing_of(context, record, table, self.seats.younger)
        if self.seats.from_table:
            context.scenes.bring_up(self)
            context.scenes.open(FindingPieces(context, table, self.seats, found=playing.begin))
        else:
            playing.begin()

    def _start_with_a_grown_up(self) -> None:
        self._needs_a_grown_up = False
        self.answer("start")

    @property
    def _may_be_another_board(self) -> bool:
        """A printed board was picked by button and is nowhere to be seen, so a shop's may be lying there."""
        table, activity = self.table, self.context.activity
        if table is None or not table.printed or table.board.lies_loose or activity.blind:
            return False
        return not self._is_vouched_for and table.key not in (activity.last_board_seen, self._last_found)

    def _ask_if_it_is_ours(self) -> None:
        def answered(yes: bool) -> None:
            self._is_vouched_for = yes
            if yes:
                self.answer("start")
            else:
                self._lay(None, replace(self.seats, players=(), robot=None), settled=False)
                self.context.say("lobby.teach-it-first")
                self._come_back()

        self.context.scenes.open(YesOrNo(self.context, "lobby.ask-if-printed", answered, self._come_back))

    def _come_back(self) -> None:
        self.context.scenes.open(self)

    def _step(self, step: int) -> None:
        index = self._tables.index(self.table) + step if self.table in self._tables else min(step, 0)
        self._offer(self._tables[index % len(self._tables)])

    def _start_when_seated(self) -> None:
        if not self.seats.players:
            self.choose_players()
        elif self.context.settings.profiles and not self._known.issuperset(self.seats.children):
            self._ask_whose()
        elif (
            len(self.seats.players) == 1
            and not self._lacks_a_player
            and (spare := self._roster.spare_piece())
        ):
            self._offer_to_play(spare)
        else:
            self._offer_rules()

    @property
    def _lacks_a_player(self) -> bool:
        return (
            self.table is not None and len(self.seats.players) < GAMES[self.table.board.game].fewest_players
        )

    def _offer_rules(self, asked: int = 0, agreed: tuple[str, ...] = ()) -> None:
        """Those that suit small children, unless a grown-up has chosen. Then the game starts."""
        assert self.table is not None, "GO is lit only once there is a board"
        game = GAMES[self.table.board.game]
        is_open = game.key not in self.context.settings.house and not self.seats.from_table
        if not is_open or asked == len(game.offered_rules):
            self.start(agreed)
            return
        rule = game.offered_rules[asked]

        def answered(yes: bool) -> None:
            self._offer_rules(asked + 1, (*agreed, rule) if yes else agreed)

        self.context.scenes.open(
            YesOrNo(self.context, f"{game.key}.ask-rule-{rule}", answered, self._come_back)
        )

    def _ask_whose(self) -> None:
        before = self.context.settings.children

        def known() -> None:
            self._known = set(self.seats.children)
            if self.context.settings.children != before:
                self._roster.put_youngest_first()
            self._start_when_seated()

        check_whose(self.context, self.seats.children, known, leave=self._come_back)

    def _offer_to_play(self, piece: str) -> None:
        def answered(yes: bool) -> None:
            if yes:
                self._roster.add_robot(piece)
            self._offer_rules()

        self.context.scenes.open(YesOrNo(self.context, "players.ask-robot", answered, self._come_back))

    def _offer_to_start_from_the_table(self, under_way: tuple[str, ...]) -> None:
        def answered(yes: bool) -> None:
            if yes:
                self._roster.start_from_table(under_way)
            self._start_when_seated()

        self.context.scenes.open(YesOrNo(self.context, "lobby.ask-from-table", answered))

    # What the camera sees

    @property
    def _seen(self) -> Occupancy | None:
        return self.context.activity.occupancy_of(self.table)

    def notice(self, glance: Glance) -> None:
        found = glance.recognised or (None if glance.is_loose else glance.table)
        # Only a change counts, so that a board picked by button isn't snatched away again.
        if found and found != self._last_found:
            self._last_found = found
            table = next((table for table in self._tables if table.key == found), None)
            if table and table != self.table:
                self._offer(table)
        elif self._seen and self.context.activity.still_for >= SETTLE_SECONDS:
            self._count_pieces(self._seen)

    def _offer(self, table: Table) -> None:
        if self.table is None:
            self._lay(table, self.seats, self._roster.settled)
        elif self._known and set(self.seats.players) <= set(pieces_of(table)):
            self._lay(table, self.seats, settled=False)
        else:
            self._lay(table, replace(self.seats, players=(), robot=None), settled=False)
        self.context.activity.somebody_acted()
        self.ask()

    def _lay(self, table: Table | None, seats: Seats, settled: bool) -> None:
        self.table, self.name = table, "players" if table else "choose-board"
        self._roster = Roster(table, seats, settled, self.context.keeper)
        self._had_begun = self._is_vouched_for = False

    def _count_pieces(self, seen: Occupancy) -> None:
        if self._roster.count(seen):
            self.context.activity.somebody_acted()
            self._had_begun = False  # What was said of that has gone stale too.
            if not self._invited:
                self.ask()
            elif self._roster.present:
                self._name_players()
        had_begun, self._had_begun = self._had_begun, bool(self._roster.under_way(seen))
        if self._had_begun and not had_begun and not self._back:  # Else they are the last game's pieces.
            self._say_of_players("lobby.under-way")
