"""Stands in for Raspberry Pi OS Trixie before its first boot: Debian 13, cloud-init and NetworkManager."""

from pathlib import Path

from emulated_pi import debian, roots
from emulated_pi.arm_root import run_in
from emulated_pi.folders import GUEST_FILES, PI_OS_PYTHON, PI_OS_ROOT
from emulated_pi.steps import fingerprint, make_once, run
from emulated_pi.tools import tool

HAS = ("cloud-init", "netplan.io", "network-manager", "wpasupplicant", "iw", "mawk", "e2fsprogs", "tzdata")
FOR_THE_HOUSE = ("hostapd",)
RECIPES = (GUEST_FILES / "configure.sh", GUEST_FILES / "configure-pi-os.sh")


def make() -> None:
    names = [*roots.packages(), *HAS, *FOR_THE_HOUSE]

    def make_root() -> None:
        packages = debian.Archive("trixie", "arm64").with_dependencies(names)
        debian.unpack(packages, PI_OS_ROOT)
        debian.record_as_installed(packages, PI_OS_ROOT)
        (PI_OS_ROOT / "staged").mkdir()
        run_in(PI_OS_ROOT, "".join(recipe.read_text() for recipe in RECIPES))
        _compile(PI_OS_ROOT / "usr/lib/python3.13", PI_OS_ROOT / "usr/lib/python3/dist-packages")

    make_once(PI_OS_ROOT, f"{names} {fingerprint(*RECIPES)}", make_root)


def _compile(*folders: Path) -> None:
    """With Trixie's Python for the host, which is far sooner than in the machine."""

    def fetch() -> None:
        debian.unpack(debian.Archive("trixie", debian.host()).with_dependencies(["python3.13"]), PI_OS_PYTHON)

    make_once(PI_OS_PYTHON, "python3.13", fetch)
    command = [*tool("python3.13", PI_OS_PYTHON), "-m", "compileall", "-qq", "-x", "/tests?/", *folders]
    run(*command, env={"PYTHONHOME": str(PI_OS_PYTHON / "usr")})
