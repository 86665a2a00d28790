"""An evening of the listening children, and the referee who sees that nothing they do is refused."""

import random
import tempfile
from collections import Counter
from collections.abc import Sequence
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path

from pi_companion.boards import BUNDLED
from pi_companion.companion.seating import LAMP_COLOURS
from pi_companion.companion.services.activity import REMINDER_SECONDS
from pi_companion.cues import Cue, Say
from pi_companion.devices.protocols import Button, Clock
from pi_companion.rules.catalog import GAMES
from pi_companion.rules.track_board import TrackBoard
from pi_companion.speech.fakes import SilentVoice
from pi_companion.store.journal import Journal
from pi_companion.store.settings import Child, Settings, Throwing
from tests.evening import FRAME_SECONDS, Evening, as_seen
from tests.listening.alike import AlikeChildren, AlikeTable
from tests.listening.children import Children
from tests.listening.language import FOR_ALIKE, LANGUAGES
from tests.listening.table import SHAPES, Muddled, Table

OUR_RACE = """
game = "race"
length = 24
finish = "{finish}"
crowd = "{crowd}"
[spaces]
2 = "+3"
4 = "again"
6 = "miss"
7 = "same"
9 = "to 15"
10 = "wait"
12 = "-2"
13 = "swap"
17 = "miss 2"
19 = "to 0"
20 = "same"
22 = "to 24"
"""
OUR_PICTURES = """
game = "race"
length = 30
crowd = "{crowd}"
colours = ["red", "star", "blue", "flower"]
faces = ["red", "star", "blue", "flower", "red red", "flower flower", "to 9", 2]
[spaces]
3 = "same"
6 = "swap"
14 = "to 5"
16 = "same"
21 = "swap"
"""
OURS = {"our-race": OUR_RACE, "our-pictures": OUR_PICTURES}
KINDS = (*BUNDLED, *OURS)
NAMES = ("Mia", "Tom", "Ada", "Ben")
SECONDS_A_CUE = 0.15
"""The voice gabbles, to save time. It is still long enough for a pulse to be seen."""
SILENCE_SECONDS = 0.35
PATIENCE_SECONDS = 6.0
"""Less than a reminder takes to come: the words must do the first time."""
MOST_DEEDS_A_GAME = 3_000


@dataclass(frozen=True)
class Outcome:
    counts: Counter[str]
    """Games finished, and deeds by kind."""
    muddle: str
    """What stopped the evening, if anything."""
    script: list[str]


def play_an_evening(
    kind: str, seed: int, *, games: int = 1, language: str = "en", throwing: Throwing = "camera"
) -> Outcome:
    """One to four children, who come to it knowing nothing. The seed also picks their ages and rules."""
    chance = random.Random(f"{kind} {seed}")
    names = dict(
        zip(LAMP_COLOURS[: 1 + seed % 4], NAMES if chance.random() < 0.7 else [""] * 4, strict=False)
    )
    settings = Settings(
        language=language,
        throwing=throwing,
        children={piece: Child(name=name, younger=chance.random() < 0.3) for piece, name in names.items()},
        house={
            key: tuple(r for r in game.house_rules if chance.random() < 0.4) for key, game in GAMES.items()
        },
        confirm=chance.random() < 0.15,
    )
    finish, crowd = chance.choice(["overshoot", "exact", "bounce"]), chance.choice(["share", "swap", "start"])
    with (
        tempfile.TemporaryDirectory() as home,
        closing(Evening(Path(home), settings, voice=_Gabble, journal=Journal(None))) as evening,
    ):
        evening.parts.new_seed = lambda: str(chance.random())
        shelved = evening.table(OURS.get(kind, kind).format(finish=finish, crowd=crowd))
        referee = _Referee(evening)
        is_track = isinstance(shelved.board, TrackBoard)
        table, children, words = (
            (Table, Children, LANGUAGES) if is_track else (AlikeTable, AlikeChildren, FOR_ALIKE)
        )
        referee.table = table(shelved.board, referee, chance)
        referee.children = children(referee.table, words[language], names, chance, taps=throwing == "tap")
        evening.sight.clear = frozenset(shelved.board.watched)
        evening.sight.board = shelved.key
        evening.companion.greet(shelved)
        try:
            referee.watch(games)
        except Muddled as muddle:
            return Outcome(referee.counts, str(muddle), evening.log)
        return Outcome(referee.counts, "", evening.log)


def _sorted(throws: list[str]) -> list[list[str]]:
    return [sorted(throw.split("+")) for throw in throws]


class _Gabble(SilentVoice):
    def __init__(self, clock: Clock) -> None:
        self._clock = clock
        self.until = 0.0
        self.sentences: list[str] = []

    def perform(self, cue: Cue) -> None:
        self.until = self._clock.now() + SECONDS_A_CUE
        if isinstance(cue, Say):
            self.sentences.append(cue.text)

    @property
    def busy(self) -> bool:
        return self._clock.now() < self.until


