import itertools
import math
import subprocess
import sys
from dataclasses import replace

import cv2
import numpy as np
import pytest

from pi_companion.boards import bundled_board
from pi_companion.errors import UserError
from pi_companion.kit.catalog import kit_for
from pi_companion.kit.printed import PIECE_COLOURS, printed_board
from pi_companion.kit.sizes import BOARD_HEIGHT, BOARD_WIDTH
from pi_companion.kit.sprites import SPRITES, sprite
from pi_companion.rules.catalog import GAMES
from tests.kit.printing import OWN, TRACK_KEYS

KEY = "snakes-and-ladders"


def lab(picture):
    return cv2.cvtColor(np.float32(picture) / 255, cv2.COLOR_BGR2Lab)


@pytest.mark.parametrize("key", TRACK_KEYS)
def test_every_space_is_on_the_board_and_has_room_for_several_pieces(key):
    track = kit_for(key).track
    outlines = [np.float32(track.outline(space, 0)) for space in range(len(track.spaces))]
    assert all(((outline >= 0) & (outline <= (BOARD_WIDTH, BOARD_HEIGHT))).all() for outline in outlines)
    assert min(cv2.contourArea(outline) for outline in outlines) > 4 * 16**2
    assert min(itertools.starmap(math.dist, itertools.combinations(track.spaces, 2))) > 32


@pytest.mark.parametrize("key", [key for key in TRACK_KEYS if not bundled_board(key).die.named_faces])
def test_no_board_uses_a_pieces_colour(key):
    board = printed_board(key)
    assert len(board.spaces) == len(bundled_board(key).watched)
    colours = lab(board.image[::2, ::2])
    for ink in lab([list(PIECE_COLOURS.values())])[0]:
        assert np.linalg.norm(colours - ink, axis=2).min() > 35


def test_a_cached_board_needs_no_pdf_library():
    drawn = printed_board(KEY).image
    program = (
        "import sys; from pi_companion.kit.printed import printed_board; "
        f"print(printed_board({KEY!r}).image.sum(), {{'reportlab', 'pypdfium2'}} & set(sys.modules))"
    )
    done = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True, check=True)
    assert done.stdout.split() == [str(drawn.sum()), "set()"]


@pytest.mark.parametrize("kept", [0, 5000])
def test_a_damaged_cache_is_drawn_again(home, kept):
    drawn = printed_board(KEY).image
    (cached,) = home.rglob("*.png")
    whole = cached.read_bytes()
    cached.write_bytes(whole[:kept])
    assert np.array_equal(printed_board(KEY).image, drawn)
    assert cached.read_bytes() == whole


def test_a_changed_board_file_replaces_its_cached_picture(home):
    printed_board(OWN["little"])
    before = list(home.rglob("*.png"))
    printed_board(replace(OWN["little"], spaces={2: "miss"}))
    (after,) = home.rglob("*.png")
    assert after not in before


def test_a_home_that_cannot_be_written_still_gives_the_board(home, caplog):
    home.write_text("a file, where the folder should be")
    assert printed_board(KEY).image.std() > 10
    assert "could not be kept" in caplog.text


def test_every_sprite_is_its_own_picture_on_a_clear_ground():
    pictures = {name: sprite(name, 48) for name in SPRITES}
    assert {picture.shape for picture in pictures.values()} == {(48, 48, 4)}
    assert all(picture[..., 3].mean() > 30 for picture in pictures.values())
    assert all(picture[0, 0, 3] == 0 for name, picture in pictures.items() if not name.startswith("piece-"))
    shared_with_icons = 2  # the beast and the frightened animals
    assert len({picture.tobytes() for picture in pictures.values()}) == len(pictures) - shared_with_icons


def test_the_kit_has_every_picture_that_a_game_declares():
    assert {picture for game in GAMES.values() for picture in game.pictures.values()} <= set(SPRITES)


def test_an_unknown_name_is_refused():
    with pytest.raises(UserError, match="dragon"):
        sprite("dragon", 48)
    with pytest.raises(UserError, match="chess"):
        printed_board("chess")
