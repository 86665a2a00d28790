import itertools

from pi_companion.vision.sightings import MaybeThrow, Throw
from pi_companion.vision.throws.verdict import Evidence, Journey, Origin, Verdict, sighting_of, verdict_on

EVERY_CASE = [Evidence(*facts) for facts in itertools.product(Journey, Origin, *[(False, True)] * 5)]


def test_only_a_die_that_came_by_itself_is_played():
    played = [each for each in EVERY_CASE if verdict_on(each) is Verdict.THROW]
    assert {each.journey for each in played} == {Journey.BY_ITSELF}
    assert all(each.ours or each.plain for each in played)
    assert all(each.turned for each in played if each.origin in (Origin.NEARBY, Origin.ACROSS))
    assert all(each.tumbled or not each.alone for each in played if each.origin is Origin.UNKNOWN)
    assert all(each.origin is not Origin.UNNOTICED for each in played)


def test_a_sum_is_never_short():
    assert sighting_of([(3, Verdict.THROW), (5, Verdict.QUESTION)], 2, 0) == Throw(8, (3, 5))
    assert sighting_of([(3, Verdict.THROW)], 2, 0) == Throw(None, (3, None))
    assert sighting_of([(3, Verdict.THROW), (None, Verdict.THROW)], 1, 0) == Throw(None, (3, None))


def test_a_die_that_was_not_seen_to_be_thrown_only_makes_up_the_usual_number():
    dice = [(3, Verdict.THROW), (5, Verdict.QUESTION)]
    assert sighting_of(dice, 1, usual=2) == Throw(8, (3, 5))
    assert sighting_of(dice, 1, usual=1) == Throw(None, (3, None))


def test_a_question_is_only_asked_of_one_die_that_can_be_read():
    assert sighting_of([(3, Verdict.QUESTION), (1, Verdict.NOTHING)], 0, 0) == MaybeThrow(3)
    assert sighting_of([(None, Verdict.QUESTION)], 0, 0) is None
    assert sighting_of([(3, Verdict.QUESTION), (1, Verdict.QUESTION)], 0, 0) is None
