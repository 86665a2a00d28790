"""All that an unpaired phone can reach: the pairing screen."""

from pathlib import Path

from pydantic import Field
from starlette.requests import HTTPConnection
from starlette.responses import FileResponse, JSONResponse, Response
from starlette.routing import Route

from pi_companion.companion.remote import Remote, SayAddress
from pi_companion.web.auth.pairing import Pairing
from pi_companion.web.replies import Call, Form, refusal, route

STATIC = Path(__file__).parents[1] / "static"
COOKIE = "pi-companion"
SECURE_COOKIE = "__Host-pi-companion"
"""For https. Under the same name it would stop the phone from ever pairing by http."""
OPEN_TO_ALL = frozenset(
    {
        "/api/pair",
        "/api/pair/say",
        "/api/words",
        "/static/api.js",
        "/static/base.css",
        "/static/icon.svg",
        "/static/language.js",
        "/static/pair.js",
    }
)
_LONGEST_COOKIE_LIFE = 400 * 24 * 3600


class _Code(Form):
    code: str = Field(default="", max_length=40)
    key: str | None = Field(default=None, max_length=100)
    """From a QR code, in the place of the spoken one."""


class PairingRoutes:
    def __init__(self, remote: Remote, pairing: Pairing) -> None:
        self._remote = remote
        self._pairing = pairing

    def routes(self) -> list[Route]:
        return [
            route("POST", "/api/pair", self._pair),
            route("POST", "/api/pair/say", self._say),
            route("DELETE", "/api/phones", lambda _: self._pairing.forget_phones()),
        ]

    def gate(self, request: HTTPConnection) -> Response | None:
        path = request.scope["path"]
        if path in OPEN_TO_ALL or self._is_paired(request):
            return None
        if request.scope["method"] == "GET" and "text/html" in request.headers.get("accept", ""):
            return FileResponse(STATIC / "pair.html", 200 if path == "/" else 401)
        return refusal("Pair this phone first.", 401)

    def _is_paired(self, request: HTTPConnection) -> bool:
        return self._pairing.knows(request.cookies.get(_cookie_for(request), ""))

    def _pair(self, call: Call) -> Response:
        given, name = call.form(_Code), _cookie_for(call.request)
        if given.key is not None and self._is_paired(call.request):
            return JSONResponse({})  # A link from another site arrives without the cookie.
        token = self._pairing.pair(given.code) if given.key is None else self._pairing.accept(given.key)
        reply = JSONResponse({})
        reply.set_cookie(
            name, token, _LONGEST_COOKIE_LIFE, secure=name == SECURE_COOKIE, httponly=True, samesite="strict"
        )
        return reply

    def _say(self, _: Call) -> None:
        self._pairing.claim_saying()
        self._remote.send(SayAddress())


def _cookie_for(request: HTTPConnection) -> str:
    """A phone pairs once for http, and once for https."""
    return SECURE_COOKIE if request.scope["scheme"] == "https" else COOKIE
