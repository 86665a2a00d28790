"""`make test-wheels`: can each system and Python install the pinned versions with no compiler?"""

import subprocess
import sys
import tomllib
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import PurePosixPath
from typing import Any
from urllib.parse import unquote, urlsplit

from packaging.markers import Marker
from packaging.tags import compatible_tags, cpython_tags, mac_platforms
from packaging.utils import parse_wheel_filename

from launcher import NEWEST, OLDEST, ROOT

Package = dict[str, Any]
"""As in a pylock.toml (PEP 751)."""


@dataclass(frozen=True)
class System:
    name: str
    platform: str
    machine: str
    tags: Sequence[str]

    def environment(self, minor: int) -> dict[str, str]:
        return {
            "sys_platform": self.platform,
            "os_name": "nt" if self.platform == "win32" else "posix",
            "platform_machine": self.machine,
            "python_version": f"3.{minor}",
            "python_full_version": f"3.{minor}.0",
        }


def _manylinux(machine: str) -> list[str]:
    return [f"manylinux{glibc}_{machine}" for glibc in ("1", "2014", *(f"_2_{n}" for n in range(5, 29)))]


SYSTEMS = (
    System("macOS 13 on Intel", "darwin", "x86_64", list(mac_platforms((13, 0), "x86_64"))),
    System("macOS 13 on Apple silicon", "darwin", "arm64", list(mac_platforms((13, 0), "arm64"))),
    System("Windows", "win32", "AMD64", ["win_amd64"]),
    System("Linux on x86-64", "linux", "x86_64", _manylinux("x86_64")),
    System("Linux on arm64", "linux", "aarch64", _manylinux("aarch64")),
)


def pinned_packages() -> list[Package]:
    """The pins include each dependency's own, so one look at the index is enough, with no download."""
    compile_ = [sys.executable, "-m", "uv", "pip", "compile", "--quiet", "--system-certs", "--no-deps"]
    listing = ["--universal", "--python-version", f"3.{OLDEST}", "--format", "pylock.toml"]
    lock = subprocess.check_output([*compile_, *listing, "constraints.txt", "pyproject.toml"], cwd=ROOT)
    return list(tomllib.loads(lock.decode())["packages"])


def lacking(packages: Sequence[Package], system: System, minor: int) -> Iterator[str]:
    """The packages that this system and Python 3.`minor` need, and that have no wheel for them."""
    usable = {
        *cpython_tags((3, minor), [f"cp3{minor}"], system.tags),
        *compatible_tags((3, minor), f"cp3{minor}", system.tags),
    }
    for package in packages:
        if "marker" in package and not Marker(package["marker"]).evaluate(system.environment(minor)):
            continue
        files = [PurePosixPath(unquote(urlsplit(wheel["url"]).path)) for wheel in package.get("wheels", ())]
        if not any(usable & parse_wheel_filename(file.name)[3] for file in files):
            yield f"{package['name']} {package['version']}"


def main() -> int:
    packages = pinned_packages()
    claimed = [(system, minor) for system in SYSTEMS for minor in range(OLDEST, NEWEST[system.platform] + 1)]
    faults = [
        f"{package} has no wheel for Python 3.{minor} on {system.name}."
        for system, minor in claimed
        for package in lacking(packages, system, minor)
    ]
    print(
        "\n".join(faults) or f"{len(packages)} pins have wheels for all {len(claimed)} systems and Pythons."
    )
    return int(bool(faults))


if __name__ == "__main__":
    sys.exit(main())
