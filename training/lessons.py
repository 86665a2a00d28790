"""Turns stored scenes into batches for each network, never showing a scene the same way twice."""

import cv2
import numpy as np

from pi_companion.vision.dice.finding import find_candidates
from pi_companion.vision.dice.networks import FINDER, FINDER_SIDE, STRIDE, cut_out, finder_input, judge_input
from pi_companion.vision.network import Network
from training.paint import Array, Chance, log_uniform, turn
from training.scenes import ILLEGIBLE, SIZE


def recolour(rng: Chance, picture: Array) -> Array:
    """Swap, fade or drop the colours, and bend the tone curve."""
    mix = np.eye(3)[rng.permutation(3)] if rng.random() < 0.25 else np.eye(3)
    colourful = 0 if rng.random() < 0.1 else rng.uniform(0.6, 1.25)
    mixed = cv2.transform(picture, (mix * colourful + (1 - colourful) / 3) * rng.uniform(0.8, 1.2))
    curve = (np.arange(256) / 255) ** log_uniform(rng, 0.65, 1.4) * 255
    return cv2.LUT(mixed, curve.astype(np.uint8))


def finder_batch(rng: Chance, pictures: list[Array], things: list[Array], count: int) -> tuple[Array, Array]:
    """Shrunken parts of scenes, and for each square: die or not, offset, log size, and whether it counts."""
    half = SIZE // 2
    centres = np.indices((half // STRIDE,) * 2, np.float32)[::-1] + 0.5
    inputs, targets = [], np.zeros((count, 5, *centres.shape[1:]), np.float32)
    targets[:, 4] = 1
    for target, index in zip(targets, rng.integers(len(pictures), size=count), strict=True):
        labels = things[index][things[index][:, 3] > 0]
        width = SIZE if rng.random() < 0.6 else int(rng.integers(half, SIZE))
        left, top = rng.integers(SIZE - width + 1, size=2)
        picture = cv2.resize(pictures[index][top : top + width, left : left + width], (half, half))
        dice = (labels[:, :3] + (0.5 - left, 0.5 - top, 0)) * half / width
        for axis in (0, 1):
            if rng.random() < 0.5:
                picture, dice[:, axis] = cv2.flip(picture, 1 - axis), half - dice[:, axis]
        if rng.random() < 0.5:
            picture, dice = cv2.transpose(picture), dice[:, [1, 0, 2]]
        inputs.append(recolour(rng, picture))
        if len(dice):
            offsets = dice[:, :2, None, None] / STRIDE - centres
            distances = np.hypot(offsets[:, 0], offsets[:, 1])
            nearest, distance = distances.argmin(0), distances.min(0)
            side = dice[nearest, 2]
            target[0] = (distance < 0.75) & (side < 31) & (labels[nearest, 3] != ILLEGIBLE)
            target[1:3] = np.take_along_axis(offsets, nearest[None, None], 0)[0]
            target[3] = np.log(side / FINDER_SIDE)
            target[4] = (target[0] > 0) | (distance > np.maximum(1.1, 0.4 * side / STRIDE))
    return finder_input(np.stack(inputs)), targets


def _proposals(rng: Chance, picture: Array, finder: Network) -> Array:
    found = find_candidates(picture, rng.choice([1.25, 1.6, 2, 2.66]) * FINDER_SIDE, finder)
    return np.array([(each.x, each.y, each.side) for each in found], np.float32).reshape(-1, 3)


def judge_examples(
    rng: Chance, pictures: list[Array], things: list[Array], finder: Network = FINDER
) -> Array:
    """Rows of scene, x, y, side and value: dice, decoys, bits of dice, and what the finder mistook."""
    rows = []
    for index, (picture, known) in enumerate(zip(pictures, things, strict=True)):
        dice = known[known[:, 3] > 0]
        bits = dice[rng.random(len(dice)) < 0.2]
        bits[:, :2] += rng.normal(0, 0.5, (len(bits), 2)) * bits[:, 2:3]
        bits[:, 2] *= rng.uniform(0.25, 1, len(bits))
        decoys = known[(known[:, 3] == 0) & (rng.random(len(known)) < 0.5)]
        anywhere = rng.uniform((0, 0, 14), (SIZE, SIZE, (36, 120)[index % 2]), (4, 3))
        others = np.concatenate([decoys[:, :3], bits[:, :3], anywhere, _proposals(rng, picture, finder)])
        apart = np.linalg.norm(others[:, None, :2] - dice[:, :2], axis=2) / dice[:, 2]
        growth = others[:, 2:] / dice[:, 2]
        others = others[((apart > 0.68) | (growth < 0.36) | (growth > 3.2)).all(1)]
        both = np.concatenate([dice[dice[:, 3] != ILLEGIBLE], np.pad(others, ((0, 0), (0, 1)))])
        inside = (np.abs(both[:, :2] - SIZE / 2) < SIZE / 2 - 0.45 * both[:, 2:3]).all(1)
        rows.append(np.insert(both[inside], 0, index, axis=1))
    return np.concatenate(rows)


def judge_batch(rng: Chance, pictures: list[Array], examples: Array) -> tuple[Array, Array]:
    """Crops aimed as badly as the finder aims, and for each its value, offset and log size."""
    crops, targets = [], []
    for index, x, y, side, value in examples.tolist():
        angle, error = rng.uniform(0, 2 * np.pi), rng.normal(0, 1, 3).clip(-2.3, 2.3) * rng.uniform(0.4, 1.2)
        offset, growth = error[:2] * 0.1, error[2] * 0.16
        guess = side / np.exp(growth)
        across, down = turn(angle) @ offset * guess
        crop = cut_out(pictures[int(index)], x - across, y - down, guess, angle)
        if rng.random() < 0.5:
            crop, offset = np.ascontiguousarray(crop[:, ::-1]), offset * (-1, 1)
        crops.append(recolour(rng, crop))
        targets.append((value, *offset, growth))
    return judge_input(np.stack(crops)), np.array(targets, np.float32)
