"""Opens the pages of a live game, and tells the terminal how to reach them."""

import logging
import os
import sys
import threading
import webbrowser
from collections.abc import Sequence
from contextlib import ExitStack
from dataclasses import dataclass
from typing import TYPE_CHECKING

from pi_companion.cli.assembly import LiveCompanion
from pi_companion.cli.play_options import PlayOptions
from pi_companion.cli.system_journal import goes_to_the_journal
from pi_companion.companion.services.parts import Address
from pi_companion.errors import UserError
from pi_companion.store.files import default_home
from pi_companion.web.auth.pairing import Pairing
from pi_companion.web.auth.roles import GROWN_UP, Role
from pi_companion.web.guided_start import GuidedStart
from pi_companion.web.phones import Phones
from pi_companion.web.server import serve

if TYPE_CHECKING:
    from starlette.routing import BaseRoute

THE_WARNING = (
    "The phone will warn that the connection is not private, because this computer made its own certificate: "
    "choose Advanced or Show Details, and go on to the page."
)

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Pages:
    order: PlayOptions
    pairing: Pairing
    phones: Phones
    start: GuidedStart
    virtual_routes: Sequence["BaseRoute"]
    public: bool

    def open(self, resources: ExitStack, live: LiveCompanion, *, announce: bool) -> int | None:
        """Gives the port, or None if the real table is to play without its page."""
        try:
            page = serve(
                live.companion,
                live.shelf,
                self.pairing,
                default_home(),
                public=self.public,
                port=self.order.arguments.port,
                extra_routes=self.virtual_routes,
                interface=self.order.listen,
                phones=self.phones,
                start=self.start,
            )
        except UserError as refusal:
            if not self.public or self.order.phone_roles:
                raise
            log.warning("%s", refusal)
            return None
        resources.callback(page.close)
        live.address = lambda: Address(
            page.spoken_address,
            self.pairing.code(GROWN_UP) if self.phones.invited else "",
            self._opens_a_browser,
        )
        if announce:
            self._announce(page.url + ("" if self.public else self._first_page()))
        return page.port

    @property
    def _opens_a_browser(self) -> bool:
        return not (self.public or self.order.arguments.no_browser) and _has_a_screen()

    def _first_page(self) -> str:
        start = self.start
        wants_the_table = start.watcher == "virtual" and (
            self.order.arguments.no_browser or not start.on_offer
        )
        if start.is_wanted and not (self.order.names_a_game or wants_the_table):
            return "/#start"
        if start.watcher == "virtual":
            return "/table"
        if "panel" in self.order.phone_roles:
            return "/phones"
        return "/#connect" if start.watcher == "phone" else "/#play"

    def _announce(self, url: str) -> None:
        """The terminal has the QR codes only where no page opens that leads to them."""
        _tell(f"Open {url} in a browser. Ctrl-C stops.")
        if self._opens_a_browser:
            threading.Thread(target=webbrowser.open, args=(url,), daemon=True).start()
        are_on_the_page = self._opens_a_browser and self.start.watcher != "virtual"
        if self.order.phone_roles and not (are_on_the_page or goes_to_the_journal(sys.stderr)):
            _invite({role: self.phones.link(role, self.pairing) for role in self.order.phone_roles})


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
