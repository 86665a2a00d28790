"""Whole games as scripts, so that a change of rules or words shows up as a diff.

To accept a change, run pytest with UPDATE_PLAYTHROUGHS=1.
"""

import itertools
import os
import random
from pathlib import Path

import pytest

from pi_companion.speech.fakes import PacedVoice

FOLDER = Path(__file__).parents[1] / "playthroughs"
SIBLINGS = {"red": {"name": "Mia", "younger": True}, "blue": {"name": "Tom"}}
SMALL_LUDO = 'game = "ludo"\nstyle = "centre"\nring = 16\nhome = 2\npieces = 2'

GAMES = {
    "wood-younger-and-older": ("deep-dark-wood", {"children": SIBLINGS}, None),
    "wood-against-the-companion": ("deep-dark-wood", {}, "blue"),
    "wood-well-known": ("deep-dark-wood", {"chatter": "brief"}, None),
    "wood-in-german": ("deep-dark-wood", {"children": SIBLINGS, "language": "de"}, None),
    "castle-in-german": ("witchs-castle", {"children": SIBLINGS, "language": "de"}, None),
    "ladders-in-german": ("snakes-and-ladders", {"children": SIBLINGS, "language": "de"}, "blue"),
    "castle-younger-and-older": ("witchs-castle", {"children": SIBLINGS}, None),
    "castle-against-the-companion": ("witchs-castle", {}, "blue"),
    "ladders-younger-and-older": ("snakes-and-ladders", {"children": SIBLINGS}, None),
    "ladders-against-the-companion": ("snakes-and-ladders", {}, "blue"),
    "goose-younger-and-older": ("goose-chase", {"children": SIBLINGS}, None),
    "goose-in-german-at-a-press": ("goose-chase", {"language": "de", "throwing": "companion"}, "blue"),
    "rainbow-against-the-companion": ("rainbow-trail", {}, "blue"),
    "rainbow-in-german": ("rainbow-trail", {"children": SIBLINGS, "language": "de"}, None),
    "rainbow-tapped-in": ("rainbow-trail", {"children": SIBLINGS, "throwing": "tap"}, None),
    "harvest-won": ("harvest", {"children": SIBLINGS}, None),
    "harvest-lost-in-german": ("harvest", {"children": SIBLINGS, "language": "de"}, "blue"),
    "ludo-with-two-pieces": ("ludo", {"children": SIBLINGS, "house": {"ludo": ["two-pieces"]}}, None),
    "ludo-in-german": (SMALL_LUDO, {"language": "de"}, "blue"),
}
SEEDS = {"goose-younger-and-older": 57, "goose-in-german-at-a-press": 0, "harvest-lost-in-german": 5}
"""For games that can go on and on, or must end in one way."""


def as_script(log):
    runs = itertools.groupby(log, key=lambda entry: entry.startswith("["))
    return "".join(("    " if deeds else "") + " ".join(run) + "\n" for deeds, run in runs)


@pytest.mark.parametrize("name", GAMES)
def test_the_game_reads_as_committed(name, evenings):
    board, settings, robot = GAMES[name]
    evening = evenings(voice=PacedVoice, **settings)
    seed = SEEDS.get(name, name)
    evening.parts.new_seed = lambda: str(seed)
    evening.begin(board, robot=robot)
    evening.play_out(random.Random(seed))
    path = FOLDER / f"{name}.txt"
    if os.environ.get("UPDATE_PLAYTHROUGHS"):
        path.write_text(as_script(evening.log), encoding="utf-8")
    assert as_script(evening.log) == path.read_text(encoding="utf-8")
