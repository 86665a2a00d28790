"""Holds hardware/ to the code, so that following the guide builds a panel that works."""

import math
import re
from pathlib import Path
from xml.etree import ElementTree

import pytest
from gpiozero.pins.mock import MockFactory

from pi_companion.devices.pins import load_pins
from pi_companion.kit.sheets.strips import BUTTON_PITCH, STRIP_HEIGHT, STRIP_WIDTH
from pi_companion.kit.sizes import BOARD_HEIGHT, BOARD_WIDTH

HARDWARE = Path(__file__).parents[2] / "hardware"
GUIDE = (HARDWARE / "README.md").read_text("utf-8")


def by_id(name):
    return {element.get("id"): element for element in ElementTree.parse(HARDWARE / name).iter()}


@pytest.fixture(scope="module")
def wires():
    """The GPIO and the header pin of each part, from the default map and gpiozero's pinout."""
    pins, board = load_pins(), MockFactory().board_info
    return {
        f"{section}.{name}": (gpio, next(board.find_pin(gpio))[1].number)
        for section, named in vars(pins).items()
        for name, gpio in named.items()
    }


def test_the_pin_table_is_the_default_map(wires):
    rows = re.findall(r"\| `(\w+\.\w+)` \| (\d+) \| (\d+) \|", GUIDE)
    assert {name: (int(gpio), int(header)) for name, gpio, header in rows} == wires
    assert load_pins(HARDWARE / "pins.toml") == load_pins()


def test_the_wiring_picture_is_the_default_map(wires):
    drawn = by_id("wiring.svg")
    for name, (gpio, header) in wires.items():
        assert {f"GPIO {gpio}", str(header)} <= set(drawn[name.replace(".", "-")].itertext()), name


def test_the_breadboard_is_the_default_map(wires):
    drawn = by_id("breadboard.svg")
    for name, (_, header) in wires.items():
        assert str(header) in drawn[name.replace(".", "-")].itertext(), name


def test_the_template_fits_the_kits_picture_strip():
    drawn = by_id("panel.svg")
    left, width, height = (float(drawn["strip"].get(name)) for name in ("x", "width", "height"))
    assert (width, height) == (STRIP_WIDTH, STRIP_HEIGHT)
    for place, button in enumerate(("left", "middle", "right")):
        assert (
            drawn[button].get("transform").startswith(f"translate({left + (place + 0.5) * BUTTON_PITCH:g} ")
        )


def test_the_heights_take_in_the_board_and_room_to_throw():
    def height(length, angle):
        return 1.1 * length / 2 / math.tan(math.radians(angle / 2))

    rows = re.findall(r"\| ([\d.]+)° . ([\d.]+)° \| (\d+) cm \| (\d+) cm \|", GUIDE)
    assert len(rows) == 3
    for across, down, *printed in (map(float, row) for row in rows):
        boards = [(BOARD_WIDTH / 10, BOARD_HEIGHT / 10), (50, 40)]
        assert printed == [round(max(height(wide + 12, across), height(deep, down))) for wide, deep in boards]


def test_the_prices_add_up():
    *prices, total = map(int, re.findall(r"£(\d+)\** \|", GUIDE))
    assert sum(prices) == total
    assert f"£{total}," in (HARDWARE.parent / "README.md").read_text("utf-8")


def test_the_ribbon_and_the_leads_reach():
    runs = re.findall(r"\| ([^|]+ \+ [^|]+) \| (\d+) cm \| (\d+) cm \|", GUIDE)
    ribbon, leads = ([int(length) for length in re.findall(r"\d+", parts)] for parts, _, _ in runs)
    for (_, needed, bought), parts in zip(runs, (ribbon, leads), strict=True):
        assert sum(parts) == int(needed) <= int(bought)
    highest_lens = max(map(int, re.findall(r"° \| \d+ cm \| (\d+) cm \|", GUIDE)))
    assert leads[0] + ribbon[0] == highest_lens
