"""A companion that does as it is told, and a real table for it to look at."""

import io
import wave
from dataclasses import replace

import numpy as np

from pi_companion.boards import bundled_board
from pi_companion.companion.remote import ChangeSettings, Rules, View
from pi_companion.devices.clock import ManualClock
from pi_companion.rules.catalog import new_game
from pi_companion.virtual.table import VirtualTable
from pi_companion.vision.calibration import Calibration

SHORT_RACE = 'game = "race"\nlength = 4\n'
_WOOD = new_game(bundled_board("deep-dark-wood"), ["red", "blue"])
MID_GAME = View(
    rules=Rules(_WOOD, _WOOD.apply(_WOOD.start().state, "place red 4").state),
    pieces={"red": 4, "blue": 0},
    scene="game",
    asking="throw",
    game="deep-dark-wood",
    table="deep-dark-wood",
    length=30,
    players=("red", "blue"),
    names={"red": "Red", "blue": "Blue"},
    seat_changes={"red": ("leave", "hand-over"), "blue": ("leave", "hand-over"), "green": ("join",)},
    state={"positions": {"red": 4, "blue": 0}, "turn": "blue", "waiting_for": "roll", "winner": None},
)


class FakeRemote:
    def __init__(self):
        self.showing = MID_GAME
        self.sent = []
        self.look = lambda: None
        self.looks = 0
        self.doubtful = []

    def view(self):
        return self.showing

    def send(self, request):
        self.sent.append(request)
        if isinstance(request, ChangeSettings):
            self.showing = replace(self.showing, settings=self.showing.settings.changed(**request.changes))

    def frame(self, annotated=False):
        self.looks += 1
        return self.look()

    def doubts(self):
        return self.doubtful

    def sentences(self):
        return ["Red, your turn.", "Throw again.", "Zoë wins!"]

    def languages(self):
        return {"en": "English", "de": "Deutsch"}


class StillTable:
    """The virtual table, photographed whenever everything on it has come to rest."""

    def __init__(self, key="deep-dark-wood"):
        self._clock = ManualClock()
        self.table = VirtualTable(self._clock, key, seed=1)
        self.spaces = list(self.table.scene().layout.spaces)
        self.stand()

    def stand(self, **pieces):
        for piece in ("red", "blue", "green", "yellow"):
            self.table.put(piece, pieces.get(piece))
        self._clock.advance(5)
        self.picture = self.table.camera.read(0).image.copy()
        return self.picture


def small_calibration():
    ramp = np.broadcast_to(np.arange(240, dtype=np.uint8)[None, :, None], (120, 240, 3)).copy()
    spaces = [(40.0 * (number + 1), 60.0) for number in range(5)]
    return Calibration.printed(ramp, spaces, {"red": (30, 30, 220), "pink": (200, 160, 250)})


def hum():
    """A second of stereo WAV, at a rate that isn't the companion's."""
    tone = (8000 * np.sin(np.arange(48_000) / 20)).astype("<i2")
    file = io.BytesIO()
    with wave.open(file, "wb") as sound:
        sound.setparams((2, 2, 48_000, 0, "NONE", ""))
        sound.writeframes(tone.repeat(2).tobytes())
    return file.getvalue()
