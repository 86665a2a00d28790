import pytest

from pi_companion.games.witchs_castle.board import CastleBoard
from pi_companion.games.witchs_castle.rules import WitchsCastle
from tests.rules.playing import Playing

THREE = ("red", "blue", "green")
LOSE_BET = ("high", 1)
WIN_AND_STAY = ("high", 4, "stay")


def castle(spaces=None, form="human", *, fences=(), burrows=(), forms=None, **options):
    board = CastleBoard(length=30, sword=24, spaces=spaces or {}, fences=fences, burrows=burrows)
    return Playing(board, forms={"red": form, **(forms or {})}, **options)


@pytest.mark.parametrize(
    ("form", "end", "modifier"),
    [
        ("human", 3, []),
        ("rabbit", 3, []),
        ("hawk", 4, ["faster"]),
        ("owl", 5, ["faster"]),
        ("bear", 2, ["slower"]),
    ],
)
def test_each_form_has_its_pace(form, end, modifier):
    game = castle(form=form).play(3)
    assert (game.red, game.kinds) == (end, [*modifier, "walk", "turn"])


def test_a_turn_opens_with_the_form():
    assert castle(forms={"blue": "owl"}).play(1).event("turn").facts == {"form": "owl"}


def test_a_napping_bear_triggers_nothing():
    assert castle({5: "card"}, "bear", at={"red": 5}).play(1).kinds == ["nap", "turn"]


def test_number_spaces_act_on_landing_and_never_chain():
    assert castle({1: "-2", 2: "+3", 4: "card", 5: "+3"}, fences=(3,)).play(2).red == 5


def test_a_bear_ignores_only_negative_spaces():
    assert castle({3: "-2"}, "bear").play(4).event("bear-ignores").facts == {"count": 2}
    assert castle({3: "+2"}, "bear").play(4).red == 5


def test_a_paused_walk_is_told_in_legs():
    game = castle({2: "change", 3: "card"}).play(6)
    assert game.event("walk-to-change").facts == {"count": 2, "form": "human", "left": 4}
    assert game.play(*WIN_AND_STAY).kinds == ["stay", "resume-to-card"]
    assert game.play("become-owl").kinds == ["card-become", "become", "resume", "turn"]
    assert game.red == 6


def test_the_space_set_out_from_does_nothing():
    assert castle({2: "change"}, at={"red": 2}).play(1).asks == ("blue", "roll")


@pytest.mark.parametrize("call", ["low", "high"])
@pytest.mark.parametrize("roll", range(1, 7))
def test_low_is_one_to_three(call, roll):
    game = castle({2: "change"}).play(2, call)
    assert game.game.asking(game.state).purpose == "bet"
    won = roll in {"low": (1, 2, 3), "high": (4, 5, 6)}[call]
    assert game.play(roll).state.waiting_for == ("stay-or-change" if won else "roll")


@pytest.mark.parametrize(("roll", "form"), [(2, "rabbit"), (3, "hawk"), (4, "owl"), (5, "bear")])
def test_the_die_picks_the_form_but_a_six_or_the_same_form_is_rolled_again(roll, form):
    game = castle({2: "change"}).play(2, "low", 1, "change")
    assert (game.play(6).kinds, game.play(1).kinds) == (["reroll-six"], ["reroll-same"])
    assert game.play(roll).event("become").facts == {"form": form, "was": "human"}


def test_a_fence_holds_a_walker_without_a_landing_and_is_climbed_next_turn():
    game = castle({3: "-2"}, fences=(3,)).play(5)
    assert (game.red, game.kinds) == (3, ["walk-to-fence", "turn"])
    assert game.play(1, 2).kinds == ["climb-over", "walk", "turn"]


def test_an_exact_roll_lands_at_a_fence():
    assert castle({3: "-2"}, fences=(3,)).play(3).red == 1


@pytest.mark.parametrize("form", ["hawk", "owl"])
def test_birds_fly_over_fences(form):
    assert castle(form=form, fences=(1,)).play(3).kinds == ["faster", "fly-over", "walk", "turn"]


def test_a_change_at_a_fence_acts_first_and_the_new_form_decides():
    assert castle({3: "change"}, fences=(3,)).play(5, *LOSE_BET, 4).red == 5
    assert castle({3: "change"}, fences=(3,)).play(5, *LOSE_BET, 5).kinds == ["become", "held-up", "turn"]


def test_short_ignores_what_is_passed_or_at_a_fence():
    spaces = {1: "card", 3: "change"}
    assert castle(spaces, house=["short"], fences=(3,)).play(5).asks == ("blue", "roll")
    assert castle(spaces, house=["short"]).play(3).asks == ("red", "bet")


