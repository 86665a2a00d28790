"""Shows a film to the watcher, and marks what it reports against what happened."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import partial

import numpy as np

from benchmarks.hostile.camera import BadCamera
from benchmarks.hostile.picture import Set
from benchmarks.hostile.script import Script, TrueThrow
from pi_companion.devices.protocols import Frame
from pi_companion.vision.sightings import Sighting, Throw, TokenSeen
from pi_companion.vision.watcher import Watcher

THROWS_IN_A_FILM = 8
_TOO_LATE = 3.0
"""Seconds after a die stops. By then the family has tapped the throw in, and would have it twice."""
_PLAIN_BEFORE, _PLAIN_AFTER = 1.0, 1.0
"""A throw is in plain view if the camera behaves from so long before it until so long after."""


class Film:
    def __init__(self, seed: int, throws: int = THROWS_IN_A_FILM, *, fidgety: bool = False) -> None:
        for_the_set, for_the_script, for_the_camera = map(
            np.random.default_rng, np.random.SeedSequence(seed).spawn(3)
        )
        self.set = Set(for_the_set)
        self.script = Script(for_the_script, self.set.side, self.set.spaces, throws, fidgety=fidgety)
        self.camera = BadCamera(for_the_camera, self.script.now + 1)

    def frames(self) -> Iterator[Frame]:
        return self.camera.film(partial(self.set.draw, self.script))

    def watch(self) -> list[tuple[float, Sighting]]:
        watcher = Watcher(self.set.calibration)
        return [(frame.at, each) for frame in self.frames() for each in watcher.watch(frame.image, frame.at)]


@dataclass
class Marks:
    counts: Counter[str] = field(default_factory=Counter)
    delays: list[float] = field(default_factory=list)
    slips: list[str] = field(default_factory=list)


def mark(film: Film, sightings: Sequence[tuple[float, Sighting]]) -> Marks:
    """A sure number is right, misread or invented. Whatever else is said of a die is a question."""
    marks = Marks()
    left = [(at, each) for at, each in sightings if not isinstance(each, TokenSeen)]
    for throw in film.script.throws:
        said = [(at, each) for at, each in left if throw.released <= at <= throw.rests + _TOO_LATE]
        sure = [(at, each) for at, each in said if _faces(each) and _was_filmed(film, throw)][:1]
        left = [each for each in left if each not in sure and (each not in said or _faces(each[1]))]
        verdict = "asked" if said else "missed"
        if sure:
            verdict = "taken" if _faces(sure[0][1]) == throw.faces else "misread"
            verdict = "asked" if verdict == "taken" and sure[0] != said[0] else verdict
        plain = _is_in_plain_view(film, throw)
        marks.counts.update(
            {"throws": 1, verdict: 1, "plain": plain, "plain taken": plain and verdict == "taken"}
        )
        if verdict == "taken" and plain:
            marks.delays.append(sure[0][0] - throw.rests)
        elif verdict == "misread" or plain:
            marks.slips.append(f"{verdict}: {throw.faces} at {throw.rests:.1f} s, {_listed(said)}")
    for at, sighting in left:
        verdict = "invented" if _faces(sighting) else "other questions"
        marks.counts[verdict] += 1
        marks.slips += [f"invented: {_listed([(at, sighting)])}"] * (verdict == "invented")
    return marks


def _faces(sighting: Sighting) -> tuple[object, ...]:
    return (sighting.dice or (sighting.value,)) if isinstance(sighting, Throw) and sighting.value else ()


def _was_filmed(film: Film, throw: TrueThrow) -> bool:
    return not all(map(film.camera.is_blind, np.linspace(throw.released, throw.rests, 20).tolist()))


def _is_in_plain_view(film: Film, throw: TrueThrow) -> bool:
    began, ended = throw.released - _PLAIN_BEFORE, throw.rests + _PLAIN_AFTER
    return not any(each.began < ended and each.ended > began for each in film.camera.glitches)


def _listed(sightings: Sequence[tuple[float, Sighting]]) -> str:
    return ", ".join(f"{sighting} at {at:.1f} s" for at, sighting in sightings) or "nothing said"
