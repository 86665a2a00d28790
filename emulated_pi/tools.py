"""QEMU and its helpers. They are unpacked with every library that they need, and never installed."""

from pathlib import Path

from emulated_pi import debian
from emulated_pi.folders import TOOLS
from emulated_pi.steps import make_once

PACKAGES = ("qemu-system-arm", "device-tree-compiler", "cpio", "e2fsprogs", "mtools", "fdisk")


def fetch() -> None:
    def make() -> None:
        host = debian.host()
        # Trixie's machine reads its SD card too slowly. Its qemu-user is static, so it can be mixed in.
        machine = debian.Archive("bookworm", host).with_dependencies(PACKAGES)
        debian.unpack([*machine, debian.Archive("trixie", host).alone("qemu-user")], TOOLS)

    make_once(TOOLS, " ".join(PACKAGES), make)


def tool(name: str, folder: Path = TOOLS) -> list[str | Path]:
    """The start of a command line. The tool runs on its own C library, whatever the host's is."""
    loader = next(folder.glob("usr/lib/*-linux-gnu/ld-linux*"))
    return [loader, "--library-path", loader.parent, next(folder.glob(f"usr/*bin/{name}"))]
