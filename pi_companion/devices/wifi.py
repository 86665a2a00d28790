"""Joins a Wi-Fi network through NetworkManager.

It is asked over D-Bus, where the name and password are typed values that no shell or command line sees.
The installer's polkit rule lets the service's user do this.
"""

import time
from collections import deque
from contextlib import suppress
from typing import Any, Literal

from jeepney import DBusAddress, DBusErrorResponse, MatchRule, Message, message_bus, new_method_call
from jeepney.io.blocking import open_dbus_connection
from jeepney.wrappers import unwrap_msg

from pi_companion.devices.wifi_code import Network
from pi_companion.errors import DeviceError

Outcome = Literal["joined", "wrong-password", "not-found", "no-answer"]
Settings = dict[str, dict[str, tuple[str, object]]]

NAME, ROOT = "org.freedesktop.NetworkManager", "/org/freedesktop/NetworkManager"
DEVICE, PROFILE = f"{NAME}.Device", f"{NAME}.Settings.Connection"
PROPERTIES = "org.freedesktop.DBus.Properties"
CALL_SECONDS, JOIN_SECONDS = 30.0, 120.0

# NetworkManager's own numbers, from nm-dbus-interface.h.
WIFI = 2
UNAVAILABLE, DISCONNECTED, ACTIVATED, FAILED = 20, 30, 100, 120
TO_DISK = 1
_FAILURES: dict[int, Outcome] = {7: "wrong-password", 8: "wrong-password", 53: "not-found"}

_KEY_KINDS = {"open": ("",), "wpa": ("wpa-psk",), "wpa3": ("sae", "wpa-psk")}
"""A phone says WPA3 of a network that takes WPA2 as well, and not every Pi's radio can do WPA3."""


def join(network: Network) -> Outcome:
    """The network is kept only once it has been joined. Raises DeviceError if it can't even be tried."""
    try:
        with open_dbus_connection("SYSTEM") as bus:
            radio = _Radio(bus)
            radio.switch_on()
            for key_kind in _KEY_KINDS[network.security]:
                if (outcome := radio.join(_settings(network, key_kind))) == "joined":
                    break
            return outcome
    except (DBusErrorResponse, OSError) as error:
        # Only its name, in case its text quotes the password.
        reason = error.name if isinstance(error, DBusErrorResponse) else type(error).__name__
        raise DeviceError(
            "NetworkManager would not change the Wi-Fi ({reason}).", "Run the installer again.", reason=reason
        ) from None


def _settings(network: Network, key_kind: str) -> Settings:
    settings: Settings = {
        "connection": {"type": ("s", "802-11-wireless"), "id": ("s", f"pi-companion-{network.name.hex()}")},
        "802-11-wireless": {"ssid": ("ay", network.name), "hidden": ("b", network.hidden)},
    }
    if key_kind:
        settings["802-11-wireless-security"] = {"key-mgmt": ("s", key_kind), "psk": ("s", network.password)}
    return settings


class _Radio:
    def __init__(self, bus: Any) -> None:
        self._bus = bus
        (devices,) = self._call(ROOT, NAME, "GetDevices")
        radios = [device for device in devices if self._fact(device, "DeviceType") == WIFI]
        if not radios:
            raise DeviceError("This Pi has no Wi-Fi.")
        self._path = radios[0]
        changes = MatchRule(type="signal", interface=DEVICE, member="StateChanged", path=self._path)
        self._changes: deque[Message] = deque()
        bus.filter(changes, queue=self._changes)
        unwrap_msg(bus.send_and_get_reply(message_bus.AddMatch(changes), timeout=CALL_SECONDS))

    def switch_on(self) -> None:
        """Raspberry Pi OS leaves it off on a card that was written with no Wi-Fi."""
        if self._fact(self._path, "State") == UNAVAILABLE:
            self._call(ROOT, PROPERTIES, "Set", "ssv", NAME, "WirelessEnabled", ("b", True))
            self._await(DISCONNECTED)

    def join(self, settings: Settings) -> Outcome:
        # NetworkManager itself deletes a volatile profile that fails, and goes back to the network before.
        options = {"persist": ("s", "volatile")}
        profile, attempt, _ = self._call(
            ROOT, NAME, "AddAndActivateConnection2", "a{sa{sv}}ooa{sv}", settings, self._path, "/", options
        )
        self._changes.clear()
        try:
            state, reason = self._await(ACTIVATED, FAILED)
        except TimeoutError:
            self._call(ROOT, NAME, "DeactivateConnection", "o", attempt)
            return "no-answer"
        if state == FAILED:
            return _FAILURES.get(reason, "no-answer")
        self._call(profile, PROFILE, "Update2", "a{sa{sv}}ua{sv}", {}, TO_DISK, {})
        self._forget_others(profile, settings["connection"]["id"])
        return "joined"

    def _forget_others(self, profile: str, name: tuple[str, object]) -> None:
        """Ours for the same network, whose password may be out of date. Imager's is never touched."""
        (profiles,) = self._call(f"{ROOT}/Settings", f"{NAME}.Settings", "ListConnections")
        for other in set(profiles) - {profile}:
            with suppress(DBusErrorResponse):  # It may be another user's, or have just gone.
                if self._call(other, PROFILE, "GetSettings")[0]["connection"]["id"] == name:
                    self._call(other, PROFILE, "Delete")

    def _await(self, *states: int) -> tuple[int, int]:
        """The state that came, and the reason for it."""
        give_up = time.monotonic() + JOIN_SECONDS
        while True:
            change = self._bus.recv_until_filtered(self._changes, timeout=give_up - time.monotonic())
            state, _, reason = change.body
            if state in states:
                return state, reason

    def _fact(self, device: str, name: str) -> object:
        ((_, value),) = self._call(device, PROPERTIES, "Get", "ss", DEVICE, name)
        return value

    def _call(self, path: str, interface: str, method: str, types: str | None = None, *values: object) -> Any:
        call = new_method_call(DBusAddress(path, NAME, interface), method, types, values)
        return unwrap_msg(self._bus.send_and_get_reply(call, timeout=CALL_SECONDS))
