"""Write batches of labelled scenes: python -m training.generate FOLDER FIRST_SEED LAST_SEED [OPTION]"""

import argparse
from pathlib import Path

import cv2
import numpy as np

from training.checks import write_checks
from training.paint import Array
from training.pieces.lessons import write_pairs
from training.scenes import SceneMaker


def write_scenes(folder: Path, seed: int, count: int = 2000, poses: int = 300, *, pips: bool = True) -> None:
    maker = SceneMaker(seed, poses, pips=pips)
    scenes = [maker.scene() for _ in range(count)]
    folder.mkdir(parents=True, exist_ok=True)
    np.save(folder / f"{seed}.pictures.npy", np.stack([scene.picture for scene in scenes]))
    rows = [np.insert(scene.things, 0, index, axis=1) for index, scene in enumerate(scenes)]
    np.save(folder / f"{seed}.things.npy", np.concatenate(rows))


def load_scenes(folder: Path) -> tuple[list[Array], list[Array]]:
    """Every picture in the folder, left on disk until it is used, and the things in each."""
    pictures: list[Array] = []
    things: list[Array] = []
    for path in sorted(folder.glob("*.things.npy")):
        batch = np.asarray(np.load(str(path).replace(".things.", ".pictures."), mmap_mode="r"))
        rows = np.load(path)
        pictures += list(batch)
        things += np.split(rows[:, 1:], np.searchsorted(rows[:, 0], np.arange(1, len(batch))))
    return pictures, things


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("first_seed", type=int)
    parser.add_argument("last_seed", type=int)
    parser.add_argument("--pieces", action="store_true", help="for the spotter, and not the die reader")
    parser.add_argument("--pictures", action="store_true", help="dice with pictures in place of pips")
    parser.add_argument("--checks", action="store_true", help="wide crops, for the checker")
    arguments = parser.parse_args()
    cv2.setNumThreads(1)
    for seed in range(arguments.first_seed, arguments.last_seed + 1):
        if arguments.pieces:
            write_pairs(arguments.folder, seed)
        elif arguments.checks:
            write_checks(arguments.folder, seed)
        else:
            write_scenes(arguments.folder, seed, pips=not arguments.pictures)


if __name__ == "__main__":
    main()
