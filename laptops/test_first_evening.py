"""The launcher, an empty data folder and the real voice. It downloads 63 MB, so `make test` leaves it out."""

import os
import re
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import IO, cast

import httpx2
import psutil

from launcher import ROOT

PLAY = [sys.executable, str(ROOT / "launcher.py"), "--virtual", "--no-browser", "--port", "0"]
PATIENCE_SECONDS = 600


def environment(home: Path) -> dict[str, str]:
    return {**os.environ, "PI_COMPANION_HOME": str(home), "HF_HUB_OFFLINE": "0"}


@contextmanager
def playing(home: Path, *options: str) -> Iterator[httpx2.Client]:
    """Afterwards the game is killed, as when its window is closed, and none of its processes may be left."""
    with subprocess.Popen([*PLAY, *options], env=environment(home), stderr=subprocess.PIPE) as game:
        try:
            found = (re.search(rb"http://[\d.:]+", line) for line in cast(IO[bytes], game.stderr))
            url = next(filter(None, found))[0].decode()
            with httpx2.Client(base_url=url, trust_env=False, timeout=PATIENCE_SECONDS) as page:
                yield page
        finally:
            family = [psutil.Process(game.pid), *psutil.Process(game.pid).children(recursive=True)]
            for process in family:
                with suppress(psutil.NoSuchProcess):
                    if "play" in process.cmdline():
                        process.kill()
    assert psutil.wait_procs(family, timeout=60)[1] == []


def test_it_fetches_its_voice_speaks_and_serves_its_pages(tmp_path: Path) -> None:
    home = tmp_path / "Jürgen's données"
    with playing(home, "--players", "red,blue") as page:
        assert "<html" in page.get("/table").text
        assert page.get("/table/static/main.js").headers["content-type"].startswith("text/javascript")
        second = subprocess.run(PLAY, env=environment(home), capture_output=True, timeout=PATIENCE_SECONDS)
        assert (second.returncode, b"already playing" in second.stderr) == (2, True)
        give_up = time.monotonic() + PATIENCE_SECONDS
        while not (list(home.glob("voices/*.onnx")) and list(home.glob("speech/*.wav"))):
            assert time.monotonic() < give_up
            time.sleep(1)
    with playing(home) as page:
        assert page.get("/api/voices/choices").json()["voices"][0]["here"]
