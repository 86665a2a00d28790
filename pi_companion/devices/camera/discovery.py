"""Finds a camera by asking the kernel, so that nothing is opened."""

from pathlib import Path

VIDEO_DEVICES = Path("/sys/class/video4linux")
RIBBON_RECEIVERS = ("unicam", "rp1-cfe")
"""On a Pi 4 and a Pi 5. They appear only when a module answers on the ribbon."""


def find_camera() -> str | None:
    """`pi` for a camera module, or else the first webcam's path."""
    if any(_attribute(node, "name").startswith(RIBBON_RECEIVERS) for node in _nodes()):
        return "pi"
    return next(iter(find_webcams()), None)


def find_webcams() -> list[str]:
    """A webcam's second node carries no pictures, and neither do the Pi's codecs."""
    return [
        f"/dev/{node.name}"
        for node in _nodes()
        if (node / "device/driver").resolve().name == "uvcvideo" and _attribute(node, "index") == "0"
    ]


def _nodes() -> list[Path]:
    return sorted(VIDEO_DEVICES.glob("video*"), key=lambda node: (len(node.name), node.name))


def _attribute(node: Path, name: str) -> str:
    try:
        return (node / name).read_text(errors="replace").strip()
    except OSError:
        return ""
