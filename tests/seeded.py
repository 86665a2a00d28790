"""`pi-companion` with its games' seeds fixed, in pytest's process or in another."""

import os
import random
import runpy
import sys
from pathlib import Path
from types import SimpleNamespace

SEED_VARIABLE = "PI_COMPANION_TEST_SEED"
COMMAND = (sys.executable, __file__)
"""In place of `python -m pi_companion`."""


def fix_chance(seed, set_attribute=setattr):
    """A game's seed fixes its deck and the companion's throws."""
    from pi_companion.store import journal

    chance = random.Random(seed)
    set_attribute(journal, "secrets", SimpleNamespace(token_hex=lambda size: chance.randbytes(size).hex()))


if __name__ == "__main__":
    sys.path[0] = str(Path.cwd())  # As `python -m` has it.
    fix_chance(os.environ[SEED_VARIABLE])
    runpy.run_module("pi_companion", run_name="__main__")
