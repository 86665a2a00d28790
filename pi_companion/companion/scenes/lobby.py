"""Before a game: find the board, talk through the set-up, name the players and wait for GO."""

from collections.abc import Callable
from dataclasses import replace

from pi_companion.companion.match import Match
from pi_companion.companion.observation import Focus, Glance, on_the_start
from pi_companion.companion.scenes.finding_pieces import FindingPieces
from pi_companion.companion.scenes.playing import Playing
from pi_companion.companion.scenes.question import Question
from pi_companion.companion.seating import MOST_PLAYERS, Seats, ask_who_plays, lamp_of, pieces_of
from pi_companion.companion.stage import Prompt, Scene, Stage
from pi_companion.devices.protocols import Button
from pi_companion.rules.catalog import GAMES
from pi_companion.store.board_library import Table
from pi_companion.store.journal import Record

SETTLE_SECONDS = 0.8
SECONDS_TO_FIND_A_BOARD = 4.0


def new_record(stage: Stage, table: Table, seats: Seats) -> Record:
    """A game at this table, with the family's choice of younger and house rules."""
    game = GAMES[table.board.game]
    younger = tuple(child for child in seats.children if stage.settings.child(child).younger)
    house = stage.settings.house.get(game.key, game.default_house(bool(younger)))
    return Record(
        seed=stage.parts.new_seed(),
        game=game.key,
        table=table.key,
        board=table.board_text,
        players=seats.players,
        younger=younger,
        house=tuple(rule for rule in game.house_rules if rule in house),
        robot=seats.robot,
    )


def scene_for(stage: Stage, record: Record, table: Table | None) -> Playing:
    """The scene that plays this game, and comes back here when it is over."""

    def over() -> None:
        stage.go_to(Lobby(stage, Seats(record.players, record.robot), back=playing.take_back, invited=False))

    playing = Playing(stage, Match(record, stage.parts.journal), table, over)
    return playing


