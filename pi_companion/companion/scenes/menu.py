"""The grown-up's spoken menu, behind a long press of OOPS."""

from collections.abc import Callable, Sequence
from functools import partial

from pi_companion.companion.scenes.lobby import Lobby
from pi_companion.companion.scenes.picker import Option, Picker
from pi_companion.companion.scenes.playing import Playing
from pi_companion.companion.scenes.question import Question
from pi_companion.companion.seating import pieces_of, set_younger
from pi_companion.companion.stage import Scene, Stage
from pi_companion.errors import DeviceError
from pi_companion.narration.phrasebook import language_codes
from pi_companion.rules.catalog import GAMES
from pi_companion.rules.model import IllegalInput
from pi_companion.store.settings import LOUDEST, QUIETEST


def _switch(on: bool) -> str:
    return "on" if on else "off"


class Menu:
    def __init__(self, stage: Stage, behind: Scene) -> None:
        self._stage, self._behind, self._table = stage, behind, stage.table
        self._game = behind if isinstance(behind, Playing) else None
        self._top = Picker(stage, self._options, self.close)

    def open(self) -> None:
        self._stage.announcer.drop_everything()
        self._stage.say("menu.open")
        self._stage.go_to(self._top)

    def close(self) -> None:
        self._stage.announcer.drop_everything()
        self._stage.say("menu.closed")
        self._return()

    def _return(self) -> None:
        self._stage.table = self._table
        self._stage.go_to(self._behind)

    def _options(self) -> list[Option]:
        in_game = self._game is not None
        has_cards = self._game is not None and self._game.match.game.deck
        options = [
            Option("menu.new-game", self._new_game),
            Option("menu.players", self._players) if self._table else None,
            Option("menu.younger", partial(self._list, self._younger_options)),
            Option("menu.house", partial(self._list, self._house_options)) if self._house_options() else None,
            Option("menu.volume", self._volume),
            Option("menu.table-is-right", self._accept_table) if in_game else None,
            Option("menu.number", self._tap_in_number) if in_game else None,
            self._switch_option("menu.confirm", "confirm"),
            self._switch_option("menu.printed-cards", "printed_cards") if has_cards else None,
            Option("menu.teach", self._teach),
            Option("menu.language", self._next_language),
            Option("menu.address", self._stage.say_address),
            Option("menu.shut-down", self._ask_shut_down) if self._stage.parts.shut_down else None,
        ]
        return [option for option in options if option]

    def _list(self, options: Callable[[], Sequence[Option]]) -> None:
        self._stage.go_to(Picker(self._stage, options, self.close))

    def _new_game(self) -> None:
        self._stage.go_to(Lobby(self._stage, back=self._return))

    def _players(self) -> None:
        Lobby(self._stage, back=self._return).choose_players()

    def _younger_options(self) -> list[Option]:
        def switch(piece: str, younger: bool) -> None:
            set_younger(self._stage, piece, younger)
            self._changed_the_rules()

        pieces = self._game.match.game.players if self._game else pieces_of(self._table)
        younger = {piece: self._stage.settings.child(piece).younger for piece in pieces}
        return [
            Option(
                "menu.younger-for", partial(switch, piece, not on), {"player": piece, "switch": _switch(on)}
            )
            for piece, on in younger.items()
        ]

    def _house_options(self) -> list[Option]:
        board = self._game.match.game.board if self._game else self._table.board if self._table else None
        if board is None:
            return []
        settings, game = self._stage.settings, GAMES[board.game]
        any_younger = any(child.younger for child in settings.children.values())
        usual = self._game.match.game.house if self._game else game.default_house(any_younger)
        chosen = set(settings.house.get(game.key, usual))

        def switch(rule: str) -> None:
            self._stage.change_settings(house={**settings.house, game.key: sorted(chosen ^ {rule})})
            self._changed_the_rules()

        return [
            Option(
                "menu.house-rule", partial(switch, rule), {"rule": rule, "switch": _switch(rule in chosen)}
            )
            for rule in game.house_rules
        ]

    def _changed_the_rules(self) -> None:
        self._stage.scene.ask()
        if self._game:
            self._stage.say("menu.from-next-game")

    def _volume(self) -> None:
        self._stage.go_to(Volume(self._stage, self.close))

    def _accept_table(self) -> None:
        assert self._game is not None
        seen = {player: space for player, space in self._stage.seen.items() if space is not None}
        if not seen:
            self._stage.say("menu.cannot-see")
        for player, space in seen.items():
            try:
                self._game.place({player: space})
            except IllegalInput:
                self._stage.say("menu.cannot-place", player=player)
        if seen:
            self._stage.say("menu.table-accepted")
        self._return()

    def _tap_in_number(self) -> None:
        assert self._game is not None
        self._game.ask_for_number()
        self._return()

    def _switch_option(self, phrase: str, setting: str) -> Option:
        on = getattr(self._stage.settings, setting)

        def switch() -> None:
            self._stage.change_settings(**{setting: not on})
            self._top.ask()

        return Option(phrase, switch, {"switch": _switch(on)})

    def _next_language(self) -> None:
        codes = language_codes()
        following = codes.index(self._stage.narrator.book.language) + 1
        self._stage.change_settings(language=codes[following % len(codes)])
        self._top.ask()

    def _teach(self) -> None:
        from pi_companion.companion.scenes.teach_by_voice import (
            teach_by_voice,  # The first words don't wait for OpenCV.
        )

        teach_by_voice(self._stage, done=lambda: self._stage.go_to(Lobby(self._stage)), leave=self.close)

    def _ask_shut_down(self) -> None:
        def answered(yes: bool) -> None:
            if yes:
                self._stage.go_to(Goodbye(self._stage, self._return))
            else:
                self.close()

        self._stage.go_to(Question(self._stage, "menu.ask-shut-down", answered, self.close))


class Volume(Picker):
    """Left is quieter and right is louder, between a floor and a ceiling."""

    def __init__(self, stage: Stage, leave: Callable[[], None]) -> None:
        super().__init__(
            stage, lambda: [Option("menu.volume-is", leave, {"count": stage.settings.volume})], leave
        )

    def answer(self, meaning: str) -> None:
        step = {"previous": -1, "next": 1}.get(meaning, 0)
        self.stage.change_settings(volume=max(QUIETEST, min(self.stage.settings.volume + step, LOUDEST)))
        super().answer(meaning)


class Goodbye(Scene):
    name = "goodbye"

    def __init__(self, stage: Stage, stay: Callable[[], None]) -> None:
        super().__init__(stage)
        self._stay, self._shut_down = stay, stage.parts.shut_down

    def enter(self) -> None:
        self.stage.say("menu.goodbye")

    def undo(self) -> None:
        self._stay()

    def tick(self) -> None:
        if self._shut_down and not self.stage.announcer.busy:
            shut_down, self._shut_down = self._shut_down, None
            try:
                shut_down()
            except DeviceError:
                self.stage.say("menu.cannot-shut-down")
                self._stay()
