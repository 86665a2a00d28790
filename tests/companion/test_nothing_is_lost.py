"""A replaced game, an OOPS, what a child knows and who has which piece all outlast what is done to them."""

import pytest

from pi_companion.companion.remote import ChangeSettings, GoBackTo, NewGame
from pi_companion.store.settings import Child, Settings
from pi_companion.store.settings_file import load_settings, save_settings
from tests.companion.conftest import WOOD, choose, inputs, positions

MIA, TOM = Child(name="Mia", age=3, younger=True), Child(name="Tom", age=6)


def send(evening, request):
    evening.companion.send(request)
    evening.wait(0.1)


def play(evening, *throws):
    for throw in throws:
        evening.throw(throw)
        while evening.view.moves_due:
            evening.move(*next(iter(evening.view.moves_due.items())))


def restarted(evenings, **settings):
    evening = evenings(**settings)
    evening.companion.greet()
    evening.press("go")
    return evening


@pytest.fixture
def replaced(begin):
    evening = begin("deep-dark-wood")
    play(evening, 1)
    send(evening, NewGame("snakes-and-ladders", ("green", "red")))
    evening.throw(2)
    return evening


def test_a_replaced_game_is_had_back_by_ear_even_after_a_restart(replaced, evenings):
    evening = restarted(evenings)
    evening.open_menu()
    choose(evening, "earlier game")
    assert evening.heard().endswith("Deep Dark Wood. Red is on space one. Blue is on the start.")
    evening.press("go")
    assert (evening.view.table, positions(evening)) == ("deep-dark-wood", {"red": 1, "blue": 0})
    assert restarted(evenings).view.table == "deep-dark-wood"


def test_the_page_has_a_game_back_and_the_one_that_it_replaces_is_kept_in_turn(replaced):
    for table, played in (("deep-dark-wood", ["1"]), ("snakes-and-ladders", ["2"])):
        (earlier,) = replaced.view.earlier_games
        send(replaced, GoBackTo(earlier.key))
        assert (earlier.table, replaced.view.table, inputs(replaced)) == (table, table, played)
    send(replaced, GoBackTo("no such game"))
    assert inputs(replaced) == ["2"]


@pytest.mark.parametrize(("undos", "offered"), [(2, 0), (4, 1)])
def test_a_game_that_oops_unwound_by_over_a_round_is_had_back(begin, undos, offered):
    evening = begin('game = "race"\nlength = 40')
    play(evening, 1, 2, 3, 4)
    for _ in range(undos):
        evening.press("oops")
    evening.tap_in("6")
    assert len(evening.view.earlier_games) == offered
    for earlier in evening.view.earlier_games:
        send(evening, GoBackTo(earlier.key))
        assert inputs(evening) == ["1", "2", "3", "4"]


@pytest.mark.parametrize("undos", [1, 2], ids=["in mid-game", "right back to the start"])
def test_an_oops_is_taken_back_after_a_restart(wood, evenings, undos):
    play(wood, 1, 3)
    for _ in range(undos):
        wood.press("oops")
    evening = restarted(evenings)
    evening.open_menu()
    for _ in range(undos):
        choose(evening, "Take back the Oops")
    assert (inputs(evening), evening.view.can_redo) == (["1", "3"], False)


@pytest.mark.parametrize(
    ("changes", "is_explained"),
    [([{"name": "Mya"}], False), ([None, {"name": "Zoe"}], True)],
    ids=["respelt", "removed, and another added"],
)
def test_what_a_child_knows_follows_a_new_spelling(evenings, changes, is_explained):
    first = evenings(children={"red": {"name": "Mia"}})
    first.begin(WOOD)
    first.throw(1)
    assert "Pick up your piece." in first.heard()
    for child in changes:
        send(first, ChangeSettings({"children": {"red": child} if child else {}}))
    again = evenings(children={"red": changes[-1]})
    again.begin(WOOD)
    again.throw(1)
    assert ("Pick up your piece." in again.heard()) == is_explained


@pytest.fixture
def swapped(evenings, home):
    """Mia and Tom have answered that they have each other's pieces, and begun to play."""
    save_settings(home, Settings(children={"red": MIA, "blue": TOM}))
    evening = evenings(children={"red": MIA, "blue": TOM})
    evening.sight.board, evening.sight.pieces = "deep-dark-wood", {"red": 0, "blue": 0}
    evening.companion.greet()
    evening.wait(2)
    for button in ("go", "left"):
        evening.press(button)
    for name in ("Tom?", "Mia?"):
        choose(evening, name)
    evening.throw(1)
    return evening


def test_pieces_that_children_swapped_are_remembered_and_no_setting_is_changed(swapped, evenings, home):
    send(swapped, ChangeSettings({"volume": 2}))
    saved = load_settings(home)
    assert (saved.children, saved.volume) == ({"red": MIA, "blue": TOM}, 2)
    assert restarted(evenings, **saved.model_dump()).view.names == {"blue": "Mia", "red": "Tom"}


def test_a_grown_ups_change_reaches_the_child_who_has_the_piece_now(swapped, evenings, home):
    older = TOM.model_copy(update={"age": 7})
    send(swapped, ChangeSettings({"children": {"red": older, "blue": MIA}}))
    saved = load_settings(home)
    assert saved.children == {"red": older, "blue": MIA}
    assert restarted(evenings, **saved.model_dump()).view.settings.children == saved.children


def test_a_family_that_was_edited_by_hand_is_taken_as_written(swapped, evenings):
    written = {"red": MIA, "green": TOM}
    assert evenings(children=written).view.settings.children == written


@pytest.mark.parametrize(
    ("children", "others", "words"),
    [
        (
            {"red": TOM, "blue": MIA},
            [],
            "Tom has red now. Mia has blue now. Each piece keeps its rules until the next game. "
            "Throw the die, Tom.",
        ),
        (
            {"red": MIA, "blue": Child(name="Zoe")},
            [TOM],
            "Zoe has blue now. Tom has no piece in this game. Throw the die, Mia.",
        ),
        ({"red": MIA, "blue": Child(name="Thom")}, [{"name": "Zoe"}], ""),
    ],
    ids=["a swap", "a child with no piece", "a new spelling"],
)
def test_pieces_that_change_hands_in_mid_game_are_announced(begin, children, others, words):
    evening = begin(WOOD, children={"red": MIA, "blue": TOM}, other_children=[{"name": "Zoe"}])
    send(evening, ChangeSettings({"children": children, "other_children": others}))
    assert evening.heard() == words