class _Referee:
    """Carries sound and light to the children, and their deeds to the companion. It tells them nothing."""

    table: Table
    children: Children

    def __init__(self, evening: Evening) -> None:
        assert isinstance(evening.parts.voice, _Gabble)
        self._evening, self._voice = evening, evening.parts.voice
        self._unheard: list[tuple[str, set[str]]] = []
        self.counts: Counter[str] = Counter()

    def watch(self, games: int) -> None:
        clock, acted_at = self._evening.clock, 0.0
        while self.children.games_ended < games:
            self._wait(FRAME_SECONDS)
            if clock.now() < self._voice.until + SILENCE_SECONDS:
                continue
            heard, self._unheard = self._unheard, []
            for sentence, pulsed in heard:
                self.children.hear(sentence, pulsed)
            self.counts["games"] = self.children.games_ended
            if self.children.games_ended < games and self.children.act():
                acted_at = clock.now()
            if clock.now() > max(acted_at, self._voice.until) + PATIENCE_SECONDS:
                raise Muddled("nobody knows what to do")
            if self.counts.total() > MOST_DEEDS_A_GAME * games:
                raise Muddled("the game never ends")

    def thrown(self, dice: Sequence[str], whole: str | None) -> None:
        sword = (self._evening.view.state or {}).get("sword")
        if sword != self.table.sword:
            raise Muddled(f"the sword is with {self.table.sword}, and should be with {sword}")
        if isinstance(self.table, AlikeTable):
            self._compare(self.table.stands)
        inputs = self._inputs()
        self._note("throws", "+".join(dice))
        self._wait(0.7)
        self._evening.sight.sightings.append(as_seen("+".join(dice)))
        self._wait(FRAME_SECONDS)
        if _sorted(self._inputs()[len(inputs) :][:1]) != _sorted([whole] if whole else []):
            raise Muddled("a throw was refused")

    def tapped(self, whole: str) -> None:
        record = self._evening.companion.game_record()
        if not record or [given.text for given in record.inputs if not given.dealt][-1:] != [whole]:
            raise Muddled(f"the taps were not taken as {whole}")

    def moved(self, piece: str, space: int) -> None:
        self._note("moves", f"{piece} to {space}")
        if (due := self._evening.view.moves_due) != {piece: space}:
            raise Muddled(f"the move that was wanted is {due}")
        self._evening.sight.pieces[piece] = space

    def laid(self, stands: dict[str, list[int]]) -> None:
        on_show = set if self.table._board.stacks else list
        self._evening.sight.pieces = {
            f"{name}#{number}": place for name in stands for number, place in enumerate(on_show(stands[name]))
        }

    def carried(self, name: str, start: int, end: int) -> None:
        self._note("moves", f"{name} from {start} to {end}")
        view = self._evening.view
        wanted = [(choice.piece, choice.start, choice.end) for choice in view.choices]
        wanted += [(piece, start, place) for piece, place in view.moves_due.items()]
        if (name, start, end) not in [(piece.partition("#")[0], *ends) for piece, *ends in wanted]:
            raise Muddled(f"the moves that were wanted are {wanted}")
        self._last_carried = start, end

    def hesitated(self) -> None:
        self._note("hesitations", "")
        self._wait(REMINDER_SECONDS[0])

    def settled(self) -> None:
        """A move to a pile from another, or from the yard, can't be seen. It is picked on the panel too."""
        inputs = self._inputs()
        self._wait(0.3)
        choices = [(choice.start, choice.end) for choice in self._evening.view.choices]
        if self._inputs() != inputs or self._last_carried not in choices or not self.table._board.stacks:
            return
        name = str(self._evening.view.state["turn"])
        start, end = self._last_carried
        leaves_no_gap = start in self.table.stands[name] or start == self.table._board.aside(name)
        if not leaves_no_gap or self.table.stands[name].count(end) < 2:
            raise Muddled("a choice was not taken")
        for _ in range(choices.index(self._last_carried) + 1):
            self.pressed("middle")
        self.pressed("go")
        self._evening.listen()
        self.forgotten()
        self.pressed("go")
        self.counts["unseen choices"] += 1

    def forgotten(self) -> None:
        self._wait(0.5)
        self._unheard.clear()

    def _compare(self, stands: dict[str, list[int]]) -> None:
        by_the_rules: dict[str, list[int]] = {}
        for piece, place in self._evening.view.pieces.items():
            by_the_rules.setdefault(piece.partition("#")[0], []).append(place)
        if any(sorted(places) != sorted(stands[name]) for name, places in by_the_rules.items()):
            raise Muddled(f"the table has {stands}, and should have {by_the_rules}")

    def pressed(self, button: Button) -> None:
        self._wait(0.4)
        before, inputs, picture = self._evening.view, self._inputs(), self.table.picture_showing
        self._note("presses", button)
        if button not in before.buttons:
            raise Muddled(f"the {button} button is not lit")
        if (before.state or {}).get("waiting_for") == "picture" and before.asking == "choice" and not picture:
            raise Muddled("no tree has been turned over")
        self._evening.pins.down(button)
        self._wait(FRAME_SECONDS)
        self._evening.pins.up(button)
        self._wait(FRAME_SECONDS)
        if (before.scene, before.asking) == ("game", "choice"):
            taken = self._inputs()[len(inputs) :][:1]
            if not taken or (picture and taken != ["claws" if picture in ("eyes", "teeth") else picture]):
                raise Muddled(f"the answer was taken as {taken}")

    def set_out(self, pieces: dict[str, int]) -> None:
        self._evening.log.append("[sets out]")
        self._evening.sight.pieces = dict(pieces)

    def _wait(self, seconds: float) -> None:
        for _ in range(round(seconds / FRAME_SECONDS)):
            self._collect()
            sounding = self._voice.busy
            self._evening.wait(FRAME_SECONDS)
            if self._unheard and sounding:
                levels = self._evening.pins.levels()
                self._unheard[-1][1].update(shape for shape, light in SHAPES.items() if 0 < levels[light] < 1)
        self._collect()

    def _collect(self) -> None:
        self._unheard += [(sentence, set()) for sentence in self._voice.sentences]
        self._voice.sentences.clear()

    def _inputs(self) -> list[str]:
        record = self._evening.companion.game_record()
        return [given.text for given in record.inputs] if record else []

    def _note(self, kind: str, deed: str) -> None:
        self.counts[kind] += 1
        self._evening.log.append(f"[{kind} {deed}]")
