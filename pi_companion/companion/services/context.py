"""The services that every scene uses. Which table and which game are each scene's own business."""

from dataclasses import dataclass

from pi_companion.companion.services.activity import Activity
from pi_companion.companion.services.announcer import Announcer
from pi_companion.companion.services.bedtime import Bedtime
from pi_companion.companion.services.children import Children
from pi_companion.companion.services.earlier_games import EarlierGames
from pi_companion.companion.services.parts import Listener, Parts
from pi_companion.companion.services.scene import SceneStack
from pi_companion.companion.services.settings_keeper import SettingsKeeper
from pi_companion.companion.services.tap_lock import TapLock
from pi_companion.narration.narrator import Narrator
from pi_companion.speech.recordings import Recordings
from pi_companion.store.experience import ExperienceStore
from pi_companion.store.settings import Settings


@dataclass(frozen=True)
class Context:
    parts: Parts
    listener: Listener
    narrator: Narrator
    announcer: Announcer
    activity: Activity
    keeper: SettingsKeeper
    scenes: SceneStack
    children: Children
    lock: TapLock
    earlier_games: EarlierGames
    bedtime: Bedtime

    @property
    def settings(self) -> Settings:
        return self.keeper.settings

    def say(self, key: str, /, **facts: int | str) -> None:
        """Queue one of the phrasebook's phrases, in its full wording."""
        self.announcer.say([self.narrator.line(key, facts, in_full=True)])

    def call_bedtime(self, is_last: bool) -> None:
        if is_last != self.bedtime.is_called:
            self.bedtime.call(is_last)
            self.say("bedtime.called" if is_last else "bedtime.called-off")

    def say_address(self, code: str = "") -> None:
        """With the grown-up's code, unless another is given."""
        address = self.parts.address()
        if address is None:
            self.say("page.none")
            return
        self.announcer.say([self.narrator.address(address.spoken)])
        if code := code or address.code:
            self.say("page.code", code=", ".join(code))


def new_context(parts: Parts, settings: Settings, narrator: Narrator, listener: Listener) -> Context:
    announcer = Announcer(parts.voice, parts.clock, parts.panel.flourish, listener.said)
    activity = Activity(parts.clock, parts.sight, announcer)
    memory = parts.experience or ExperienceStore(parts.home)
    keeper = SettingsKeeper(settings, parts, narrator, listener, memory)
    children = narrator.audience = Children(lambda: keeper.settings, memory)
    if parts.home:
        narrator.is_recorded = Recordings(parts.home).has
    narrator.is_rendered = parts.is_rendered
    scenes = SceneStack(announcer, activity)
    narrator.game = lambda: scenes.game
    lock, earlier = TapLock(parts), EarlierGames(parts.journal)
    bedtime = Bedtime(parts.clock)
    narrator.is_bedtime = lambda: bedtime.is_called
    return Context(
        parts, listener, narrator, announcer, activity, keeper, scenes, children, lock, earlier, bedtime
    )
