"""Starts a model from a network that ships, so that a new kind of picture takes minutes to learn."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

import onnx
import torch
from torch import nn

_FILTER_NORM = 1.5
"""About what the optimiser brings a filter to. Its steps are sized for that."""


def start_from(path: Path, model: nn.Module, run_a_batch: Callable[[], object]) -> None:
    """Take over its layers for as long as they have the model's shapes. A last layer may have grown."""
    graph = onnx.load(path).graph
    arrays = {each.name: torch.tensor(onnx.numpy_helper.to_array(each)) for each in graph.initializer}
    stored = [[arrays[name] for name in node.input[1:]] for node in graph.node if "Conv" in node.op_type]
    layers = [each for each in model.modules() if isinstance(each, nn.Conv2d | nn.ConvTranspose2d)]
    norms = [each for each in model.modules() if isinstance(each, nn.BatchNorm2d)]
    hooks = []
    with torch.no_grad():
        for layer, norm, (weights, bias) in zip(layers, [*norms, None], stored, strict=False):
            if layer.weight.shape[1:] != weights.shape[1:]:
                break
            if norm is None:
                layer.weight[: len(bias)], layer.bias[: len(bias)] = weights, bias
            else:
                scale = _FILTER_NORM / weights.flatten(1).norm(dim=1).median()
                layer.weight.copy_(weights * scale)
                hooks.append(norm.register_forward_pre_hook(partial(_unfold, bias, scale)))
        run_a_batch()
    for hook in hooks:
        hook.remove()


def _unfold(bias: torch.Tensor, scale: torch.Tensor, norm: nn.Module, inputs: tuple[torch.Tensor]) -> None:
    """A stored layer has its normalisation folded in. Set this one so that it changes nothing."""
    spread, mean = torch.std_mean(inputs[0].float() / scale, dim=(0, 2, 3))
    norm.weight.copy_(spread)
    norm.bias.copy_(mean + bias)
