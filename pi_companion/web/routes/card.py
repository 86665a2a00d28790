"""Routes for preparing a Raspberry Pi's card that is in this computer."""

import threading
from pathlib import Path

from pydantic import Field
from starlette.routing import Route

from pi_companion.card.boot_partition import NOTE, BootPartition, folders_of_cards
from pi_companion.card.order import Order
from pi_companion.card.preparing import address_of, prepare
from pi_companion.companion.remote import Remote
from pi_companion.errors import UserError, to_be_worded
from pi_companion.web.languages import translations
from pi_companion.web.phones import qr_codes
from pi_companion.web.replies import Call, Form, route


class _Wanted(Form):
    folder: str = Field(min_length=1, max_length=500, pattern=r"^[^\x00]*$")


class CardRoutes:
    def __init__(self, remote: Remote, home: Path) -> None:
        self._remote, self._home = remote, home
        self._one_at_a_time = threading.Lock()

    def routes(self) -> list[Route]:
        return [
            route("GET", "/api/card", lambda _: [_described(folder) for folder in folders_of_cards()]),
            route("POST", "/api/card", self._prepare),
        ]

    def _prepare(self, call: Call) -> object:
        wanted, language = call.form(_Wanted), self._remote.view().settings.language
        card = BootPartition.at(_as_pasted(wanted.folder))
        order = Order(language=language)
        with self._one_at_a_time:
            prepare(card, order, translations(language), self._home)
        address = address_of(card)
        return {
            "address": address,
            "qr": qr_codes.for_a_page(address),
            "code": order.code,
            "has_wifi": card.has_wifi,
        }


def _described(folder: Path) -> object:
    try:
        card = BootPartition.at(folder)
    except UserError as obstacle:
        return {"folder": str(folder), "obstacle": to_be_worded(str(obstacle))}
    return {"folder": str(folder), "note": card.text_of(NOTE).strip(), "is_used": card.has_run_our_script}


def _as_pasted(folder: str) -> Path:
    """Windows puts quotes round a path that is copied."""
    return Path(folder.strip().strip('"'))
