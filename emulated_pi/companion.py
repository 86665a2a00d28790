"""The companion in the machine, as a family meets it: by its buttons, its page and its service."""

import json
import re
from collections.abc import Callable
from functools import cache
from itertools import count
from typing import Any

from emulated_pi import header, inside, machine
from emulated_pi.steps import Failure, expect
from pi_companion.companion.services.tap_lock import SHAPED_BUTTONS
from pi_companion.devices.pins import load_pins
from pi_companion.devices.protocols import Button
from pi_companion.narration.phrasebook import load_phrasebook

View = dict[str, Any]
"""`pi_companion.companion.remote.View`, as the page gets it."""

PINS = load_pins()
TAP_SECONDS, HOLD_SECONDS = 0.1, 1.3


def boot() -> None:
    switch_on()
    wait_until_ready()


def switch_on(kernel_options: str = "") -> None:
    """A machine that is running has its plug pulled first."""
    machine.switch_on(kernel_options)
    _chip_address.cache_clear()
    header.pull_up(PINS.buttons.values())
    with inside.until_the_agent_is_up():
        machine.resume()


def service(fact: str) -> str:
    return inside.shell(f"systemctl show pi-companion --value --property {fact}")


def wait_until_ready() -> None:
    """This joins the start that is under way, which ends only once the companion says that it is ready."""
    inside.shell("systemctl start pi-companion || { journalctl -b -n 25 -u pi-companion; false; }")


def view() -> View:
    status, body = inside.page("/api/view")
    if status == 401:
        _pair()
        status, body = inside.page("/api/view")
    expect(status == 200, f"The page answered {status}: {body.decode()}")
    return dict(json.loads(body))


def view_once(holds: Callable[[View], object], what: str) -> View:
    try:
        return inside.wait_for(lambda: now if holds(now := view()) else None, what)
    except Failure as failure:
        raise Failure(f"{failure} The last view was: {view()}") from None


def phrases_since(before: View, now: View) -> list[str]:
    last = max((said["number"] for said in before["said"]), default=-1)
    return [said["phrase"] for said in now["said"] if said["number"] > last]


def press(button: Button, seconds: float = TAP_SECONDS) -> None:
    """On the real pin. Then a pause, so that the next is no double tap. Both are on the machine's clock."""
    for high, wait in ((False, seconds), (True, 0.5)):
        header.drive(PINS.buttons[button], high=high, mapped_at=_chip_address())
        inside.pause(wait)


def tap_as_called(tap: Callable[[Button], None]) -> None:
    view_once(lambda now: now["asking"] == "taps", "the grown-up's step")
    while view()["asking"] == "taps":
        now = view_once(lambda now: now["said"][-1]["phrase"].startswith("grown-up.tap-"), "a call")
        call, book = now["said"][-1], load_phrasebook(now["settings"]["language"])
        button = next(button for button in SHAPED_BUTTONS if call["phrase"].endswith(button))
        for _ in range(next(taps for taps in count(1) if book.word("times", taps) in call["text"])):
            tap(button)


def _pair() -> None:
    printed = inside.shell("pi-companion doctor --code")
    code = re.findall(r"a grown-up's phone is (\d+)", printed)[0]
    status, body = inside.page("/api/pair", {"code": code})
    expect(status == 200, f"The code from doctor did not pair: {body.decode()}")


@cache
def _chip_address() -> int:
    inside.shell("echo 1 >/proc/sys/kernel/kptr_restrict")
    return int(inside.shell(f"grep phys=0x{header.CHIP:016x} /proc/vmallocinfo").partition("-")[0], 16)
