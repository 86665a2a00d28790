"""Whatever loses a game, changes a saved setting or gives away the code takes a grown-up."""

from collections import Counter

import pytest

from pi_companion.companion import match
from pi_companion.companion.remote import PressButton
from pi_companion.companion.scenes.grown_up_step import GrownUpStep
from pi_companion.companion.seating import Seats
from pi_companion.speech.fakes import PacedVoice
from pi_companion.store.settings_file import load_settings
from tests import toddler
from tests.companion.conftest import WOOD, choose


def harms(tmp_path):
    sittings = range(3, 3 + len(toddler.STARTS))
    return sum((toddler.leave_alone(tmp_path / str(seed), seed, 300) for seed in sittings), Counter())


def test_a_toddler_does_no_harm(tmp_path):
    assert harms(tmp_path) == {}


def test_a_toddler_does_every_harm_to_a_companion_with_no_guards(tmp_path, monkeypatch):
    def let_through(step):
        step.context.scenes.drop(step)
        step._passed()

    monkeypatch.setattr(GrownUpStep, "enter", let_through)
    save = match.Match._save
    monkeypatch.setattr(match.Match, "_save", lambda self, **changes: save(self, **changes | {"unwound": ()}))
    assert set(harms(tmp_path)) == set(toddler.HARMS)


def at_the_step(evening):
    evening.open_menu()
    while "Volume" not in evening.log[-1] and "Lautstärke" not in evening.log[-1]:
        evening.press("right")
        evening.listen()
    evening.press("go")
    evening.listen()
    return evening


def calls(evening):
    return sum(sentence.startswith("Tap the") for sentence in evening.log)


@pytest.mark.parametrize("language", ["en", "de"])
def test_a_grown_up_takes_the_step_by_ear_in_under_twenty_seconds(evenings, language):
    evening = evenings(voice=PacedVoice, language=language)
    evening.begin(WOOD)
    began = at_the_step(evening).clock.now()
    assert {light for light, level in evening.pins.levels().items() if level} == {"go"}
    evening.tap_as_called()
    assert evening.clock.now() - began < 20
    evening.press("right")
    assert evening.view.settings.volume == 4


def test_quick_taps_on_a_phone_all_count(wood, monkeypatch):
    at_the_step(wood)
    monkeypatch.setattr(
        wood, "press", lambda button: (wood.companion.send(PressButton(button)), wood.wait(0.1))
    )
    wood.tap_as_called()
    assert wood.log[-1] == "Volume three."


@pytest.mark.parametrize(
    ("deed", "scene"),
    [
        (lambda e: e.press("go"), "menu"),
        (lambda e: [e.press(button) for button in ("left", "middle")], "menu"),
        (lambda e: e.press("oops"), "game"),
        (lambda e: e.wait(30), "game"),
    ],
    ids=["the lit button", "a slip", "oops", "silence"],
)
def test_anything_else_leaves_the_step_and_changes_nothing(wood, deed, scene):
    deed(at_the_step(wood))
    assert (wood.view.scene, "Volume three." in wood.log) == (scene, False)


def test_one_step_lasts_until_the_menu_closes(wood, home):
    wood.open_menu()
    choose(wood, "Waiting for Go")
    choose(wood, "Only one step")
    assert (calls(wood), load_settings(home).oops_once) == (3, True)
    wood.press("oops")
    assert at_the_step(wood).view.asking == "taps"


@pytest.mark.parametrize(("pause", "expected"), [(1, 6), (610, 3)])
def test_tries_that_fail_make_the_step_longer_for_a_while(wood, pause, expected):
    for _ in range(5):
        at_the_step(wood).press("oops")
    wood.clock.advance(pause)
    wood.log.clear()
    at_the_step(wood).tap_as_called()
    assert calls(wood) == expected


def test_a_game_that_could_be_carried_on_is_given_up_only_by_a_grown_up(wood):
    wood.throw(1)
    wood.companion.greet()
    wood.press("left")
    wood.press("go")
    assert wood.view.scene == "carry-on"
    wood.press("left")
    wood.tap_as_called()
    assert wood.view.state is None


@pytest.mark.parametrize(("lay_there", "scene"), [("deep-dark-wood", "game"), ("witchs-castle", "grown-up")])
def test_another_board_replaces_a_game_unasked_only_if_somebody_has_put_it_down(evenings, lay_there, scene):
    evening = evenings()
    evening.sight.board, evening.sight.pieces = lay_there, {"red": 0, "blue": 0}
    evening.companion.begin(evening.table("deep-dark-wood"), Seats(("red", "blue")))
    evening.throw(1)
    evening.sight.board = "witchs-castle"
    evening.wait(4)
    evening.press("go")
    assert evening.view.scene == scene
    evening.tap_as_called()
    assert (evening.view.scene, evening.view.game) == ("game", "witchs-castle")


def test_leaning_on_a_button_does_not_give_away_the_code(wood):
    wood.press("left", seconds=35)
    heard = wood.heard()
    assert "stuck down. My page has buttons too. My page is at" in heard and "code" not in heard
    assert "That button is free again." in heard


def test_younger_rules_that_were_chosen_by_ear_hold_for_a_rematch_and_are_not_saved(evenings, home):
    evening = evenings()
    evening.sight.dark = True
    evening.companion.greet()
    for button in ("right", "middle", "right", "right", "right", "left", "left", "left", "go"):
        evening.press(button)
    first = evening.companion.game_record()
    evening.open_menu()
    choose(evening, "New game")
    evening.press("go")
    second = evening.companion.game_record()
    assert (first.younger, second.younger, first.seed == second.seed) == (("red",), ("red",), False)
    assert load_settings(home).children == {}
