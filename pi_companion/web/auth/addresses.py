"""The names and numbers by which this machine may be reached."""

import ipaddress
import re
import socket
import struct
import sys
from urllib.parse import urlsplit

LOOPBACK = "127.0.0.1"
_HOME_DOMAINS = (
    *("", "local", "lan", "home", "home.arpa", "internal", "localdomain", "fritz.box", "speedport.ip"),
)
"""What routers add to a name. Nobody else can have a name under one of these."""
_SIOCGIFADDR = 0x8915


def home_network_address() -> str:
    """The number that a phone should use, or this machine's name while it has none."""
    addresses = _interface_addresses()
    ordinary_first = sorted(addresses, key=lambda name: not name.startswith(("wl", "eth", "en")))
    return addresses[ordinary_first[0]] if addresses else local_name()


def local_name() -> str:
    """The name that this machine announces on the home network."""
    return f"{_machine_name()}.local"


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
    is_ours = re.fullmatch(rf"{re.escape(_machine_name())}(-[0-9]+)?", name) is not None
    return is_ours and (domain in _HOME_DOMAINS or domain.endswith((".internal", ".home.arpa")))


def _machine_name() -> str:
    return socket.gethostname().partition(".")[0].lower()


def _interface_addresses() -> dict[str, str]:
    found: dict[str, str] = {}
    if sys.platform == "linux":
        import fcntl

        # The socket is only a handle for asking the kernel. It is never connected.
        with socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as handle:
            for _, name in socket.if_nameindex():
                try:
                    reply = fcntl.ioctl(handle, _SIOCGIFADDR, struct.pack("256s", name.encode()))
                except OSError:
                    continue
                address = ipaddress.IPv4Address(reply[20:24])
                if not (address.is_loopback or address.is_link_local):
                    found[name] = str(address)
    return found
