"""Starting, menus and first start, by voice and buttons alone."""

import pytest

from pi_companion.companion.remote import ChangeSettings, NewGame, Pause, Place, PressButton
from pi_companion.devices.protocols import BUTTONS
from pi_companion.speech.fakes import PacedVoice
from pi_companion.store.settings_file import load_settings
from tests.companion.conftest import WOOD, choose, positions


@pytest.fixture
def lobby(evenings):
    evening = evenings()
    evening.companion.greet()
    return evening


def test_it_offers_the_board_that_it_sees_and_names_the_pieces_on_the_start(lobby):
    lobby.wait(4.2)
    assert lobby.heard() == "Hello! Put a board under my camera."
    lobby.sight.board = "witchs-castle"
    lobby.wait(1)
    assert lobby.heard().startswith("Let's play Witch's Castle! Lay the sword")
    for piece in ("yellow", "red"):
        lobby.move(piece, 0)
        lobby.wait(1)
    assert lobby.heard().endswith("Hello, Yellow! Hello, Red! Press Go when you're ready.")
    lobby.press("go")
    assert (lobby.view.scene, lobby.view.players) == ("game", ("yellow", "red"))


def test_a_game_starts_by_buttons_alone_with_the_younger_child_first_and_short_rules(lobby):
    lobby.sight.fault = "unplugged"
    for button in ("right", "right", "go", "right", "left", "right", "right", "left", "left", "go"):
        lobby.press(button)
    record = lobby.parts.journal.unfinished()
    assert (record.game, record.players) == ("witchs-castle", ("blue", "red"))
    assert (record.younger, record.house) == (("blue",), ("short",))


def test_a_board_picked_by_button_is_not_snatched_away(lobby):
    lobby.sight.board = "deep-dark-wood"
    lobby.wait(1)
    lobby.press("right")
    lobby.wait(3)
    assert lobby.view.table == "witchs-castle"


def test_another_board_put_down_in_mid_game_is_offered_and_oops_goes_back(evenings):
    evening = evenings()
    evening.begin("deep-dark-wood")
    evening.throw(1)
    evening.sight.board = "witchs-castle"
    evening.wait(1.5)
    assert evening.view.scene == "game"
    evening.wait(1)
    assert "Let's play Witch's Castle!" in evening.heard()
    evening.sight.board = "deep-dark-wood"
    evening.press("oops")
    assert (evening.view.table, positions(evening)["red"]) == ("deep-dark-wood", 1)


def test_another_board_put_down_after_a_win_is_offered_at_once(evenings):
    evening = evenings()
    evening.begin("snakes-and-ladders")
    evening.companion.send(Place("red", 47))
    evening.move("red", 47)
    evening.throw(1)
    evening.move("red", 48)
    assert evening.view.scene == "ending"
    evening.sight.board = "witchs-castle"
    evening.wait(2.5)
    assert (evening.view.scene, evening.view.table) == ("players", "witchs-castle")
    assert evening.parts.journal.unfinished() is None


def test_a_child_alone_is_offered_the_companion(lobby):
    lobby.sight.board, lobby.sight.pieces = "deep-dark-wood", {"red": 0}
    lobby.wait(2)
    lobby.press("go")
    assert lobby.heard().endswith("Shall I play too?")
    lobby.press("right")
    assert (lobby.view.players, lobby.view.robot) == (("red", "blue"), "blue")


def test_a_restart_offers_to_carry_on_and_says_where_everybody_stands(wood, evenings):
    wood.throw(3)
    again = evenings()
    again.companion.greet()
    assert again.heard().endswith("Press Go to carry on.")
    again.press("go")
    assert again.heard() == "Red is on space three. Blue is on the start. Throw the die, Blue."


def test_an_input_is_on_the_disk_before_it_is_announced(evenings):
    evening = evenings()
    evening.begin(WOOD)
    stored = []
    evening._on_said = lambda _: stored.append(evenings().parts.journal.unfinished().inputs)
    evening.throw(3)
    assert stored[0] == (("3", False),)


@pytest.mark.parametrize("leave", [lambda e: e.press("oops"), lambda e: e.wait(20.2)])
def test_oops_or_twenty_idle_seconds_leaves_the_menu_and_undoes_nothing(wood, leave):
    wood.throw(1)
    wood.open_menu()
    wood.throw(6)
    assert wood.view.scene == "menu"
    leave(wood)
    assert (wood.view.scene, positions(wood)) == ("game", {"red": 1, "blue": 0})


def test_volume_has_a_floor_and_a_ceiling(wood, home):
    wood.open_menu()
    choose(wood, "Volume")
    for button, end in (("left", 1), ("right", 5)):
        for _ in range(7):
            wood.press(button)
        assert load_settings(home).volume == end


def test_younger_and_house_rules_are_switched_by_ear(wood, home):
    wood.open_menu()
    choose(wood, "Younger rules")
    choose(wood, "for Blue are off")
    assert wood.heard() == "Younger rules for Blue are on. That starts with the next game. Younger rules."
    choose(wood, "House rules")
    choose(wood, "An exact throw")
    choose(wood, "New game")
    wood.wait(1)
    wood.press("go")
    record = wood.parts.journal.unfinished()
    assert (record.younger, record.house) == (("blue",), ("exact-finish",))


def test_switches_are_read_out_as_they_now_stand(castle):
    castle.open_menu()
    choose(castle, "Waiting for Go")
    choose(castle, "printed cards is off")
    assert castle.heard() == "Holding up printed cards is on."
    assert (castle.view.settings.confirm, castle.view.settings.printed_cards) == (True, True)


