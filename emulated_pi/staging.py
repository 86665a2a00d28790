"""Fetches what a Pi would take from the network: Python's packages, Raspberry Pi's own, and the voice."""

import hashlib
import shutil
import sys
import tomllib
import zipfile
from pathlib import Path

from emulated_pi.folders import CHECKOUT, STAGED
from emulated_pi.steps import make_once, run

RELEASE = "5e8134a"
FOR_A_PI = (
    *("--only-binary=:all:", "--platform=manylinux2014_aarch64"),
    *(f"--platform=manylinux_2_{minor}_aarch64" for minor in range(17, 37)),
)
BOOKWORM = ("--python-version=3.11", "numpy==1.24.2")
TRIXIE = ("--python-version=3.13", "numpy==2.2.4")
"""Each system's Python, and the NumPy that its apt has."""
TRIXIE_WHEELS = STAGED / "trixie-wheels"


def fetch() -> None:
    projects = [run("git", "show", f"{RELEASE}:pyproject.toml", cwd=CHECKOUT)]
    projects.append((CHECKOUT / "pyproject.toml").read_text())
    wanted = [_requirements(project) for project in projects]

    def make() -> None:
        for requirements in wanted:
            _download_wheels(STAGED / "wheels", *BOOKWORM, *requirements)
        _download_wheels(TRIXIE_WHEELS, *TRIXIE, *wanted[-1])
        _make_apt_repository(STAGED / "apt")
        fetch_voice = [sys.executable, "-m", "pi_companion", "voice", "--fetch-only"]
        run(*fetch_voice, env={"PI_COMPANION_HOME": str(STAGED / "home")})

    make_once(STAGED, str(wanted), make)


def _requirements(pyproject: str) -> list[str]:
    project = tomllib.loads(pyproject)
    return [*project["build-system"]["requires"], *project["project"]["dependencies"]]


def _download_wheels(folder: Path, *requirements: str) -> None:
    run(sys.executable, "-m", "pip", "download", *FOR_A_PI, "--dest", folder, *requirements)


def _make_apt_repository(folder: Path) -> None:
    """Debian has neither package. lgpio is the real library, from its wheel; picamera2 is left empty."""
    _download_wheels(folder, BOOKWORM[0], "lgpio")
    with zipfile.ZipFile(next(folder.glob("lgpio-*.whl"))) as wheel:
        wheel.extractall(folder / "python3-lgpio/usr/lib/python3/dist-packages")
    records = [_make_package(folder / name) for name in ("python3-lgpio", "python3-picamera2")]
    (folder / "Packages").write_text("\n".join(records))


def _make_package(files: Path) -> str:
    """Returns its record for apt's index."""
    control = (
        f"Package: {files.name}\nVersion: 1\nArchitecture: arm64\nMaintainer: none\nDescription: staged\n"
    )
    (files / "DEBIAN").mkdir(parents=True)
    (files / "DEBIAN/control").write_text(control)
    run("dpkg-deb", "-Zgzip", "--build", files)
    shutil.rmtree(files)
    package = files.with_suffix(".deb").read_bytes()
    digest = hashlib.sha256(package).hexdigest()
    return f"{control}Filename: ./{files.name}.deb\nSize: {len(package)}\nSHA256: {digest}\n"
