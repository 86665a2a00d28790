"""Whom each route is for."""

from collections.abc import Iterable
from pathlib import Path

from starlette.datastructures import Headers
from starlette.responses import FileResponse, Response
from starlette.routing import BaseRoute, Match
from starlette.types import Receive, Scope, Send

from pi_companion.web.auth.roles import OWN_SCREEN, UNPAIRED, Visitor
from pi_companion.web.replies import refusal

STATIC = Path(__file__).parents[1] / "static"
VISITOR = "pi_companion.visitor"
"""Where in a request's scope the guard notes who sent it."""


class Restricted(BaseRoute):
    """A route that answers only its `roles`. The guard takes no other kind."""

    def __init__(self, route: BaseRoute, roles: Iterable[Visitor]) -> None:
        self.route, self.roles = route, frozenset(roles)

    def matches(self, scope: Scope) -> tuple[Match, Scope]:
        return self.route.matches(scope)

    async def handle(self, scope: Scope, receive: Receive, send: Send) -> None:
        is_welcome = scope[VISITOR] == OWN_SCREEN or scope[VISITOR] in self.roles
        await (self.route.handle if is_welcome else _turned_away(scope))(scope, receive, send)


def open_to(*roles: Visitor, routes: Iterable[BaseRoute]) -> list[Restricted]:
    return [Restricted(route, roles) for route in routes]


def pairing_screen(status: int = 200) -> Response:
    return FileResponse(STATIC / "pair.html", status)


def _turned_away(scope: Scope) -> Response:
    """A page's script reloads on either status, and so comes to the pairing screen, which explains."""
    if scope[VISITOR] == UNPAIRED:
        why, status = "Pair this phone first.", 401
    else:
        why, status = "This phone is paired for something else.", 403
    if scope["method"] == "GET" and "text/html" in Headers(scope=scope).get("accept", ""):
        return pairing_screen(200 if scope["path"] == "/" else status)
    return refusal(why, status)
