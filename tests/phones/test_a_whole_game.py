"""The real `play`, in real time and on loopback, with one browser page as its camera and one as its panel."""

import json
import os
import re
import subprocess
from contextlib import closing, contextmanager

import cv2
import numpy as np
import pytest
from playwright.sync_api import expect, sync_playwright

from tests.browser import LISTEN, TAP_TIMES, launch_chromium
from tests.phones import film
from tests.seeded import COMMAND

PHONE = {"viewport": {"width": 390, "height": 720}, "has_touch": True, "ignore_https_errors": True}
PATIENCE_MS = 60_000
HALF_BLOCKS = {"█": (255, 255), "▀": (255, 0), "▄": (0, 255), " ": (0, 0)}


def scan(picture):
    margined = cv2.copyMakeBorder(picture, 40, 40, 40, 40, cv2.BORDER_CONSTANT, value=255)
    return cv2.QRCodeDetectorAruco().detectAndDecode(margined)[0]


def scan_the_terminal(lines):
    rows = [[HALF_BLOCKS[block] for block in line] for line in lines if line.startswith("█")]
    modules = np.array(rows, np.uint8).transpose(0, 2, 1).reshape(2 * len(rows), -1)
    return scan(modules.repeat(8, axis=0).repeat(8, axis=1))


def scan_the_screen(image):
    return scan(cv2.imdecode(np.frombuffer(image.screenshot(), np.uint8), cv2.IMREAD_GRAYSCALE))


def read_until(stream, words):
    lines = []
    for line in stream:
        lines.append(line.rstrip("\n"))
        if words in line:
            return lines
    pytest.fail(f"It never printed {words!r}, only {lines}")


@contextmanager
def playing(table, tmp_path):
    (tmp_path / "alsa.conf").write_text("pcm.default { type null }")
    options = ["--table", table, "--players", "red,blue", "--listen", "127.0.0.1", "--port", "0", "--json"]
    options.append("--no-browser")
    with subprocess.Popen(
        [*COMMAND, "play", "--camera", "phone", *options],
        env=os.environ | {"ALSA_CONFIG_PATH": str(tmp_path / "alsa.conf")},
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        encoding="utf-8",
    ) as play:
        try:
            yield play
        finally:
            play.kill()
            print(play.stdout.read(), play.stderr.read())  # Shown only if the test fails.


@pytest.fixture
def browser(tmp_path):
    reel = tmp_path / "game.y4m"
    film.shoot(reel)
    camera = ["--use-fake-ui-for-media-stream", "--use-fake-device-for-media-stream"]
    with (
        sync_playwright() as playwright,
        closing(
            launch_chromium(playwright, *camera, f"--use-file-for-fake-video-capture={reel}")
        ) as chromium,
    ):
        yield chromium
    reel.unlink()  # It is large, and pytest keeps its folders.


def test_two_phones_pair_by_qr_code_and_play_to_the_right_winner(browser, home, tmp_path):
    film.teach_the_table(tmp_path / "short-wood", home)
    with playing(tmp_path / "short-wood", tmp_path) as play:
        told = read_until(play.stderr, "not private")
        link = scan_the_terminal(told)
        assert re.fullmatch(r"https://127\.0\.0\.1:\d+/camera#[\w-]{22}", link)

        camera, panel = browser.new_page(**PHONE), browser.new_page(**PHONE, reduced_motion="reduce")
        errors = []
        for page in (camera, panel):
            page.set_default_timeout(PATIENCE_MS)
            page.on("pageerror", lambda error: errors.append(error.message))
        assert camera.request.get(link.replace("/camera#", "/api/view#")).status == 401
        camera.goto(link)
        laptop = browser.new_page(viewport={"width": 800, "height": 1200})
        laptop.goto(re.search(r"http://[\d.:]+", "".join(told))[0] + "/phones")
        panel.add_init_script(LISTEN + TAP_TIMES)
        panel.goto(scan_the_screen(laptop.locator('[data-role="panel"]').get_by_alt_text("QR code")))
        laptop.close()

        panel.get_by_role("button", name="Begin, with sound").tap()
        panel.get_by_role("button", name="GO: start").tap()
        camera.get_by_role("button", name="Start the camera").tap()
        panel.get_by_role("button", name="Round: gruffalo").tap()
        expect(camera.get_by_role("status")).to_have_text("The companion is watching.")
        panel.get_by_role("button", name="Round: finish").wait_for()
        assert panel.evaluate("heard.length") > 0
        assert panel.locator("body").inner_text().strip() == ""
        assert errors == []

        play.terminate()
        *lines, last = map(json.loads, play.stdout)
        assert play.wait() == 0
    assert tuple(line["roll"] for line in lines if "roll" in line) == film.THROWS
    assert (last["winner"], last["positions"]) == ("blue", {"red": 2, "blue": film.LENGTH})
