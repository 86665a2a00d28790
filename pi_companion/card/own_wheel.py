"""This very program, packed for pip. It needs no checkout, build tool or network."""

import base64
import csv
import hashlib
import io
import tomllib
import zipfile
from importlib.metadata import distribution
from pathlib import Path

PACKAGE = Path(__file__).parents[1]
_INSTALLER = "pi_companion/card/systemd"
_ABOUT_THE_WHEEL = b"Wheel-Version: 1.0\nGenerator: pi-companion\nRoot-Is-Purelib: true\nTag: py3-none-any\n"


def installer_files() -> dict[str, bytes]:
    """With Linux's line ends, which a checkout on Windows may not have."""
    folder = _outside_the_package().get(_INSTALLER, PACKAGE.parent / _INSTALLER)
    return {name: data.replace(b"\r\n", b"\n") for name, data in _files_in(folder).items()}


def own_wheel() -> tuple[str, bytes]:
    """Its name and its bytes."""
    ours = distribution("pi-companion")
    release = f"pi_companion-{ours.version}"
    about = {name: (ours.read_text(name) or "").encode() for name in ("METADATA", "entry_points.txt")}
    folders = {PACKAGE.name: PACKAGE, **_outside_the_package()}
    files = {
        **{
            f"{place}/{name}": data
            for place, folder in folders.items()
            for name, data in _files_in(folder).items()
        },
        **{f"{release}.dist-info/{name}": data for name, data in about.items()},
        f"{release}.dist-info/WHEEL": _ABOUT_THE_WHEEL,
    }
    record = f"{release}.dist-info/RECORD"
    files[record] = _record_of(files, record)
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as wheel:
        for name, data in files.items():
            wheel.writestr(zipfile.ZipInfo(name), data)
    return f"{release}-py3-none-any.whl", packed.getvalue()


def _outside_the_package() -> dict[str, Path]:
    """The folders of a checkout that a wheel carries inside the package, by their places there."""
    if (PACKAGE.parent / _INSTALLER).is_dir():
        return {}
    project = tomllib.loads((PACKAGE.parent / "pyproject.toml").read_text(encoding="utf-8"))
    included = project["tool"]["hatch"]["build"]["targets"]["wheel"]["force-include"]
    return {place: PACKAGE.parent / folder for folder, place in included.items()}


def _files_in(folder: Path) -> dict[str, bytes]:
    names = sorted(path.relative_to(folder) for path in folder.rglob("*") if path.is_file())
    kept = (name for name in names if not any(part.startswith((".", "__pycache__")) for part in name.parts))
    return {name.as_posix(): (folder / name).read_bytes() for name in kept}


def _record_of(files: dict[str, bytes], own_name: str) -> bytes:
    record = io.StringIO()
    rows = csv.writer(record, lineterminator="\n")
    for name, data in sorted(files.items()):
        digest = base64.urlsafe_b64encode(hashlib.sha256(data).digest()).rstrip(b"=").decode()
        rows.writerow((name, f"sha256={digest}", len(data)))
    rows.writerow((own_name, "", ""))
    return record.getvalue().encode()
