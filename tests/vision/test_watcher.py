from dataclasses import replace

import pytest

from pi_companion.vision import drawing
from pi_companion.vision.board.chart import PART
from pi_companion.vision.dice import reading, search
from pi_companion.vision.pieces.spotting import Survey
from pi_companion.vision.sightings import DieLost, Expected, MaybeThrow, Throw
from pi_companion.vision.tracking import board_lock, moves
from tests.vision.films import Film
from tests.vision.scenes import NORTH, SPACES, Scene, taught

TABLE = Scene(tokens={"red": 0, "blue": 14}, die=(130, 500, 4, 10))


@pytest.fixture
def film():
    return Film(taught(), TABLE)


def test_what_lies_there_at_the_start_is_no_throw(film):
    assert film.dice == []
    assert film.tokens == {"red": 0, "blue": 14, "green": None, "yellow": None}
    assert (film.moves_of("red"), film.watcher.still_since, film.watcher.board_in_view) == ([0], 0, True)


@pytest.mark.parametrize("rate", [5, 10, 30])
def test_a_throw_is_reported_once_soon_after_the_die_stops(rate):
    film = Film(taught(), TABLE, rate)
    film.pick_up_die()
    film.withdraw()
    film.tumble((-20, 300), (500, 345), 5)
    stopped = film.now - 1 / rate
    film.wait(1.5)
    assert film.dice == [Throw(5)]
    assert film.log[-1][0] - stopped <= max(0.27, 2.01 / rate)


def test_the_same_number_in_the_same_place_is_a_new_throw(film):
    film.throw(4, (130, 500))
    film.throw(4, (130, 500))
    assert film.dice == [Throw(4), Throw(4)]


def test_an_arm_in_the_first_frame_leaves_no_ghost_to_hide_the_next_throw():
    film = Film(taught(), TABLE.but(die=None, hands=(((130, 400), (100, 1240)),)))
    film.withdraw()
    film.wait(0.3)
    film.tumble((400, 760), (120, 600), 3)
    film.wait()
    assert film.dice == [Throw(3)]


@pytest.mark.parametrize("value", [1, 3, 6])
def test_a_die_that_lands_on_a_space_of_its_own_colour_is_read(value):
    film = Film(taught(), TABLE.but(die_colour=(205, 228, 236)))
    film.throw(value, SPACES[15])
    film.wait()
    assert film.dice == [Throw(value)]


@pytest.mark.parametrize("frames_late", [0, 1])
def test_a_throw_onto_a_table_that_was_left_alone_is_seen(film, frames_late):
    film.pick_up_die()
    film.withdraw()
    film.wait()
    film.leave_alone(60)
    film.wait(0.5 + frames_late / 10)
    film.tumble((-20, 300), (500, 345), 4, seconds=0.4)
    film.wait()
    assert film.dice == [Throw(4)]


def test_throws_are_seen_with_no_board():
    film = Film(None, Scene(board=None))
    film.throw(6, (400, 300))
    film.throw(2, (700, 500))
    assert (film.dice, film.tokens, film.watcher.board_in_view) == ([Throw(6), Throw(2)], {}, False)


@pytest.mark.parametrize("seconds", [1, 6])
def test_a_covered_die_is_no_throw_however_long_the_hand_stays(film, seconds):
    film.reach((130, 500))
    film.wait(seconds)
    film.withdraw()
    film.wait()
    assert film.dice == []
    assert film.watcher.still_since is not None


@pytest.mark.parametrize(
    ("to", "asked"), [((150, 488), []), ((130, 250), [MaybeThrow(4)])], ids=["nudged", "moved aside"]
)
def test_a_die_that_is_set_down_with_the_same_face_is_at_most_a_question(film, to, asked):
    film.pick_up_die()
    film.reach(to)
    film.show(die=(*to, 4, 40))
    film.withdraw()
    film.wait()
    assert film.dice == asked
    film.throw(1, (500, 345))
    assert film.dice == [*asked, Throw(1)]


