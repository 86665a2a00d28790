"""Runs inside the machine, as root. It answers each line of JSON on the serial port with another."""

import base64
import json
import ssl
import subprocess
import sys
import threading
import time
import tty
from collections import defaultdict
from collections.abc import Callable
from http.cookiejar import CookieJar
from pathlib import Path
from urllib.error import HTTPError
from urllib.request import HTTPCookieProcessor, HTTPSHandler, Request, build_opener

CERTIFICATE = "/var/lib/pi-companion/https/certificate.pem"

cookies: defaultdict[str, CookieJar] = defaultdict(CookieJar)
is_filming = threading.Event()


def shell(script: str) -> tuple[int, bytes]:
    done = subprocess.run(
        ["bash", "-euo", "pipefail", "-c", script], stdin=subprocess.DEVNULL, capture_output=True
    )
    return done.returncode, done.stdout + (done.stderr if done.returncode else b"")


def page(url: str, form: object, phone: str, method: str | None) -> tuple[int, bytes]:
    return send(url, None if form is None else json.dumps(form).encode(), phone, method)


def film(url: str, picture: str) -> tuple[int, bytes]:
    def keep_sending() -> None:
        while is_filming.is_set():
            send(url, Path(picture).read_bytes(), "camera")
            time.sleep(1)

    is_filming.set()
    threading.Thread(target=keep_sending, daemon=True).start()
    return 0, b""


def stop_filming() -> tuple[int, bytes]:
    is_filming.clear()
    return 0, b""


def send(url: str, body: bytes | None, phone: str, method: str | None = None) -> tuple[int, bytes]:
    try:
        trust = ssl.create_default_context(cafile=CERTIFICATE)
        trust.check_hostname = False  # It names the machine's address on the network, and not loopback.
        browser = build_opener(HTTPSHandler(context=trust), HTTPCookieProcessor(cookies[phone]))
        request = Request(url, body, {"Content-Type": "application/json"}, method=method)
        with browser.open(request, timeout=60) as reply:
            return reply.status, reply.read()
    except HTTPError as refusal:
        return refusal.code, refusal.read()
    except OSError as error:
        return 0, str(error).encode()


def pause(seconds: float) -> tuple[int, bytes]:
    time.sleep(seconds)
    return 0, b""


ORDERS: dict[str, Callable[..., tuple[int, bytes]]] = {
    "shell": shell,
    "page": page,
    "pause": pause,
    "film": film,
    "stop filming": stop_filming,
}


def main() -> None:
    tty.setraw(sys.stdin)
    print("listening", flush=True)
    for line in sys.stdin:
        asked = json.loads(line)
        status, body = ORDERS[asked["order"]](*asked["arguments"])
        reply = {"number": asked["number"], "status": status, "body": base64.b64encode(body).decode()}
        print(json.dumps(reply), flush=True)


if __name__ == "__main__":
    main()
