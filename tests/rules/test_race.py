import pytest

from pi_companion.games.race.board import RaceBoard
from pi_companion.rules.inputs import IllegalInput
from tests.rules.playing import Playing


def race(spaces, at=0, **settings):
    return Playing(RaceBoard(length=20, spaces=spaces, **settings), at={"red": at})


@pytest.mark.parametrize(
    ("kind", "event", "end"),
    [
        ("to 9", "jump-forward", 9),
        ("to 1", "jump-back", 1),
        ("+2", "forward", 5),
        ("-2", "back", 1),
        ("-9", "back", 0),
        ("+99", "forward", 20),
    ],
)
def test_a_space_moves_the_piece(kind, event, end):
    game = race({3: kind}).play(3)
    assert game.red == game.event(event).end == end


def test_spaces_chain_and_each_says_its_line_first():
    game = race({3: "to 9", 9: "-1", 8: "say"}, lines={3: "Up!", 8: "Hello."}).play(3)
    assert game.kinds == ["hop", "line", "jump-forward", "back", "line", "turn"]
    assert game.events[1].facts == {"line": "Up!"}


def test_two_turns_are_missed():
    game = race({3: "miss 2"}).play(3)
    assert [game.play(4).state.turn for _ in range(3)] == ["blue", "blue", "red"]


def test_a_space_gives_another_throw():
    assert race({3: "again"}).play(3).asks == ("red", "roll")


@pytest.mark.parametrize(("six_again", "turn"), [(True, "red"), (False, "blue")])
def test_a_six_throws_again_only_if_the_board_says_so(six_again, turn):
    assert race({}, six_again=six_again).play(6).state.turn == turn


def test_a_missed_turn_cancels_the_six():
    assert race({6: "miss"}, six_again=True).play(6).state.turn == "blue"


def test_a_six_on_an_again_space_gives_one_more_throw():
    assert race({6: "again"}, six_again=True).play(6, 1).state.turn == "blue"


@pytest.mark.parametrize(("finish", "end"), [("overshoot", 20), ("exact", 18), ("bounce", 17)])
def test_too_high_a_roll_at_the_finish(finish, end):
    game = race({}, at=18, finish=finish).play(5)
    assert (game.red, game.winner) == (end, "red" if end == 20 else None)
    assert race({}, at=18, finish=finish).play(2).winner == "red"


def test_a_bounce_lands_but_a_refused_roll_does_not():
    assert race({17: "to 2"}, at=18, finish="bounce").play(5).red == 2
    assert race({18: "miss"}, at=18, finish="exact").play(5).kinds == ["too-high", "turn"]


COLOURS = {"colours": ("red", "blue", "green"), "faces": ("red", "blue", "red red", "to 9")}
THREE = ("red", "blue", "green")


def crowded(spaces, at, **settings):
    return Playing(RaceBoard(length=20, spaces=spaces, **settings), THREE, at=at)


@pytest.mark.parametrize("typed", ["3+4", "4+3", " 3 + 4 "])
def test_two_dice_are_one_input(typed):
    assert race({}, dice=2).play(typed).red == 7


@pytest.mark.parametrize(("settings", "typed"), [({"dice": 2}, "7"), ({}, "3+4"), (COLOURS, "green")])
def test_a_throw_that_the_dice_cannot_give_is_refused(settings, typed):
    with pytest.raises(IllegalInput, match="waiting for red's roll"):
        race({}, **settings).play(typed)


def test_an_opening_counts_in_either_order_only_from_the_start_and_its_space_does_not_act():
    board = {"dice": 2, "opening": {"3+6": 15}}
    assert race({15: "to 2"}, **board).play("6+3").red == 15
    assert race({}, at=1, **board).play("3+6").red == 10


@pytest.mark.parametrize(
    ("at", "face", "event", "end"),
    [
        (1, "red", "next-colour", 4),
        (1, "blue", "next-colour", 2),
        (1, "red red", "second-colour", 7),
        (17, "blue", "no-colour-left", 20),
        (17, "red red", "no-colour-left", 20),
        (1, "to 9", "face-forward", 9),
        (12, "to 9", "face-back", 9),
    ],
)
def test_a_face_that_is_no_number(at, face, event, end):
    game = race({}, at=at, finish="exact", **COLOURS).play(face)
    assert game.red == game.event(event).end == end


