"""The panel on gpiozero's real lgpio and RPi.GPIO drivers."""

import sys

import pytest

from pi_companion.devices.panel import RETRY_SECONDS, open_panel
from pi_companion.devices.pins import load_pins

PINS = load_pins()


@pytest.fixture
def connect(clock):
    panels = []

    def open_on(factory_name="lgpio"):
        panels.append(open_panel(PINS, factory_name, clock, lambda: None))
        return panels[-1]

    yield open_on
    for panel in panels:
        panel.close()


def pressing_go(library, panel, clock):
    library.press(PINS.buttons["go"])
    clock.advance(0.01)
    return [press.button for press in panel.poll()]


def test_lgpio_pulls_the_buttons_up_and_drives_the_lights(lgpio, connect, clock):
    panel = connect()
    assert {lgpio.modes[pin] for pin in PINS.buttons.values()} == {lgpio.SET_PULL_UP}
    assert lgpio.debounces == dict.fromkeys(PINS.buttons.values(), 3000)
    panel.light(["right"], [])
    panel.flourish("spell")
    assert lgpio.duties == {17: 0, 27: 0, 22: 100, 23: 0, 24: 100, 25: 25, 9: 100, 10: 25}
    panel.close()
    assert (lgpio.open_chips, lgpio.callbacks) == ([], {})


@pytest.mark.parametrize("label", ["pinctrl-rp1", "pinctrl-bcm2711"])
@pytest.mark.parametrize("number", [0, 4, 15])
def test_the_chip_is_found_by_its_label(lgpio, connect, clock, number, label):
    lgpio.labels |= {0: "gpio-brcmstb@0", 2: None, number: label}
    panel = connect()
    assert (panel.fault, lgpio.open_chips) == (None, [number])
    assert pressing_go(lgpio, panel, clock) == ["go"]


def test_no_chip_is_guessed_at(lgpio, connect):
    lgpio.labels[0] = "something else"
    assert "No GPIO chip" in connect().fault
    assert lgpio.open_chips == []


def test_an_unwritable_directory_is_reported_with_no_fallback(rpigpio, connect, tmp_path, monkeypatch):
    (tmp_path / "lgpio.py").write_text("open('.lgd-nfy-3', 'rb')")
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.chdir(tmp_path)
    panel = connect()
    assert "working directory" in panel.fault
    assert "may write" in panel.failure.fix
    assert rpigpio.directions == {}


def test_a_missing_library_names_its_package(pi_board, connect, monkeypatch):
    monkeypatch.setitem(sys.modules, "lgpio", None)
    assert "apt install python3-lgpio" in connect().failure.fix


def test_rpigpio_works_when_it_is_chosen(rpigpio, connect, clock):
    panel = connect("rpigpio")
    panel.light(["go"], [3])
    assert [rpigpio.levels[pin] for pin in PINS.lights.values()] == [0, 0, 0, 1, 0, 0, 0, 1]
    assert pressing_go(rpigpio, panel, clock) == ["go"]


def test_failed_edge_detection_is_a_fault_and_not_a_crash(rpigpio, lgpio, connect, clock, caplog):
    rpigpio.detects_edges = False
    panel = connect("rpigpio")
    for _ in range(426):
        clock.advance(RETRY_SECONDS)
        panel.light(["go"], [0])
        assert panel.poll() == []
    assert "edge detection" in panel.fault
    assert "lgpio" in panel.failure.fix
    assert lgpio.modes == {}
    assert len(caplog.records) == 1


def test_a_busy_pin_is_taken_once_it_is_free(lgpio, connect, clock):
    lgpio.busy.add(PINS.lights["lamp4"])
    panel = connect()
    assert "busy" in panel.fault
    assert (lgpio.open_chips, lgpio.callbacks) == ([], {})
    lgpio.busy.clear()
    clock.advance(RETRY_SECONDS)
    panel.poll()
    assert panel.fault is None
    assert pressing_go(lgpio, panel, clock) == ["go"]


def test_pins_that_fail_in_play_come_back_showing_the_present_question(lgpio, connect, clock):
    panel = connect()
    lgpio.broken = True
    panel.light(["left"], [])
    assert panel.fault
    assert panel.levels()["left"] == 1
    lgpio.broken = False
    clock.advance(RETRY_SECONDS)
    panel.poll()
    assert (panel.fault, lgpio.open_chips, lgpio.duties[PINS.lights["left"]]) == (None, [0], 100)
    assert pressing_go(lgpio, panel, clock) == ["go"]


def test_mock_pins_can_be_unplugged_and_come_back(pins, panel, clock):
    pins.unplug()
    panel.light(["go"], [])
    clock.advance(RETRY_SECONDS)
    panel.poll()
    assert panel.fault
    pins.plug_in()
    clock.advance(RETRY_SECONDS)
    panel.poll()
    assert (panel.fault, pins.levels()["go"]) == (None, 1)
    pins.down("go")
    clock.advance(0.01)
    assert [press.button for press in panel.poll()] == ["go"]
