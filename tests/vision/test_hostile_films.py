"""A few short films of the kind that `python -m benchmarks.hostile` shows by the hundred."""

import pytest

from benchmarks.hostile.judge import Film, mark
from pi_companion.vision.sightings import MaybeThrow, Throw


@pytest.mark.parametrize("seed", [1, 4, pytest.param(7, marks=pytest.mark.thorough)])
def test_no_throw_is_invented_or_misread(seed):
    film = Film(seed, throws=3)
    counts = mark(film, film.watch()).counts
    assert (counts["invented"], counts["misread"]) == (0, 0)
    assert counts["plain taken"] == counts["plain"] > 0


@pytest.mark.parametrize(
    ("seed", "throws"),
    [
        (213, 1),
        (563, 1),
        (1_000_063, 3),
        (2_000_035, 1),
        pytest.param(2_000_017, 8, marks=pytest.mark.thorough),
        (7029, 1),
        pytest.param(6_000_068, 8, marks=pytest.mark.thorough),
        pytest.param(7060, 8, marks=pytest.mark.thorough),
        pytest.param(7077, 8, marks=pytest.mark.thorough),
        pytest.param(5_000_119, 8, marks=pytest.mark.thorough),
    ],
    ids=[
        "a domino is slid across the table",
        "a die is set down by a hand that is like a shadow",
        "a spare that was not yet noticed is flown over",
        "a die is nudged before it has been noticed",
        "something flies past a spare that has just been set down",
        "one of the first two dice rolls on after it was seen",
        "the lamp is dimmed over a vivid die that had not been noticed",
        "an arm lies on a die for so long that it seems part of the table",
        "one of two dice is only found after the other was judged",
        "two dice are thrown, of which only one was found last time",
    ],
)
def test_what_was_not_thrown_is_not_played(seed, throws):
    film = Film(seed, throws)
    counts = mark(film, film.watch()).counts
    assert (counts["invented"], counts["misread"]) == (0, 0)


@pytest.mark.parametrize(
    "seed",
    [
        pytest.param(538, id="a brick slides in while the dice lie still"),
        pytest.param(571, id="the hand that comes to nudge a die looks like a flight"),
        pytest.param(100, id="a nudged die was too faint for a quick search", marks=pytest.mark.thorough),
        pytest.param(252, id="a fingertip shows at the edge", marks=pytest.mark.thorough),
        pytest.param(574, id="a die is nudged just after the dark", marks=pytest.mark.thorough),
        pytest.param(724, id="a die is nudged just after a gap", marks=pytest.mark.thorough),
    ],
)
def test_nor_is_fidgeting(seed):
    film = Film(seed, throws=5, fidgety=True)
    counts = mark(film, film.watch()).counts
    assert (counts["invented"], counts["misread"]) == (0, 0)


@pytest.mark.thorough
@pytest.mark.parametrize(
    "seed",
    [
        pytest.param(5031, id="a die is let go at the edge of the view"),
        pytest.param(7431, id="a die is nudged just as the picture turns"),
        pytest.param(7725, id="a die is put back where it lay, and nudged before it is judged"),
        pytest.param(7728, id="one of two dice stops and is judged before the other is seen to fly"),
        pytest.param(3_001_009, id="the gap that a die has left passes for its flight"),
        pytest.param(3_001_021, id="a domino passes for a third die"),
        pytest.param(3_001_035, id="a die is carried by a hand of the table's colour"),
    ],
)
def test_nor_is_a_long_evening_of_it(seed):
    film = Film(seed, fidgety=True)
    counts = mark(film, film.watch()).counts
    assert (counts["invented"], counts["misread"]) == (0, 0)


def test_a_die_that_waits_for_its_fellow_does_not_use_up_the_time_to_find_it():
    film = Film(7404, throws=1, fidgety=True)
    assert [each for _, each in film.watch() if isinstance(each, Throw)] == [Throw(7, (2, 5))]


def test_the_judge_notices_each_kind_of_slip():
    film = Film(1, throws=4)
    film.camera.glitches = []
    (first, second, third, _), said = film.script.throws, []
    said += [
        (first.rests + late, Throw(sum(first.faces), first.faces[1:] and first.faces)) for late in (0.2, 1)
    ]
    said += [(second.rests, Throw(99)), (third.rests, MaybeThrow(1))]
    counts = mark(film, said).counts
    assert [counts[each] for each in ("taken", "invented", "misread", "asked", "missed")] == [1] * 5
