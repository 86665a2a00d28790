"""A die with no board, and the fruit that lies around it."""

import json

import cv2
import pytest

from pi_companion.boards import bundled_text
from pi_companion.cli import main
from pi_companion.vision.calibration import Calibration
from pi_companion.vision.sightings import Expected, Throw
from pi_companion.vision.stills import read_table
from pi_companion.vision.teaching.errors import TeachingError
from pi_companion.vision.teaching.lessons import teach_die_alone
from tests.vision.films import Film
from tests.vision.orchards import BASKET, FACES, TREES, Orchard, hanging, its_die, lessons
from tests.vision.scenes import recognised, taught

LAID = Orchard(trees=tuple(TREES))
PLACES, IN_THE_BASKET = {colour: place for place, colour in enumerate(TREES)}, 4
EVENINGS = {
    "as taught": {},
    "nearer, by a warm lamp": {"zoom": 1.15, "lamp": (0.55, 0.72, 0.85), "turn": 180},
    "further, by a window": {"zoom": 0.75, "lamp": (1.15, 1.0, 0.85), "slant": 0.2, "pears": True},
}


def counts(film):
    seen = film.watcher.occupancy
    return {colour: len(seen.on(place)) for colour, place in PLACES.items() if place in seen.clear}


def expect(film, picked=(), *, choosing=False):
    on_trees = {colour: Expected(place, (IN_THE_BASKET,) * choosing) for colour, place in PLACES.items()}
    film.watcher.expect(
        {
            colour: (on_trees[colour],) * (4 - picked.count(colour))
            + (Expected(IN_THE_BASKET),) * picked.count(colour)
            for colour in TREES
        }
    )


def filmed(scene):
    film = Film(its_die(), scene)
    expect(film, scene.picked)
    film.wait(2.5)
    return film


def pick(film, colour):
    film.reach(hanging(colour, film.scene.picked.count(colour)))
    film.show(picked=(*film.scene.picked, colour))
    film.reach(BASKET)
    film.withdraw()
    film.wait(0.6)


@pytest.mark.parametrize("evening", EVENINGS)
def test_every_face_is_read_among_the_fruit(evening):
    photos = (
        LAID.but(die=(400 + 40 * face, 330, face, 50 * face), **EVENINGS[evening]).photo()
        for face in range(1, 7)
    )
    assert [[die.value for die in read_table(photo, its_die()).dice] for photo in photos] == [
        [f] for f in FACES
    ]


@pytest.mark.parametrize("evening", EVENINGS)
def test_the_die_alone_offers_the_game_and_fruit_does_not(evening):
    known, scene = {"a board": taught(), "loose": its_die()}, LAID.but(**EVENINGS[evening])
    assert recognised(scene.but(die=(560, 400, 1, 20)).photo(), known) == "loose"
    assert recognised(scene.photo(), known) is None


def test_a_picture_of_another_face_is_not_taken_for_the_die():
    photo, other = (LAID.but(die=die).photo() for die in ((440, 330, 6, 10), (660, 400, 1, 0)))
    photo[360:440, 620:700] = other[360:440, 620:700]
    assert [die.value for die in read_table(photo, its_die()).dice] == [None]


def test_it_is_taught_among_the_fruit_too_but_not_without_the_die():
    among_fruit = teach_die_alone(lessons(LAID))
    assert [die.value for die in read_table(LAID.but(die=(600, 300, 3, 5)).photo(), among_fruit).dice] == [
        "green"
    ]
    *shown, last = lessons(LAID)
    with pytest.raises(TeachingError, match="raven"):
        teach_die_alone([*shown, type(last)(LAID.photo(), {}, "raven")])


@pytest.mark.parametrize("evening", EVENINGS)
def test_the_tree_that_is_picked_from_is_seen_to_have_one_fewer(evening):
    film = filmed(LAID.but(die=(560, 330, 5, 10), **EVENINGS[evening]))
    assert counts(film) == dict.fromkeys(TREES, 4)
    expect(film, choosing=True)
    pick(film, "green")
    assert counts(film) == {"red": 4, "blue": 4, "green": 3, "yellow": 4}
    assert film.dice == []


def test_a_throw_is_read_and_changes_no_count():
    film = filmed(LAID)
    film.throw(4, (700, 400))
    assert (film.dice, counts(film)) == ([Throw("yellow")], dict.fromkeys(TREES, 4))


def test_a_game_that_is_carried_on_tells_a_tree_from_the_basket():
    film = filmed(LAID.but(picked=("red", "blue", "red")))
    pick(film, "red")
    assert counts(film) == {"red": 1, "blue": 3, "green": 4, "yellow": 4}


def test_a_hand_that_rests_on_a_tree_has_picked_nothing():
    film = filmed(LAID)
    expect(film, choosing=True)
    film.reach(TREES["green"])
    for _ in range(7):
        film.wait(1)
        assert "green" not in counts(film)
    film.withdraw()
    film.wait(1.5)
    assert counts(film)["green"] == 4


def test_a_picture_of_a_fruit_is_never_said_to_be_still_there():
    film = filmed(LAID.but(printed=True))
    expect(film, choosing=True)
    pick(film, "red")
    assert counts(film).get("red") in (None, 3)
    expect(film, ("red",))
    film.wait(2)
    assert counts(film).get("red") in (None, 3)


def test_calibrate_with_no_spaces_teaches_only_the_die(tmp_path, capsys):
    for lesson in lessons():
        cv2.imwrite(str(tmp_path / f"{lesson.die}.jpg"), lesson.photo)
    (tmp_path / "board.toml").write_text(bundled_text("harvest"))
    photos = [{"file": f"{face}.jpg", "tokens": {}, "die": face} for face in FACES]
    command = ["calibrate", "--from", str(tmp_path / "teach.json"), "--out", str(tmp_path / "die")]
    for shown, status in ((photos[:5], 2), (photos, 0)):
        (tmp_path / "teach.json").write_text(
            json.dumps({"board": "board.toml", "empty": "red.jpg", "photos": shown})
        )
        assert main(command) == status
    assert 'no photo of the die\'s "raven" face' in capsys.readouterr().err
    assert [face.name for face in Calibration.load(tmp_path / "die").faces] == list(FACES)
