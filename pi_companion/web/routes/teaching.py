"""Routes for teaching a board."""

import base64
import threading
from collections.abc import Callable

from starlette.routing import Route

from pi_companion.boards.check import check_board
from pi_companion.companion.board_draft import BoardDraft
from pi_companion.companion.remote import Pause, Remote, ShelfChanged
from pi_companion.errors import UserError
from pi_companion.rules.catalog import board_to_toml
from pi_companion.store.board_library import Shelf
from pi_companion.vision.stills import read_table
from pi_companion.web.draft_store import DraftStore, Piece
from pi_companion.web.replies import Call, Form, jpeg, picture, route
from pi_companion.web.routes.camera import LIVE_WIDTH, latest_frame


class _Revision(Form):
    id: str
    plan: BoardDraft


class _Showing(Form):
    spot: int
    piece: Piece


class _Pausing(Form):
    paused: bool


class TeachingRoutes:
    def __init__(self, remote: Remote, shelf: Shelf, workbench: DraftStore) -> None:
        self._remote = remote
        self._shelf = shelf
        self._drafts = workbench
        self._lock = threading.Lock()

    def routes(self) -> list[Route]:
        one_at_a_time: list[tuple[str, str, Callable[[Call], object]]] = [
            ("GET", "", lambda _: {"draft": self._drafts.find()}),
            ("POST", "", lambda _: self._drafts.begin()),
            ("PUT", "", self._revise),
            ("DELETE", "", lambda _: self._drafts.clear()),
            ("GET", "/photo", lambda _: picture(self._drafts.picture())),
            ("POST", "/photo", lambda _: self._drafts.photograph(latest_frame(self._remote))),
            ("POST", "/pieces", self._show),
            ("DELETE", "/pieces/{piece}", lambda call: self._drafts.forget(call.part("piece"))),
            ("GET", "/try", self._try_out),
            ("POST", "/save", self._save),
        ]
        return [
            route(
                "POST", "/api/teach/pause", lambda call: self._remote.send(Pause(call.form(_Pausing).paused))
            ),
            route("GET", "/api/teach/proof", self._prove),
            route(
                "GET", "/api/teach/check", lambda _: check_board(self._drafts.draft().plan.board()).as_json()
            ),
            *(
                route(method, f"/api/teach{path}", self._in_turn(work))
                for method, path, work in one_at_a_time
            ),
        ]

    def _in_turn(self, work: Callable[[Call], object]) -> Callable[[Call], object]:
        def work_in_turn(call: Call) -> object:
            with self._lock:
                return work(call)

        return work_in_turn

    def _prove(self, _: Call) -> None:
        """The quick half of `check`: whether the board can be won, but not how long that takes."""
        check_board(self._drafts.draft().plan.board(), games=1)

    def _revise(self, call: Call) -> None:
        revision = call.form(_Revision)
        if revision.id != self._drafts.draft().id:
            raise UserError("Another board is being taught now. Reload the page.")
        self._drafts.revise(revision.plan)

    def _show(self, call: Call) -> object:
        showing = call.form(_Showing)
        return self._drafts.show(showing.piece, showing.spot, latest_frame(self._remote))

    def _try_out(self, _: Call) -> object:
        """The picture comes with its reading, so the two always agree."""
        calibration = self._drafts.calibration()
        frame = latest_frame(self._remote)
        reading = read_table(frame, calibration)
        drawn = base64.b64encode(jpeg(reading.draw(frame), LIVE_WIDTH)).decode()
        return {
            "dice": [die.value for die in reading.dice],
            "pieces": reading.tokens,
            "picture": f"data:image/jpeg;base64,{drawn}",
        }

    def _save(self, call: Call) -> object:
        self._prove(call)
        plan = self._drafts.draft().plan
        table = self._shelf.add(plan.name, self._drafts.calibration(), board_to_toml(plan.board()))
        self._drafts.clear()
        self._remote.send(ShelfChanged())
        return {"key": table.key, "name": table.name}
