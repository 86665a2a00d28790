"""Children who come and go, swap pieces, and press what they shouldn't."""

import pytest

from pi_companion.companion.match import Match
from pi_companion.companion.remote import ChangeSeat, Place
from pi_companion.store.settings import Child
from tests.companion.conftest import WOOD, choose, positions

MIA, TOM = Child(name="Mia", age=3, younger=True), Child(name="Tom", age=6)


@pytest.fixture
def three(evenings):
    evening = evenings()
    evening.begin(WOOD, ("red", "blue", "green"))
    evening.heard()
    return evening


def change(evening, piece, how):
    evening.companion.send(ChangeSeat(piece, how))
    evening.wait(0.1)


def test_a_child_who_leaves_in_mid_question_is_skipped_and_comes_back_where_they_were(three):
    three.throw(4)
    three.move("red", 4)
    three.heard()
    change(three, "red", "leave")
    assert three.heard() == (
        "We'll play on without Red. Put the tree back. Now swap any two trees, to muddle everybody up. "
        "Throw the die, Blue."
    )
    assert list(three.sight.focused.expected) == ["blue", "green"]
    for piece in ("blue", "green"):
        three.throw(1)
        three.move(piece, 1)
    assert three.view.state["turn"] == "blue"
    change(three, "red", "join")
    assert (three.view.players, positions(three)["red"]) == (("red", "blue", "green"), 4)


@pytest.mark.parametrize(("piece", "how"), [("red", "leave"), ("blue", "hand-over"), ("yellow", "join")])
def test_comings_and_goings_are_resumed_and_undone(three, piece, how):
    before = three.view
    change(three, piece, how)
    now = three.view
    assert (now.players, now.robot) != (before.players, before.robot)
    resumed = Match(three.parts.journal.unfinished(), three.parts.journal)
    assert (resumed.seats.players, resumed.seats.robot) == (now.players, now.robot)
    three.press("oops")
    assert (three.view.players, three.view.robot, three.view.state) == (before.players, None, before.state)


def test_a_piece_that_has_left_is_not_put_right(three):
    change(three, "green", "leave")
    three.move("green", 5)
    three.companion.send(Place("green", 0))
    three.wait(0.1)
    assert list(three.sight.focused.expected) == ["red", "blue"]


def test_the_last_child_can_neither_leave_nor_hand_over(wood):
    change(wood, "blue", "hand-over")
    assert (wood.view.seat_changes["red"], wood.view.seat_changes["blue"]) == ((), ("join", "leave"))
    change(wood, "red", "leave")
    assert wood.view.players == ("red", "blue")


def test_a_leaver_gives_up_the_sword_and_a_latecomer_is_human(evenings):
    evening = evenings()
    evening.begin('game = "witchs-castle"\nlength = 20\nsword = 1')
    evening.throw(2)
    evening.move("red", 2)
    change(evening, "red", "leave")
    change(evening, "green", "join")
    assert (evening.view.state["sword"], evening.view.state["forms"]["green"]) == (1, "human")


def test_a_piece_that_has_left_the_board_is_asked_about_and_can_be_played_for(wood):
    for piece, space in (("red", 1), ("blue", 3)):
        wood.throw(space)
        wood.move(piece, space)
    wood.move("red", None)
    wood.wait(6.5)
    assert wood.heard().endswith("The triangle lets me play for Red. Has Red gone?")
    wood.press("right")
    wood.wait(1)
    assert wood.heard().startswith("I'll play for Red. I threw a")


def test_a_child_who_never_throws_is_offered_a_skip_with_the_later_reminder(wood):
    wood.wait(34)
    assert wood.heard().endswith("Has Red gone?")
    wood.press("left")
    assert wood.view.players == ("blue",)


def test_a_piece_that_arrives_on_the_start_is_invited_once_and_a_bystander_never(wood):
    wood.sight.pieces |= {"green": None, "yellow": 0}
    wood.wait(2)
    wood.move("green", 0)
    wood.wait(4)
    assert wood.heard().count("joining in?") == 1
    wood.press("right")
    assert wood.view.players == ("red", "blue", "green")


def test_the_menu_lets_a_child_leave(three):
    three.open_menu()
    choose(three, "leaving or joining")
    choose(three, "without Green")
    assert (three.view.scene, three.view.players) == ("game", ("red", "blue"))


def test_setting_the_volume_returns_to_the_menu(wood):
    wood.open_menu()
    choose(wood, "Volume")
    wood.press("go")
    assert (wood.view.scene, wood.log[-1]) == ("menu", "Volume.")


@pytest.mark.parametrize("board", [[], ["right"]], ids=["the same board", "another"])
def test_a_new_game_keeps_the_players(evenings, board):
    evening = evenings(children={"green": MIA})
    evening.begin(WOOD, ("green", "red"), robot="red")
    evening.open_menu()
    choose(evening, "New game")
    for button in board:
        evening.press(button)
        evening.sight.board = evening.view.table
    evening.wait(0.2)
    evening.press("go")
    assert (evening.view.scene, evening.view.players, evening.view.robot) == ("game", ("green", "red"), "red")


@pytest.fixture
def siblings(evenings):
    evening = evenings(children={"red": MIA, "blue": TOM})
    evening.sight.board, evening.sight.pieces = "deep-dark-wood", {"red": 0, "blue": 0}
    evening.companion.greet()
    evening.wait(2)
    evening.heard()
    evening.press("go")
    return evening


def test_last_times_pieces_are_offered(siblings):
    assert siblings.heard().startswith("Mia has red. Tom has blue.")
    siblings.press("go")
    assert siblings.view.names == {"red": "Mia", "blue": "Tom"}


def test_a_childs_name_rules_and_age_follow_them_to_another_piece(siblings):
    siblings.press("left")
    choose(siblings, "Tom?")
    choose(siblings, "Mia?")
    record = siblings.companion.game_record()
    assert (record.players, record.younger) == (("blue", "red"), ("blue",))
    assert siblings.view.names == {"blue": "Mia", "red": "Tom"}


def test_a_guest_takes_nobodys_name_and_no_profile_is_lost(siblings):
    siblings.press("left")
    choose(siblings, "A guest?")
    choose(siblings, "Tom?")
    assert siblings.view.names == {"red": "Red", "blue": "Tom"}
    assert siblings.view.settings.other_children == (MIA,)
