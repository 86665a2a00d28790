"""The grown-up's spoken menu, behind a long press of OOPS."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import cached_property, partial
from typing import get_args

from pi_companion.companion.remote import SeatChange
from pi_companion.companion.scenes.base import IDLE_SECONDS, BaseScene
from pi_companion.companion.scenes.going_back import ChoosingAGame, earlier_games
from pi_companion.companion.scenes.grown_up_step import GrownUpStep
from pi_companion.companion.scenes.joining_wifi import JoiningWifi
from pi_companion.companion.scenes.lobby import Lobby
from pi_companion.companion.scenes.picker import Option, Picker
from pi_companion.companion.scenes.playing import Playing
from pi_companion.companion.scenes.yes_or_no import YesOrNo
from pi_companion.companion.seating import pieces_of
from pi_companion.companion.services.context import Context
from pi_companion.companion.services.scene import Scene
from pi_companion.devices.wifi_code import Network
from pi_companion.errors import DeviceError
from pi_companion.narration.phrasebook import language_codes, load_phrasebook
from pi_companion.rules.catalog import GAMES
from pi_companion.shelf.tables import Table
from pi_companion.store.settings import LOUDEST, QUIETEST, Throwing


def open_menu(context: Context) -> None:
    """Over the top scene. A menu that is open already starts afresh."""
    if isinstance(context.scenes.top, Picker | GrownUpStep | _Question):
        context.scenes.top.undo()
    Menu(context, behind=context.scenes.top).open()


def _switch(on: bool) -> str:
    return "on" if on else "off"


class Menu(Picker):
    """Setting something comes back here. OOPS in any list that it has opened closes the whole menu."""

    def __init__(self, context: Context, behind: Scene) -> None:
        super().__init__(context, self._items, self.close)
        self._table = context.scenes.subject().table
        self._playing = behind if isinstance(behind, Playing) else None
        self._is_grown_up, self._is_bedtime = False, behind.is_resting or context.bedtime.is_called

    def open(self) -> None:
        self.context.announcer.interrupt()
        self.context.say("menu.open")
        self.context.scenes.open(self)

    def close(self) -> None:
        self.context.announcer.interrupt()
        self.context.say("menu.closed")
        self._close_quietly()

    def _close_quietly(self) -> None:
        self.context.scenes.close(self)

    def _items(self) -> list[Option]:
        """Anybody may pick what OOPS can take back. The rest is for a grown-up."""
        playing, shelved = self._playing, self._with_a_die_to_show
        has_cards = playing is not None and playing.match.game.deck
        join_wifi = self.context.parts.join_wifi
        volume = Option("menu.volume", self._set_volume)
        new_games = [
            Option("menu.new-game", self._new_game),
            Option("menu.players", self._players) if self._table else None,
        ]
        last_game = Option(
            "menu.last-game", self._call_bedtime, {"switch": _switch(self.context.bedtime.is_called)}
        )
        others = [
            Option("menu.earlier-game", self._choose_an_earlier_game)
            if earlier_games(self.context)
            else None,
            Option("menu.younger", partial(self._list, self._younger_options)),
            Option("menu.house", partial(self._list, self._house_options)) if self._house_options() else None,
            None if playing else volume,
            Option("menu.throwing", partial(self._list, self._throwing_options)),
            self._switch_option("menu.confirm", "confirm"),
            self._switch_option("menu.oops-once", "oops_once"),
            self._switch_option("menu.printed-cards", "printed_cards") if has_cards else None,
            Option("menu.teach", self._teach),
            Option("menu.show-die", partial(self._show_die, shelved)) if shelved else None,
            Option("menu.language", self._offer_languages),
            Option("menu.wifi", partial(self._join_wifi, join_wifi)) if join_wifi else None,
            Option("menu.forget", self._offer_to_forget),
            Option("menu.address", self.context.say_address),
            Option("menu.shut-down", self._shut_down) if self.context.parts.shut_down else None,
        ]
        at_stake = any(not game.match.record.put_away for game in self.context.scenes.find(Playing))
        return [
            *([*self._mid_game_items(playing), self._guarded(volume)] if playing else ()),
            *(self._guarded(item) if at_stake or self._is_bedtime else item for item in new_games if item),
            self._guarded(last_game),
            *(self._guarded(item) for item in others if item),
        ]

    def _guarded(self, item: Option) -> Option:
        """One grown-up's step lasts until the menu closes."""

        def passed() -> None:
            self._is_grown_up = True
            item.pick()

        def ask_for_the_step() -> None:
            self.context.scenes.open(GrownUpStep(self.context, passed, self.close))

        return item if self._is_grown_up else replace(item, pick=ask_for_the_step)

    @cached_property
    def _with_a_die_to_show(self) -> Table | None:
        """The table, if its die has no pips and the shelf can keep one for it."""
        table = self._table
        return (
            self.context.parts.shelf.get(table.key) if table and not table.board.die.has_only_pips else None
        )

    def _mid_game_items(self, playing: Playing) -> list[Option]:
        seats = partial(self._seat_options, playing)
        items = [
            Option("menu.redo", partial(self._redo, playing)) if playing.match.can_redo else None,
            Option("menu.number", partial(self._tap_in_number, playing)),
            Option("menu.table-is-right", partial(self._accept_table, playing)),
            Option("menu.come-and-go", partial(self._list, seats)) if seats() else None,
        ]
        return [item for item in items if item]

    def _list(self, options: Callable[[], Sequence[Option]]) -> None:
        self.context.scenes.open(Picker(self.context, options, self.close))

    def _come_back(self) -> None:
        self.context.scenes.open(self)

    def _set_volume(self) -> None:
        self.context.scenes.open(Volume(self.context, self.close, self._come_back))

    def _choose_an_earlier_game(self) -> None:
        self.context.scenes.open(ChoosingAGame(self.context, earlier_games(self.context), self.close))

    def _redo(self, playing: Playing) -> None:
        playing.redo()
        if playing.match.can_redo:
            self.ask()
        else:
            self._close_quietly()

    def _seat_options(self, playing: Playing) -> list[Option]:
        """The child whose turn it is comes first, as the likeliest to have gone."""

        def pick(piece: str, change: SeatChange) -> None:
            self.context.scenes.bring_up(playing)
            playing.change_seat_by_ear(piece, change)

        changes = playing.subject().seat_changes
        return [
            Option(
                f"menu.{change}",
                partial(pick, piece, change),
                {"piece": piece} if change == "join" else {"player": piece},
            )
            for piece in sorted(changes, key=lambda piece: piece != playing.match.state.turn)
            for change in changes[piece]
        ]

    def _new_game(self) -> None:
        """It keeps the players."""
        seats = self.context.scenes.subject().seats if self._playing else None
        lobby = Lobby(self.context, self._table, seats, settled=bool(seats), can_leave=True, again=True)
        self.context.scenes.open(lobby, instead_of=self)

    def _players(self) -> None:
        lobby = Lobby(self.context, self._table, can_leave=True)
        self.context.scenes.bring_up(lobby, instead_of=self)
        lobby.choose_players()

    def _call_bedtime(self) -> None:
        self.context.call_bedtime(not self.context.bedtime.is_called)
        self._close_quietly()

    def _offer_to_forget(self) -> None:
        def answered(yes: bool) -> None:
            if yes:
                self.context.children.store.forget(None)
                self.context.say("menu.forgotten")
            self._come_back()

        self.context.scenes.open(_Question(self.context, "menu.ask-forget", answered, self.close))

    def _younger_options(self) -> list[Option]:
        def option(piece: str) -> Option:
            on = self.context.settings.child(piece).younger

            def switch() -> None:
                self.context.keeper.set_younger(piece, not on)
                self._changed_the_rules()

            return Option("menu.younger-for", switch, {"player": piece, "switch": _switch(on)})

        pieces = self._playing.match.game.players if self._playing else pieces_of(self._table)
        return [option(piece) for piece in pieces]

    def _house_options(self) -> list[Option]:
        playing, settings = self._playing, self.context.settings
        board = playing.match.game.board if playing else self._table.board if self._table else None
        if board is None:
            return []
        game = GAMES[board.game]
        any_younger = any(child.younger for child in settings.children.values())
        usual = playing.match.game.house if playing else game.default_house(any_younger)
        chosen = set(settings.house.get(game.key, usual))

        def switch(rule: str) -> None:
            self.context.keeper.change(house={**settings.house, game.key: sorted(chosen ^ {rule})})
            self._changed_the_rules()

        return [
            Option(
                "menu.house-rule", partial(switch, rule), {"rule": rule, "switch": _switch(rule in chosen)}
            )
            for rule in game.house_rules
        ]

    def _throwing_options(self) -> list[Option]:
        """The way that is in force comes last, as the least likely to be wanted."""

        def choose(way: Throwing) -> None:
            self.context.keeper.change(throwing=way)
            self._close_quietly()

        ways = sorted(get_args(Throwing), key=lambda way: way == self.context.settings.throwing)
        return [Option(f"menu.throwing-{way}", partial(choose, way)) for way in ways]

    def _changed_the_rules(self) -> None:
        self.context.scenes.top.ask()
        if self._playing:
            self.context.say("menu.from-next-game")
        self._come_back()

    def _accept_table(self, playing: Playing) -> None:
        playing.accept_the_table()
        self._close_quietly()

    def _tap_in_number(self, playing: Playing) -> None:
        playing.ask_for_number()
        self._close_quietly()

    def _switch_option(self, phrase: str, setting: str) -> Option:
        on = getattr(self.context.settings, setting)

        def switch() -> None:
            self.context.keeper.change(**{setting: not on})
            self.ask()

        return Option(phrase, switch, {"switch": _switch(on)})

    def _offer_languages(self) -> None:
        """The question is in the language that the family understands."""

        def offer(codes: Sequence[str]) -> None:
            def answered(yes: bool) -> None:
                if yes:
                    self.context.keeper.change(language=codes[0])
                offer(() if yes else codes[1:])

            if not codes:
                self._come_back()
                return
            facts = {"language": load_phrasebook(codes[0]).name}
            self.context.scenes.open(
                _Question(self.context, "menu.ask-language", answered, self.close, facts)
            )

        offer([code for code in language_codes() if code != self.context.narrator.book.language])

    def _teach(self) -> None:
        # Imported here, so that the first words don't wait for OpenCV.
        from pi_companion.companion.scenes.teach_by_voice import pick_a_game_to_teach

        def learnt(table: Table) -> None:
            self.context.scenes.open(Lobby(self.context, table), instead_of=self)

        pick_a_game_to_teach(self.context, learnt, leave=self.close)

    def _show_die(self, table: Table) -> None:
        from pi_companion.companion.scenes.teach_die import ShowingDie

        def learnt(changed: Table) -> None:
            scenes = self.context.scenes
            for playing in scenes.find(Playing):
                if playing.table and playing.table.key == changed.key:
                    playing.table = changed
            for lobby in scenes.find(Lobby):
                lobby.restock()
            self.context.keeper.change(throwing="camera")
            self._close_quietly()

        self.context.scenes.open(ShowingDie(self.context, table, learnt, leave=self.close))

    def _join_wifi(self, join: Callable[[Network], str]) -> None:
        self.context.scenes.open(JoiningWifi(self.context, join, self.close, self._close_quietly))

    def _shut_down(self) -> None:
        self.context.scenes.open(Goodbye(self.context, stay=self._close_quietly))


