"""The names and numbers by which this machine may be reached."""

import ipaddress
import re
import socket
import subprocess
import sys
from contextlib import suppress
from functools import cache
from urllib.parse import urlsplit

import psutil

from pi_companion.devices.home_network import is_home_domain

LOOPBACK = "127.0.0.1"
_ORDINARY = (("wl", "eth", "en", "Wi-Fi", "WiFi", "WLAN"), "Ethernet")
"""How the names of real interfaces begin. On Windows, a virtual machine's is called Ethernet too."""


def home_network_address() -> str:
    """The number that a phone should use, or this machine's name while it has none."""
    addresses = _interface_addresses()
    ordinary_first = sorted(addresses, key=lambda name: [not name.startswith(kind) for kind in _ORDINARY])
    return addresses[ordinary_first[0]] if addresses else local_name()


def local_name() -> str:
    """The name that this machine announces on the home network."""
    return f"{_machine_names()[0]}.local"


def is_our_host(header: str, *, public: bool) -> bool:
    """Whether a Host header names this machine.

    A web site can point a name of its own at us and read the replies. It can't do that with a bare number.
    """
    try:
        host = urlsplit(f"//{header}").hostname or ""
    except ValueError:
        return False
    if "@" in header or "/" in header:
        return False
    try:
        return ipaddress.ip_address(host).is_loopback or public
    except ValueError:
        host = host.removesuffix(".")
        return host == "localhost" or (public and _is_our_home_name(host))


def _is_our_home_name(host: str) -> bool:
    """Avahi and routers add -2, -3 and so on to a name that they think is taken."""
    name, _, domain = host.partition(".")
    is_ours = any(re.fullmatch(rf"{re.escape(ours)}(-[0-9]+)?", name) for ours in _machine_names())
    return is_ours and is_home_domain(domain)


def _machine_names() -> list[str]:
    """A Mac announces its Bonjour name, while its host name may be one that the router gave it."""
    names = (_bonjour_name() if sys.platform == "darwin" else "", socket.gethostname())
    return [name.partition(".")[0].lower() for name in names if name]


@cache
def _bonjour_name() -> str:
    with suppress(OSError, subprocess.SubprocessError):
        return subprocess.check_output(["scutil", "--get", "LocalHostName"], text=True, timeout=5).strip()
    return ""


def _interface_addresses() -> dict[str, str]:
    numbers = (
        (name, ipaddress.IPv4Address(address.address))
        for name, addresses in psutil.net_if_addrs().items()
        for address in reversed(addresses)  # So that an interface's first address wins.
        if address.family == socket.AF_INET
    )
    return {name: str(number) for name, number in numbers if not (number.is_loopback or number.is_link_local)}
