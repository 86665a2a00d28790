"""`pi-companion doctor`: test each part and say how to mend it."""

import argparse
import contextlib
import json
import logging
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

from pi_companion.cli.diagnosis import Finding
from pi_companion.cli.diagnosis.panel import check_pins, walk_through
from pi_companion.cli.diagnosis.senses import check_camera, check_speaker, check_voice
from pi_companion.cli.diagnosis.system import check_page, check_power, check_storage, service_is_running
from pi_companion.devices.camera import find_camera
from pi_companion.devices.clock import SystemClock
from pi_companion.devices.panel import open_panel
from pi_companion.devices.pins import is_raspberry_pi, load_pins
from pi_companion.errors import UnreadableError, UserError
from pi_companion.store.files import default_home
from pi_companion.store.settings import Settings
from pi_companion.store.settings_file import read_settings

PANEL_PARTS = ("buttons", "lights")
NOT_NEEDED = "The virtual table needs none: run `pi-companion play`."


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--json", action="store_true", help="print one line of JSON a part, and ask nothing")
    parser.add_argument("--quick", action="store_true", help="don't ask anybody to press, look or listen")
    parser.add_argument("--code", action="store_true", help="print only the page's address and pairing codes")
    parser.add_argument(
        "--camera", metavar="SOURCE", help="`pi`, a webcam's number or path, `stream`, or a stream's URL"
    )


def run(arguments: argparse.Namespace) -> int:
    if arguments.camera == "phone":
        raise UserError(
            "A phone brings its pictures to a game, so try it with `pi-companion play --camera phone`."
        )
    # Each fault is printed once, with its fix, and not logged as well.
    logging.getLogger("pi_companion").addHandler(logging.NullHandler())
    home = default_home().absolute()
    attended = sys.stdin.isatty() and sys.stdout.isatty() and not (arguments.json or arguments.quick)
    findings = _page(home) if arguments.code else _examine(home, arguments.camera, attended)
    all_well = True
    for finding in findings:
        print(_as_json(finding) if arguments.json else _as_text(finding), flush=True)
        all_well &= finding.ok
    return 0 if all_well else 1


def _examine(home: Path, camera: str | None, attended: bool) -> Iterator[Finding]:
    try:
        stored = read_settings(home)
        settings = stored.settings
        if stored.mistakes:
            yield Finding("settings", " ".join(stored.mistakes), f"Mend {home / 'settings.json'}.")
    except UnreadableError as error:
        settings = Settings()
        yield Finding("settings", str(error), "Check who owns the file, and the card that it is on.")
    except UserError as error:
        settings = Settings()
        yield Finding("settings", str(error), "Run the installer from a newer checkout.")
    if is_raspberry_pi() and service_is_running():
        for part in ("camera", *PANEL_PARTS, "speaker"):
            fix = "Run `sudo /usr/local/bin/pi-companion doctor`, which pauses the service."
            yield Finding(part, "Not tested, because the service is using it.", fix)
    else:
        yield _camera(camera)
        yield from _panel(home, settings, attended)
        yield check_speaker(settings, attended)
    yield check_voice(home, settings)
    yield check_storage(home)
    if is_raspberry_pi() and (power := check_power()):
        yield power
    yield from _page(home)


def _camera(named: str | None) -> Finding:
    if source := named or ("auto" if is_raspberry_pi() else find_camera()):
        return check_camera(source)
    return Finding("camera", "No webcam was found.", f"Plug one in. {NOT_NEEDED}")


def _panel(home: Path, settings: Settings, attended: bool) -> list[Finding]:
    if not is_raspberry_pi():
        return [Finding(part, "They need a Raspberry Pi's pins.", NOT_NEEDED) for part in PANEL_PARTS]
    pin_file = home / "pins.toml"
    try:
        pins = load_pins(pin_file if pin_file.exists() else None)
    except UserError as error:
        return [Finding(part, str(error), "Mend the pin map, or delete it.") for part in PANEL_PARTS]
    clock = SystemClock()
    # lgpio leaves a pipe in the working directory, and fails if it can't.
    with (
        tempfile.TemporaryDirectory() as scratch,
        contextlib.chdir(scratch),
        contextlib.closing(open_panel(pins, settings.pin_factory, clock, wake=lambda: None)) as panel,
    ):
        return walk_through(panel, clock) if attended else check_pins(panel)


def _page(home: Path) -> Iterator[Finding]:
    try:
        yield check_page(home, is_raspberry_pi())
    except UserError as error:
        yield Finding("page", str(error), "Run the installer from a newer checkout.")


def _as_json(finding: Finding) -> str:
    return json.dumps({"part": finding.part, "ok": finding.ok, "detail": finding.detail, "fix": finding.fix})


def _as_text(finding: Finding) -> str:
    line = f"{'ok' if finding.ok else 'FAIL':<5}{finding.part:<9}{finding.detail}"
    return line if finding.ok else f"{line}\n{'':<14}Fix: {finding.fix}"
