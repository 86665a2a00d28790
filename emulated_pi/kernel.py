"""What the machine boots from: Debian's kernel, a Pi 3's device tree, and the drivers in an initrd."""

import lzma
import re
import shlex
import shutil
from pathlib import Path

from emulated_pi import debian
from emulated_pi.folders import BOOT, GUEST_FILES
from emulated_pi.steps import fingerprint, make_once, run
from emulated_pi.tools import tool

KERNEL, DEVICE_TREE, INITRD = BOOT / "kernel", BOOT / "pi.dtb", BOOT / "initrd"
DRIVERS = (
    *("crc32c_generic", "ext4", "mmc_block", "bcm2835", "sdhci-iproc"),
    *("phy-generic", "dwc2", "snd-usb-audio", "vivid", "bcm2835_wdt"),
    *("vfat", "nls_cp437", "nls_ascii", "nls_utf8"),
    *("aes_generic", "ctr", "ccm", "cmac", "gcm", "mac80211_hwsim"),
)
PI_3_REVISION = "a02082"


def build() -> None:
    make_once(BOOT, fingerprint(Path(__file__), GUEST_FILES / "init.sh"), _make)


def _make() -> None:
    package = BOOT / "package"
    archive = debian.Archive("trixie", "arm64")
    debian.unpack(
        [archive.first_dependency_of("linux-image-arm64"), archive.alone("busybox-static")], package
    )
    shutil.copy(next(package.glob("boot/vmlinuz-*")), KERNEL)
    shutil.copy(next(package.rglob("bcm2837-rpi-3-b.dtb")), DEVICE_TREE)
    # A Pi's firmware adds the revision, from which gpiozero learns the board.
    run(*tool("fdtput"), "-p", "-t", "x", DEVICE_TREE, "/system", "linux,revision", PI_3_REVISION)
    # That frees the first serial port for the agent.
    run(*tool("fdtput"), "--remove", DEVICE_TREE, "/soc/serial@7e201000/bluetooth")
    _pack_initrd(package)
    shutil.rmtree(package)


def _pack_initrd(package: Path) -> None:
    modules = {path.name.removesuffix(".ko.xz"): path for path in package.rglob("*.ko.xz")}
    folder = BOOT / "initrd-files"
    folder.mkdir()
    in_order: list[str] = []

    def add(name: str) -> None:
        if name in in_order or name not in modules:  # The kernel has the rest built in.
            return
        code = lzma.decompress(modules[name].read_bytes())
        for needed in re.findall(rb"\0depends=([^\0]*)", code)[0].decode().split(","):
            add(needed)
        (folder / f"{name}.ko").write_bytes(code)
        in_order.append(name)

    for driver in DRIVERS:
        add(driver)
    (folder / "drivers").write_text("\n".join(in_order))
    shutil.copy(package / "bin/busybox", folder)
    shutil.copy(GUEST_FILES / "init.sh", folder / "init")
    cpio = shlex.join(map(str, [*tool("cpio"), "--create", "--format=newc", "--file", INITRD]))
    run("sh", "-c", f"ls | {cpio}", cwd=folder)
    shutil.rmtree(folder)