def test_the_table_is_right_places_pieces_and_triggers_nothing(wood):
    wood.throw(3)
    wood.move("red", 4)
    wood.open_menu()
    choose(wood, "The table is right")
    assert (positions(wood)["red"], wood.view.state["waiting_for"]) == (4, "roll")
    assert wood.parts.journal.unfinished().inputs[-1].text == "place red 4"


def test_a_number_can_be_tapped_in_when_the_camera_sees_no_throw(wood):
    wood.open_menu()
    choose(wood, "Tap in")
    wood.press("middle")
    wood.press("go")
    assert positions(wood)["red"] == 1


def test_the_menu_speaks_the_address_changes_language_and_shuts_down(wood):
    wood.open_menu()
    choose(wood, "address")
    assert wood.heard().endswith("Thank you. My page is at 192.0.2.7:8080. The code is 4, 7, 1, 1.")
    choose(wood, "Language")
    assert wood.heard().endswith("Shall I speak Deutsch?")
    wood.press("right")
    assert wood.heard().endswith("Sprache: Deutsch.")
    choose(wood, "Ausschalten")
    assert wood.shut_downs == 1


def test_oops_takes_back_a_new_game_that_was_only_being_set_up(wood):
    wood.throw(1)
    wood.open_menu()
    choose(wood, "New game")
    wood.press("oops")
    assert (wood.view.scene, positions(wood)["red"]) == ("game", 1)


def test_the_first_start_tries_each_button_and_names_the_one_that_fails(evenings, home):
    evening = evenings()
    evening.companion.greet(walk=True)
    for button in BUTTONS:
        if button == "right":
            evening.wait(29)
        else:
            evening.press(button)
    heard = evening.heard()
    assert "I didn't feel the triangle button." in heard
    assert heard.endswith("Shall I wait for Go after every move?")
    evening.press("right")
    evening.tap_as_called()
    assert (load_settings(home).welcomed, load_settings(home).confirm) == (True, True)


def test_a_dead_first_button_is_not_taken_for_no_panel(evenings):
    evening = evenings()
    evening.companion.greet(walk=True)
    evening.press("go")
    evening.wait(29)
    assert "I didn't feel the round button." in evening.heard()
    assert (evening.view.scene, evening.view.settings.no_buttons) == ("welcome", False)


def test_with_no_buttons_it_speaks_the_address_within_twenty_seconds_and_the_page_plays(evenings):
    evening = evenings(voice=PacedVoice)
    evening.sight.board, evening.sight.pieces = "deep-dark-wood", {"red": 0, "blue": 0}
    evening.companion.greet(walk=True)
    evening.wait(20)
    assert "I can't feel any buttons. Use the ones on my page. My page is at 192.0.2.7" in evening.heard()
    evening.listen()
    evening.companion.send(PressButton("go"))
    evening.throw(3)
    assert positions(evening) == {"red": 3, "blue": 0}


def test_later_starts_give_the_address_at_once_until_a_real_button_is_pressed(evenings, home):
    first = evenings()
    first.companion.greet(walk=True)
    first.wait(20)
    again = evenings(**load_settings(home).model_dump())
    again.companion.greet(walk=True)
    assert again.heard().startswith("Hello! My buttons are on my page. My page is at")
    again.press("right")
    assert (load_settings(home).no_buttons, load_settings(home).welcomed) == (False, False)


def test_a_first_start_with_failed_pins_gives_the_address_once_and_goes_on(evenings):
    evening = evenings()
    evening.pins.unplug()
    evening.companion.greet(walk=True)
    evening.wait(30)
    assert (evening.heard().count("My page is at"), evening.view.scene) == (1, "choose-board")


def test_the_page_can_press_place_pause_and_start(wood):
    for request in (Place("red", 7), Place("red", 99), Place("nobody", 1), ChangeSettings({"volume": 99})):
        wood.companion.send(request)
    wood.companion.send(Pause(True))
    wood.throw(3)
    assert (positions(wood), wood.view.settings.volume) == ({"red": 7, "blue": 0}, 3)
    wood.companion.send(PressButton("go"))
    wood.wait(0.1)
    assert wood.view.scene == "game"
    wood.companion.send(NewGame("snakes-and-ladders", ("green", "red"), robot="red"))
    wood.wait(0.5)
    assert (wood.view.scene, wood.view.game, wood.view.robot) == ("game", "race", "red")


def test_a_game_started_from_the_page_is_set_up_aloud_and_takes_the_first_throw(lobby):
    lobby.sight.board, lobby.sight.pieces = "deep-dark-wood", {"blue": 0, "red": 0}
    lobby.companion.send(NewGame("deep-dark-wood", ("blue", "red")))
    lobby.wait(0.1)
    assert "Shuffle the trees. No peeking! Stand your pieces on the start." in lobby.heard()
    lobby.throw(3)
    assert positions(lobby) == {"blue": 3, "red": 0}


@pytest.mark.parametrize("players", [(), ("red", "blue")])
def test_the_last_winner_is_gone_from_the_view_once_another_game_is_set_up(evenings, players):
    evening = evenings()
    evening.begin('game = "race"\nlength = 2')
    evening.throw(2)
    evening.move("red", 2)
    assert evening.view.state["winner"] == "red"
    evening.companion.send(NewGame("deep-dark-wood", players))
    evening.wait(0.1)
    assert not (evening.view.state or {}).get("winner")


def test_the_views_steps_rise_while_nothing_happens(lobby):
    before = lobby.view.steps
    lobby.wait(1)
    assert lobby.view.steps == before + 10