class Lobby(Scene):
    """`seats` are a suggestion, which the pieces on the start overrule, unless they are `settled`."""

    def __init__(
        self,
        stage: Stage,
        seats: Seats | None = None,
        *,
        settled: bool = False,
        back: Callable[[], None] | None = None,
        invited: bool = True,
    ) -> None:
        super().__init__(stage)
        self.seats, self._settled, self._back, self._invited = seats or Seats(), settled, back, invited
        self._looking = False
        self._last_found: str | None = None
        self._on_start: tuple[str, ...] = ()
        self._under_way: tuple[str, ...] = ()
        self._from_table = self.seats.from_table
        self._pieces: dict[str, tuple[str, ...]] = {}
        self._name_scene()
        self.restock()

    def restock(self) -> None:
        """Read the shelf again. A table given on the command line isn't on it, but is still offered."""
        shelved = self.stage.parts.shelf.tables()
        own = [self.stage.table] if self.stage.table and self.stage.table not in shelved else []
        self._tables = (*own, *shelved)

    def prompt(self) -> Prompt:
        buttons: dict[Button, str] = {"left": "previous", "right": "next"}
        if self.stage.table is None:
            return Prompt("choice", buttons)
        players = self.seats.players
        lamps = tuple(lamp_of(player, players) for player in players)
        return Prompt("go", {**buttons, "middle": "players", "go": "start"}, lamps)

    def focus(self) -> Focus:
        table = self.stage.table
        if table is None:
            return Focus(among=self._tables)
        if table.key not in self._pieces:  # It is read from the disk, and this is asked at every step.
            self._pieces[table.key] = pieces_of(table)
        first = self.seats.players if self._settled else ()
        return Focus(table, among=self._tables, expected=on_the_start([*first, *self._pieces[table.key]]))

    def enter(self) -> None:
        if not self._invited:
            self.stage.say("lobby.again")
        elif self.stage.table is None and self._back is None:
            self._looking = True  # The board may be lying there already.
        else:
            self.ask()

    def tick(self) -> None:
        if self._looking and self.stage.quiet_for >= SECONDS_TO_FIND_A_BOARD:
            self.ask()

    def ask(self) -> None:
        self._invited, self._looking = True, False
        self._name_scene()
        table = self.stage.table
        if table is None:
            self.stage.say("lobby.pick-board" if self.stage.blind else "lobby.show-board")
            return
        if table.printed:
            self.stage.say("lobby.printed-board", board=table.key)
        else:
            self.stage.say("lobby.taught-board", name=table.name)
        self.stage.announcer.say([self.stage.narrator.line(f"{table.board.game}.lay-out")])
        self._name_players()

    def remind(self) -> None:
        if self.stage.table is None:
            self.stage.say("lobby.pick-board")
        elif self._invited:
            self.stage.say("lobby.press-go" if self.seats.players else "lobby.or-choose")

    def answer(self, meaning: str) -> None:
        self.stage.announcer.drop_everything()
        if meaning in ("previous", "next"):
            self._step(1 if meaning == "next" else -1)
        elif meaning == "players":
            self.choose_players()
        elif under_way := self._pieces_under_way():
            self._offer_to_start_from_the_table(under_way)
        else:
            self._start_when_seated()

    def _start_when_seated(self) -> None:
        if not self.seats.players:
            self.choose_players()
        elif len(self.seats.players) == 1 and not self.seats.robot and (spare := self._spare_piece()):
            self._offer_to_play(spare)
        else:
            self.start()

    def undo(self) -> None:
        if self._back:
            self._back()
        else:
            super().undo()

    def notice(self, glance: Glance) -> None:
        found = glance.recognised or glance.table
        # Only a change counts, so that a board picked by button isn't snatched away again.
        if found and found != self._last_found:
            self._last_found = found
            table = next((table for table in self._tables if table.key == found), None)
            if table and table != self.stage.table:
                self._offer(table)
        elif self.stage.seen and self.stage.still_for >= SETTLE_SECONDS:
            if not self._settled:
                self._count_pieces()
            self._notice_pieces_under_way()

    def choose_players(self) -> None:
        ask_who_plays(self.stage, self._seat, leave=lambda: self.stage.go_to(self))

    def start(self) -> None:
        table = self.stage.table
        assert table is not None, "GO is lit only once there is a board"
        playing = scene_for(self.stage, new_record(self.stage, table, self.seats), table)
        if self._from_table:
            self.stage.go_to(
                FindingPieces(self.stage, self.seats, playing.begin, leave=lambda: self.stage.go_to(self))
            )
        else:
            playing.begin()

    def _pieces_under_way(self) -> tuple[str, ...]:
        """Those of a game that the family began by itself. One that somebody has won doesn't count."""
        table, seen = self.stage.table, self.stage.seen
        if self._from_table or table is None or table.board.length in seen.values():
            return ()
        return tuple(piece for piece in (self.seats.players if self._settled else seen) if seen.get(piece))

    def _notice_pieces_under_way(self) -> None:
        before, self._under_way = self._under_way, self._pieces_under_way()
        if self._under_way and not before and self._invited:
            self.stage.say("lobby.under-way")

    def _offer_to_start_from_the_table(self, under_way: tuple[str, ...]) -> None:
        def answered(yes: bool) -> None:
            if yes:
                players = tuple(dict.fromkeys([*self.seats.players, *under_way]))[:MOST_PLAYERS]
                self._from_table = True
                if not self._settled:
                    self.seats = self._youngest_first(replace(self.seats, players=players))
            self._start_when_seated()

        question = Question(self.stage, "lobby.ask-from-table", answered, lambda: self.stage.go_to(self))
        self.stage.go_to(question)

    def _name_scene(self) -> None:
        self.name = "players" if self.stage.table else "choose-board"

    def _step(self, step: int) -> None:
        table = self.stage.table
        index = self._tables.index(table) + step if table in self._tables else min(step, 0)
        self._offer(self._tables[index % len(self._tables)])

    def _offer(self, table: Table) -> None:
        self.stage.announcer.drop(lambda line: not line.keep and line.key != "lobby.hello")
        if self.stage.table is not None:
            self.seats, self._settled = Seats(), False
        self.stage.table, self._on_start, self._under_way = table, (), ()
        self.stage.stir()
        self.ask()

    def _count_pieces(self) -> None:
        seen = self.stage.seen
        standing = [piece for piece, space in seen.items() if space == 0 or (space and self._from_table)]
        in_order_of_arrival = dict.fromkeys([*self._on_start, *standing])
        on_start = tuple(piece for piece in in_order_of_arrival if piece in standing)[:MOST_PLAYERS]
        if on_start == self._on_start:
            return
        self._on_start = on_start
        robot = self.seats.robot if self.seats.robot in on_start and len(on_start) > 1 else None
        self.seats = self._youngest_first(Seats(on_start, robot))
        self.stage.announcer.drop(lambda line: line.key in _ABOUT_PLAYERS)
        self.stage.stir()
        if not self._invited:
            self.ask()
        elif on_start:
            self._name_players()

    def _youngest_first(self, seats: Seats) -> Seats:
        def place(piece: str) -> tuple[bool, bool]:
            return piece == seats.robot, not self.stage.settings.child(piece).younger

        return Seats(tuple(sorted(seats.players, key=place)), seats.robot)

    def _name_players(self) -> None:
        self.stage.narrator.robot = self.seats.robot
        if not self._on_start and not self._from_table:
            self.stage.say("lobby.pieces-on-start")
        for player in self.seats.players:
            self.stage.say("lobby.player", player=player)
        if self.seats.players:
            self.stage.say("lobby.press-go")
        elif self.stage.blind:
            self.stage.say("lobby.or-choose")

    def _seat(self, seats: Seats) -> None:
        self.seats, self._settled = self._youngest_first(seats), bool(seats.players)
        self._on_start = ()
        self.stage.go_to(self)

    def _spare_piece(self) -> str | None:
        return next((piece for piece in pieces_of(self.stage.table) if piece not in self.seats.players), None)

    def _offer_to_play(self, piece: str) -> None:
        def answered(yes: bool) -> None:
            if yes:
                self.seats = Seats((*self.seats.players, piece), robot=piece)
            self.start()

        question = Question(self.stage, "players.ask-robot", answered, lambda: self.stage.go_to(self))
        self.stage.go_to(question)


_ABOUT_PLAYERS = ("lobby.pieces-on-start", "lobby.player", "lobby.press-go")


class CarryOn(Scene):
    """After the plug was pulled."""

    name = "carry-on"

    def __init__(self, stage: Stage, playing: Playing) -> None:
        super().__init__(stage)
        self.playing = playing

    def prompt(self) -> Prompt:
        return Prompt("go", {"go": "carry-on", "left": "new-game"})

    def ask(self) -> None:
        self.stage.say("lobby.carry-on")

    def answer(self, meaning: str) -> None:
        self.stage.announcer.drop_everything()
        if meaning == "carry-on":
            self.playing.carry_on()
        else:
            self.stage.table = None
            self.stage.go_to(Lobby(self.stage, back=lambda: self.stage.go_to(self)))

    def undo(self) -> None:
        self.playing.take_back()
