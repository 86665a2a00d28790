"""The sums behind the stand for a phone."""

import math

from pi_companion.kit.sheets import stand
from pi_companion.kit.sizes import BOARD_HEIGHT, BOARD_WIDTH

# A phone's main camera is like a 26 mm lens. Filming crops a tenth off it, and some film only 16:9.
ALONG = math.tan(math.radians(67 / 2)) * 0.9
ACROSS = ALONG * 9 / 16
HEAVIEST_PHONE, HEAVIEST_ARM = 300, 1000


def test_at_its_lowest_the_phone_sees_the_board_and_the_room_to_throw():
    lens = stand.OVERHANG + stand.LENS_BEYOND_THE_ARM
    nearest, furthest = stand.GAP, stand.GAP + BOARD_WIDTH + stand.ROOM_TO_THROW
    assert lens - ALONG * stand.LOWEST < nearest < furthest < lens + ALONG * stand.LOWEST
    assert ACROSS * stand.LOWEST > BOARD_HEIGHT / 2 + 25


def test_the_weight_holds_three_times_what_tips_the_arm():
    """The phone is taken to hang from the very end of the arm."""
    tipping = HEAVIEST_PHONE * stand.OVERHANG + HEAVIEST_ARM * (stand.OVERHANG - stand.ARM / 2)
    assert 3 * tipping < stand.WEIGHT * stand.WEIGHT_FROM_THE_EDGE
