"""A game that lies loose: cardboard trees with fruit on them, a basket, and a die of colours."""

from dataclasses import dataclass
from functools import cache

import cv2
import numpy as np

from pi_companion.vision.teaching.lessons import Lesson, teach_die_alone
from tests.vision.scenes import Scene, _disc, _hand, _polygon, _shadow, _table

INKS = {"red": (45, 40, 205), "blue": (190, 80, 35), "green": (50, 145, 25), "yellow": (40, 205, 235)}
FACES = (*INKS, "basket", "raven")
TREES = {"red": (220, 190), "blue": (880, 170), "green": (190, 600), "yellow": (900, 560)}
BASKET = (560, 690)
PAINT = {"red": (35, 25, 175), "blue": (160, 55, 55), "green": (35, 130, 45), "yellow": (25, 185, 225)}
"""The fruit's own, which is only like the die's."""
_WOOD, _CROWN, _WICKER = (160, 210, 235), (125, 200, 135), (95, 160, 205)
_SIDE, _RADIUS = 40, 24


def hanging(colour, number):
    angle = 0.5 + number * np.pi / 2
    return TREES[colour] + 46 * np.array([np.cos(angle), np.sin(angle)])


@dataclass(frozen=True)
class Orchard(Scene):
    """`picked` fruit are in the basket. Under `printed` ones, the tree has a picture of them."""

    picked: tuple = ()
    printed: bool = False
    pears: bool = False
    zoom: float = 1

    def photo(self, seed=0):
        image = _table().copy()
        _disc(image, BASKET, 85, _WICKER)
        for colour, middle in TREES.items() if self.trees else ():
            _disc(image, middle, 95, _CROWN)
            for number in range(4):
                if self.printed:
                    _disc(image, hanging(colour, number), _RADIUS, np.multiply(PAINT[colour], 1.25))
                if number >= self.picked.count(colour):
                    self._fruit(image, hanging(colour, number), colour)
        for at, colour in enumerate(self.picked):
            self._fruit(image, BASKET + 45 * np.array([np.cos(1.3 * at), np.sin(1.3 * at)]), colour)
        if self.die:
            _colour_die(image, *self.die)
        for tip, shoulder in self.hands:
            _hand(image, np.array(tip, float), np.array(shoulder, float))
        zoom = cv2.getRotationMatrix2D((560, 420), self.turn, self.zoom)
        return self._through_camera(
            cv2.warpAffine(image, zoom, (1120, 840), borderMode=cv2.BORDER_REPLICATE), seed
        )

    def _fruit(self, image, middle, colour):
        _shadow(image, np.add(middle, (9, 7)), _RADIUS)
        for shade in np.linspace(0, 1, 5):
            _disc(
                image,
                middle - 6 * shade,
                _RADIUS * (1 - 0.6 * shade),
                np.multiply(PAINT[colour], 0.7 + 0.3 * shade),
            )
        if self.pears:
            _disc(image, np.add(middle, (4, -20)), 13, np.multiply(PAINT[colour], 0.85))
        _disc(image, middle - 8, 3, (245, 245, 245))


def _colour_die(image, x, y, face, degrees):
    centre, angle = np.array([x, y], float), np.radians(degrees)
    axes = _SIDE / 2 * np.array([[np.cos(angle), np.sin(angle)], [-np.sin(angle), np.cos(angle)]])
    corners = [(a * p, b * q) for a in (-1, 1) for b in (-1, 1) for p, q in ((1, 0.8), (0.8, 1))]
    _shadow(image, centre + 7, 24)
    _polygon(image, centre + 2 + corners @ axes, np.multiply(_WOOD, 0.6))
    _polygon(image, centre + corners @ axes, _WOOD)
    name = FACES[face - 1]
    if name in INKS:
        _disc(image, centre, 12.5, INKS[name])
    elif name == "basket":
        _polygon(
            image,
            centre + np.array([(-0.6, -0.1), (0.6, -0.1), (0.35, 0.55), (-0.35, 0.55)]) @ axes,
            (40, 90, 150),
        )
    else:
        _polygon(
            image,
            centre + np.array([(-0.65, 0.3), (0, -0.45), (0.65, -0.2), (0.1, 0.4)]) @ axes,
            (30, 30, 30),
        )


BARE = Orchard()


def lessons(among=BARE):
    return [
        Lesson(among.but(die=(480 + 30 * face, 380, face, 17 * face)).photo(face), {}, name)
        for face, name in enumerate(FACES, start=1)
    ]


@cache
def its_die():
    return teach_die_alone(lessons())
