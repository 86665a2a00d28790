"""Fit one network and install it in the package: python -m training.train NETWORK FOLDER STEPS

If FOLDER holds a checkpoint of that network, training carries on from it.
"""

import argparse
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

import cv2
import numpy as np
import torch
from torch import nn
from torch.nn import functional

from pi_companion.vision.dice.networks import CHECKER, FINDER, JUDGE, PICTURES
from pi_companion.vision.network import Network
from pi_companion.vision.pieces import network as spotter
from training import models
from training.checks import checker_batch, load_checks
from training.generate import load_scenes
from training.lessons import finder_batch, judge_batch, judge_examples
from training.paint import Chance
from training.pieces.lessons import FOOT_COUNTS, NEAR_A_FOOT, load_pairs, spotter_batch
from training.resuming import start_from

REPORT_EVERY = 1000


def _answers(model: nn.Module, inputs: torch.Tensor) -> torch.Tensor:
    """Half precision nearly doubles the pace of a processor that has it, and cripples one that hasn't."""
    with torch.autocast("cpu", torch.bfloat16, enabled=torch.cpu._is_avx512_bf16_supported()):
        return model(inputs).float()


def finder_losses(rng: Chance, model: nn.Module, folder: Path) -> Iterator[torch.Tensor]:
    pictures, things = load_scenes(folder)
    while True:
        inputs, targets = map(torch.from_numpy, finder_batch(rng, pictures, things, 16))
        answers, is_die = _answers(model, inputs), targets[:, 0]
        presence = functional.binary_cross_entropy_with_logits(answers[:, 0], is_die, reduction="none")
        aim = functional.smooth_l1_loss(answers[:, 1:], targets[:, 1:4], reduction="none", beta=0.1)
        misplacement = (aim[:, 0] + aim[:, 1] + 2 * aim[:, 2]) * is_die
        yield (presence * targets[:, 4] * (1 + 2 * is_die) + misplacement).sum() / (is_die.sum() + 1)


def judge_losses(
    rng: Chance, model: nn.Module, folder: Path, finder: Network = FINDER
) -> Iterator[torch.Tensor]:
    """Examples come round the more often, the harder they were last time."""
    pictures, things = load_scenes(folder)
    examples = judge_examples(rng, pictures, things, finder)
    hardness = np.full(len(examples), 0.15)
    while True:
        for chosen in rng.choice(len(examples), (250, 128), p=hardness / hardness.sum()):
            inputs, targets = map(torch.from_numpy, judge_batch(rng, pictures, examples[chosen]))
            answers, values = _answers(model, inputs).flatten(1), targets[:, 0].long()
            naming = functional.cross_entropy(answers[:, :7], values, reduction="none")
            aim = functional.smooth_l1_loss(answers[:, 7:], targets[:, 1:], reduction="none", beta=0.05)
            # Pressing only on hard decoys would tip the network into doubting plain dice.
            surprise = naming.detach().numpy()
            latest = np.where(values.numpy() > 0, 0.06 + surprise.clip(0, 0.4), 0.02 + surprise.clip(0, 0.6))
            hardness[chosen] = 0.3 * hardness[chosen] + 0.7 * latest
            yield (naming + 2 * aim.sum(1) * (values > 0)).mean()


def checker_losses(rng: Chance, model: nn.Module, folder: Path) -> Iterator[torch.Tensor]:
    crops, are_dice = load_checks(folder)
    while True:
        chosen = rng.integers(len(crops), size=96)
        answers = _answers(model, torch.from_numpy(checker_batch(rng, crops[chosen]))).flatten()
        yield functional.binary_cross_entropy_with_logits(answers, torch.from_numpy(are_dice[chosen]).float())


