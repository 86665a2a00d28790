"""Routes that show what the camera sees."""

import io
import json
import zipfile
from dataclasses import asdict
from importlib.metadata import version

from starlette.exceptions import HTTPException
from starlette.responses import Response
from starlette.routing import Route

from pi_companion.companion.remote import Remote
from pi_companion.errors import to_be_worded
from pi_companion.shelf.library import Shelf
from pi_companion.shelf.tables import Table
from pi_companion.vision.board.recognition import recognise, sign_of
from pi_companion.vision.calibration import Calibration
from pi_companion.vision.drawing import labelled_in
from pi_companion.vision.sightings import Image
from pi_companion.vision.teaching.aim import Advice, judge_aim
from pi_companion.web.languages import translations
from pi_companion.web.replies import Call, download, jpeg, picture, route

LIVE_WIDTH = 960
"""Pixels: enough for a phone, and cheap enough for a Pi to encode while it watches."""


def latest_frame(remote: Remote, annotated: bool = False) -> Image:
    frame = remote.frame(annotated)
    if frame is None:
        raise HTTPException(503, "The camera has no picture just now. Check that it is plugged in.")
    return frame


def _in_words(advice: list[Advice]) -> list[object]:
    return [{**asdict(each), "message": to_be_worded(each.words)} for each in advice]


class CameraRoutes:
    def __init__(self, remote: Remote, shelf: Shelf) -> None:
        self._remote = remote
        self._shelf = shelf
        self._last_loaded: tuple[Table, Calibration] | None = None

    def routes(self) -> list[Route]:
        return [
            route("GET", "/api/camera/plain", lambda _: self._frame(annotated=False)),
            route("GET", "/api/camera/annotated", lambda _: self._frame(annotated=True)),
            route("GET", "/api/camera/aim", self._aim),
            route("GET", "/api/camera/board/{key}", self._look_for),
            route("GET", "/api/camera/doubts", self._doubts),
        ]

    def _frame(self, annotated: bool) -> Response:
        with labelled_in(translations(self._remote.view().settings.language)):
            return picture(latest_frame(self._remote, annotated), LIVE_WIDTH)

    def _aim(self, _: Call) -> object:
        """The board in use is judged by its spaces, if that is the one in view."""
        frame, table = latest_frame(self._remote), self._shelf.get(self._remote.view().table or "")
        return _in_words(judge_aim(frame, self._calibration(table) if table else None))

    def _look_for(self, call: Call) -> object:
        """Whether this very board is under the camera, and what is wrong with the view of it."""
        frame, table = latest_frame(self._remote), self._shelf.get(call.part("key"))
        if table is None:
            raise HTTPException(404, "That board is no longer on the shelf.")
        calibration = self._calibration(table)
        is_there = recognise(frame, {table.key: sign_of(calibration)}) is not None
        has_spaces = is_there and not calibration.is_loose
        return {"seen": is_there, "advice": _in_words(judge_aim(frame, calibration if has_spaces else None))}

    def _calibration(self, table: Table) -> Calibration:
        if (loaded := self._last_loaded) is None or loaded[0] != table:
            loaded = self._last_loaded = table, table.calibration()
        return loaded[1]

    def _doubts(self, _: Call) -> Response:
        """For a bug report, so it leaves out the children's names and all that was said."""
        doubts = self._remote.doubts()
        if not doubts:
            raise HTTPException(404, "The camera hasn't been in doubt lately, so there is nothing to send.")
        view = self._remote.view()
        pictures = {f"doubt-{number}.jpg": doubt for number, doubt in enumerate(doubts, 1)}
        report = {
            "version": 1,
            "release": version("pi-companion"),
            "game": view.game,
            "state": view.state,
            "faults": dict(view.faults),
            "doubts": {name: why for name, (why, _) in pictures.items()},
        }
        bundle = io.BytesIO()
        with zipfile.ZipFile(bundle, "w") as archive:
            archive.writestr("report.json", json.dumps(report, indent=2))
            for name, (_why, image) in pictures.items():
                archive.writestr(name, jpeg(image, quality=95))
        return download(bundle.getvalue(), "doubtful-pictures.zip", "application/zip")
