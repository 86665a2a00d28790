"""Paints and lights a solid, giving a BGRA picture with premultiplied alpha."""

from dataclasses import dataclass

import cv2
import numpy as np

from training import paint
from training.paint import Array, Chance, blend, clouds, floats
from training.solids import SPRITE, UNIT, Solid

_CORNERS = [(-1, -1), (1, 1), (-1, 1), (1, -1)]
PIPS = {
    1: [(0, 0)],
    2: _CORNERS[:2],
    3: [*_CORNERS[:2], (0, 0)],
    4: _CORNERS,
    5: [*_CORNERS, (0, 0)],
    6: [*_CORNERS, (-1, 0), (1, 0)],
}


@dataclass(frozen=True)
class Lamp:
    towards: Array
    """The unit vector to the lamp, in the solid's own axes."""
    ambient: float
    """The share of light that comes from everywhere."""


@dataclass(frozen=True)
class Make:
    """What the dice of one set have in common."""

    body: Array
    ink: Array
    finish: str
    radius: float
    spread: float
    red_faces: tuple[int, ...]
    one_radius: float
    inlay: Array | None
    """The colour of a disc that is set into each face, under the pips."""


@dataclass(frozen=True)
class PaintedDie:
    sprite: Array
    pips: Array
    """The centres of the top face's pips, in the solid's own axes."""
    blank: Array
    """Points of the top face that are clear of any pip."""


def random_make(rng: Chance, table: Array) -> Make:
    """Now and then the dice are nearly the colour of the table."""
    bodies = [paint.pale] * 7 + [paint.vivid] * 7 + [paint.dark] * 2 + [paint.wooden] * 2 + [paint.muted]
    kind = bodies[rng.integers(len(bodies))]
    body = kind(rng) if rng.random() < 0.8 else table * floats(*rng.normal(rng.normal(0.94, 0.12), 0.09, 3))
    if kind is paint.pale and rng.random() < 0.2:
        body = paint.from_hsv(rng.uniform(0.1, 0.15), rng.uniform(0.15, 0.5), rng.uniform(0.55, 0.95))
    finishes = {
        paint.vivid: ["plain", "plain", "plain", "clear", "clear", "marbled", "speckled"],
        paint.wooden: ["grained", "plain"],
        paint.pale: ["plain"] * 12 + ["drawn", "grained"],
    }.get(kind, ["plain", "plain", "plain", "marbled"])
    ink = paint.contrasting(rng, body)
    if kind is paint.vivid and paint.brightness(body) < 0.82 and rng.random() < 0.5:
        ink = paint.pale(rng)
    if paint.brightness(body) < 0.35 and rng.random() < 0.25:
        ink = paint.from_hsv(0.13, rng.uniform(0.4, 0.8), rng.uniform(0.7, 0.95))
    if paint.brightness(body) > 0.6 and rng.random() < 0.12:
        ink = paint.vivid(rng) * 0.6
    inlay = None
    if rng.random() < 0.04:
        inlay, ink = paint.contrasting(rng, body), body
    radius = rng.triangular(0.115, 0.21, 0.285)
    eastern = kind is paint.pale and rng.random() < 0.25
    return Make(
        body,
        ink,
        finishes[rng.integers(len(finishes))],
        radius,
        rng.uniform(max(0.36, radius * 2.05), 0.63),
        ((1,), (1, 4))[rng.integers(2)] if eastern else (),
        rng.uniform(radius, 0.44) if eastern or rng.random() < 0.15 else radius,
        inlay,
    )


def _layout(rng: Chance, value: int, spread: float) -> Array:
    """The centres of a face's pips, as complex numbers. A six is often narrower and longer than a four."""
    squeeze = rng.uniform(0.6, 1.05) if value == 6 and rng.random() < 0.7 else 1
    pips = [complex(x * squeeze, y * (1.25 - squeeze / 4)) * spread for x, y in PIPS[value]]
    return np.array(pips, np.complex64) * (1j if rng.random() < 0.5 else 1)


def _from_nearest(pips: Array, across: Array) -> Array:
    offsets = across[None] - pips[:, None]
    nearest: Array = offsets[np.abs(offsets).argmin(0), np.arange(len(across))]
    return nearest