class _Question(YesOrNo):
    def enter(self) -> None:
        self.help()

    def remind(self) -> None:
        """Like the rest of the menu, it goes away."""

    def tick(self) -> None:
        if self.context.activity.quiet_for >= IDLE_SECONDS:
            self.undo()


class Volume(Picker):
    """Left is quieter and right is louder, between a floor and a ceiling."""

    def __init__(self, context: Context, leave: Callable[[], None], done: Callable[[], None]) -> None:
        super().__init__(
            context,
            lambda: [Option("menu.volume-is", done, {"count": context.settings.volume})],
            leave,
        )

    def answer(self, meaning: str) -> None:
        volume = self.context.settings.volume + {"previous": -1, "next": 1}.get(meaning, 0)
        self.context.keeper.change(volume=max(QUIETEST, min(volume, LOUDEST)))
        super().answer(meaning)


class Goodbye(BaseScene):
    name = "goodbye"

    def __init__(self, context: Context, stay: Callable[[], None]) -> None:
        super().__init__(context)
        self._stay, self._shut_down = stay, context.parts.shut_down

    def enter(self) -> None:
        self.context.say("menu.goodbye")

    def undo(self) -> None:
        self._stay()

    def tick(self) -> None:
        if self._shut_down and not self.context.announcer.busy:
            shut_down, self._shut_down = self._shut_down, None
            try:
                shut_down()
            except DeviceError:
                self.context.say("menu.cannot-shut-down")
                self._stay()
