"""Serve the page from background threads: by http to this computer's own screen, and by https to phones."""

import socket
import threading
from collections.abc import Callable, Sequence
from concurrent.futures import Future
from contextlib import ExitStack
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from pi_companion.companion.remote import Remote
from pi_companion.errors import UserError
from pi_companion.shelf.library import Shelf
from pi_companion.web.auth.addresses import LOOPBACK, home_network_address, local_name
from pi_companion.web.auth.pairing import Pairing
from pi_companion.web.guided_start import GuidedStart
from pi_companion.web.phones import Phones

if TYPE_CHECKING:
    import uvicorn
    from starlette.routing import BaseRoute
    from starlette.types import ASGIApp

    from pi_companion.web.auth.guard import Guard

_EVERY_INTERFACE = "0.0.0.0"
_NEIGHBOURING_PORTS = 10


@dataclass(frozen=True)
class Server:
    """Its addresses change when the network does. None has a closing slash."""

    close: Callable[[], None]
    interface: str
    port: int
    secure_port: int | None
    has_own_screen: bool

    @property
    def spoken_address(self) -> str:
        """What a grown-up types, such as `192.168.1.23:8080`. On a phone it leads on to https."""
        return _host_of(self.interface) + ("" if self.port == 80 else f":{self.port}")

    @property
    def url_for_phones(self) -> str | None:
        return f"https://{_host_of(self.interface)}:{self.secure_port}" if self.secure_port else None

    @property
    def url(self) -> str:
        """For a browser on this computer."""
        return f"http://{LOOPBACK}:{self.port}" if self.has_own_screen else str(self.url_for_phones)


def serve(
    remote: Remote,
    shelf: Shelf,
    pairing: Pairing,
    home: Path,
    *,
    public: bool,
    port: int = 8080,
    extra_routes: Sequence["BaseRoute"] = (),
    interface: str | None = None,
    phones: Phones | None = None,
    start: GuidedStart | None = None,
) -> Server:
    """Start the page on `port`, or on a neighbour if that is taken; 0 means any.

    It takes phones if they are invited, or if it is `public`: by https on the next port, at every interface
    unless one is named. A public page has no screen of its own, so even loopback must pair.
    """
    phones = phones or Phones()
    takes_phones = public or phones.invited
    interface = (interface or _EVERY_INTERFACE) if takes_phones else LOOPBACK
    page: Future[Guard] = Future()

    def plain_app() -> "ASGIApp":
        from pi_companion.web.app import build_app
        from pi_companion.web.auth.to_https import ToHttps

        build = partial(build_app, extra_routes=extra_routes, phones=phones, start=start)
        page.set_result(build(remote, shelf, pairing, home, public=False))
        return ToHttps(secure_port, None if public else page.result()) if secure_port else page.result()

    def secure_app() -> "ASGIApp":
        own = page.result()
        from pi_companion.web.app import behind_pairing

        return behind_pairing(own, pairing)

    with ExitStack() as opened:
        also_loopback = not public and interface not in (LOOPBACK, _EVERY_INTERFACE)
        plain = _listen(opened, [interface, LOOPBACK] if also_loopback else [interface], port)
        port, secure_port = plain[0].getsockname()[1], None
        if takes_phones:
            from pi_companion.web.auth.certificate import certificate_for

            secure = _listen(opened, [interface], (port + 1) % 65536)
            secure_port = secure[0].getsockname()[1]
            certificate = certificate_for(home, [_host_of(interface), local_name()])
            opened.callback(_Listening(secure, secure_app, certificate).close)
        opened.callback(_Listening(plain, plain_app).close)
        server = Server(opened.pop_all().close, interface, port, secure_port, has_own_screen=not public)
    phones.origin = lambda: server.url_for_phones
    return server


class _Listening:
    """Takes connections at once. The web libraries load on its thread, not ahead of the first word.

    With a `certificate`, which is a PEM file that holds its key too, it speaks https.
    """

    def __init__(
        self, sockets: list[socket.socket], make_app: Callable[[], "ASGIApp"], certificate: Path | None = None
    ) -> None:
        self._sockets, self._certificate = sockets, certificate
        self._uvicorn: uvicorn.Server | None = None
        self._closing = threading.Event()
        self._thread = threading.Thread(target=self._run, args=(make_app,), name="page", daemon=True)
        self._thread.start()

    def close(self) -> None:
        self._closing.set()
        if self._uvicorn:
            self._uvicorn.should_exit = True
        self._thread.join(timeout=5)

    def _run(self, make_app: Callable[[], "ASGIApp"]) -> None:
        import asyncio

        import uvicorn

        config = uvicorn.Config(
            make_app(),
            ssl_certfile=self._certificate,
            log_config=None,
            log_level="error",
            access_log=False,
            lifespan="off",
            ws="none",
            proxy_headers=False,
            server_header=False,
            limit_concurrency=100,
            timeout_graceful_shutdown=2,
        )
        self._uvicorn = uvicorn.Server(config)
        if not self._closing.is_set():
            # Windows' own kind of loop stops listening for good when a phone hangs up as it connects.
            with asyncio.Runner(loop_factory=asyncio.SelectorEventLoop) as runner:
                runner.run(self._uvicorn.serve(self._sockets))


def _host_of(interface: str) -> str:
    return home_network_address() if interface == _EVERY_INTERFACE else interface


def _listen(opened: ExitStack, interfaces: Sequence[str], port: int) -> list[socket.socket]:
    """A socket for each interface, all on one port."""
    if not 0 <= port <= 65535:
        raise UserError("A port is a number from 0 to 65535, not {port}.", port=port)
    problem = ""
    for candidate in range(port, min(port + _NEIGHBOURING_PORTS, 65536)):
        try:
            with ExitStack() as attempt:
                first = attempt.enter_context(socket.create_server((interfaces[0], candidate)))
                others = [
                    attempt.enter_context(socket.create_server((interface, first.getsockname()[1])))
                    for interface in interfaces[1:]
                ]
                opened.push(attempt.pop_all())
                return [first, *others]
        except OSError as refusal:
            problem = refusal.strerror or str(refusal)
    raise UserError(
        "The page can't listen at {interfaces} on port {port} or those just above it: {problem}.",
        interfaces=interfaces[0],
        port=port,
        problem=problem,
    )
