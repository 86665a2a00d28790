"""The page's routes, put together behind the guard."""

from collections.abc import Sequence
from pathlib import Path
from typing import get_args

from starlette.applications import Starlette
from starlette.responses import FileResponse
from starlette.routing import BaseRoute, Mount
from starlette.staticfiles import StaticFiles

from pi_companion.companion.remote import Remote
from pi_companion.errors import CompanionError
from pi_companion.speech.recordings import Recordings
from pi_companion.store import board_archive as shelf_file
from pi_companion.store.board_library import Shelf
from pi_companion.web.camera import CameraRoutes
from pi_companion.web.door import STATIC, Door
from pi_companion.web.guard import Guard
from pi_companion.web.pairing import Pairing
from pi_companion.web.playing import PlayingRoutes
from pi_companion.web.replies import explanations, route
from pi_companion.web.tables import IMPORT, TableRoutes
from pi_companion.web.teaching import TeachingRoutes
from pi_companion.web.voices import RECORDING, VoiceRoutes
from pi_companion.web.workbench import Piece, Workbench

LARGE_BODIES = {IMPORT: shelf_file.MAX_BYTES, RECORDING: Recordings.MAX_BYTES}


def build_app(
    remote: Remote,
    shelf: Shelf,
    pairing: Pairing,
    home: Path,
    *,
    public: bool,
    extra_routes: Sequence[BaseRoute] = (),
) -> Guard:
    door = Door(remote, pairing)
    about = {
        "public": public,
        "virtual_table": any(getattr(extra, "path", "").startswith("/table") for extra in extra_routes),
        "colours": get_args(Piece),
        "largest_import": LARGE_BODIES[IMPORT],
        "largest_recording": LARGE_BODIES[RECORDING],
    }
    routes = [
        route("GET", "/", lambda _: FileResponse(STATIC / "index.html")),
        Mount("/static", StaticFiles(directory=STATIC)),
        *(door.routes() if public else []),
        *CameraRoutes(remote, shelf).routes(),
        *PlayingRoutes(remote, about).routes(),
        *TableRoutes(remote, shelf).routes(),
        *TeachingRoutes(remote, shelf, Workbench(home)).routes(),
        *VoiceRoutes(remote, Recordings(home)).routes(),
        *extra_routes,
    ]
    app = Starlette(routes=routes, exception_handlers=explanations(CompanionError))
    return Guard(app, door.gate if public else None, LARGE_BODIES)
