"""Before a board is taught by voice: its die, and the rules that hold for the whole of it."""

from collections.abc import Callable
from functools import partial

from pydantic import JsonValue

from pi_companion.companion.scenes.picker import Option, Picker
from pi_companion.companion.services.context import Context
from pi_companion.companion.services.scene import Prompt
from pi_companion.narration.throw_words import face_in_words
from pi_companion.rules.catalog import TRACKS
from pi_companion.rules.marks import BoardOption
from pi_companion.shelf.draft import BoardDraft

DICE: dict[str, dict[str, JsonValue]] = {
    "ordinary": {},
    "two": {"dice": 2},
    "one-to-three": {"faces": [1, 2, 3]},
}
"""Each as a board file has it. A die of colours or pictures is asked about further."""
FEWEST_COLOURS = 2

Action = Callable[[], None]


class PatientPicker(Picker):
    """It waits for somebody who is reading the rules on the box."""

    name = "teach"

    def tick(self) -> None:
        """Unlike a menu, it never goes away."""


class ChoosingRules(PatientPicker):
    """GO at once keeps all as it usually is."""

    def __init__(self, context: Context, draft: BoardDraft, done: Action, leave: Action) -> None:
        super().__init__(context, self._items, leave)
        self._draft, self._done, self._board_type = draft, done, TRACKS[draft.game]

    @property
    def has_choices(self) -> bool:
        return len(self._items()) > 1

    def _items(self) -> list[Option]:
        die = [Option("teach.the-die", self._choose_die)] if "faces" in self._board_type.settings else []
        return [Option("teach.rules", self._done), *die, *map(self._switch, self._board_type.options)]

    def _switch(self, option: BoardOption) -> Option:
        choices: list[str | bool] = [*option.choices] or [False, True]
        chosen = getattr(self._draft, option.setting)

        def step() -> None:
            setattr(self._draft, option.setting, choices[(choices.index(chosen) + 1) % len(choices)])
            self.ask()

        return Option(
            "teach.option", step, {"option": f"{option.setting}-{chosen}".lower().replace("_", "-")}
        )

    def _choose_die(self) -> None:
        def choose(settings: dict[str, JsonValue]) -> None:
            self._draft.other_settings, self._index = dict(settings), 0
            self._come_back()

        def choose_colours(colours: list[str]) -> None:
            choose({"colours": [*colours], "faces": [*dict.fromkeys(colours)]})

        colours = _NamingColours(self.context, choose_colours, self._come_back)
        options = [Option(f"teach.die-{key}", partial(choose, settings)) for key, settings in DICE.items()]
        options.append(Option("teach.die-colours", partial(self.context.scenes.open, colours)))
        self.context.scenes.open(PatientPicker(self.context, lambda: options, self._come_back))

    def _come_back(self) -> None:
        self.context.scenes.open(self)


class _NamingColours(PatientPicker):
    """Those of the spaces from the first on, until they repeat. The die has each of them."""

    def __init__(self, context: Context, done: Callable[[list[str]], None], leave: Action) -> None:
        super().__init__(context, self._items, leave)
        self._done = done
        self._colours: list[str] = []

    def _items(self) -> list[Option]:
        book = self.context.narrator.book
        return [
            Option("table.face", partial(self._add, colour), {"shown": face_in_words(book, colour)})
            for colour in book.words["face"]
        ]

    def prompt(self) -> Prompt:
        prompt = super().prompt()
        is_enough = len(set(self._colours)) >= FEWEST_COLOURS
        return Prompt(prompt.asking, {**prompt.buttons, "middle": "finish"}) if is_enough else prompt

    def enter(self) -> None:
        self.context.say("teach.colours")
        self._ask_of_the_next_space()

    def answer(self, meaning: str) -> None:
        if meaning == "finish":
            self._done(self._colours)
        else:
            super().answer(meaning)

    def undo(self) -> None:
        if self._colours:
            self._colours.pop()
            self._ask_of_the_next_space()
        else:
            super().undo()

    def _add(self, colour: str) -> None:
        self._colours.append(colour)
        self._index += 1
        self._ask_of_the_next_space()

    def _ask_of_the_next_space(self) -> None:
        self.context.say("teach.which-colour", space=len(self._colours) + 1)
        self.ask()
