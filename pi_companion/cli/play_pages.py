"""Opens the pages of a live game, and tells the terminal how to reach them."""

import logging
import os
import sys
import threading
import webbrowser
from collections.abc import Sequence
from contextlib import ExitStack
from typing import TYPE_CHECKING

from pi_companion.cli.assembly import LiveCompanion
from pi_companion.cli.play_options import PlayOptions
from pi_companion.cli.system_journal import goes_to_the_journal
from pi_companion.companion.services.parts import Address
from pi_companion.errors import UserError
from pi_companion.store.files import default_home
from pi_companion.web.auth.pairing import Pairing
from pi_companion.web.auth.roles import GROWN_UP, Role
from pi_companion.web.phones import Phones
from pi_companion.web.server import serve

if TYPE_CHECKING:
    from starlette.routing import BaseRoute

THE_WARNING = (
    "The phone will warn that the connection is not private, because this computer made its own certificate: "
    "choose Advanced or Show Details, and go on to the page."
)

log = logging.getLogger(__name__)


def open_pages(
    resources: ExitStack,
    live: LiveCompanion,
    order: PlayOptions,
    pairing: Pairing,
    phones: Phones,
    virtual_routes: Sequence["BaseRoute"],
    *,
    public: bool,
) -> None:
    home = default_home()
    try:
        page = serve(
            live.companion,
            live.shelf,
            pairing,
            home,
            public=public,
            port=order.arguments.port,
            extra_routes=virtual_routes,
            interface=order.listen,
            phones=phones,
        )
    except UserError as refusal:
        if not public or order.phone_roles:
            raise
        log.warning("%s", refusal)  # The real table plays without its page.
        return
    resources.callback(page.close)
    live.address = lambda: Address(page.spoken_address, pairing.code(GROWN_UP) if phones.invited else "")
    url = f"{page.url}/table" if virtual_routes else page.url
    _tell(f"Open {url} in a browser. Ctrl-C stops.")
    if order.phone_roles and not goes_to_the_journal(sys.stderr):
        _invite({role: phones.link(role, pairing) for role in order.phone_roles})
        _tell(f"Each QR code is good for one phone. {page.url}/phones always has fresh ones.")
    if not virtual_routes and "panel" not in order.phone_roles:
        _tell(f"The child's panel is at {page.url}/panel. For a phone to be it, see {page.url}/phones.")
    if virtual_routes and not order.arguments.no_browser and _has_a_screen():
        threading.Thread(target=webbrowser.open, args=(url,), daemon=True).start()


def _invite(links: dict[Role, str | None]) -> None:
    from pi_companion.web.phones.qr_codes import for_a_terminal

    for role, link in links.items():
        code = for_a_terminal(str(link), coloured=sys.stderr.isatty())
        _tell(f"\nScan this with the phone that is to be the {role}, on the same Wi-Fi:\n{code}{link}")
    _tell(f"\n{THE_WARNING}")


def _tell(words: str) -> None:
    print(words, file=sys.stderr, flush=True)


def _has_a_screen() -> bool:
    """Without one, `webbrowser` would start a text browser in our own terminal."""
    return sys.platform != "linux" or any(map(os.environ.get, ("DISPLAY", "WAYLAND_DISPLAY", "BROWSER")))
