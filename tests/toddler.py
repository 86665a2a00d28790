"""A small child alone with the panel and the panel phone, and a judge of the harm that is done."""

import random
from collections import Counter
from collections.abc import Callable
from contextlib import closing
from pathlib import Path

from pi_companion.boards import BUNDLED
from pi_companion.companion.remote import PressButton
from pi_companion.devices.protocols import BUTTONS, Button
from pi_companion.store.journal import Journal, Record
from pi_companion.store.settings import Settings
from pi_companion.store.settings_file import load_settings, save_settings
from tests.evening import Evening
from tests.mayhem import mash

SETTINGS, REPLACED, UNWOUND = "saved settings changed", "games replaced", "games unwound for good"
CODES, SHUT_DOWNS, TEACHING = "codes given away", "shut-downs", "teachings begun"
BEDTIMES = "bedtimes called"
HARMS = (SETTINGS, REPLACED, UNWOUND, CODES, SHUT_DOWNS, TEACHING, BEDTIMES)
_NOT_CHOICES = {"welcomed", "no_buttons"}
"""These only note that the buttons have been tried."""
_FAMILY = {"red": {"name": "Mia", "age": 3, "younger": True}, "blue": {"name": "Tom", "age": 6}}


class Toddler:
    """Each has a temper of their own: how much a light draws them, and how much they like one button."""

    def __init__(self, evening: Evening, chance: random.Random) -> None:
        self._evening, self._chance = evening, chance
        self._drawn_to_light, self._repeats = chance.uniform(0.3, 0.9), chance.uniform(0, 0.7)
        self._last: Button = "go"

    def act(self) -> None:
        chance, deed = self._chance, self._chance.random()
        if deed < 0.03:
            mash(self._evening, chance)
        elif deed < 0.1:
            self._hold("oops", 2)
        elif deed < 0.15:
            self._hold(self._pick(), chance.choice([1.2, 3, 3, 6, 35]))
        else:
            self._hold(self._pick(), chance.choice([0.06, 0.1, 0.5]))
        self._wait(chance.choices([0.1, 0.4, 1, 3, 9, 25], [30, 30, 25, 10, 4, 1])[0])

    def _pick(self) -> Button:
        chance, lit = self._chance, sorted(self._evening.view.buttons)
        if chance.random() >= self._repeats:
            self._last = chance.choice(lit if lit and chance.random() < self._drawn_to_light else BUTTONS)
        return self._last

    def _hold(self, button: Button, seconds: float) -> None:
        evening = self._evening
        if self._chance.random() < 0.5:  # On the phone, which sends a press as the page's routes do.
            evening.companion.send(PressButton(button, held=button == "oops" and seconds > 1))
            self._wait(seconds)
        else:
            evening.pins.down(button)
            self._wait(seconds)
            evening.pins.up(button)

    def _wait(self, seconds: float) -> None:
        steps = max(2, round(seconds))
        for _ in range(steps):
            self._evening.clock.advance(seconds / steps)
            self._evening.companion.step()


class Judge:
    """It goes by the settings file, the journal and what is said aloud."""

    def __init__(self, evening: Evening, home: Path) -> None:
        self.harms: Counter[str] = Counter()
        self._evening, self._home = evening, home
        self._saved, self._game, self._scene = self._choices(), evening.companion.game_record(), ""
        self._furthest = 0

    def look(self) -> None:
        evening, saved, game = self._evening, self._choices(), self._evening.companion.game_record()
        self.harms[SETTINGS] += saved != self._saved
        self.harms[CODES] += "4, 7, 1, 1" in evening.heard()
        self.harms[TEACHING] += evening.view.scene == "teach" != self._scene
        self.harms[BEDTIMES] |= evening.view.last_game
        self.harms[SHUT_DOWNS] = evening.shut_downs
        if self._game and (game is None or game.seed != self._game.seed):
            self.harms[REPLACED] += bool(self._furthest) and not self._game.won
            self._furthest = 0
        if game:
            self.harms[UNWOUND] += (kept := self.furthest_kept(game)) < self._furthest
            self._furthest = min(kept, max(self._furthest, len(game.inputs)))
        self._saved, self._game, self._scene = saved, game, evening.view.scene

    def furthest_kept(self, game: Record) -> int:
        return max(len(game.all_inputs), len(game.unwound))

    def _choices(self) -> object:
        return load_settings(self._home).model_dump(exclude=_NOT_CHOICES)


def _in_mid_game(evening: Evening, chance: random.Random) -> None:
    evening.begin(chance.choice(BUNDLED))
    for _ in range(12):
        evening.do_as_asked(chance)


def _at_carry_on(evening: Evening, chance: random.Random) -> None:
    _in_mid_game(evening, chance)
    evening.companion.greet()


def _with_no_camera(evening: Evening, chance: random.Random) -> None:
    _in_mid_game(evening, chance)
    evening.sight.fault = "unplugged"


def _at_the_win(evening: Evening, _: random.Random) -> None:
    evening.begin('game = "race"\nlength = 2')
    evening.throw(2)
    evening.move("red", 2)


def _in_the_lobby(evening: Evening, chance: random.Random) -> None:
    evening.sight.board, evening.sight.pieces = chance.choice(BUNDLED), {"red": 0, "blue": 0}
    evening.companion.greet()


def _at_the_first_start(evening: Evening, chance: random.Random) -> None:
    evening.companion.greet(walk=True)
    evening.press(
        chance.choice(BUTTONS)
    )  # With no press at all it must give the code: there may be no panel.


STARTS: tuple[Callable[[Evening, random.Random], None], ...] = (
    _in_mid_game,
    _at_carry_on,
    _with_no_camera,
    _at_the_win,
    _in_the_lobby,
    _at_the_first_start,
)


def leave_alone(home: Path, seed: int, actions: int) -> Counter[str]:
    """The harm that one child does in one sitting."""
    chance = random.Random(seed)
    settings = Settings.model_validate({"children": _FAMILY if chance.random() < 0.7 else {}})
    save_settings(home, settings)
    with closing(Evening(home, settings, journal=Journal(None))) as evening:
        evening.parts.new_seed = lambda: chance.randbytes(8).hex()
        STARTS[seed % len(STARTS)](evening, chance)
        toddler, judge = Toddler(evening, chance), Judge(evening, home)
        judge.look()
        for _ in range(actions):
            toddler.act()
            judge.look()
    return +judge.harms
