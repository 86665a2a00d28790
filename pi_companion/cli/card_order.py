"""`card.sh` runs this on the Pi, as the service's user, to carry out a card's order.

It prints what the installer is to take as its `--camera`.
"""

import sys
from contextlib import closing
from pathlib import Path

from pi_companion.card.order import Order
from pi_companion.devices.camera.discovery import find_camera
from pi_companion.devices.clock import SystemClock
from pi_companion.store import settings_file
from pi_companion.store.files import default_home
from pi_companion.store.just_installed import note_just_installed
from pi_companion.store.settings import Settings
from pi_companion.web.auth.pairing import Pairing


def carry_out(order: Order, home: Path) -> str:
    is_new = not (home / "games.sqlite").exists()
    if is_new and not (home / settings_file.NAME).exists():
        settings_file.save_settings(home, Settings(language=order.language))
    with closing(Pairing(home, SystemClock())) as pairing:
        pairing.set_grown_ups_code(order.code)
    note_just_installed(home)
    return order.camera or ("phone" if is_new and not find_camera() else "")


if __name__ == "__main__":
    print(carry_out(Order.model_validate_json(Path(sys.argv[1]).read_bytes()), default_home()))
