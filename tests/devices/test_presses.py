import pytest
from hypothesis import given
from hypothesis import strategies as st

from pi_companion.devices.clock import ManualClock
from pi_companion.devices.mock_pins import MockPins
from pi_companion.devices.protocols import BUTTONS, Press


@pytest.fixture
def perform(pins, panel, clock):
    """Play a script such as "go+ 40 go- 100" (down, milliseconds, up), polling each millisecond."""

    def play(script):
        presses = []
        for word in script.split():
            if word.isdecimal():
                for _ in range(int(word)):
                    clock.advance(0.001)
                    presses += panel.poll()
            else:
                (pins.down if word.endswith("+") else pins.up)(word[:-1])
        return [f"{press.button} held" if press.held else press.button for press in presses]

    return play


@pytest.mark.parametrize("button", BUTTONS)
def test_a_press_between_two_polls_is_kept_with_its_time(pins, panel, clock, button):
    clock.advance(7)
    pins.down(button)
    clock.advance(0.1)
    pins.up(button)
    clock.advance(0.1)
    assert panel.poll() == [Press(button, 7)]
    assert panel.poll() == []


def test_a_press_is_reported_within_ten_milliseconds_and_only_once(perform):
    assert perform("go+ 10") == ["go"]
    assert perform("1500 go- 100") == []


def test_oops_waits_for_its_release(perform):
    assert perform("oops+ 900") == []
    assert perform("oops- 50") == ["oops"]


def test_a_hold_of_oops_is_not_also_a_press(perform):
    assert perform("oops+ 1010") == ["oops held"]
    assert perform("2000 oops- 100") == []


@pytest.mark.parametrize(
    ("script", "expected"),
    [
        ("left+ right+ 100 left- right- 100", []),
        ("left+ 3 middle+ 3 right+ 2 go+ 100 left- middle- right- go- 100", []),
        ("left+ oops+ 100 left- oops- 100", []),
        ("left+ 50 right+ 100 left- 100 right- 100", ["left"]),
        ("left+ right+ 50 left- 50 go+ 50 go- right- 100", []),
        ("left+ right+ 50 left- right- 50 go+ 50", ["go"]),
        ("left+ 50 left- 5 right+ 50", ["left", "right"]),
        ("left+ right+ 300 oops+ 100 oops- 50", ["oops"]),
    ],
)
def test_chords_do_nothing(perform, script, expected):
    assert perform(script) == expected


@pytest.mark.parametrize("button", BUTTONS)
def test_chatter_is_one_press(perform, button):
    script = "X+ 1 X- 2 X+ 4 X- 9 X+ 200 X- 1 X+ 2 X- 15 X+ 1 X- 100"
    assert perform(script.replace("X", button)) == [button]


@pytest.mark.parametrize("button", BUTTONS)
def test_every_40_ms_tap_counts(perform, button):
    assert perform(f"{button}+ 40 {button}- 40 " * 6) == [button] * 6


@pytest.mark.parametrize(("button", "expected"), [("go", ["go", "go"]), ("oops", ["oops", "oops"])])
def test_a_missing_release_does_not_swallow_the_next_press(perform, pins, button, expected):
    switch = pins.switch(button)
    switch.edges = "falling"
    assert perform(f"{button}+ 40 {button}- 1200 {button}+ 40 {button}- 100") == expected


def test_a_stuck_button_does_not_block_the_others(perform, panel, clock):
    assert perform("left+ 2100 go+ 40 go- 40 right+ 40 right- 40") == ["left", "go", "right"]
    assert not panel.busy
    assert panel.fault is None
    clock.advance(30)
    assert panel.fault == "A button is stuck down: left."
    assert perform("go+ 40 go- 40 left- 40 left+ 40") == ["go", "left"]
    assert panel.fault is None


def test_a_button_that_is_down_from_the_start_is_no_press(clock):
    pins = MockPins()
    pins.down("oops")
    panel = pins.open_panel(clock)
    assert panel.down == ("oops",)
    pins.down("go")
    clock.advance(2)
    assert panel.poll() == [Press("go", 0)]


def test_a_callback_only_enqueues_and_survives_a_failing_wake(pins, clock):
    def wake():
        woken.append(clock.now())
        raise RuntimeError

    woken = []
    panel = pins.open_panel(clock, wake)
    assert not panel.busy
    pins.down("go")
    assert woken == [0]
    assert panel.busy
    clock.advance(0.01)
    assert panel.poll() == [Press("go", 0)]


@given(st.lists(st.tuples(st.sampled_from(BUTTONS), st.booleans(), st.sampled_from([0, 0.004, 0.05, 1.5]))))
def test_after_any_mashing_the_panel_settles_and_the_next_press_counts(mashing):
    clock, pins = ManualClock(), MockPins()
    panel = pins.open_panel(clock)
    for button, down, seconds in [*mashing, *((button, False, 0.05) for button in BUTTONS)]:
        (pins.down if down else pins.up)(button)
        clock.advance(seconds)
        panel.poll()
    assert not panel.busy
    pins.down("middle")
    clock.advance(0.01)
    assert [press.button for press in panel.poll()] == ["middle"]
