"""Every route, with whom it is for, behind the guard."""

import mimetypes
from collections.abc import Sequence
from functools import partial
from pathlib import Path
from typing import get_args

from starlette.responses import FileResponse
from starlette.routing import BaseRoute, Mount
from starlette.staticfiles import StaticFiles

from pi_companion.companion.remote import Remote
from pi_companion.devices.camera import phone
from pi_companion.kit.tracks.rows import LONGEST
from pi_companion.shelf import archive as board_archive
from pi_companion.shelf.library import Shelf
from pi_companion.speech.recordings import Recordings
from pi_companion.web.auth.access import STATIC, open_to
from pi_companion.web.auth.guard import Guard
from pi_companion.web.auth.pairing import Pairing
from pi_companion.web.auth.pairing_routes import PairingRoutes, visitor_of
from pi_companion.web.auth.roles import ANYONE, GROWN_UP, OWN_SCREEN
from pi_companion.web.draft_folder import Piece
from pi_companion.web.draft_store import DraftStore
from pi_companion.web.guided_start import GuidedStart
from pi_companion.web.phones import Phones
from pi_companion.web.phones.routes import FRAME, PhoneRoutes
from pi_companion.web.replies import route
from pi_companion.web.routes.camera import CameraRoutes
from pi_companion.web.routes.card import CardRoutes
from pi_companion.web.routes.guide import GuideRoutes
from pi_companion.web.routes.playing import PlayingRoutes, page_words
from pi_companion.web.routes.start import StartRoutes, box_pictures
from pi_companion.web.routes.tables import IMPORT, TableRoutes
from pi_companion.web.routes.teaching import TeachingRoutes
from pi_companion.web.routes.voices import RECORDING, VoiceRoutes

LARGE_BODIES = {IMPORT: board_archive.MAX_BYTES, RECORDING: Recordings.MAX_BYTES, FRAME: phone.MOST_BYTES}

# Other programs change these in Windows' registry, and a browser then refuses our scripts and styles.
for _ending, _kind in {".html": "text/html", ".js": "text/javascript", ".css": "text/css"}.items():
    mimetypes.add_type(_kind, _ending)


def build_app(
    remote: Remote,
    shelf: Shelf,
    pairing: Pairing,
    home: Path,
    *,
    public: bool,
    extra_routes: Sequence[BaseRoute] = (),
    phones: Phones | None = None,
    start: GuidedStart | None = None,
) -> Guard:
    """A `public` one goes by each phone's pairing. Any other takes all requests for its own screen's."""
    about = {
        "virtual_table": any(getattr(extra, "path", "").startswith("/table") for extra in extra_routes),
        "guided_start": start is not None,
        "colours": get_args(Piece),
        "longest_drawn": LONGEST,
        "largest_import": LARGE_BODIES[IMPORT],
        "largest_recording": LARGE_BODIES[RECORDING],
    }
    for_anyone = [
        Mount("/static", StaticFiles(directory=STATIC)),
        route("GET", "/api/words", lambda _: page_words(remote)),
    ]
    for_grown_ups = [
        route("GET", "/", lambda _: FileResponse(STATIC / "index.html")),
        *CameraRoutes(remote, shelf).routes(),
        *CardRoutes(remote, home).routes(),
        *PlayingRoutes(remote, about).routes(),
        *TableRoutes(remote, shelf).routes(),
        *TeachingRoutes(remote, shelf, DraftStore(home)).routes(),
        *VoiceRoutes(remote, Recordings(home), home).routes(),
        *(StartRoutes(remote, shelf, start).routes() if start else ()),
        *box_pictures(),
        *GuideRoutes(remote).routes(),
        *extra_routes,
    ]
    routes = [
        *PhoneRoutes(remote, pairing, phones or Phones()).routes(),
        *PairingRoutes(remote, pairing).routes(),
        *open_to(*ANYONE, routes=for_anyone),
        *open_to(GROWN_UP, routes=for_grown_ups),
    ]
    own = Guard(routes, lambda _: OWN_SCREEN, LARGE_BODIES)
    return behind_pairing(own, pairing) if public else own


def behind_pairing(page: Guard, pairing: Pairing) -> Guard:
    """The same routes, with the same drafts and locks, for a listener on the home network."""
    return Guard(page.routes, partial(visitor_of, pairing), LARGE_BODIES)
