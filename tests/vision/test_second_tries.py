"""A photo's die is read several ways when the first is in doubt, and they must agree."""

import pytest

from pi_companion.vision.dice import Die, search
from pi_companion.vision.dice.on_table import SIDE_FACE

FIRST = Die((100, 100), 40, None, 0.9, SIDE_FACE)


@pytest.mark.parametrize(
    ("again", "value"),
    [
        ([Die((103, 101), 40, 6, 0.92)], None),
        ([Die((86, 104), 36, 4, 0.97)], 4),
        ([Die((86, 104), 36, 4, 0.97), Die((87, 103), 36, 5, 0.85)], None),
    ],
    ids=["the same side face", "the face above it", "two numbers"],
)
def test_a_second_try_does_not_outvote_what_the_first_saw(monkeypatch, again, value):
    monkeypatch.setattr(search, "dice_on_table", lambda *_: [FIRST])
    monkeypatch.setattr(search.Search, "other_ways", lambda self: again)
    assert [die.value for die in search.dice_in_photo(None, 40, None)] == [value]
