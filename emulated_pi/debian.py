"""Downloads and unpacks Debian's packages, with an apt that is kept apart from the host's."""

import os
import shutil
from collections.abc import Iterable
from pathlib import Path

from emulated_pi.folders import WORK
from emulated_pi.steps import run

MIRROR = os.environ.get("DEBIAN_MIRROR", "http://deb.debian.org/debian")
KEYRING = "/usr/share/keyrings/debian-archive-keyring.gpg"


def host() -> str:
    return run("dpkg", "--print-architecture").strip()


class Archive:
    def __init__(self, suite: str, architecture: str) -> None:
        self._folder = WORK / "apt" / f"{suite}-{architecture}"
        for name in ("etc/apt/apt.conf.d", "etc/apt/preferences.d", "var/lib/apt/lists", "var/cache/apt"):
            (self._folder / name).mkdir(parents=True, exist_ok=True)
        (self._folder / "status").touch()
        (self._folder / "etc/apt/sources.list").write_text(
            f"deb [signed-by={KEYRING}] {MIRROR} {suite} main\n"
        )
        (self._folder / "apt.conf").write_text(
            f'Dir "{self._folder}"; Dir::State::status "{self._folder}/status";\n'
            f'APT::Architecture "{architecture}"; APT::Architectures "{architecture}";\n'
            'APT::Install-Recommends "false"; APT::Sandbox::User "root";\n'
            'Acquire::Languages "none"; Acquire::Retries "3";\n'
        )
        self._apt("apt-get", "update", "--error-on=any")

    def with_dependencies(self, names: Iterable[str]) -> list[Path]:
        self._apt("apt-get", "clean")
        self._apt("apt-get", "install", "--download-only", "--yes", *names)
        return sorted((self._folder / "var/cache/apt/archives").glob("*.deb"))

    def first_dependency_of(self, name: str) -> Path:
        """The one package that a metapackage stands for."""
        return self.alone(self._apt("apt-cache", "depends", name).split("Depends:")[1].split()[0])

    def alone(self, name: str) -> Path:
        self._apt("apt-get", "download", name)
        return max(self._folder.glob(f"{name}_*.deb"))

    def _apt(self, *command: str) -> str:
        return run(*command, cwd=self._folder, env={"APT_CONFIG": str(self._folder / "apt.conf")})


def unpack(packages: Iterable[Path], root: Path) -> None:
    """Only the files: no package's scripts are run."""
    for name in ("bin", "sbin", "lib"):
        (root / "usr" / name).mkdir(parents=True)
        (root / name).symlink_to(f"usr/{name}")
    script = 'dpkg-deb --fsys-tarfile "$1" | tar -x --keep-directory-symlink -C "$2"'
    for package in packages:
        run("bash", "-o", "pipefail", "-c", script, "unpack", package, root)
    shutil.rmtree(root / "usr/share/doc")


def record_as_installed(packages: Iterable[Path], root: Path) -> None:
    """So that the apt inside `root` knows what it has."""
    database = root / "var/lib/dpkg"
    (database / "info").mkdir(parents=True, exist_ok=True)
    (database / "info/format").write_text("1\n")
    records = []
    for package in packages:
        fields = run("dpkg-deb", "--field", package)
        records.append(f"Status: install ok installed\n{fields}")
        name = package.name.split("_")[0]
        suffix = ":arm64" if "Multi-Arch: same" in fields else ""
        (database / "info" / f"{name}{suffix}.list").touch()
    (database / "status").write_text("\n".join(records))
