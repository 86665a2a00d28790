"""A parent at a laptop on which the real `play` has just started, and a phone over a table."""

import os
import subprocess
import sys
import threading
from contextlib import contextmanager
from urllib.parse import urlsplit

import cv2
import httpx2

from pi_companion.devices.clock import SystemClock
from pi_companion.shelf.library import Shelf
from pi_companion.virtual.table import VirtualTable
from tests.seeded import COMMAND
from tests.web.household import Phone

LAPTOP = {"viewport": {"width": 1280, "height": 720}, "is_mobile": False}
IDLE_SECONDS = 0.5
SHOP_BOARD = """
game = "deep-dark-wood"
name = "From a shop"
length = 20
[spaces]
1 = "owl"
3 = "fox"
5 = "step-on"
7 = "snake"
9 = "riverbank"
11 = "fox"
13 = "gruffalo"
15 = "step-on"
17 = "owl"
19 = "gruffalo"
"""


@contextmanager
def started(tmp_path, *options):
    """Gives `play`, and the address that it opened a browser at. It takes phones on loopback only."""
    (tmp_path / "alsa.conf").write_text("pcm.default { type null }")
    (browser := tmp_path / "browser.py").write_text("import sys; print(sys.argv[1], file=sys.stderr)")
    outside = {"ALSA_CONFIG_PATH": str(tmp_path / "alsa.conf"), "BROWSER": f"{sys.executable} {browser} %s"}
    with subprocess.Popen(
        [*COMMAND, "play", "--listen", "127.0.0.1", "--port", "0", *options],
        env=os.environ | outside,
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        encoding="utf-8",
    ) as play:
        try:
            told, opened = play.stderr.readline(), play.stderr.readline().strip()
            assert told == f"Open {opened} in a browser. Ctrl-C stops.\n"
            yield play, opened
        finally:
            play.kill()
            print(play.stdout.read(), play.stderr.read())  # Shown only if the test fails.


class Parent(Phone):
    def __init__(self, browser, **options):
        super().__init__(browser, **LAPTOP | options)

    def answers(self, words):
        self.page.get_by_role("button", name=words).tap()

    def names(self, piece, name, age):
        row = self.page.get_by_role("group", name=piece)
        row.get_by_label("Name").fill(name)
        row.get_by_label("Age").fill(str(age))


class PhoneOverATable:
    """Sends what the camera's page would, but of a table that the test can reach into."""

    def __init__(self, folder, board):
        elsewhere = Shelf(folder)
        key = board if elsewhere.get(board) else elsewhere.add_drawn(board).key
        self.table = VirtualTable(SystemClock(), key, seed=3, on_start=(), shelf=elsewhere)
        self.spaces = self.table.scene().layout.spaces
        self._sent, self._frames_due = threading.Condition(), 0
        self._stopping = threading.Event()
        self._thread = None

    def follow(self, link, cookies=()):
        """With no `cookies` from a browser that has paired, it pairs by the link's key."""
        known = {cookie["name"]: cookie["value"] for cookie in cookies}
        self._thread = threading.Thread(target=self._send, args=(urlsplit(link), known))
        self._thread.start()

    def stand(self, **pieces):
        """Leave just these on the board, and return once the companion has been shown it."""
        for piece in ("red", "blue", "green", "yellow"):
            self.table.put(piece, pieces.get(piece))
        self._film(8)

    def throw_until(self, is_read):
        """Gives what was thrown. A busy computer may miss a throw, and a child would then throw again."""
        thrown = []
        self._film(10)
        while len(thrown) < 20 and not is_read():
            self.table.throw()
            thrown.append(self.table.scene().thrown)
            self._film(25)
        return thrown

    def close(self):
        self._stopping.set()
        if self._thread:
            self._thread.join()

    def _film(self, frames):
        with self._sent:
            self._frames_due = frames
            self._sent.notify_all()
            assert self._sent.wait_for(lambda: self._frames_due == 0, 60)

    def _send(self, link, cookies):
        """At the full rate only while something happens, to spare the computer."""
        trusting = {"verify": False, "trust_env": False}
        with httpx2.Client(
            base_url=f"https://{link.netloc}", cookies=cookies, timeout=60, **trusting
        ) as page:
            if not cookies:
                page.post("/api/pair", json={"key": link.fragment}).raise_for_status()
            while not self._stopping.is_set():
                if frame := self.table.camera.read(1):
                    jpeg = cv2.imencode(".jpg", frame.image, [cv2.IMWRITE_JPEG_QUALITY, 80])[1]
                    page.post("/api/phone/frame?page=test", content=jpeg.tobytes())
                    with self._sent:
                        self._frames_due = max(self._frames_due - 1, 0)
                        self._sent.notify_all()
                        self._sent.wait_for(lambda: self._frames_due, IDLE_SECONDS)
