"""Serve the page from a background thread."""

import socket
import threading
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from pi_companion.companion.remote import Remote
from pi_companion.errors import UserError
from pi_companion.store.board_library import Shelf
from pi_companion.web.auth.addresses import LOOPBACK, home_network_address
from pi_companion.web.auth.pairing import Pairing

if TYPE_CHECKING:
    import uvicorn
    from starlette.routing import BaseRoute
    from starlette.types import ASGIApp

_EVERY_INTERFACE = "0.0.0.0"
_NEIGHBOURING_PORTS = 10


class Server:
    """Takes connections at once. The web libraries load on its thread, not ahead of the first word."""

    def __init__(self, listener: socket.socket, make_app: Callable[[], "ASGIApp"]) -> None:
        self._listener = listener
        self._interface, self._port = listener.getsockname()
        self._uvicorn: uvicorn.Server | None = None
        self._closing = threading.Event()
        self._thread = threading.Thread(target=self._run, args=(make_app,), name="page", daemon=True)
        self._thread.start()

    @property
    def spoken_address(self) -> str:
        """What a grown-up types, such as `192.168.1.23:8080`. It changes when the network does."""
        host = home_network_address() if self._interface == _EVERY_INTERFACE else self._interface
        return host if self._port == 80 else f"{host}:{self._port}"

    @property
    def url(self) -> str:
        """With no closing slash."""
        return f"http://{self.spoken_address}"

    def close(self) -> None:
        self._closing.set()
        if self._uvicorn:
            self._uvicorn.should_exit = True
        self._thread.join(timeout=5)
        self._listener.close()

    def _run(self, make_app: Callable[[], "ASGIApp"]) -> None:
        import uvicorn

        config = uvicorn.Config(
            make_app(),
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
) -> Server:
    """Start the page on `port`, or on a neighbour if that is taken; 0 means any.

    A public page listens on every interface, unless one is named, and shows nothing until a phone is paired.
    Otherwise it listens on loopback only.
    """

    def make_app() -> "ASGIApp":
        from pi_companion.web.app import build_app

        return build_app(remote, shelf, pairing, home, public=public, extra_routes=extra_routes)

    return Server(_listen((interface or _EVERY_INTERFACE) if public else LOOPBACK, port), make_app)


def _listen(interface: str, port: int) -> socket.socket:
    if not 0 <= port <= 65535:
        raise UserError(f"A port is a number from 0 to 65535, not {port}.")
    problem = ""
    for candidate in range(port, min(port + _NEIGHBOURING_PORTS, 65536)):
        try:
            return socket.create_server((interface, candidate))
        except OSError as refusal:
            problem = refusal.strerror or str(refusal)
    raise UserError(f"The page can't listen on port {port} or those just above it: {problem}.")
