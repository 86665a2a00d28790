"""What the http port does while phones are taken: it sends them on to https, and shows them nothing."""

from starlette.requests import HTTPConnection
from starlette.responses import RedirectResponse, Response
from starlette.types import ASGIApp, Receive, Scope, Send

from pi_companion.web.auth.addresses import LOOPBACK, is_our_host
from pi_companion.web.auth.guard import wrong_address
from pi_companion.web.auth.pairing_routes import HTTP_COOKIE
from pi_companion.web.replies import refusal


class ToHttps:
    """Only a connection with both its ends on loopback reaches the `own_screen`, if there is one."""

    def __init__(self, secure_port: int, own_screen: ASGIApp | None) -> None:
        self._secure_port, self._own_screen = secure_port, own_screen

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if self._own_screen and all(scope[end] and scope[end][0] == LOOPBACK for end in ("client", "server")):
            await self._own_screen(scope, receive, send)
        else:
            await self._onward(HTTPConnection(scope))(scope, receive, send)

    def _onward(self, request: HTTPConnection) -> Response:
        if not is_our_host(request.headers.get("host", ""), public=True):
            return wrong_address()
        if HTTP_COOKIE in request.cookies and request.url.path.startswith("/api/"):
            # A page left open over the upgrade may not follow a redirect. This makes it reload.
            return refusal("Pair this phone first.", 401)
        return RedirectResponse(request.url.replace(scheme="https", port=self._secure_port))
