"""The checker's lessons: wide crops of dice, and of what the judge takes for dice."""

from collections.abc import Iterator
from pathlib import Path

import cv2
import numpy as np

from pi_companion.vision.dice.judging import glances_at
from pi_companion.vision.dice.networks import FINDER_SIDE, PIPS, WIDE_CROP, cut_out, judge_input
from training.lessons import recolour
from training.paint import Array, Chance, log_uniform
from training.scenes import ILLEGIBLE, SIZE, Scene, SceneMaker

_FOOLED = 0.15
"""The judge's chance of a die from which something else is worth showing."""


def checks_in(rng: Chance, scene: Scene) -> Iterator[tuple[Array, bool]]:
    """Each with whether it is a die."""

    def crop(x: float, y: float, side: float) -> Array:
        across, down, growth = rng.normal(0, 0.06, 3)
        size, angle = side * np.exp(1.8 * growth), rng.uniform(0, 7)
        return cut_out(scene.picture, x + across * side, y + down * side, size, angle, wide=True)

    things = scene.things[(np.abs(scene.things[:, :2] - SIZE / 2) < 0.45 * SIZE).all(1)]
    dice = scene.things[scene.things[:, 3] > 0]
    for x, y, side, value in things.tolist():
        if value not in (0, ILLEGIBLE):
            yield crop(x, y, side), True
    usual = float(np.median(scene.things[:, 2])) if len(scene.things) else FINDER_SIDE
    fooled = [each.place for each in glances_at(scene.picture, usual, PIPS) if each.is_die > _FOOLED]
    others = [(each.x, each.y, each.side) for each in fooled] * 2
    others += [row[:3] for row in things.tolist() if not row[3] and rng.random() < 0.35]
    for x, y, side in others:
        if (np.hypot(dice[:, 0] - x, dice[:, 1] - y) > dice[:, 2]).all():
            yield crop(x, y, side), False


def write_checks(folder: Path, seed: int, count: int = 1000, poses: int = 200) -> None:
    maker, rng = SceneMaker(seed, poses, hard=True), np.random.default_rng(seed)
    crops, are_dice = zip(
        *(each for _ in range(count) for each in checks_in(rng, maker.scene())), strict=True
    )
    folder.mkdir(parents=True, exist_ok=True)
    np.savez(folder / f"{seed}.checks.npz", crops=np.stack(crops), are_dice=np.array(are_dice))


def load_checks(folder: Path) -> tuple[Array, Array]:
    files = [np.load(path) for path in sorted(folder.glob("*.checks.npz"))]
    return np.concatenate([file["crops"] for file in files]), np.concatenate(
        [file["are_dice"] for file in files]
    )


def checker_batch(rng: Chance, crops: Array) -> Array:
    """Turned, recoloured and now and then blurred."""
    inputs = []
    for crop in crops:
        picture = np.ascontiguousarray(np.rot90(crop[:: rng.choice([-1, 1])], int(rng.integers(4))))
        if rng.random() < 0.12:  # From far off, a die is a few pixels wide.
            few = round(WIDE_CROP * log_uniform(rng, 0.42, 0.9))
            picture = cv2.resize(
                cv2.resize(picture, (few, few), interpolation=cv2.INTER_AREA), crop.shape[:2]
            )
        inputs.append(recolour(rng, picture))
    return judge_input(np.stack(inputs))
