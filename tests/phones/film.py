"""A short game, filmed at the virtual table, for Chromium to take as its camera."""

from dataclasses import replace

import cv2

from pi_companion.devices.clock import ManualClock
from pi_companion.shelf.library import Shelf
from pi_companion.virtual.layout import HEIGHT, WIDTH
from pi_companion.virtual.table import VirtualTable

LENGTH = 7
BOARD = f'game = "deep-dark-wood"\nlength = {LENGTH}\n[spaces]\n4 = "fox"\n'
"""The first spaces of the printed board."""
SEED, THROWS = 52, (2, 4, 3)
"""Red hops two. Blue meets the fox and fools it, and so throws again and wins."""


def teach_the_table(folder, home):
    printed = Shelf(home).get("deep-dark-wood").calibration()
    replace(printed, spaces=printed.spaces[: LENGTH + 1]).save(folder)
    (folder / "board.toml").write_text(BOARD)


def shoot(path):
    """As YUV4MPEG2, which Chromium plays at the rate that its header gives, and then again."""
    clock = ManualClock()
    table = VirtualTable(clock, seed=SEED)
    with path.open("wb") as film:
        film.write(f"YUV4MPEG2 W{WIDTH} H{HEIGHT} F10:1 Ip A1:1 C420jpeg\n".encode())

        def roll_for(seconds):
            for _ in range(round(10 * seconds)):
                clock.advance(0.1)
                picture = cv2.cvtColor(table.camera.read(0).image, cv2.COLOR_BGR2YUV_I420)
                film.write(b"FRAME\n" + picture.tobytes())

        roll_for(4)
        for piece, thrown, space in zip(("red", "blue", "blue"), THROWS, (2, 4, LENGTH), strict=True):
            table.throw()
            assert table.scene().tosses[0].value == thrown
            roll_for(2.5)
            table.put(piece, space)
            roll_for(2.5)
