"""Asks the agent in the machine to run a command, or to call the companion's page."""

import base64
import json
import secrets
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager

from emulated_pi import steps
from emulated_pi.line import Line
from emulated_pi.steps import Found, expect, last_lines

PAGE = "https://127.0.0.1:8081"


@contextmanager
def until_the_agent_is_up() -> Iterator[None]:
    """Listens from before the machine runs, since the agent says so only once."""
    with closing(Line("agent")) as line:
        yield
        line.read_until("listening")


def shell(script: str) -> str:
    status, output = _ask("shell", script)
    printed = output.decode(errors="replace")
    expect(status == 0, f"In the machine, `{script}` failed:\n{last_lines(printed)}")
    return printed.strip()


def page(
    path: str, form: object = None, phone: str = "grown-up", method: str | None = None
) -> tuple[int, bytes]:
    """The status is 0 if nothing is listening. Each phone has its own cookies."""
    return _ask("page", PAGE + path, form, phone, method)


@contextmanager
def filming(picture: str) -> Iterator[None]:
    """Meanwhile the phone called `camera` sends this file of the machine's, once a second."""
    _ask("film", f"{PAGE}/api/phone/frame?page=agent", picture)
    try:
        yield
    finally:
        _ask("stop filming")


def pause(seconds: float) -> None:
    """On the machine's own clock, which runs slowly while it is busy."""
    _ask("pause", seconds)


def wait_for(look: Callable[[], Found | None], what: str) -> Found:
    """Looks twice in each of the machine's seconds: any oftener would leave it no time for anything else."""
    return steps.wait_for(look, what, rest=pause)


def _ask(order: str, *arguments: object) -> tuple[int, bytes]:
    number = secrets.token_hex(4)
    with closing(Line("agent")) as line:
        line.send(json.dumps({"number": number, "order": order, "arguments": arguments}) + "\n")
        line.read_until(f'{{"number": "{number}",')
        reply = json.loads("{" + line.read_until())
    return reply["status"], base64.b64decode(reply["body"])
