"""The first release's `Stage`, and all that took one, in terms of a context and its stack of scenes."""

from collections.abc import Callable, Mapping, Sequence
from operator import attrgetter
from typing import Any

from pi_companion.companion import board_swap, faults, scene
from pi_companion.companion.announcer import Announcer
from pi_companion.companion.context import Context, new_context
from pi_companion.companion.in_game import move_guide
from pi_companion.companion.match import Match, record_for
from pi_companion.companion.observation import Focus
from pi_companion.companion.parts import Listener, Parts
from pi_companion.companion.scenes import (
    carry_on,
    ending,
    lobby,
    menu,
    paused,
    picker,
    playing,
    welcome,
    yes_or_no,
)
from pi_companion.companion.scenes import teach_by_voice as teach
from pi_companion.companion.scenes.who_plays import choose_seats
from pi_companion.companion.seating import Seats, pieces_of
from pi_companion.narration.commentary import Commentary
from pi_companion.narration.narrator import Line, Narrator
from pi_companion.narration.phrasebook import Facts
from pi_companion.released.aliasing import Alias
from pi_companion.store.board_library import Table
from pi_companion.store.journal import Record
from pi_companion.store.settings import Settings

Action = Callable[[], None]

HELP = ("table.count-along", "table.hint-")


def _forward(path: str) -> Any:
    owner, _, name = path.rpartition(".")
    return property(attrgetter(path), lambda self, value: setattr(attrgetter(owner)(self), name, value))


class Stage(Context):
    def __init__(self, parts: Parts, settings: Settings, narrator: Narrator, listener: Listener) -> None:
        super().__init__(**vars(new_context(parts, settings, narrator, listener)))
        self.scene = Scene(self)
        self.table = None

    settings = _forward("keeper.settings")
    settings_fault = _forward("keeper.fault")
    glance = _forward("activity.glance")
    stirred_at = _forward("activity.acted_at")
    reminders = _forward("activity.reminders")
    now = _forward("activity.now")
    blind = _forward("activity.blind")
    quiet_for = _forward("activity.quiet_for")
    still_for = _forward("activity.still_for")
    idle_for = _forward("activity.idle_for")

    @property
    def scene(self) -> scene.Scene:
        return self.scenes.top

    @scene.setter
    def scene(self, top: Any) -> None:
        self.scenes.bring_up(top)

    @property
    def table(self) -> Table | None:
        """The one that was set, until the scenes come to have another."""
        theirs = self.scenes.subject().table
        return self._set_table if theirs is self._table_then else theirs

    @table.setter
    def table(self, table: Table | None) -> None:
        self._set_table, self._table_then = table, self.scenes.subject().table

    @property
    def seen(self) -> Mapping[str, int | None]:
        return self.activity.pieces_on(self.table)

    def stir(self) -> None:
        self.activity.somebody_acted()

    def go_to(self, scene: Any) -> None:
        self.scenes.open(scene)

    def change_settings(self, **changes: object) -> None:
        self.keeper.change(**changes)


class Scene(scene.Scene, metaclass=Alias):
    context: Stage

    def __init__(self, stage: Stage) -> None:
        super().__init__(stage)

    def focus(self) -> Focus:
        return Focus(self.context.table)


class Lobby(lobby.Lobby, metaclass=Alias):
    def __init__(
        self,
        stage: Stage,
        seats: Seats | None = None,
        *,
        settled: bool = False,
        back: Action | None = None,
        invited: bool = True,
    ) -> None:
        super().__init__(stage, stage.table, seats, settled=settled, back=back, invited=invited)


class CarryOn(carry_on.CarryOn, metaclass=Alias):
    def __init__(self, stage: Stage, playing: playing.Playing) -> None:
        super().__init__(stage, playing)


class Playing(playing.Playing, metaclass=Alias):
    def __init__(self, stage: Stage, match: Match, table: Table | None, over: Action) -> None:
        super().__init__(stage, match, table, over)


