"""Stores pairs of pictures, and turns them into batches, never showing a pair the same way twice."""

from pathlib import Path

import cv2
import numpy as np

from pi_companion.vision.pieces import network
from pi_companion.vision.pieces.network import LEVELS, SPOTTER_PITCH, STRIDE, USUAL_RADIUS, spotter_input
from training.paint import Array, Chance, log_uniform
from training.pieces.scenes import SIZE, Pair, PairMaker

CROP = 96
FOOT_COUNTS, NEAR_A_FOOT = network.CHANNELS, network.CHANNELS + 1
"""The targets have the network's channels and these two weights."""
_PLAINLY_SHOWN, _HIDDEN = 0.35, 0.1


def write_pairs(folder: Path, seed: int, count: int = 4000, poses: int = 600) -> None:
    maker = PairMaker(seed, poses)
    pairs = [maker.pair() for _ in range(count)]
    folder.mkdir(parents=True, exist_ok=True)
    np.save(folder / f"{seed}.pairs.npy", np.stack([pair.pictures for pair in pairs]))
    rows = np.concatenate([np.insert(pair.pieces, 0, index, axis=1) for index, pair in enumerate(pairs)])
    np.savez(folder / f"{seed}.pieces.npz", rows=rows, leans=np.stack([pair.lean for pair in pairs]))


def load_pairs(rng: Chance, folder: Path, files: int = 4) -> list[Pair]:
    """The pairs in a few of the folder's files, since all of them may not fit in memory."""
    pairs: list[Pair] = []
    paths = sorted(folder.glob("*.pieces.npz"))
    for path in (paths[index] for index in rng.permutation(len(paths))[:files]):
        pictures = np.load(str(path).replace(".pieces.npz", ".pairs.npy"))
        with np.load(path) as labels:
            rows, leans = labels["rows"], labels["leans"]
        pieces = np.split(rows[:, 1:], np.searchsorted(rows[:, 0], np.arange(1, len(pictures))))
        pairs += map(Pair, pictures, pieces, leans)
    return pairs


def spotter_batch(rng: Chance, pairs: list[Pair], count: int) -> tuple[Array, Array]:
    chosen = [_turned(rng, pairs[index]) for index in rng.integers(len(pairs), size=count)]
    inputs, targets = [], []
    for pair in chosen:
        order = rng.permutation(3) if rng.random() < 0.3 else np.arange(3)
        curve = ((np.arange(256) / 255) ** log_uniform(rng, 0.75, 1.3) * 255).astype(np.uint8)
        seen, empty = (cv2.LUT(pair.pictures[..., first + order], curve) for first in (0, 3))
        pair.pieces[:, 3:6] = LEVELS[curve[pair.pieces[:, 3 + order].astype(int)]]
        inputs.append(spotter_input(seen, empty, pair.lean))
        targets.append(_targets(pair))
    return np.stack(inputs), np.stack(targets)


def _turned(rng: Chance, pair: Pair) -> Pair:
    """Part of a pair, mirrored and turned."""
    left, top = rng.integers(SIZE - CROP + 1, size=2)
    pictures, pieces, lean = (
        pair.pictures[top : top + CROP, left : left + CROP],
        pair.pieces.copy(),
        pair.lean.copy(),
    )
    pieces[:, :2] -= (left, top)
    for axis in (0, 1):
        if rng.random() < 0.5:
            pictures, pieces[:, axis], lean[axis] = (
                np.flip(pictures, 1 - axis),
                CROP - 1 - pieces[:, axis],
                -lean[axis],
            )
    if rng.random() < 0.5:
        pictures, pieces[:, :2], lean = pictures.transpose(1, 0, 2), pieces[:, [1, 0]], lean[::-1]
    return Pair(pictures, pieces, lean)


def _targets(pair: Pair) -> Array:
    squares = CROP // STRIDE
    target = np.zeros((network.CHANNELS + 2, squares, squares), np.float32)
    target[network.COVERED] = pair.pictures[STRIDE // 2 :: STRIDE, STRIDE // 2 :: STRIDE, 6] / 255
    target[FOOT_COUNTS] = 1
    pieces = pair.pieces[pair.pieces[:, 6] > _HIDDEN]
    if len(pieces):
        offsets = (pieces[:, :2, None, None] + 0.5) / STRIDE - (np.indices((squares, squares))[::-1] + 0.5)
        distances = np.hypot(offsets[:, 0], offsets[:, 1])
        nearest, distance = distances.argmin(0), distances.min(0)
        piece = pieces[nearest]
        plain = (piece[..., 6] > _PLAINLY_SHOWN) & (np.abs(piece[..., :2] - CROP / 2).max(2) < CROP / 2 - 2)
        target[network.FOOT] = distance < 0.9
        target[network.OFFSET] = np.take_along_axis(offsets, nearest[None, None], 0)[0]
        target[network.COLOUR] = piece[..., 3:6].transpose(2, 0, 1)
        target[network.RADIUS] = np.log(piece[..., 2] / SPOTTER_PITCH / USUAL_RADIUS)
        target[FOOT_COUNTS] = np.where(plain, (distance < 0.9) | (distance > 1.35), distance > 2.5)
        target[NEAR_A_FOOT] = plain & (distance < 1.35)
    return target
