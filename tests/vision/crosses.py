"""One generated Ludo table of each style, small enough to be quick."""

from dataclasses import replace
from functools import cache

import numpy as np

from benchmarks.crosses.artwork import draw_cross
from benchmarks.crosses.table import Table

STYLES = "row", "centre"


@cache
def table(style):
    """Round spaces with pawns, or squares with flat counters."""
    art = draw_cross(style, np.random.default_rng(2))
    return Table(art, seed=2, counters=style == "centre", slant=15, turn=8, size=(1120, 840))


@cache
def taught(style):
    return table(style).taught()


def photo(style, position, **changes):
    return (replace(table(style), **changes) if changes else table(style)).photo(position)
