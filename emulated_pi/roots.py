"""The card's files: blank, then with the first release on it, then upgraded to this checkout."""

import shutil
import sys
from pathlib import Path

from emulated_pi import debian
from emulated_pi.arm_root import run_in
from emulated_pi.folders import BLANK_ROOT, CHECKOUT, GUEST_FILES, RELEASED_ROOT, ROOT
from emulated_pi.staging import RELEASE
from emulated_pi.steps import fingerprint, make_once, remove, run

PI_OS_HAS = ("?essential", "apt", "systemd-sysv", "udev", "dbus", "sudo", "busybox-static")
HOME = "/home/parent"
DATA = "var/lib/pi-companion"
FAMILY_DATA = CHECKOUT / "tests/released" / RELEASE / "home"
INSTALLER = f"{HOME}/pi-companion/systemd/install.sh"


def _blank_recipe() -> str:
    return f"{packages()} {fingerprint(GUEST_FILES / 'configure.sh')}"


def packages() -> list[str]:
    """Those that the installer asks apt for are unpacked beforehand: dpkg takes too long under emulation."""
    listed = run("bash", "-c", 'source systemd/install.sh; echo "${DEBIAN_PACKAGES[@]}"', cwd=CHECKOUT)
    return [*PI_OS_HAS, *listed.split()]


def make_blank() -> None:
    """Debian 12, which Raspberry Pi OS Bookworm is built from."""

    def make() -> None:
        files = debian.Archive("bookworm", "arm64").with_dependencies(["usr-is-merged", *packages()])
        debian.unpack(files, BLANK_ROOT)
        debian.record_as_installed(files, BLANK_ROOT)
        (BLANK_ROOT / "staged").mkdir()
        run_in(BLANK_ROOT, (GUEST_FILES / "configure.sh").read_text())
        _compile(BLANK_ROOT / "usr/lib/python3.11", BLANK_ROOT / "usr/lib/python3/dist-packages")

    make_once(BLANK_ROOT, _blank_recipe(), make)


def install_the_release() -> None:
    """With its own installer, and no voice to be had. Then a family has played with it."""

    def make() -> None:
        _copy(BLANK_ROOT, RELEASED_ROOT)
        _put_checkout(RELEASED_ROOT, f"git archive {RELEASE}")
        run_in(RELEASED_ROOT, INSTALLER)
        shutil.copytree(FAMILY_DATA, RELEASED_ROOT / DATA, dirs_exist_ok=True)
        run_in(RELEASED_ROOT, f"chown -R pi-companion: /{DATA}")

    make_blank()
    make_once(RELEASED_ROOT, f"{RELEASE} {_blank_recipe()}", make)


def upgrade() -> str:
    """To the working tree as it is now. Returns what the installer printed."""
    remove(ROOT)
    _copy(RELEASED_ROOT, ROOT)
    files = "git ls-files -z --cached --others --exclude-standard"
    _put_checkout(ROOT, f"{files} | tar -c --null --ignore-failed-read --files-from=-")
    run_in(ROOT, f"cp -R /staged/home/voices {HOME}/voice; chown -R parent: {HOME}")
    command = f"{INSTALLER} --camera phone --voice-from {HOME}/voice"
    printed = run_in(ROOT, command, ctrl_c_at="Rendering speech")
    _compile(ROOT / "opt/pi-companion")
    # The service would go on to render every sentence, which would take the emulator hours.
    remove(ROOT / DATA / "voices")
    return printed


def _copy(root: Path, to: Path) -> None:
    run("cp", "--archive", "--no-target-directory", root, to)


def _put_checkout(root: Path, packer: str) -> None:
    folder = root / HOME.lstrip("/") / "pi-companion"
    remove(folder)
    folder.mkdir()
    run("bash", "-o", "pipefail", "-c", f'{packer} | tar -x -C "$0"', folder, cwd=CHECKOUT)


def _compile(*folders: Path) -> None:
    """Bytecode is the same on every processor, so a host with Python 3.11 saves the guest that work."""
    run(sys.executable, "-m", "compileall", "-qq", "-x", "/(tests?|pip|setuptools)/", *folders)
