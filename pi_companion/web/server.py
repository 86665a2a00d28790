"""Serve the page from a background thread."""

import socket
import threading
from collections.abc import Callable, Sequence
from concurrent.futures import Future
from pathlib import Path
from typing import TYPE_CHECKING, cast

from pi_companion.companion.remote import Remote
from pi_companion.errors import UserError
from pi_companion.store.board_library import Shelf
from pi_companion.web.auth.addresses import LOOPBACK, home_network_address, local_name
from pi_companion.web.auth.pairing import Pairing
from pi_companion.web.phones import Phones

if TYPE_CHECKING:
    import uvicorn
    from starlette.routing import BaseRoute
    from starlette.types import ASGIApp

    from pi_companion.web.auth.guard import Guard

_EVERY_INTERFACE = "0.0.0.0"
_NEIGHBOURING_PORTS = 10


class Server:
    """Takes connections at once. The web libraries load on its thread, not ahead of the first word.

    With a `certificate`, which is a PEM file that holds its key too, it speaks https.
    """

    def __init__(
        self, listener: socket.socket, make_app: Callable[[], "ASGIApp"], certificate: Path | None = None
    ) -> None:
        self._listener, self._certificate = listener, certificate
        self._interface, self.port = listener.getsockname()
        self.app: Future[ASGIApp] = Future()
        self._uvicorn: uvicorn.Server | None = None
        self._closing = threading.Event()
        self._thread = threading.Thread(target=self._run, args=(make_app,), name="page", daemon=True)
        self._thread.start()

    @property
    def spoken_address(self) -> str:
        """What a grown-up types, such as `192.168.1.23:8080`. It changes when the network does."""
        host = _host_of(self._interface)
        return host if self.port == 80 and not self._certificate else f"{host}:{self.port}"

    @property
    def url(self) -> str:
        """With no closing slash."""
        return f"{'https' if self._certificate else 'http'}://{self.spoken_address}"

    def close(self) -> None:
        self._closing.set()
        if self._uvicorn:
            self._uvicorn.should_exit = True
        self._thread.join(timeout=5)
        self._listener.close()

    def _run(self, make_app: Callable[[], "ASGIApp"]) -> None:
        import uvicorn

        self.app.set_result(make_app())
        config = uvicorn.Config(
            self.app.result(),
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
            self._uvicorn.run(sockets=[self._listener])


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
) -> Server:
    """Start the page on `port`, or on a neighbour if that is taken; 0 means any.

    A public page listens on every interface, unless one is named, and shows nothing until a phone is paired.
    Otherwise it listens on loopback only.
    """

    def make_app() -> "ASGIApp":
        from pi_companion.web.app import build_app

        return build_app(
            remote, shelf, pairing, home, public=public, extra_routes=extra_routes, phones=phones
        )

    return Server(_listen((interface or _EVERY_INTERFACE) if public else LOOPBACK, port), make_app)


def serve_phones(
    page: Server, remote: Remote, pairing: Pairing, home: Path, *, interface: str | None = None
) -> Server:
    """Serve the same page by https too, on the next port. A browser lends its camera to nothing less.

    It listens on every interface, unless one is named, and shows nothing until a phone is paired.
    """
    from pi_companion.web.auth.certificate import certificate_for

    def make_app() -> "ASGIApp":
        routes = cast("Guard", page.app.result())
        from pi_companion.web.app import behind_pairing

        return behind_pairing(routes, remote, pairing)

    listener = _listen(interface or _EVERY_INTERFACE, (page.port + 1) % 65536)
    try:
        certificate = certificate_for(home, [_host_of(listener.getsockname()[0]), local_name()])
    except UserError:
        listener.close()
        raise
    return Server(listener, make_app, certificate)


def _host_of(interface: str) -> str:
    return home_network_address() if interface == _EVERY_INTERFACE else interface


def _listen(interface: str, port: int) -> socket.socket:
    if not 0 <= port <= 65535:
        raise UserError(f"A port is a number from 0 to 65535, not {port}.")
    problem = ""
    for candidate in range(port, min(port + _NEIGHBOURING_PORTS, 65536)):
        try:
            return socket.create_server((interface, candidate))
        except OSError as refusal:
            problem = refusal.strerror or str(refusal)
    raise UserError(f"The page can't listen at {interface} on port {port} or those just above it: {problem}.")