class Ending(ending.Ending, metaclass=Alias):
    def __init__(
        self,
        stage: Stage,
        match: Match,
        story: Sequence[Line],
        play_on: Action,
        take_back: Action,
        over: Action,
    ) -> None:
        super().__init__(stage, match, story, play_on, take_back, over)


class Paused(paused.Paused, metaclass=Alias):
    def __init__(self, stage: Stage, behind: scene.Scene) -> None:
        super().__init__(stage)
        self.behind = behind

    def close(self) -> None:
        self.context.scenes.open(self.behind)


class Menu(menu.Menu, metaclass=Alias):
    def __init__(self, stage: Stage, behind: scene.Scene) -> None:
        super().__init__(stage, behind)
        self._behind, self._table = behind, stage.table

    def open(self) -> None:
        self.context.scenes.bring_up(self._behind)
        super().open()


class Volume(menu.Volume, metaclass=Alias):
    def __init__(self, stage: Stage, leave: Action) -> None:
        super().__init__(stage, leave)


class Goodbye(menu.Goodbye, metaclass=Alias):
    def __init__(self, stage: Stage, stay: Action) -> None:
        super().__init__(stage, stay)


class Picker(picker.Picker, metaclass=Alias):
    def __init__(
        self, stage: Stage, options: Callable[[], Sequence[picker.Option]], leave: Action, start: int = 0
    ) -> None:
        super().__init__(stage, options, leave, start)


class Question(yes_or_no.YesOrNo, metaclass=Alias):
    def __init__(
        self,
        stage: Stage,
        phrase: str,
        answered: Callable[[bool], None],
        leave: Action,
        facts: Facts | None = None,
    ) -> None:
        super().__init__(stage, phrase, answered, leave, facts)


class Welcome(welcome.Welcome, metaclass=Alias):
    def __init__(self, stage: Stage, done: Action) -> None:
        super().__init__(stage, done)


class Teaching(teach.Teaching, metaclass=Alias):
    def __init__(self, stage: Stage, game: str, done: Action, leave: Action) -> None:
        super().__init__(stage, game, _setting_the_table(stage, done), leave)


class Usher(move_guide.MoveGuide, metaclass=Alias):
    def __init__(self, stage: Stage, commentary: Commentary, younger: frozenset[str]) -> None:
        super().__init__(stage, commentary, younger, stage.table)

    _seen = _forward("_context.seen")

    def excuse_hinted(self) -> None:
        self.strays.overrule(self.strays.hinted)


class Lookout(board_swap.BoardSwap, metaclass=Alias):
    def __init__(self, stage: Stage) -> None:
        super().__init__(stage)


class FaultWatch(faults.FaultReporter, metaclass=Alias):
    def __init__(self, stage: Stage) -> None:
        super().__init__(stage)


def new_record(stage: Stage, table: Table, seats: Seats) -> Record:
    return record_for(table, seats, stage.settings, stage.parts.new_seed())


def scene_for(stage: Stage, record: Record, table: Table | None) -> playing.Playing:
    return lobby.playing_of(stage, record, table)


def set_younger(stage: Stage, piece: str, younger: bool) -> None:
    stage.keeper.set_younger(piece, younger)


def ask_who_plays(stage: Stage, chosen: Callable[[Seats], None], leave: Action) -> None:
    choose_seats(stage, pieces_of(stage.table), chosen, leave)


def teach_by_voice(stage: Stage, done: Action, leave: Action) -> None:
    teach.pick_a_game_to_teach(stage, _setting_the_table(stage, done), leave)


def _setting_the_table(stage: Stage, done: Action) -> Callable[[Table], None]:
    def learnt(table: Table) -> None:
        stage.table = table
        done()

    return learnt


# Members that today's classes have lost

stage = property(attrgetter("context"))


def attach(self: playing.Playing) -> None:
    self.context.narrator.robot = self.match.record.robot
    if isinstance(self.context, Stage):
        self.context.table = self.table


def drop(self: Announcer, stale: Callable[[Line], bool]) -> None:
    self._drop(lambda queued: stale(queued.line))
