import pytest

from pi_companion.store.settings import Settings
from tests.evening import Evening

WOOD = """
game = "deep-dark-wood"
length = 12
[spaces]
2 = "step-on"
4 = "fox"
5 = "riverbank"
"""
CASTLE = """
game = "witchs-castle"
length = 20
sword = 16
[spaces]
2 = "change"
8 = "card"
"""


@pytest.fixture
def evenings(home):
    """Opens companions on one home, as a restart would."""
    opened = []

    def open_one(**settings):
        parts = {
            name: settings.pop(name) for name in ("voice", "is_rendered") if callable(settings.get(name))
        }
        opened.append(Evening(home, Settings(**settings), **parts))
        return opened[-1]

    yield open_one
    for evening in opened:
        evening.close()


@pytest.fixture
def begin(evenings):
    """Begins a game on a board, and lets its opening words go by."""

    def begin(board, **settings):
        evening = evenings(**settings)
        evening.begin(board)
        evening.heard()
        return evening

    return begin


@pytest.fixture
def wood(begin):
    return begin(WOOD)


@pytest.fixture
def castle(begin):
    return begin(CASTLE)


def inputs(evening):
    return [given.text for given in evening.companion.game_record().inputs]


def positions(evening):
    return evening.view.state["positions"]


def choose(evening, words):
    """Step through the open menu to the item with these words, and pick it as a grown-up would."""
    for _ in range(20):
        evening.listen()
        if words in evening.log[-1]:
            evening.heard()
            evening.press("go")
            evening.tap_as_called()
            return
        evening.press("right")
    raise AssertionError(f"no item says {words!r}")
