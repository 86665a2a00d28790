"""This very program, packed for pip. It needs no checkout, build tool or network."""

import base64
import csv
import hashlib
import io
import zipfile
from importlib.metadata import distribution
from pathlib import Path

PACKAGE = Path(__file__).parents[1]
_ABOUT_THE_WHEEL = b"Wheel-Version: 1.0\nGenerator: pi-companion\nRoot-Is-Purelib: true\nTag: py3-none-any\n"


def installer_files() -> dict[str, bytes]:
    """With Linux's line ends, which a checkout on Windows may not have."""
    packed = PACKAGE / "card" / "systemd"
    folder = packed if packed.is_dir() else PACKAGE.parent / "systemd"
    return {name: data.replace(b"\r\n", b"\n") for name, data in _files_in(folder).items()}


def own_wheel() -> tuple[str, bytes]:
    """Its name and its bytes."""
    ours = distribution("pi-companion")
    release = f"pi_companion-{ours.version}"
    about = {name: (ours.read_text(name) or "").encode() for name in ("METADATA", "entry_points.txt")}
    files = {
        **{f"pi_companion/{name}": data for name, data in _files_in(PACKAGE).items()},
        **{f"pi_companion/card/systemd/{name}": data for name, data in installer_files().items()},
        **{f"pi_companion/web/docs/{name}": data for name, data in _guide_of_a_checkout().items()},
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


def _guide_of_a_checkout() -> dict[str, bytes]:
    """An installed package has it inside already."""
    docs = {} if (PACKAGE / "web" / "docs").is_dir() else _files_in(PACKAGE.parent / "docs")
    return {name: data for name, data in docs.items() if name.startswith(("guide/", "images/"))}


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
