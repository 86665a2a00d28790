"""Routes for the guided start: its choices, and the pictures by which a box is known."""

from starlette.exceptions import HTTPException
from starlette.responses import Response
from starlette.routing import Route

from pi_companion.companion.remote import Remote
from pi_companion.errors import UserError
from pi_companion.kit.raster import picture_of
from pi_companion.rules.catalog import GAMES
from pi_companion.shelf.boxes import box_of
from pi_companion.shelf.library import Shelf
from pi_companion.store.start import Watcher
from pi_companion.web.guided_start import GuidedStart
from pi_companion.web.replies import Call, Form, png, route

_FIGURE_PIXELS = 192


class _Changes(Form):
    box: str = ""
    table: str = ""
    watcher: Watcher | None = None
    webcam: int = 0
    takes_phones: bool = False
    finished: bool = False


class StartRoutes:
    def __init__(self, remote: Remote, shelf: Shelf, start: GuidedStart) -> None:
        self._remote, self._shelf, self._start = remote, shelf, start

    def routes(self) -> list[Route]:
        return [
            route("GET", "/api/start", lambda _: self._describe()),
            route("PATCH", "/api/start", self._change),
        ]

    def _describe(self) -> object:
        start = self._start
        return {
            "choices": start.file.choices,
            "watcher": start.watcher,
            "on_offer": start.on_offer,
            "is_wanted": start.is_wanted,
            "is_on_a_pi": start.is_on_a_pi,
            "is_switching": start.is_outdated(),
            "webcams": start.count_webcams(),
            "throws": start.throws,
            "last_throw": start.last_throw,
        }

    def _change(self, call: Call) -> object:
        changes = call.form(_Changes)
        if changes.watcher and changes.watcher not in self._start.on_offer:
            raise UserError("The companion was started with another camera, so that can't be chosen here.")
        if changes.box and changes.box not in GAMES:
            raise UserError("The companion doesn't know that game. Reload the page.")
        if changes.table and not self._shelf.get(changes.table):
            raise HTTPException(404, "That board is no longer on the shelf.")
        self._start.file.change(**changes.model_dump(exclude_unset=True))
        return self._describe()


def box_pictures() -> list[Route]:
    return [route("GET", "/api/boxes/{game}", _figure), route("GET", "/api/boxes/{game}/{kind}", _figure)]


def _figure(call: Call) -> Response:
    box = box_of(game) if (game := call.part("game")) in GAMES else None
    figures = {"": box.figure, **{space.kind: space.figure for space in box.spaces}} if box else {}
    if call.part("kind") not in figures:
        raise HTTPException(404, "The kit has no such picture.")
    return png(picture_of(figures[call.part("kind")], _FIGURE_PIXELS))
