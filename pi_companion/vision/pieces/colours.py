"""Colours compared in a way that shade hardly alters."""

import colorsys

import numpy as np

from pi_companion.vision.board.lighting import logarithm
from pi_companion.vision.pixels import Array

Colour = tuple[int, int, int]
"""Blue, green and red, from 0 to 255."""

_TO_TINT = np.array([np.array([0, -1, 1]) / 2**0.5, np.array([-2, 1, 1]) / 6**0.5], np.float32).T

# How a thing's pixels usually stray from its colour, on the log scales of `tint_and_tone`.
_TINT_SLACK = 0.05
_PALER, _DEEPER, _TURNED = 0.2, 0.3, 0.11  # More slack, as shares of the colour's strength.
_WASHING, _WASHING_RANGE = 0.33, (-0.7, 1.2)  # The strength lost for each unit of dimming, within these.
_DARKER, _LIGHTER, _MOST_LEEWAY = 0.25, 0.2, 0.9  # Free for a grey, and at most for a vivid colour.
_TONE_SLACK = 0.22

# Where a child's colour words part: hues in degrees, saturation and value from 0 to 1.
_BLACK, _DARK_GREY, _MID_VALUE = 0.16, 0.45, 0.6
_WHITISH, _GREYISH, _PASTEL = 0.22, 0.25, 0.5
_ROSE_FROM, _RED_FROM = 305, 340
_HUES = ((14, "red"), (38, "orange"), (72, "yellow"), (172, "green"), (255, "blue"), (305, "purple"))


def tint_and_tone(colours: Array) -> tuple[Array, Array]:
    """Split colours into a tint, which is a point on a plane with grey at 0, and a log brightness."""
    logs = logarithm(colours)
    return logs @ _TO_TINT, logs @ np.full(3, 1 / 3, np.float32)


def unlikeness(tints: Array, tones: Array, colour: Colour) -> Array:
    """How far pixels are from what a thing of this colour looks like: squared, with 1 a usual distance."""
    tint, tone = tint_and_tone(np.array(colour, np.uint8))
    strength = float(np.linalg.norm(tint))
    along = tint / strength if strength else np.array([1, 0], np.float32)
    across = np.array([-along[1], along[0]])
    dimming = tone - tones
    # Shade and shine wash a colour out far more than they turn its hue.
    wanted = strength * np.exp(-_WASHING * np.clip(dimming, *_WASHING_RANGE))
    washed = tints @ along - wanted
    paler = washed / (_TINT_SLACK + np.where(washed < 0, _PALER, _DEEPER) * wanted)
    turned = tints @ across / (_TINT_SLACK + _TURNED * strength)
    # Only its brightness tells a white thing from a black one, so the less colour, the less leeway.
    darker = np.maximum(dimming - min(_MOST_LEEWAY, _DARKER + strength), 0)
    lighter = np.maximum(-dimming - min(_MOST_LEEWAY, _LIGHTER + strength), 0)
    return np.asarray(paler**2 + turned**2 + ((darker + lighter) / _TONE_SLACK) ** 2)


def vividness(colour: Colour) -> float:
    """0 for a grey, and about 1 for a toy."""
    return float(np.linalg.norm(tint_and_tone(np.array(colour, np.uint8))[0]))


def name_of(colour: Colour) -> str:
    """What a child would call it."""
    hue, saturation, value = colorsys.rgb_to_hsv(*(channel / 255 for channel in reversed(colour)))
    degrees = 360 * hue
    name = next((name for limit, name in _HUES if degrees < limit), "red")
    if value < _BLACK or (saturation < _GREYISH and value < _DARK_GREY):
        return "black"
    if saturation < _WHITISH:
        return "white"
    if _ROSE_FROM <= degrees < _RED_FROM or (name == "red" and saturation < _PASTEL and value > _MID_VALUE):
        return "pink"
    return "brown" if name == "orange" and value < _MID_VALUE else name