def test_only_the_second_of_a_double_colour_acts():
    assert race({1: "to 18", 4: "+1"}, **COLOURS).play("red red").red == 5


@pytest.mark.parametrize(
    ("spaces", "at", "finish", "end"),
    [
        ({4: "same", 8: "same"}, 0, "overshoot", 12),
        ({18: "same"}, 18, "bounce", 14),
        ({4: "to 3", 3: "same"}, 0, "overshoot", 0),
        ({18: "same"}, 14, "exact", 18),
        ({18: "same"}, 14, "bounce", 18),
        ({4: "same", 8: "to 4"}, 0, "overshoot", 4),
    ],
)
def test_same_goes_on_the_way_it_came_and_no_space_acts_twice(spaces, at, finish, end):
    assert race(spaces, at=at, finish=finish).play(4).red == end


def test_same_hops_to_the_colour_again():
    assert race({2: "same"}, **COLOURS).play("blue").red == 5


def test_a_piece_waits_until_another_takes_its_place():
    game = crowded({3: "wait"}, {}).play(3, 1, 1)
    assert (game.kinds, game.state.turn) == (["hop", "still-stuck", "turn"], "blue")
    game.play(2)
    assert (game.event("freed").player, game.state.stuck) == ("red", ("blue",))
    assert game.play(1).state.turn == "red"


def test_a_short_wait_is_two_missed_turns():
    game = Playing(RaceBoard(length=20, spaces={3: "wait"}), house=["short-wait"]).play(3)
    assert (game.kinds, game.state.stuck) == (["hop", "stuck-awhile", "turn"], ())
    assert [game.play(roll).state.turn for roll in (1, 1, 4)] == ["blue", "blue", "red"]


def test_when_everybody_waits_the_next_in_turn_is_freed():
    game = race({3: "wait", 4: "wait"}).play(3, 4)
    assert (game.event("all-stuck").player, game.state.stuck) == ("red", ("blue",))


def test_the_last_on_the_way_never_waits_for_those_who_have_gone():
    game = race({3: "wait"}).play(3, "leave blue")
    assert (game.state.turn, game.state.stuck) == ("red", ())


def test_a_swap_is_with_the_earlier_of_two_leaders_and_neither_space_acts():
    game = crowded({3: "swap", 9: "+5"}, {"blue": 9, "green": 9}).play(3)
    assert game.state.positions == {"red": 9, "blue": 3, "green": 9}
    assert "no-swap" in crowded({3: "swap"}, {"blue": 3}).play(3).kinds


def test_being_moved_ends_a_wait_but_not_a_missed_turn():
    assert race({5: "wait", 3: "swap"}).play(5, 3).asks == ("red", "roll")
    assert race({5: "miss", 3: "swap"}).play(5, 3).asks == ("blue", "roll")


@pytest.mark.parametrize(("crowd", "end"), [("share", 5), ("swap", 2), ("start", 0)])
def test_the_crowd_makes_room(crowd, end):
    game = crowded({2: "+9"}, {"red": 2, "blue": 5, "green": 5}, crowd=crowd).play(3)
    assert game.state.positions == {"red": 5, "blue": end, "green": end}


@pytest.mark.parametrize("spaces", [{5: "wait"}, {5: "to 2"}])
def test_nobody_makes_room_on_a_wait_or_for_a_piece_that_is_back_where_it_was(spaces):
    at = {"red": 2, "blue": 5, "green": 2}
    positions = crowded(spaces, at, crowd="start").play(3).state.positions
    assert (positions["blue"], positions["green"]) == (5, 2)


def test_a_displaced_piece_that_is_put_elsewhere_does_not_cut_the_turn_short():
    game = crowded({}, {"blue": 3}, crowd="start").play(3)
    assert game.game.stop_short("3", game.event("bumped"), 1) is None
