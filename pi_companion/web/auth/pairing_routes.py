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
OPEN_TO_ALL = frozenset(
    {
        "/api/pair",
        "/api/pair/say",
        "/static/api.js",
        "/static/base.css",
        "/static/icon.svg",
        "/static/pair.js",
    }
)
_LONGEST_COOKIE_LIFE = 400 * 24 * 3600


class _Code(Form):
    code: str = Field(max_length=40)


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
        if path in OPEN_TO_ALL or self._pairing.knows(request.cookies.get(COOKIE, "")):
            return None
        if request.scope["method"] == "GET" and "text/html" in request.headers.get("accept", ""):
            return FileResponse(STATIC / "pair.html", 200 if path == "/" else 401)
        return refusal("Pair this phone first.", 401)

    def _pair(self, call: Call) -> Response:
        token = self._pairing.pair(call.form(_Code).code)
        reply = JSONResponse({})
        reply.set_cookie(COOKIE, token, max_age=_LONGEST_COOKIE_LIFE, httponly=True, samesite="strict")
        return reply

    def _say(self, _: Call) -> None:
        self._pairing.claim_saying()
        self._remote.send(SayAddress())
