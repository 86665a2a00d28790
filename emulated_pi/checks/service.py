"""Checks of the service's life under a real systemd."""

from emulated_pi import card, companion, inside, machine
from emulated_pi.companion import HOLD_SECONDS, View, press, view, view_once
from emulated_pi.folders import CHECKOUT
from emulated_pi.steps import expect, wait_for


def boots_and_becomes_ready() -> str:
    machine.pull_the_plug()
    card.write()
    companion.boot()
    unit = inside.shell(f"cat {companion.service('FragmentPath')}")
    expect(unit == (CHECKOUT / "systemd/pi-companion.service").read_text().strip(), "It is not our unit.")
    expect(companion.service("NRestarts") == "0", "It was ready only after a restart.")
    status = inside.shell(f"cat /proc/{companion.service('MainPID')}/status")
    expect("NoNewPrivs:\t1" in status and "Uid:\t0" not in status, "It runs outside the unit's sandbox.")
    return f"Ready under the shipped unit, on {inside.shell('uname -srm')}."


def watchdog_ends_a_freeze() -> str:
    frozen = companion.service("MainPID")
    inside.shell(f"kill -STOP {frozen}; tail --pid {frozen} -f /dev/null")
    inside.wait_for(lambda: companion.service("MainPID") != "0", "a new process")
    companion.wait_until_ready()
    inside.shell("journalctl -b -u pi-companion --grep 'Watchdog timeout'")
    expect("panel" not in view()["faults"], "The new process could not claim the pins.")
    return "systemd logged the timeout, and the new process is ready and has the pins."


def game_outlasts_a_power_cut() -> str:
    """The game is the one that the first release stored."""
    before = _carry_on()
    for button in ("middle", "middle", "go"):
        press(button)
    played = view_once(lambda now: now["state"] != before["state"], "the throw to count")
    machine.pull_the_plug()
    companion.boot()
    after = _carry_on()
    expect(after["state"] == played["state"], f"The game was {played['state']}, and is {after['state']}.")
    return (
        f"A throw was tapped in, the machine was killed, and play went on from {after['state']['positions']}."
    )


def _carry_on() -> View:
    view_once(lambda now: now["scene"] == "carry-on", "the offer to carry on")
    press("go")
    return view_once(lambda now: now["asking"] == "number" and not now["speaking"], "a call for the number")


def menu_powers_off() -> str:
    logged = len(machine.CONSOLE.read_bytes())
    press("oops", HOLD_SECONDS)
    view_once(lambda now: now["scene"] == "menu", "the menu")
    for button in ("left", "go"):  # The last item is one back from the first.
        press(button)
    companion.tap_as_called(press)
    wait_for(lambda: not machine.is_on(), "the machine to switch itself off")
    expect(b"reboot: Power down" in machine.CONSOLE.read_bytes()[logged:], "It ended without powering down.")
    return "The menu and the grown-up's step, and the kernel powered the machine down."
