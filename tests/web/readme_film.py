"""Film the README's moving picture: `python -m tests.web.readme_film`.

The real companion plays the first turns at the virtual table. Each frame is what its camera sees, and
beneath that is what it is saying.
"""

import os
import tempfile
from importlib import resources
from pathlib import Path

import cv2
from PIL import Image, ImageDraw, ImageFont

from pi_companion.companion.seating import Seats
from pi_companion.companion.stepped import stepped_companion
from pi_companion.devices.clock import ManualClock
from pi_companion.shelf.library import Shelf
from pi_companion.speech.fakes import PacedVoice
from pi_companion.store.settings import Child, Settings
from pi_companion.virtual.family import Family
from pi_companion.virtual.table import VirtualTable

FILM = Path(__file__).resolve().parents[2] / "docs" / "images" / "a-turn.webp"
BOARD, SEED, SECONDS = "deep-dark-wood", 52, 28
CHILDREN = {"red": Child(name="Mia"), "blue": Child(name="Tom")}
PICTURE, CAPTION_HEIGHT = (640, 400), 48
FONT = ImageFont.truetype(str(resources.files("font_fredoka_one") / "files" / "FredokaOne-Regular.ttf"), 24)


def captioned(seen, words):
    width, height = PICTURE
    frame = Image.new("RGB", (width, height + CAPTION_HEIGHT), "#26402f")
    frame.paste(Image.fromarray(cv2.resize(seen, PICTURE, interpolation=cv2.INTER_AREA)[..., ::-1]))
    ImageDraw.Draw(frame).text((width / 2, height + CAPTION_HEIGHT / 2), f"“{words}”", "#fff6e3", FONT, "mm")
    return frame


def film(home):
    clock, shelf, frames = ManualClock(), Shelf(home), []
    table = VirtualTable(clock, BOARD, seed=SEED)
    family = Family(table, list(CHILDREN), SEED)
    parts = {"settings": Settings(children=CHILDREN), "voice": PacedVoice(clock), "seed": SEED}
    with stepped_companion(clock, table.camera, table.pins, shelf, **parts) as rig:
        rig.companion.begin(shelf.get(BOARD), Seats(tuple(CHILDREN)))
        while len(frames) < 10 * SECONDS:
            family.act(view := rig.companion.view(), clock.now())
            clock.advance(0.1)
            rig.sight.look()
            rig.companion.step()
            if frames or (view.said and "Mia" in view.said[-1].text):  # The opening story is left out.
                frames.append(captioned(rig.companion.frame(), view.said[-1].text))
    return frames


def main():
    with tempfile.TemporaryDirectory() as home:
        os.environ["PI_COMPANION_HOME"] = home
        first, *rest = film(Path(home))
    first.save(FILM, save_all=True, append_images=rest, duration=100, loop=0, quality=60, minimize_size=True)


if __name__ == "__main__":
    main()