def body_colours(rng: Chance, solid: Solid, make: Make) -> Array:
    colour = np.tile(make.body, (len(solid.pixels), 1))
    if make.finish == "marbled":
        veins = clouds(rng, SPRITE, rng.uniform(3, 14), rng.uniform(3, 9)).ravel()[solid.pixels]
        other = make.body * rng.uniform(0.3, 1.5) if rng.random() < 0.5 else paint.vivid(rng)
        return blend(colour, other + rng.uniform(0, 0.2), np.clip(veins * 0.6 + 0.3, 0, 0.75))
    if make.finish == "speckled":
        flecks = clouds(rng, SPRITE, rng.uniform(20, 60)).ravel()[solid.pixels]
        return blend(colour, paint.any_colour(rng), np.clip(flecks - 0.4, 0, rng.uniform(0.2, 0.7)))
    if make.finish == "grained":
        grain = clouds(rng, SPRITE, rng.uniform(15, 50), 3).ravel()[solid.pixels]
        colour *= 1 + rng.uniform(0.02, 0.1) * grain[:, None]
    if make.finish == "clear":
        depth = clouds(rng, SPRITE, rng.uniform(3, 12)).ravel()[solid.pixels]
        rim = np.sort(np.abs(solid.points), 1)[:, 1] ** 4
        colour *= np.clip(0.75 + 0.2 * depth + rng.uniform(-0.4, 0.6) * rim, 0.2, 1.4)[:, None]
    # Light that has travelled through plastic comes out of its edges deeper in colour.
    deepened: Array = np.maximum(colour, 0) ** (1 + rng.random() ** 2 * (1 - solid.normals[:, 2:]))
    return deepened


def _drill(
    rng: Chance, solid: Solid, make: Make, value: int, colour: Array, normals: Array
) -> tuple[Array, Array, Array]:
    """Put pips into `colour` and `normals`. Gives the pips' cover, and the top's pips and blanks."""
    second = int(rng.choice([v for v in PIPS if v not in (value, 7 - value)]))
    third = int(rng.choice([v for v in PIPS if v not in (value, 7 - value, second, 7 - second)]))
    axes, cover = np.abs(solid.points).argmax(1), np.zeros(len(colour), np.float32)
    room = solid.flat + 0.08 if make.inlay is None else 0.66
    fit = min(1.0, room / (make.spread + make.radius))
    hollow, sheen = rng.uniform(0, 0.9), rng.uniform(0.1, 0.9) * (rng.random() < 0.5)
    glint, glint_width = complex(*rng.normal(0, 0.25, 2)), rng.uniform(0.2, 0.6)
    rim = rng.uniform(0.2, 0.7) * (rng.random() < 0.2)
    for axis, shown in enumerate((second, third, value)):
        face = np.flatnonzero(axes == axis)
        u, v = (axis + 1) % 3, (axis + 2) % 3
        across = solid.points[face, u] + 1j * solid.points[face, v]
        if make.finish == "clear" and axis == 2:
            shift = complex(*solid.view[2, :2]) * rng.uniform(0.6, 1.2)
            ghosts = np.abs(_from_nearest(_layout(rng, 7 - value, make.spread * 0.9), across - shift))
            faint = np.clip((make.radius - ghosts) * 10 + 0.3, 0, 1) * rng.uniform(0, 0.3)
            colour[face] = blend(colour[face], (make.ink + make.body) / 2, faint * 1.5)
        if make.inlay is not None:
            colour[face] = blend(colour[face], make.inlay, np.clip((0.88 - np.abs(across)) * UNIT, 0, 1))
        pips = _layout(rng, shown, make.spread * fit)
        offsets = _from_nearest(pips, across)
        radius = make.one_radius if shown == 1 else make.radius * fit
        inside = np.clip((radius - np.abs(offsets)) * UNIT + 0.5, 0, 1)
        ink = floats(0.1, 0.08, 0.75) if shown in make.red_faces else make.ink
        colour[face] = blend(colour[face], ink, inside * rng.uniform(0.9, 1))
        if rim:
            # A drilled pip is shaded just inside its edge.
            colour[face] *= 1 - rim * (inside * np.minimum(np.abs(offsets) / radius, 1) ** 4)[:, None]
        shine = np.exp(-((np.abs(offsets / radius - glint) / glint_width) ** 2)) * inside * sheen
        colour[face] = blend(colour[face], floats(1, 1, 1), shine)
        normals[face, u] -= offsets.real * inside * hollow / radius
        normals[face, v] -= offsets.imag * inside * hollow / radius
        cover[face] = inside
    clear = (np.abs(offsets) > radius + 0.1) & (np.abs(across) < 0.8)
    return cover, np.column_stack([pips.real, pips.imag, np.ones(value)]), solid.points[face[clear][::9]]


