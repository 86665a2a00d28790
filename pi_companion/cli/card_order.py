"""`card.sh` runs this on the Pi, as the service's user, to carry out a card's order."""

import sys
from contextlib import closing
from pathlib import Path

from pi_companion.card.order import Order
from pi_companion.devices.camera.discovery import find_camera
from pi_companion.devices.clock import SystemClock
from pi_companion.store import journal, settings_file
from pi_companion.store.files import default_home
from pi_companion.store.just_installed import note_just_installed
from pi_companion.store.settings import Settings
from pi_companion.store.start import StartFile
from pi_companion.web.auth.pairing import Pairing


def carry_out(order: Order, home: Path) -> None:
    """The language and the camera are chosen only for a companion that has never run."""
    if not (home / journal.NAME).exists():
        if not (home / settings_file.NAME).exists():
            settings_file.save_settings(home, Settings(language=order.language))
        if not find_camera():
            StartFile(home).change(watcher="phone")
    with closing(Pairing(home, SystemClock())) as pairing:
        pairing.set_grown_ups_code(order.code)
    note_just_installed(home)


if __name__ == "__main__":
    carry_out(Order.model_validate_json(Path(sys.argv[1]).read_bytes()), default_home())
