"""Routes for the pairing screen, and for a grown-up's list of the paired phones."""

from pydantic import Field
from starlette.requests import HTTPConnection
from starlette.responses import JSONResponse, Response

from pi_companion.companion.remote import Remote, SayAddress
from pi_companion.web.auth.access import VISITOR, Restricted, open_to, pairing_screen
from pi_companion.web.auth.pairing import Pairing
from pi_companion.web.auth.roles import ANYONE, CAMERA, GROWN_UP, UNPAIRED, Role, Visitor
from pi_companion.web.replies import Call, Form, route

COOKIE = "__Host-pi-companion"
HTTP_COOKIE = "pi-companion"
"""What a phone holds that paired while there was http. It opens nothing, but shows that it once did."""
_LONGEST_COOKIE_LIFE = 400 * 24 * 3600
_KINDS = ("iPhone", "iPad", "Android", "Windows", "Mac", "Linux")
"""To tell phones apart in the list. A User-Agent may name several, and the first here is the truest."""


class _Code(Form):
    code: str = Field(default="", max_length=40)
    key: str | None = Field(default=None, max_length=100)
    """From a QR code, in the place of the spoken one."""


class _Wanted(Form):
    role: Role


def visitor_of(pairing: Pairing, request: HTTPConnection) -> Visitor:
    phone = pairing.phone_with(_token_of(request))
    return phone.role if phone else UNPAIRED


class PairingRoutes:
    def __init__(self, remote: Remote, pairing: Pairing) -> None:
        self._remote = remote
        self._pairing = pairing

    def routes(self) -> list[Restricted]:
        for_anyone = [
            route("GET", "/pair", lambda _: pairing_screen()),
            route("GET", "/api/pair", self._standing),
            route("POST", "/api/pair", self._pair),
        ]
        for_grown_ups = [
            route("POST", "/api/pair/become", self._become),
            route("GET", "/api/phones", self._list),
            route("DELETE", "/api/phones", lambda _: self._pairing.forget_all()),
            route("DELETE", "/api/phones/{id}", self._forget),
        ]
        return [
            *open_to(*ANYONE, routes=for_anyone),
            # Not the panel: a child has it, and it may be the very loudspeaker that would say the code.
            *open_to(UNPAIRED, CAMERA, GROWN_UP, routes=[route("POST", "/api/pair/say", self._say)]),
            *open_to(GROWN_UP, routes=for_grown_ups),
        ]

    def _standing(self, call: Call) -> object:
        token = _token_of(call.request) or call.request.cookies.get(HTTP_COOKIE, "")
        return {"role": call.request.scope[VISITOR], "forgotten": self._pairing.why_forgotten(token)}

    def _pair(self, call: Call) -> Response:
        given, phone = call.form(_Code), (_kind_of(call.request), _token_of(call.request))
        if given.key is None:
            return self._welcome(self._pairing.pair(given.code, *phone))
        return self._welcome(self._pairing.accept(given.key, *phone))

    def _become(self, call: Call) -> Response:
        """A grown-up's phone invites itself to another role, and so gives up its own."""
        key = self._pairing.invite(call.form(_Wanted).role)
        return self._welcome(self._pairing.accept(key, _kind_of(call.request), _token_of(call.request)))

    def _welcome(self, token: str) -> Response:
        phone = self._pairing.phone_with(token)
        reply = JSONResponse({"role": phone.role if phone else UNPAIRED})
        reply.set_cookie(COOKIE, token, _LONGEST_COOKIE_LIFE, secure=True, httponly=True, samesite="strict")
        reply.delete_cookie(HTTP_COOKIE)
        return reply

    def _say(self, call: Call) -> None:
        role = call.form(_Wanted).role
        self._pairing.claim_saying()
        self._remote.send(SayAddress(self._pairing.code(role)))

    def _list(self, call: Call) -> object:
        asking = self._pairing.phone_with(_token_of(call.request))
        return [
            {"id": phone.digest, "is_this_one": phone == asking, **phone.model_dump(exclude={"digest"})}
            for phone in self._pairing.phones
        ]

    def _forget(self, call: Call) -> None:
        self._pairing.forget([phone for phone in self._pairing.phones if phone.digest == call.part("id")])


def _token_of(request: HTTPConnection) -> str:
    return request.cookies.get(COOKIE, "")


def _kind_of(request: HTTPConnection) -> str:
    return next((kind for kind in _KINDS if kind in request.headers.get("user-agent", "")), "")