def light(rng: Chance, solid: Solid, colour: Array, normals: Array, lamp: Lamp, gloss: Array) -> Array:
    normals = normals / np.sqrt(np.einsum("ij,ij->i", normals, normals) + 1e-6)[:, None]
    direct = np.maximum(normals @ lamp.towards, 0) / max(float(lamp.towards[2]), 0.6)
    sky = 1 - rng.uniform(0.05, 0.55) * (1 - np.maximum(normals[:, 2], 0))
    lit: Array = colour * ((lamp.ambient * sky + (1 - lamp.ambient) * direct) ** 0.7)[:, None]
    if rng.random() < 0.35:
        lit += (colour - lit) * rng.uniform(0.3, 0.9)
    for towards in (lamp.towards, floats(*rng.normal(0, 0.7, 2), 1)):
        halfway = towards / np.linalg.norm(towards) + solid.view[2]
        halfway /= np.linalg.norm(halfway)
        sharpness = paint.log_uniform(rng, 12, 200)
        # A flat face that mirrors the lamp is veiled, but never so much as to hide its pips.
        strength = min(1.3 * rng.random() ** 2, 0.25 / (np.exp((halfway[2] - 1) * sharpness) + 1e-6))
        glint = np.exp((normals @ halfway - 1) * sharpness) * gloss * float(strength)
        lit = blend(lit, floats(1.1, 1.1, 1.1), np.minimum(glint, 1))
    return lit


def as_sprite(solid: Solid, colour: Array, opacity: Array | float = 1.0) -> Array:
    sprite: Array = np.zeros((SPRITE * SPRITE, 4), np.float32)
    sprite[solid.pixels] = np.column_stack([colour, np.ones(len(colour), np.float32)]) * opacity
    return sprite.reshape(SPRITE, SPRITE, 4)


def paint_die(rng: Chance, solid: Solid, make: Make, value: int, lamp: Lamp) -> PaintedDie:
    colour, normals = body_colours(rng, solid, make), solid.normals.copy()
    cover, pips, blank = _drill(rng, solid, make, value, colour, normals)
    if make.finish == "drawn":
        edge = np.sort(np.abs(solid.points), 1)[:, 1] > solid.flat - rng.uniform(0, 0.1)
        colour[edge | (solid.normals[:, 2] < 0.8)] *= rng.uniform(0.2, 1)
    else:
        colour = light(rng, solid, colour, normals, lamp, 1 - cover * rng.uniform(0, 0.9))
    opacity = np.maximum(cover, rng.uniform(0.75, 1) if make.finish == "clear" else 1)
    return PaintedDie(as_sprite(solid, colour, opacity[:, None]), pips, blank)


def paint_piece(rng: Chance, solid: Solid, colour: Array, lamp: Lamp) -> Array:
    """A plain piece, or one with rings, a differently coloured head, or a number."""
    painted, kind = np.tile(colour, (len(solid.pixels), 1)), rng.random()
    if kind < 0.2:
        rings = np.sin(np.hypot(*solid.points[:, :2].T) * rng.uniform(5, 22))
        painted *= 1 + rings[:, None] * rng.uniform(0.05, 0.3)
    elif kind < 0.3:
        painted[solid.points[:, 2] > rng.uniform(-0.7, 0.3)] = paint.any_colour(rng)
    elif kind < 0.45:
        label = np.zeros((SPRITE, SPRITE), np.uint8)
        x, y = solid.project(floats(0, 0, solid.points[:, 2].max())) + SPRITE / 2
        cv2.putText(
            label, str(rng.choice(list("23456789AEKMRSW"))), (int(x - 11), int(y + 11)), 0, 1.1, (1,), 3
        )
        painted[label.ravel()[solid.pixels] > 0] = paint.contrasting(rng, colour)
    return as_sprite(solid, light(rng, solid, painted, solid.normals, lamp, floats(1)))
