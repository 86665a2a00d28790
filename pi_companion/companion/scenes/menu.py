"""The grown-up's spoken menu, behind a long press of OOPS."""

from collections.abc import Callable, Sequence
from functools import partial

from pi_companion.companion.context import Context
from pi_companion.companion.scene import Scene
from pi_companion.companion.scenes.lobby import Lobby
from pi_companion.companion.scenes.picker import Option, Picker
from pi_companion.companion.scenes.playing import Playing
from pi_companion.companion.scenes.yes_or_no import YesOrNo
from pi_companion.companion.seating import pieces_of
from pi_companion.errors import DeviceError
from pi_companion.narration.phrasebook import language_codes
from pi_companion.rules.catalog import GAMES
from pi_companion.rules.model import IllegalInput
from pi_companion.store.board_library import Table
from pi_companion.store.settings import LOUDEST, QUIETEST


def open_menu(context: Context) -> None:
    """Over the top scene. A menu that is open already starts afresh."""
    if isinstance(context.scenes.top, Picker):
        context.scenes.top.undo()
    Menu(context, behind=context.scenes.top).open()


def _switch(on: bool) -> str:
    return "on" if on else "off"


class Menu(Picker):
    """OOPS in any list that it has opened closes the whole menu."""

    def __init__(self, context: Context, behind: Scene) -> None:
        super().__init__(context, self._items, self.close)
        self._table = context.scenes.subject().table
        self._playing = behind if isinstance(behind, Playing) else None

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
        context, playing = self.context, self._playing
        has_cards = playing is not None and playing.match.game.deck
        items = [
            Option("menu.new-game", self._new_game),
            Option("menu.players", self._players) if self._table else None,
            Option("menu.younger", partial(self._list, self._younger_options)),
            Option("menu.house", partial(self._list, self._house_options)) if self._house_options() else None,
            Option("menu.volume", lambda: context.scenes.open(Volume(context, self.close))),
            Option("menu.table-is-right", partial(self._accept_table, playing)) if playing else None,
            Option("menu.number", partial(self._tap_in_number, playing)) if playing else None,
            self._switch_option("menu.confirm", "confirm"),
            self._switch_option("menu.printed-cards", "printed_cards") if has_cards else None,
            Option("menu.teach", self._teach),
            Option("menu.language", self._next_language),
            Option("menu.address", context.say_address),
            Option("menu.shut-down", self._ask_shut_down) if context.parts.shut_down else None,
        ]
        return [item for item in items if item]

    def _list(self, options: Callable[[], Sequence[Option]]) -> None:
        self.context.scenes.open(Picker(self.context, options, self.close))

    def _new_game(self) -> None:
        self.context.scenes.open(Lobby(self.context, self._table, can_leave=True), instead_of=self)

    def _players(self) -> None:
        lobby = Lobby(self.context, self._table, can_leave=True)
        self.context.scenes.bring_up(lobby, instead_of=self)
        lobby.choose_players()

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

    def _changed_the_rules(self) -> None:
        self.context.scenes.top.ask()
        if self._playing:
            self.context.say("menu.from-next-game")

    def _accept_table(self, playing: Playing) -> None:
        in_view = self.context.activity.pieces_on(self._table)
        seen = {player: space for player, space in in_view.items() if space is not None}
        for player, space in seen.items():
            try:
                playing.place({player: space})
            except IllegalInput:
                self.context.say("menu.cannot-place", player=player)
        self.context.say("menu.table-accepted" if seen else "menu.cannot-see")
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

    def _next_language(self) -> None:
        codes = language_codes()
        following = codes.index(self.context.narrator.book.language) + 1
        self.context.keeper.change(language=codes[following % len(codes)])
        self.ask()

    def _teach(self) -> None:
        # Imported here, so that the first words don't wait for OpenCV.
        from pi_companion.companion.scenes.teach_by_voice import pick_a_game_to_teach

        def learnt(table: Table) -> None:
            self.context.scenes.open(Lobby(self.context, table), instead_of=self)

        pick_a_game_to_teach(self.context, learnt, leave=self.close)

    def _ask_shut_down(self) -> None:
        def answered(yes: bool) -> None:
            if yes:
                self.context.scenes.open(Goodbye(self.context, stay=self._close_quietly))
            else:
                self.close()

        self.context.scenes.open(YesOrNo(self.context, "menu.ask-shut-down", answered, self.close))


class Volume(Picker):
    """Left is quieter and right is louder, between a floor and a ceiling."""

    def __init__(self, context: Context, leave: Callable[[], None]) -> None:
        super().__init__(
            context, lambda: [Option("menu.volume-is", leave, {"count": context.settings.volume})], leave
        )

    def answer(self, meaning: str) -> None:
        volume = self.context.settings.volume + {"previous": -1, "next": 1}.get(meaning, 0)
        self.context.keeper.change(volume=max(QUIETEST, min(volume, LOUDEST)))
        super().answer(meaning)


class Goodbye(Scene):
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
