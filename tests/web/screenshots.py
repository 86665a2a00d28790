"""Take the pictures for calibration/README.md: `python -m tests.web.screenshots`."""

import io
import os
import tempfile
from contextlib import closing
from pathlib import Path

import PIL.Image
from playwright.sync_api import sync_playwright

from benchmarks.tracing import wobbling_trace
from pi_companion.boards import bundled_board
from pi_companion.shelf.boxes import box_of
from tests.browser import launch_chromium
from tests.web.household import Phone, household

FOLDER = Path(__file__).resolve().parents[2] / "calibration" / "screenshots"
BOARD = "deep-dark-wood"


def teach_and_play(phone, family, shoot):
    spaces = family.spaces
    family.wait(3)
    phone.begin_teaching("Deep Dark Wood", "Our wood")
    phone.sees("The picture looks good.")
    shoot("aim")
    phone.tap("Take the picture")
    phone.drag(*wobbling_trace(spaces, seed=0))
    phone.sees("The path ends on 30.")
    shoot("path")
    phone.tap("Next")
    one_of_each = {kind: space for space, kind in bundled_board(BOARD).spaces.items()}
    for picture in box_of(BOARD).spaces:
        phone.sees(picture.ask)
        phone.tap_board(spaces[one_of_each[picture.kind]])
    phone.sees("Has each picture its ring")
    shoot("marks")
    phone.tap("Next")
    phone.show_piece(family, "red", 6)
    shoot("pieces")
    phone.show_piece(family, "blue", 13)
    phone.tap("Next")
    family.stand(red=3, blue=17)
    phone.sees("Blue: space 17")
    phone.sees("can always be won")
    shoot("try")
    phone.tap("Save the board")
    phone.start_red_and_blue(family)
    family.throw()
    phone.sees("Moving to")
    phone.page.locator("#toast p").wait_for(state="detached")
    shoot("play")
    phone.tap("Boards", "link")
    phone.tap("Edit: Our wood")
    phone.sees("What would you like to change?")
    shoot("edit")


def main():
    FOLDER.mkdir(exist_ok=True)
    with tempfile.TemporaryDirectory() as home, sync_playwright() as playwright:
        os.environ["PI_COMPANION_HOME"] = home
        with (
            closing(launch_chromium(playwright)) as browser,
            household(Path(home), BOARD) as (family, url, pairing),
        ):
            phone = Phone(browser, device_scale_factor=1.5)

            def shoot(name):
                phone.page.wait_for_timeout(1000)
                phone.page.evaluate("scrollTo(0, 0)")
                PIL.Image.open(io.BytesIO(phone.page.screenshot())).save(FOLDER / f"{name}.webp", quality=75)

            phone.page.goto(url)
            phone.pair(pairing.code("grown-up"))
            teach_and_play(phone, family, shoot)


if __name__ == "__main__":
    main()