def test_a_die_that_slides_a_little_way_is_no_throw(film):
    for x in (145, 155, 160):
        film.show(die=(x, 500, 4, 10))
    film.wait(1.5)
    assert film.dice == []


def test_a_die_dropped_from_a_hand_that_stays_in_view(film):
    film.pick_up_die()
    film.reach((450, 560))
    film.tumble((450, 520), (480, 345), 4, seconds=0.5)
    film.wait(0.4)
    assert film.dice == [Throw(4)]
    film.withdraw()
    film.wait()
    assert film.dice == [Throw(4)]


def test_a_die_that_falls_straight_down_is_asked_about_when_the_hand_goes(film):
    film.pick_up_die()
    film.reach((600, 760))
    film.show(die=(600, 770, 2, 0))
    film.withdraw()
    film.wait()
    assert film.dice == [MaybeThrow(2)]


def test_a_throw_while_another_hand_moves_a_piece(film):
    film.pick_up_die()
    film.withdraw()
    film.reach(SPACES[14], NORTH)
    film.tumble(
        (-20, 700), (300, 760), 3, meanwhile=lambda share: {"hands": (((380 + 200 * share, 430), NORTH),)}
    )
    film.show(tokens={"red": 0, "blue": 11})
    film.reach((600, 420), NORTH)
    assert film.dice == [Throw(3)]
    assert film.tokens["blue"] is None
    film.withdraw()
    film.wait()
    assert film.moves_of("blue") == [14, 11]


def test_a_die_that_rolls_out_of_view_is_lost_and_the_next_throw_counts(film):
    film.pick_up_die()
    film.withdraw()
    film.tumble((400, 860), (-200, 600), 2, seconds=0.8)
    film.show(die=None)
    film.wait(1.5)
    film.throw(6, (1000, 400))
    assert film.dice == [DieLost(), Throw(6)]


def test_a_die_in_doubt_is_reported_as_one_not_guessed(film, monkeypatch):
    monkeypatch.setattr(reading, "_SURE_OF_VALUE", 2)
    film.throw(5, (500, 345))
    film.wait(1.5)
    assert film.dice == [Throw(None)]


@pytest.mark.parametrize("steps", [1, 12], ids=["switched", "dimmed"])
def test_a_change_of_lamp_says_nothing_and_play_goes_on(film, steps):
    before = list(film.log)
    for step in range(1, steps + 1):
        share = step / steps
        film.show(lamp=(1 - 0.55 * share, 1 - 0.45 * share, 1 - 0.35 * share), slant=0.25 * share)
    film.wait()
    assert film.log == before
    film.throw(3, (1000, 300))
    film.move("red", 3)
    assert (film.dice, film.moves_of("red")) == ([Throw(3)], [0, 3])


def test_a_camera_that_changes_its_exposure_for_a_hand_sees_no_throw(film):
    film.reach((130, 500))
    film.show(lamp=(0.75, 0.75, 0.75))
    film.wait(1)
    film.withdraw()
    film.show(lamp=(1, 1, 1))
    film.wait()
    film.throw(2, (1000, 300))
    assert film.dice == [Throw(2)]


def test_a_bumped_board_is_found_again_without_a_word():
    film = Film(taught(), TABLE.but(die=(500, 345, 4, 10)))
    before = list(film.log)
    for share in (0.5, 1):
        film.show(
            push=(70 * share, 25 * share), turn=4 * share, die=(500 + 66 * share, 345 + 28 * share, 4, 10)
        )
    film.wait(1.6)
    assert film.log == before
    film.move("blue", 18)
    assert film.moves_of("blue") == [14, 18]


