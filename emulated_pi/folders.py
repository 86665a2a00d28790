"""Where everything is. All that a run makes is under `WORK`, which can be deleted at any time."""

from pathlib import Path

CHECKOUT = Path(__file__).resolve().parent.parent
GUEST_FILES = CHECKOUT / "emulated_pi" / "guest"
IMAGERS_FILES = CHECKOUT / "emulated_pi" / "imager"
"""A boot partition, in the form that Raspberry Pi Imager 2 writes."""

WORK = CHECKOUT / ".emulated-pi"
LOGS = WORK / "logs"
TOOLS = WORK / "tools"
BOOT = WORK / "boot"
STAGED = WORK / "staged"
"""What the Pi would take from the network. It is `/staged` while installing."""
BLANK_ROOT = WORK / "blank"
RELEASED_ROOT = WORK / "released"
ROOT = WORK / "root"
PI_OS_ROOT = WORK / "pi-os"
PI_OS_PYTHON = WORK / "pi-os-python"
BOOTFS = WORK / "bootfs"
"""A copy of the boot partition, which stands for the card in a laptop."""
CARD = WORK / "card.img"
RUNNING = WORK / "running"
"""The sockets and recordings of the machine that is up."""
