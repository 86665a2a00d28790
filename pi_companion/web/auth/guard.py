"""The checks that every request passes before any route sees it."""

from collections.abc import Callable, Mapping, Sequence

from starlette.applications import Starlette
from starlette.datastructures import MutableHeaders
from starlette.exceptions import HTTPException
from starlette.requests import HTTPConnection
from starlette.responses import Response
from starlette.types import Message as Event
from starlette.types import Receive, Scope, Send

from pi_companion.errors import CompanionError, Message
from pi_companion.web.auth.access import VISITOR, Restricted
from pi_companion.web.auth.addresses import is_our_host
from pi_companion.web.auth.roles import OWN_SCREEN, Visitor
from pi_companion.web.replies import explanations, refusal

ORDINARY_BODY = 256 * 1024

_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; connect-src 'self'; font-src 'self'; "
    "img-src 'self' blob: data:; media-src 'self' blob: data:; "
    "base-uri 'none'; form-action 'self'; frame-ancestors 'none'"
)
_HEADERS = {
    "Content-Security-Policy": _POLICY,
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
}


class Guard:
    """Checks Host, Origin and the body's size, and has `identify` say who is asking."""

    def __init__(
        self,
        routes: Sequence[Restricted],
        identify: Callable[[HTTPConnection], Visitor],
        large_bodies: Mapping[str, int],
    ) -> None:
        if undeclared := [route for route in routes if not isinstance(route, Restricted)]:
            raise TypeError(f"{undeclared} must declare their roles, by open_to")
        self.routes = routes
        self._app = Starlette(routes=routes, exception_handlers=explanations(CompanionError))
        self._identify = identify
        self._large_bodies = large_bodies

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return

        async def send_guarded(message: Event) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                headers.update(_HEADERS)
                headers.setdefault("Cache-Control", "no-store")
            await send(message)

        request, limit = HTTPConnection(scope), self._large_bodies.get(scope["path"], ORDINARY_BODY)
        scope[VISITOR] = self._identify(request)
        answer = _refuse(request, limit) or self._app
        await answer(scope, _bounded(receive, limit), send_guarded)


def wrong_address() -> Response:
    return refusal("Open this page by the address that the companion gives.", 421)


def _refuse(request: HTTPConnection, limit: int) -> Response | None:
    host = request.headers.get("host", "")
    if not is_our_host(host, public=request.scope[VISITOR] != OWN_SCREEN):
        return wrong_address()
    if _is_from_elsewhere(request, host):
        return refusal("Other web sites may not use this page.", 403)
    length = request.headers.get("content-length", "")
    if length.isdecimal() and int(length) > limit:
        return refusal(_too_large(limit), 413)
    return None


def _is_from_elsewhere(request: HTTPConnection, host: str) -> bool:
    if origin := request.headers.get("origin"):
        return origin.lower() != f"{request.scope['scheme']}://{host}".lower()
    opens_a_page = request.scope["method"] == "GET" and not request.scope["path"].startswith("/api/")
    return request.headers.get("sec-fetch-site") in ("cross-site", "same-site") and not opens_a_page


def _bounded(receive: Receive, limit: int) -> Receive:
    """A chunked body declares no length, so count it as it comes."""
    received = 0

    async def receive_bounded() -> Event:
        nonlocal received
        message = await receive()
        received += len(message.get("body", b""))
        if received > limit:
            raise HTTPException(413, _too_large(limit))
        return message

    return receive_bounded


def _too_large(limit: int) -> str:
    size = f"{limit // 10**6} MB" if limit >= 10**6 else f"{limit // 1024} kB"
    return Message("That is too large. The most that can be sent here is {size}.", size=size)
