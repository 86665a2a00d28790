"""A board that is taught under one light and played under quite another."""

from dataclasses import replace

import cv2
import numpy as np
import pytest

from pi_companion.boards.teach_file import teach_from_file
from pi_companion.vision.board.alignment import align
from pi_companion.vision.board.changes import Changes
from pi_companion.vision.pieces.spotting import Survey
from pi_companion.vision.stills import read_table
from pi_companion.vision.teaching.lessons import Lesson, teach
from tests.vision.scenes import HEIGHT, SPACES, WIDTH, Scene, taught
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


@pytest.mark.parametrize("space", [3, 12])
def test_print_that_the_flash_burnt_out_is_no_piece_of_its_colour(space):
    down, across = np.indices((HEIGHT, WIDTH)) - np.array(SPACES[space][::-1])[:, None, None]
    glare = 600 * np.exp(-(down**2 + across**2) / 50**2)
    board = replace(taught(), reference=(Scene().photo() + glare[..., None]).clip(0, 255).astype(np.uint8))
    seen = read_table(Scene(tokens={"blue": 20}).photo(3), board).tokens
    assert seen == {"red": None, "blue": 20, "green": None, "yellow": None}


def test_a_colour_is_less_sure_the_more_the_light_differs_from_the_teaching():
    def doubt_under(slant):
        photo, board = Scene(tokens={"blue": 20}, slant=slant).photo(), taught()
        pose = align(photo, board.chart, board.pose_as_taught(photo))
        return Survey(Changes(photo, pose)).spots()[0].colour_doubt

    assert doubt_under(0.6) > 1.5 * doubt_under(0)


def test_the_side_of_a_distant_die_is_not_read_for_its_top(shared):
    table = shared / "hard-tables" / "drab"
    board, photo = teach_from_file(table / "teach.json"), cv2.imread(str(table / "scene-19.jpg"))
    for rng in map(np.random.default_rng, range(2)):
        (die,) = read_table(Room.by_chance(rng, flash=False).photograph(rng, photo), board).dice
        assert die.value in (4, None)
