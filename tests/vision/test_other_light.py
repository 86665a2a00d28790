"""A board that is taught under one light and played under quite another."""

import numpy as np
import pytest

from pi_companion.vision.stills import read_table
from pi_companion.vision.teaching.lessons import Lesson, teach
from tests.vision.scenes import SPACES, Scene
from training.rooms import Room

DRAB = {"white": (235, 235, 235), "grey": (125, 125, 125), "wood": (105, 160, 205), "black": (30, 30, 30)}


@pytest.mark.parametrize("seed", [1, 2, 3])
def test_drab_pieces_that_were_taught_by_flash_are_never_placed_wrongly(seed):
    rng, table = np.random.default_rng(seed), Scene(colours=DRAB)
    flash, shown = Room.by_chance(rng, flash=True), dict(zip(DRAB, (1, 7, 16, 22), strict=True))
    lesson = Lesson(flash.photograph(rng, table.but(tokens=shown).photo(1)), shown)
    board, placed = teach(flash.photograph(rng, table.photo()), SPACES, [lesson]), 0
    for absent in DRAB:
        spaces = rng.permutation(len(SPACES)).tolist()
        tokens = {name: space for name, space in zip(DRAB, spaces, strict=False) if name != absent}
        photo = Room.by_chance(rng, flash=False).photograph(rng, table.but(tokens=tokens).photo(2))
        seen = {name: space for name, space in read_table(photo, board).tokens.items() if space is not None}
        assert seen.items() <= tokens.items()
        placed += len(seen)
    assert placed >= 8
