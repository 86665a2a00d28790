from itertools import groupby, pairwise, product
from operator import itemgetter

import pytest

from pi_companion.devices.lights import PATTERNS

TICK = 1 / 32
# fmt: off
FADE = [
    1, 0.92, 0.84, 0.77, 0.69, 0.63, 0.56, 0.5, 0.44, 0.39, 0.34, 0.29,
    0.25, 0.21, 0.17, 0.14, 0.11, 0.09, 0.06, 0.04, 0.03, 0.02, 0.01, 0,
]
# fmt: on


def film(pins, panel, clock):
    """All eight lights at each tick, read off the pins, until the panel is at rest."""
    frames = [tuple(pins.levels().values())]
    while panel.busy:
        clock.advance(TICK)
        panel.poll()
        frames.append(tuple(pins.levels().values()))
    return frames


def test_exactly_the_named_lights_are_lit_at_once(pins, panel):
    assert list(pins.levels().values()) == [0] * 8
    panel.light(["left", "right"], [2])
    assert list(pins.levels().values()) == [1, 0, 1, 0, 0, 0, 1, 0]
    panel.light(["go", "oops"], [0, 3, 9])
    assert list(pins.levels().values()) == [0, 0, 0, 1, 1, 0, 0, 1]
    assert panel.levels() == pins.levels()


@pytest.mark.parametrize(
    ("pattern", "seconds", "expected"),
    [
        ("forward", 0.25, [(1, 0, 0, 0), (0, 1, 0, 0), (0, 0, 1, 0), (0, 0, 0, 1)]),
        ("back", 0.25, [(0, 0, 0, 1), (0, 0, 1, 0), (0, 1, 0, 0), (1, 0, 0, 0)]),
        ("miss", 0.0625, [(level,) * 4 for level in FADE]),
        ("spell", 0.25, [(1, 0.25, 1, 0.25), (0.25, 1, 0.25, 1)] * 3),
        ("win", 0.25, [(1, 0, 0, 1), (1, 1, 0, 0), (0, 1, 1, 0), (0, 0, 1, 1)] * 3),
        ("good", 0.25, [(1, 1, 1, 1), (0, 0, 0, 0)] * 3),
    ],
)
def test_each_pattern_runs_over_the_lamps_and_leaves_the_buttons_lit(
    pins, panel, clock, pattern, seconds, expected
):
    panel.light(["go"], [1, 2])
    panel.flourish(pattern)
    shown = [(state, len(list(ticks)) * TICK) for state, ticks in groupby(film(pins, panel, clock))]
    assert shown == [
        *(((0, 0, 0, 1, *lamps), seconds) for lamps in expected),
        ((0, 0, 0, 1, 0, 1, 1, 0), TICK),
    ]


@pytest.mark.parametrize("seat", range(4))
def test_whose_turn_it_is_stays_far_the_brightest_and_every_pattern_still_looks_different(
    pins, panel, clock, seat
):
    panel.light([], [seat])
    films = set()
    for pattern in PATTERNS:
        panel.flourish(pattern)
        frames = [frame[4:] for frame in film(pins, panel, clock)]
        assert all(lamps[seat] == 1 and sorted(lamps)[-2] <= 0.3 for lamps in frames), pattern
        films.add(tuple(frames))
    assert len(films) == len(PATTERNS)


def test_a_named_button_pulses_without_going_dark_and_finishes_its_beat(pins, panel, clock):
    panel.light(["left", "right"], [])
    panel.pulse("right")
    frames = []
    for tick in range(64):
        panel.pulse("right" if tick < 24 else "middle" if tick < 30 else None)
        clock.advance(TICK)
        panel.poll()
        frames.append(tuple(pins.levels().values())[:3])
    left, middle, right = zip(*frames, strict=True)
    assert (set(left), set(middle), min(right), panel.busy) == ({1}, {0}, 0.2, False)
    dips = [next(run)[0] * TICK for dim, run in groupby(enumerate(right), lambda at: at[1] < 0.5) if dim]
    assert dips == pytest.approx([0.17, 0.77], abs=TICK)


def test_no_lamp_flashes_more_than_twice_a_second_even_between_patterns(pins, panel, clock):
    for seats, first, second in product([[], [0], [3], [1, 2]], PATTERNS, PATTERNS):
        panel.light([], seats)
        before = tuple(pins.levels().values())
        panel.flourish(first)
        panel.flourish(second)
        for levels in list(zip(before, *film(pins, panel, clock), strict=True))[4:]:
            changes = [(now > was, tick) for tick, (was, now) in enumerate(pairwise(levels)) if now != was]
            rises = [next(run)[1] for rising, run in groupby(changes, itemgetter(0)) if rising]
            assert all((later - earlier) * TICK >= 0.5 for earlier, later in pairwise(rises)), (first, second)


def test_a_question_lights_its_buttons_during_a_pattern(pins, panel):
    panel.flourish("back")
    panel.light(["middle"], [0])
    assert list(pins.levels().values()) == [0, 1, 0, 0, 1, 0, 0, 0.3]


def test_patterns_do_not_pile_up(pins, panel, clock):
    for _ in range(100):
        panel.flourish("win")
    film(pins, panel, clock)
    assert clock.now() == 6


def test_closing_puts_the_lights_out(pins, panel):
    panel.light(["go"], [0])
    panel.close()
    assert list(pins.levels().values()) == [0] * 8
