"""The shapes of the networks, and the optimiser that fits them."""

from collections.abc import Callable

import torch
from torch import nn
from torch.nn.utils.fusion import fuse_conv_bn_eval

from pi_companion.vision.pieces.network import CHANNELS


def _layer(before: int, after: int, stride: int = 1, kernel: int = 3, padding: int = 1) -> nn.Module:
    convolution = nn.Conv2d(before, after, kernel, stride, padding, bias=False)
    return nn.Sequential(convolution, nn.BatchNorm2d(after), nn.ReLU(inplace=True))


class _Refinement(nn.Module):  # type: ignore[misc, unused-ignore]  # Only training installs torch.
    """Layers whose output is added to their input, which lets a deeper network learn in a short run."""

    def __init__(self, channels: int, depth: int) -> None:
        super().__init__()
        self.layers = nn.Sequential(*(_layer(channels, channels) for _ in range(depth)))

    def forward(self, features: torch.Tensor) -> torch.Tensor:
        return features + self.layers(features)


def finder() -> nn.Module:
    return nn.Sequential(
        _layer(3, 16, stride=2, kernel=4),
        _layer(16, 24, stride=2),
        _layer(24, 32, stride=2),
        _Refinement(32, depth=2),
        nn.Conv2d(32, 4, 1),
    )


def _crop_layers() -> list[nn.Module]:
    return [
        _layer(3, 24, stride=2, kernel=4),
        _layer(24, 48, stride=2),
        _Refinement(48, depth=2),
        _layer(48, 96, stride=2),
        _Refinement(96, depth=1),
        _layer(96, 96, padding=0),
        _layer(96, 128, padding=0),
    ]


def judge() -> nn.Module:
    return nn.Sequential(*_crop_layers(), nn.Conv2d(128, 10, 1))


def checker() -> nn.Module:
    """It has the judge's layers, so that it can start from what the judge knows."""
    return nn.Sequential(*_crop_layers(), _layer(128, 64, kernel=2, padding=0), nn.Conv2d(64, 1, 1))


class _WiderView(nn.Module):  # type: ignore[misc, unused-ignore]
    """Adds what is seen at half the resolution, which is how a fingertip is known to have a hand."""

    def __init__(self, channels: int, coarse: int, *layers: nn.Module) -> None:
        super().__init__()
        back = nn.ConvTranspose2d(coarse, channels, 2, 2, bias=False)
        self.layers = nn.Sequential(
            _layer(channels, coarse, stride=2), *layers, back, nn.BatchNorm2d(channels)
        )

    def forward(self, features: torch.Tensor) -> torch.Tensor:
        return features + self.layers(features)


def fold_upsampling(model: nn.Module) -> nn.Module:
    """Fold each normalisation into its upsampling, or OpenCV 4.6 does so again at each new size of input."""
    for view in model.eval().modules():
        if isinstance(view, _WiderView):
            *layers, back, norm = view.layers
            view.layers = nn.Sequential(*layers, fuse_conv_bn_eval(back, norm, transpose=True))
    return model


def spotter() -> nn.Module:
    widest = _WiderView(64, 64, _Refinement(64, depth=1))
    return nn.Sequential(
        _layer(8, 24, stride=2, kernel=4),
        _layer(24, 48, stride=2),
        _WiderView(48, 64, _Refinement(64, depth=1), widest, _Refinement(64, depth=1)),
        _Refinement(48, depth=1),
        _layer(48, 48, kernel=1, padding=0),
        nn.Conv2d(48, CHANNELS, 1),
    )


def _orthogonalise(matrix: torch.Tensor) -> torch.Tensor:
    matrix = matrix / (matrix.norm() + 1e-7)
    for _ in range(4):
        gram = matrix @ matrix.T
        matrix = 3.4445 * matrix + (-4.775 * gram + 2.0315 * gram @ gram) @ matrix
    return matrix


def optimiser(model: nn.Module) -> Callable[[float], None]:
    """A function that takes one step at a given rate.

    The filters move by Muon (orthogonalised momentum), which suits a short run; the rest by Adam.
    """
    *filters, head = (weights for weights in model.parameters() if weights.ndim == 4)
    adam = torch.optim.Adam([head, *(weights for weights in model.parameters() if weights.ndim == 1)])
    momenta = [torch.zeros_like(weights) for weights in filters]

    def step(rate: float) -> None:
        adam.param_groups[0]["lr"] = rate / 5
        adam.step()
        with torch.no_grad():
            for weights, momentum in zip(filters, momenta, strict=True):
                momentum.lerp_(weights.grad, 0.1)
                direction = _orthogonalise(weights.grad.lerp(momentum, 0.9).flatten(1))
                weights.mul_(1 - rate * 0.03).sub_(direction.view(weights.shape), alpha=rate)
        model.zero_grad()

    return step
