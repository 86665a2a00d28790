"""The checks, in their order. Each returns what it saw, or raises `Failure`."""

from collections.abc import Callable
from dataclasses import dataclass

from emulated_pi.checks import devices, first_evening, installing, service


@dataclass(frozen=True)
class Check:
    name: str
    run: Callable[[], str]
    needs: str | None = None
    """It is not tried if this one has failed."""


CHECKS = (
    Check("install", installing.first_release_installs),
    Check("upgrade", installing.upgrade_keeps_the_data, needs="install"),
    Check("dice", installing.dice_are_read_alike, needs="upgrade"),
    Check("home-folder", installing.commands_reach_a_home_folder, needs="upgrade"),
    Check("boot", service.boots_and_becomes_ready, needs="upgrade"),
    Check("lights", devices.lights_read_back, needs="boot"),
    Check("greeting", devices.greeting_is_heard, needs="boot"),
    Check("buttons", devices.buttons_are_felt, needs="boot"),
    Check("replug", devices.speaker_comes_back, needs="boot"),
    Check("watchdog", service.watchdog_ends_a_freeze, needs="boot"),
    Check("power-cut", service.game_outlasts_a_power_cut, needs="buttons"),
    Check("camera", devices.camera_gives_frames, needs="boot"),
    Check("power-off", service.menu_powers_off, needs="buttons"),
    Check("no-network", first_evening.waits_for_the_network),
    Check("first-boot", first_evening.installs_through_a_pulled_plug, needs="no-network"),
    Check("talking", first_evening.talks_and_lets_a_phone_in, needs="first-boot"),
    Check("wifi", first_evening.joins_another_wifi, needs="talking"),
    Check("card-again", first_evening.upgrades_and_keeps_the_data, needs="wifi"),
    Check("used-card", first_evening.is_hooked_after_a_first_start),
)
