import pytest

from pi_companion.companion.remote import LastGame, NewGame
from pi_companion.companion.services.bedtime import NIGHT_SECONDS
from pi_companion.cues import Sound
from pi_companion.devices.protocols import BUTTONS
from pi_companion.speech.fakes import SilentVoice
from tests.companion.conftest import choose
from tests.companion.test_evenings import DASH, FAMILY, MIA_WINS, play


class Tape(SilentVoice):
    def __init__(self, clock):
        super().__init__()
        self.sounds = []

    def perform(self, cue):
        self.sounds += [cue.name] if isinstance(cue, Sound) else []


@pytest.fixture
def last_game(evenings):
    evening = evenings(children=FAMILY, voice=Tape)
    evening.begin(DASH)
    evening.open_menu()
    choose(evening, "One last game is off")
    assert "our last game tonight" in evening.heard()
    return evening


@pytest.fixture
def asleep(last_game):
    play(last_game, *MIA_WINS)
    last_game.wait(1)
    last_game.listen()
    return last_game


def test_the_last_game_ends_softly_with_tidying_and_goodnight_and_no_offer(asleep):
    said = asleep.heard()
    places = [
        said.index(words) for words in ("Well played, Tom", "in the box", "Goodnight, Mia. Goodnight, Tom.")
    ]
    assert places == sorted(places)
    assert said.endswith("Sleep well.")
    assert not any(offer in said for offer in ("play on", "another game", "Hip, hip"))
    assert not {"fanfare", "applause"} & set(asleep.parts.voice.sounds)


def test_a_button_that_is_pressed_while_tidying_costs_nobody_their_goodnight(last_game):
    play(last_game, *MIA_WINS[:-1])
    last_game.throw(6)
    last_game.move("red", 9)
    last_game.wait(2)
    assert last_game.heard().endswith("Pop the pieces in the box.")
    last_game.press("go")
    last_game.listen()
    assert "Goodnight, Mia. Goodnight, Tom." in last_game.heard()


def test_nothing_that_a_child_does_begins_another(asleep):
    asleep.heard()
    for button in 3 * BUTTONS:
        asleep.press(button)
    asleep.lay(asleep.table("rainbow-trail"), ("red", "blue"))
    asleep.throw(3)
    asleep.sight.fault = "unplugged"
    asleep.wait(100)
    assert asleep.heard() == "Shh, the game is asleep until tomorrow."
    assert (asleep.view.scene, asleep.view.buttons) == ("goodnight", {})
    asleep.open_menu()
    asleep.press("go")
    assert asleep.view.asking == "taps"


def test_a_grown_up_can_begin_another_and_it_is_not_the_last(asleep):
    asleep.companion.send(NewGame("rainbow-trail", ("red", "blue")))
    asleep.wait(1)
    assert (asleep.view.scene, asleep.view.last_game) == ("game", False)


def test_by_morning_it_is_ready_again_without_a_word(asleep):
    asleep.heard()
    asleep.clock.advance(NIGHT_SECONDS)
    asleep.wait(100)
    assert (asleep.view.scene, asleep.heard()) == ("players", "")


@pytest.mark.parametrize("lapse", ["called off", "overnight"])
def test_a_last_game_is_an_ordinary_one_again(last_game, lapse):
    if lapse == "overnight":
        last_game.clock.advance(NIGHT_SECONDS)
    else:
        last_game.companion.send(LastGame(False))
    play(last_game, *MIA_WINS)
    assert last_game.heard().endswith("Shall we get everybody home?")
