"""The countrysides that a family's own board may lie in."""

from collections.abc import Sequence
from typing import NamedTuple

from pi_companion.kit.art import animals, scenery
from pi_companion.kit.palette import LILAC, PEACH, SAGE, SKY, WATER, mix
from pi_companion.kit.pen import Figure


class Country(NamedTuple):
    ground: str
    large: Sequence[Figure]
    middling: Sequence[Figure]
    small: Sequence[Figure]


COUNTRIES = (
    Country(
        SAGE,
        (scenery.tree, scenery.fir, scenery.haystack),
        (animals.hedgehog, scenery.bush, animals.snail, animals.butterfly),
        (scenery.flower, scenery.grass, scenery.toadstool),
    ),
    Country(
        mix(SKY, WATER, 0.5),
        (scenery.balloon, scenery.rainbow, scenery.cloud),
        (animals.bird, scenery.kite, scenery.cloud),
        (scenery.sparkle, animals.butterfly, scenery.leaf),
    ),
    Country(
        LILAC,
        (scenery.fir, animals.owl, scenery.cloud),
        (animals.bat, scenery.pumpkin, scenery.toadstool),
        (scenery.star, scenery.sparkle, scenery.grass),
    ),
    Country(
        PEACH,
        (scenery.tree, animals.fox, animals.bear),
        (scenery.log, animals.rabbit, scenery.rocks, scenery.fern),
        (scenery.leaf, scenery.toadstool, scenery.grass),
    ),
)
