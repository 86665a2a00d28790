"""Colours compared in a way that shade hardly alters."""

import colorsys

import numpy as np

from pi_companion.vision.board.lighting import logarithm
from pi_companion.vision.pixels import Array

Colour = tuple[int, int, int]
"""Blue, green and red, from 0 to 255."""

_TO_TINT = np.array([np.array([0, -1, 1]) / 2**0.5, np.array([-2, 1, 1]) / 6**0.5], np.float32).T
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
    wanted = strength * np.exp(-0.33 * np.clip(dimming, -0.7, 1.2))
    washed = tints @ along - wanted
    paler = washed / (0.05 + np.where(washed < 0, 0.2, 0.3) * wanted)
    turned = tints @ across / (0.05 + 0.11 * strength)
    # Only its brightness tells a white thing from a black one, so the less colour, the less leeway.
    darker = np.maximum(dimming - min(0.9, 0.25 + strength), 0)
    lighter = np.maximum(-dimming - min(0.9, 0.2 + strength), 0)
    return np.asarray(paler**2 + turned**2 + ((darker + lighter) / 0.22) ** 2)


def vividness(colour: Colour) -> float:
    """0 for a grey, and about 1 for a toy."""
    return float(np.linalg.norm(tint_and_tone(np.array(colour, np.uint8))[0]))


def distance_from_drab(tints: Array, paper: Array) -> Array:
    """How far tints are from the run of greys and creams that card, skin and wood show in this light."""
    share = np.clip(tints @ paper / (paper @ paper + 1e-6), 0, 1.3)
    return np.asarray(np.sqrt(np.square(tints - share[:, None] * paper) @ np.ones(2, np.float32)))


def too_alike(first: Colour, second: Colour) -> bool:
    """Whether a piece of one colour could pass for the other in a different light."""
    tints, tones = tint_and_tone(np.array([first, second], np.uint8))
    return bool(min(unlikeness(tints, tones, first)[1], unlikeness(tints, tones, second)[0]) < 4)


def main_colour(pixels: Array, weights: Array, solidity: Array, paper: Array, name: str = "") -> Colour:
    """The colour by which to know a thing: common, vivid, no mere shadow, and true to its name."""
    tints, tones = tint_and_tone(pixels)
    step = len(pixels) // 150 + 1
    samples = [(int(blue), int(green), int(red)) for blue, green, red in pixels[::step]]
    # On a space of its own colour a piece differs no more than a shadow does. Its name settles that.
    named = np.array([name_of(sample) in name.lower() for sample in samples])[:, None]
    worth = weights * np.where(named, 3 * np.maximum(solidity, 0.1), solidity)
    support = np.array([unlikeness(tints, tones, sample) < 2 for sample in samples]) * worth
    appeal = (0.1 + np.minimum(distance_from_drab(tints[::step], paper), 0.6)) ** 2
    chosen = support[np.argmax(support.sum(axis=1) * appeal)]
    # The better-lit half shows the colour more truly than the half in its own shade.
    well_lit = (chosen >= chosen.max() / 4) & (tones >= np.median(tones[chosen >= chosen.max() / 4]))
    blue, green, red = np.median(pixels[well_lit], axis=0)
    return int(blue), int(green), int(red)


def name_of(colour: Colour) -> str:
    """What a child would call it."""
    hue, saturation, value = colorsys.rgb_to_hsv(*(channel / 255 for channel in reversed(colour)))
    degrees = 360 * hue
    if value < 0.16 or (saturation < 0.25 and value < 0.45):
        return "black"
    if saturation < 0.22:
        return "white"
    if 305 <= degrees < 340 or ((degrees >= 340 or degrees < 14) and saturation < 0.5 and value > 0.6):
        return "pink"
    if 14 <= degrees < 38 and value < 0.6:
        return "brown"
    return next((name for limit, name in _HUES if degrees < limit), "red")
