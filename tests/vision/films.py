"""Acts out what children do at a table, and shows it to a watcher frame by frame."""

import numpy as np

from pi_companion.vision.sightings import TokenSeen
from pi_companion.vision.watcher import Watcher
from tests.vision.scenes import SOUTH, SPACES, Scene, with_noise


class Film:
    def __init__(self, calibration, scene: Scene, rate=10, on_frame=lambda image: None, camera=None):
        self.watcher, self.scene, self.rate = Watcher(calibration), scene, rate
        self.camera, self._names = camera, calibration.tokens if calibration else ()
        self.frames, self.log = 0, []
        self._on_frame, self._last = on_frame, (None, None)
        self.wait(1)

    @property
    def now(self):
        return self.frames / self.rate

    @property
    def dice(self):
        return [sighting for _, sighting in self.log if not isinstance(sighting, TokenSeen)]

    @property
    def tokens(self):
        """The space of each piece that is certainly seen, and None for any other that was taught."""
        return {name: next(iter(self.watcher.occupancy.places_of(name)), None) for name in self._names}

    def moves_of(self, name):
        return [seen.space for _, seen in self.log if isinstance(seen, TokenSeen) and seen.token == name]

    def show(self, **changes):
        self.scene = self.scene.but(**changes)
        if self.scene != self._last[0]:
            self._last = self.scene, self.scene.but(noise=0).photo()
        image = with_noise(self._last[1], self.scene.noise, self.frames)
        image = self.camera.film(image, self.now) if self.camera else image
        self._on_frame(image)
        self.log += [(self.now, sighting) for sighting in self.watcher.watch(image, self.now)]
        self.frames += 1

    def wait(self, seconds=0.6):
        for _ in range(round(seconds * self.rate)):
            self.show()

    def leave_alone(self, seconds):
        """With as few frames as leave no gap."""
        for _ in range(round(seconds / 0.8)):
            self.frames += round(0.8 * self.rate) - 1
            self.show()

    def _shares(self, seconds):
        return np.linspace(0, 1, round(seconds * self.rate) + 1)[1:]

    def reach(self, point, shoulder=SOUTH):
        start = self.scene.hands[0][0] if self.scene.hands else shoulder
        for share in self._shares(0.4):
            self.show(hands=((tuple(np.add(start, share * np.subtract(point, start))), shoulder),))

    def withdraw(self):
        shoulder = self.scene.hands[0][1]
        self.reach(np.add(shoulder, (1, 1)), shoulder)
        self.show(hands=())

    def pick_up_die(self):
        self.reach(self.scene.die[:2])
        self.show(die=None)

    def tumble(self, start, end, value, seconds=0.6, meanwhile=lambda share: {}):
        for step, share in enumerate(self._shares(seconds)):
            x, y = np.add(start, (1 - (1 - share) ** 2) * np.subtract(end, start))
            face = value if share == 1 else 1 + (value + step) % 6
            self.show(die=(x, y, face, 25 + 200 * (1 - share)), **meanwhile(share))

    def throw(self, value, to):
        if self.scene.die:
            self.pick_up_die()
            self.withdraw()
        self.wait(0.4)
        self.tumble((-20, to[1] + 90), to, value)
        self.wait()

    def move(self, name, space, then_wait=1.2):
        self.reach(self.scene.place(SPACES[self.scene.tokens[name]]))
        self.show(tokens={other: there for other, there in self.scene.tokens.items() if other != name})
        self.reach(self.scene.place(SPACES[space]))
        self.show(tokens={**self.scene.tokens, name: space})
        self.withdraw()
        self.wait(then_wait)