def spotter_losses(rng: Chance, model: nn.Module, folder: Path) -> Iterator[torch.Tensor]:
    while True:
        pairs = load_pairs(rng, folder)
        for _ in range(REPORT_EVERY):
            inputs, targets = map(torch.from_numpy, spotter_batch(rng, pairs, 16))
            answers, wanted = (
                _answers(model, inputs.contiguous(memory_format=torch.channels_last)),
                targets[:, : spotter.CHANNELS],
            )
            surprise = functional.binary_cross_entropy_with_logits(answers, wanted, reduction="none")
            error = functional.smooth_l1_loss(answers, wanted, reduction="none", beta=0.05)
            miss = (answers - wanted)[:, spotter.COLOUR]
            tint = (miss - miss.mean(1, keepdim=True)).abs().sum(1)
            colour = 0.5 * error[:, spotter.COLOUR].sum(1) + tint
            # This is least where the doubt is the log of the error that the network tends to make.
            doubt = answers[:, spotter.COLOUR_DOUBT].clamp(-2, 3)
            owning_up = doubt + miss.detach().abs().mean(1) / spotter.USUAL_ERROR / doubt.exp()
            look = colour + error[:, spotter.RADIUS] + 0.15 * owning_up
            aim = 0.4 * error[:, spotter.OFFSET].sum(1)
            feet = surprise[:, spotter.FOOT] * targets[:, FOOT_COUNTS]
            near = targets[:, NEAR_A_FOOT]
            yield (2 * feet + (look + aim) * near + 0.15 * surprise[:, spotter.COVERED]).sum() / (
                near.sum() + 1
            )


def export(model: nn.Module, path: Path) -> None:
    """Write ONNX that is old-fashioned enough for OpenCV 4.6."""
    free = {0: "pictures", 2: "height", 3: "width"}
    torch.onnx.export(
        models.fold_upsampling(model),
        torch.zeros(1, next(model.parameters()).shape[1], 48, 48),
        path,
        input_names=["pixels"],
        dynamic_axes={"pixels": free},
        opset_version=11,
        dynamo=False,
    )


Lessons = Callable[[Chance, nn.Module, Path], Iterator[torch.Tensor]]
NETWORKS: dict[str, tuple[Callable[[], nn.Module], Lessons, Path]] = {
    "finder": (models.finder, finder_losses, FINDER.path),
    "judge": (models.judge, judge_losses, JUDGE.path),
    "checker": (models.checker, checker_losses, CHECKER.path),
    "picture-finder": (models.finder, finder_losses, PICTURES.finder.path),
    "picture-judge": (models.judge, partial(judge_losses, finder=PICTURES.finder), PICTURES.judge.path),
    "spotter": (models.spotter, spotter_losses, spotter.SPOTTER.path),
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("network", choices=NETWORKS)
    parser.add_argument("folder", type=Path)
    parser.add_argument("steps", type=int)
    parser.add_argument("--rate", type=float, default=0.015, help="the highest learning rate")
    parser.add_argument("--out", type=Path, help="write the network here and leave the package alone")
    parser.add_argument("--start", type=Path, metavar="ONNX", help="begin with this network's first layers")
    arguments = parser.parse_args()
    cv2.setNumThreads(1)
    torch.set_num_threads(1)
    torch.set_flush_denormal(True)
    torch.manual_seed(arguments.steps)
    build, lessons, installed = NETWORKS[arguments.network]
    model = build().to(memory_format=torch.channels_last)
    checkpoint = arguments.folder / f"{arguments.network}.pt"
    losses = lessons(np.random.default_rng(arguments.steps), model, arguments.folder)
    if checkpoint.exists():
        model.load_state_dict(torch.load(checkpoint))
    elif arguments.start:
        start_from(arguments.start, model, lambda: next(losses))
    improve, total = models.optimiser(model), 0.0
    for step, loss in zip(range(1, arguments.steps + 1), losses, strict=False):
        loss.backward()
        improve(arguments.rate * min(step / 50, 1.01 - step / arguments.steps))
        total += loss.item()
        if step % REPORT_EVERY == 0:
            print(f"step {step}: loss {total / REPORT_EVERY:.3f}", flush=True)
            torch.save(model.state_dict(), checkpoint)
            total = 0.0
    torch.save(model.state_dict(), checkpoint)
    export(model, arguments.out or installed)


if __name__ == "__main__":
    main()
