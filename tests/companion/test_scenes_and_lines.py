"""How scenes stack, and how long a line stays worth saying."""

import pytest

from pi_companion.companion.remote import Pause, TryVoice
from pi_companion.companion.services.announcer import Announcer
from pi_companion.cues import Say
from pi_companion.devices.clock import ManualClock
from pi_companion.narration.narrator import Line
from pi_companion.speech.fakes import PacedVoice, SilentVoice
from pi_companion.vision.sightings import Expected
from tests.companion.conftest import WOOD, choose


@pytest.mark.parametrize(
    ("keep", "happenings", "said"),
    [
        (False, "", True),
        (False, "input", False),
        (False, "over", False),
        (True, "input", True),
        (True, "over", True),
        (True, "input over", False),
        (True, "interruption", False),
    ],
)
def test_a_line_is_said_only_while_it_is_worth_saying(keep, happenings, said):
    heard = []
    announcer = Announcer(SilentVoice(), ManualClock(), lambda light: None, heard.append)
    announcer.note_input()  # One that came before the line doesn't count.
    announcer.say([Line("any", (Say("Hop."),), keep=keep).until(lambda: "over" in happenings)])
    if "input" in happenings:
        announcer.note_input()
    if "interruption" in happenings:
        announcer.interrupt()
    announcer.advance()
    assert heard == ["Hop."] * said


def test_a_hint_is_cut_short_once_the_piece_is_put_right(evenings):
    evening = evenings(voice=PacedVoice)
    evening.begin(WOOD)
    evening.throw(3)
    evening.move("red", 2)
    assert any(evening.wait(0.1) or "nearly there!" in evening.heard() for _ in range(200))
    evening.sight.pieces["red"] = 3
    evening.wait(5)
    assert evening.heard() == "Throw the die, Blue."


def test_only_the_last_of_several_trials_of_the_voice_is_heard(wood):
    for name in ("Neev", "Neeve"):
        wood.companion.send(TryVoice(name))
    wood.wait(0.1)
    assert wood.heard() == "Neeve"


def test_whatever_opens_over_a_game_is_still_about_that_game_and_closes_back_to_it(wood):
    wood.throw(3)
    wood.open_menu()
    choose(wood, "Volume")
    wood.companion.send(Pause(True))
    wood.wait(0.1)
    assert (wood.view.players, wood.sight.focused.expected["red"]) == (("red", "blue"), (Expected(0, (3,)),))
    scenes = []
    for _ in range(2):
        wood.press("oops")
        scenes.append(wood.view.scene)
    assert (scenes, wood.view.moves_due) == (["menu", "game"], {"red": 3})


def test_a_board_picked_in_a_lobby_is_forgotten_with_it(evenings):
    evening = evenings()
    evening.begin("deep-dark-wood")
    evening.open_menu()
    choose(evening, "New game")
    evening.press("right")
    assert (evening.view.table, evening.view.state) == ("witchs-castle", None)
    evening.press("oops")
    assert (evening.view.scene, evening.view.table) == ("game", "deep-dark-wood")


def test_the_last_games_pieces_are_not_taken_for_a_game_that_began_without_it(wood):
    wood.throw(3)
    wood.move("red", 3)
    wood.open_menu()
    choose(wood, "New game")
    wood.wait(3)
    assert "begun already" not in wood.heard()
