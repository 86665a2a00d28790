"""The page's routes, put together behind the guard."""

from collections.abc import Sequence
from pathlib import Path
from typing import get_args

from starlette.applications import Starlette
from starlette.responses import FileResponse
from starlette.routing import BaseRoute, Mount
from starlette.staticfiles import StaticFiles

from pi_companion.companion.remote import Remote
from pi_companion.devices.camera import phone
from pi_companion.errors import CompanionError
from pi_companion.kit.plan import LONGEST
from pi_companion.speech.recordings import Recordings
from pi_companion.store import board_archive
from pi_companion.store.board_library import Shelf
from pi_companion.web.auth.guard import Guard
from pi_companion.web.auth.pairing import Pairing
from pi_companion.web.auth.pairing_routes import STATIC, PairingRoutes
from pi_companion.web.draft_folder import Piece
from pi_companion.web.draft_store import DraftStore
from pi_companion.web.phones import Phones
from pi_companion.web.phones.routes import FRAME, PhoneRoutes
from pi_companion.web.replies import explanations, route
from pi_companion.web.routes.camera import CameraRoutes
from pi_companion.web.routes.playing import PlayingRoutes
from pi_companion.web.routes.tables import IMPORT, TableRoutes
from pi_companion.web.routes.teaching import TeachingRoutes
from pi_companion.web.routes.voices import RECORDING, VoiceRoutes

LARGE_BODIES = {IMPORT: board_archive.MAX_BYTES, RECORDING: Recordings.MAX_BYTES, FRAME: phone.MOST_BYTES}


def build_app(
    remote: Remote,
    shelf: Shelf,
    pairing: Pairing,
    home: Path,
    *,
    public: bool,
    extra_routes: Sequence[BaseRoute] = (),
    phones: Phones | None = None,
) -> Guard:
    phones = phones or Phones()
    pairs = public or phones.invited
    pairing_routes = PairingRoutes(remote, pairing)
    about = {
        "public": pairs,
        "virtual_table": any(getattr(extra, "path", "").startswith("/table") for extra in extra_routes),
        "colours": get_args(Piece),
        "longest_drawn": LONGEST,
        "largest_import": LARGE_BODIES[IMPORT],
        "largest_recording": LARGE_BODIES[RECORDING],
    }
    routes = [
        route("GET", "/", lambda _: FileResponse(STATIC / "index.html")),
        Mount("/static", StaticFiles(directory=STATIC)),
        *(pairing_routes.routes() if pairs else []),
        *PhoneRoutes(remote, pairing, phones).routes(),
        *CameraRoutes(remote, shelf).routes(),
        *PlayingRoutes(remote, about).routes(),
        *TableRoutes(remote, shelf).routes(),
        *TeachingRoutes(remote, shelf, DraftStore(home)).routes(),
        *VoiceRoutes(remote, Recordings(home), home).routes(),
        *extra_routes,
    ]
    app = Starlette(routes=routes, exception_handlers=explanations(CompanionError))
    return Guard(app, pairing_routes.gate if public else None, LARGE_BODIES)


def behind_pairing(page: Guard, remote: Remote, pairing: Pairing) -> Guard:
    """The same routes, with the same drafts and locks, for a listener on the home network."""
    return Guard(page.app, PairingRoutes(remote, pairing).gate, LARGE_BODIES)