def test_a_hand_hides_pieces_and_stops_the_stillness_until_it_goes(film):
    film.reach(SPACES[14])
    film.wait(2)
    assert (film.tokens["blue"], film.tokens["red"], film.watcher.still_since) == (
        None,
        0,
        None,
    )
    film.withdraw()
    left = film.now
    film.wait()
    assert (film.tokens["blue"], film.moves_of("blue")) == (14, [14])
    assert left - 0.6 < film.watcher.still_since <= left


def test_a_fidgeting_arm_at_the_edge_does_not_stop_play(film):
    film.show(tokens={"red": 4, "blue": 14})
    for frame in range(25):
        film.show(hands=(((1000 + 15 * (frame % 2), 720), (1300, 1100)),))
    assert film.moves_of("red") == [0, 4]


def test_a_board_that_is_taken_away_and_brought_back(film):
    film.show(board=None, tokens={})
    film.wait(3.5)
    assert (film.watcher.board_in_view, set(film.tokens.values())) == (False, {None})
    film.show(board=1, turn=180, tokens={"red": 5})
    film.wait(2.5)
    assert (film.watcher.board_in_view, film.moves_of("red"), film.dice) == (True, [0, 5], [])


def test_a_grainy_picture_settles():
    film = Film(taught(), TABLE.but(noise=11, lamp=(0.6, 0.6, 0.6)))
    film.wait(1)
    film.throw(6, (1000, 400))
    assert film.dice == [Throw(6)]
    assert film.watcher.still_since is not None


def test_a_table_that_is_left_alone_is_not_read(film, monkeypatch):
    film.leave_alone(40)
    for module, costly in ((search, "find_faces"), (moves, "Survey"), (board_lock, "Search")):
        monkeypatch.setattr(module, costly, lambda *_, **__: pytest.fail("a still table was read"))
    film.wait(6)
    assert (film.watcher.still_since, film.tokens["blue"]) == (0, 14)


def test_a_frame_reads_only_a_small_part_of_the_board(film, monkeypatch):
    read = []
    monkeypatch.setattr(
        moves, "Survey", lambda changes: read.append((film.frames, changes.seen.shape)) or Survey(changes)
    )
    film.move("red", 20)
    frames, shapes = zip(*read, strict=True)
    assert (film.moves_of("red"), set(shapes), len(set(frames))) == ([0, 20], {(PART, PART, 3)}, len(frames))


def test_a_camera_that_comes_back_at_another_size_starts_afresh(film):
    assert film.watcher.watch(film.scene.photo()[:720, :1000], film.now) == []
    assert film.tokens["blue"] is None
    for frame in range(1, 20):
        assert film.watcher.watch(film.scene.photo(frame)[:720, :1000], film.now + frame / 10) == []
    assert film.tokens["blue"] == 14


def test_drawing_marks_a_copy(film):
    frame = film.scene.photo()
    marked = film.watcher.draw(frame)
    assert (frame == film.scene.photo()).all()
    assert (marked != frame)[460:540, 90:170].any()


def test_only_pieces_in_play_are_marked_as_not_seen(film, monkeypatch):
    monkeypatch.setattr(drawing, "draw", lambda image, dice, placings, pose: placings)
    film.watcher.expect({"red": (Expected(0),), "green": (Expected(3),)})
    film.wait(0.2)
    doubts = {each.name: each.doubt for each in film.watcher.draw(film.scene.photo())}
    assert doubts == {"red": "", "blue": "", "green": "not seen"}


def test_print_that_passed_for_a_die_before_the_board_was_found_hides_no_space(monkeypatch):
    printed = Scene(other_dice=((*SPACES[15], 5, 25),), die_colour=(40, 40, 200))
    calibration = replace(taught(), reference=printed.photo())
    with monkeypatch.context() as slow:
        slow.setattr(board_lock.BoardLock, "due", lambda *_: False)
        film = Film(calibration, printed.but(tokens={"red": 0}))
    film.wait(1.5)
    assert film.watcher.occupancy.clear == set(range(len(SPACES)))