def test_short_is_the_default_for_younger_children():
    assert (WitchsCastle.default_house(True), WitchsCastle.default_house(False)) == ({"short"}, set())


@pytest.mark.parametrize(("form", "roll", "end"), [("rabbit", 2, 9), ("rabbit", 5, 9), ("human", 2, 2)])
def test_only_a_rabbit_takes_a_burrow_and_its_exit_does_nothing(form, roll, end):
    assert castle({9: "+3"}, form, burrows=((2, 9),)).play(roll).red == end


@pytest.mark.parametrize(("card", "end"), [("forward-3", 5), ("back-4", 0)])
def test_a_movement_card_replaces_the_steps_and_triggers_nothing(card, end):
    game = castle({2: "card", 5: "change"}, "rabbit", fences=(3,), burrows=((4, 9),)).play(6, card)
    assert (game.red, game.asks) == (end, ("blue", "roll"))


@pytest.mark.parametrize(("answer", "end"), [("follow", 0), ("refuse", 4)])
def test_a_hawk_weighs_its_card(answer, end):
    assert castle({2: "card"}, "hawk").play(3, "back-2", answer).red == end


@pytest.mark.parametrize(("green", "rival"), [(9, "green"), (8, "blue")])
def test_the_rival_is_furthest_ahead_or_else_nearest_the_first_seat(green, rival):
    game = castle({2: "card"}, players=THREE, at={"blue": 8, "green": green}).play(2, "rival-bear")
    assert game.event("become").player == rival


def test_a_leading_hawk_is_spared_and_nobody_suffers_instead():
    game = castle({2: "card"}, players=THREE, at={"blue": 8}, forms={"blue": "hawk"}).play(2, "rival-bear")
    assert game.kinds == ["card-rival", "hawk-spared", "turn"]


def test_others_changes_every_opponent_and_makes_the_carrier_drop_the_sword():
    game = castle({2: "card"}, players=THREE, at={"green": 27}, sword="green").play(2, "others-rabbit")
    assert game.state.forms == {"red": "human", "blue": "rabbit", "green": "rabbit"}
    assert (game.event("sword-dropped").player, game.state.sword) == ("green", 27)


def test_a_card_that_changes_nobody_says_so():
    assert "already" in castle({2: "card"}).play(2, "become-human").kinds
    assert "no-rival" in castle({2: "card"}, players=["red"]).play(2, "rival-bear").kinds


def test_only_a_human_takes_the_sword_in_passing():
    assert castle(at={"red": 22}).play(4).state.sword == "red"
    assert castle(form="rabbit", at={"red": 22}).play(4).state.sword == 24


def test_the_sword_is_taken_going_backwards_and_on_becoming_human():
    assert castle({26: "-3"}, at={"red": 25}).play(1).state.sword == "red"
    assert castle({26: "change"}, "owl", at={"red": 23}, sword=26).play(1, *LOSE_BET, 1).state.sword == "red"


def test_the_sword_is_taken_as_a_turn_opens_but_never_stolen():
    assert castle(at={"blue": 24}).play(1).state.sword == "blue"
    assert castle(at={"red": 22, "blue": 24}, sword="blue").play(2).state.sword == "blue"


def test_the_carrier_wins_without_an_exact_roll():
    assert castle(at={"red": 28}, sword="red").play(6).winner == "red"


@pytest.mark.parametrize(("sword", "end"), [(24, 21), ("blue", 21), (27, 21), (10, 7), (2, 0)])
def test_the_witch_throws_out_whoever_has_no_sword(sword, end):
    game = castle({21: "card"}, "owl", at={"red": 28}, sword=sword).play(1)
    assert (game.red, game.state.forms["red"], game.state.sword) == (end, "human", sword)
    assert game.asks == ("blue", "roll")


def test_the_strict_witch_sends_you_to_bet_as_you_are():
    spaces = {5: "change", 15: "change", 26: "change"}
    game = castle(spaces, "owl", at={"red": 28}, house=["strict-witch"]).play(6)
    assert (game.red, game.state.forms["red"], game.asks) == (15, "owl", ("red", "bet"))
    assert (game.play(*WIN_AND_STAY).red, game.asks) == (15, ("blue", "roll"))


def test_the_strict_witch_falls_back_without_a_change_space():
    assert castle(at={"red": 28}, house=["strict-witch"]).play(6).red == 21


def test_playing_on_returns_the_sword_and_leaves_the_winner_in_peace():
    game = castle({2: "card"}, at={"red": 28}, sword="red").play(6, "play-on")
    assert game.event("sword-returned").facts["space"] == game.state.sword == 24
    assert game.play(2, "others-rabbit").state.forms["red"] == "human"


def test_placing_a_human_on_the_sword_does_not_take_it():
    assert castle().play("place red 24").state.sword == 24
