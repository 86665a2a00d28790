import pytest

from pi_companion.games.deep_dark_wood.rules import WoodBoard
from tests.rules.playing import Playing


def wood(spaces, *players, **options):
    return Playing(WoodBoard(length=20, spaces=spaces), *players, **options)


def test_only_the_landing_counts():
    game = wood({1: "riverbank", 2: "fox"}).play(3)
    assert (game.red, game.kinds, game.asks) == (3, ["hop", "turn"], ("blue", "roll"))


def test_step_on_chains_into_whatever_follows():
    game = wood({2: "step-on", 3: "step-on", 4: "owl"}).play(2)
    assert game.kinds == ["hop", "step-on", "step-on", "meet"]
    assert game.event("meet").facts == {"creature": "owl"}


def test_the_riverbank_costs_one_turn():
    game = wood({2: "riverbank"}).play(2, 1)
    assert (game.event("skipped").player, game.state.turn) == ("red", "blue")
    assert game.play(3).state.turn == "red"


def test_play_goes_on_when_everyone_is_on_the_riverbank():
    assert wood({2: "riverbank"}).play(2, 2).kinds == ["hop", "riverbank", "skipped", "skipped", "turn"]


@pytest.mark.parametrize(
    ("creatures", "pictures", "older", "younger"),
    [
        ("fox owl snake", "gruffalo", "fooled", "fooled"),
        ("fox owl snake", "claws eyes teeth", "stay", "fooled"),
        ("fox owl snake", "animals", "scared", "stay"),
        ("gruffalo", "animals", "fooled", "fooled"),
        ("gruffalo", "gruffalo claws eyes teeth", "scared", "stay"),
    ],
)
def test_each_picture_for_each_creature_and_age(creatures, pictures, older, younger):
    follows = {"fooled": ("red", "forward"), "scared": ("red", "back"), "stay": ("blue", "move")}
    for creature in creatures.split():
        for picture in pictures.split():
            for little_one, outcome in (("blue", older), ("red", younger)):
                game = wood({4: creature}, younger=[little_one]).play(4, picture)
                assert game.event(outcome).facts == {"creature": creature, "picture": picture}
                assert (game.state.turn, game.game.asking(game.state).purpose) == follows[outcome]


def test_the_swap_comes_after_the_move_and_before_the_next_flip():
    assert wood({4: "fox", 6: "owl"}).play(4, "gruffalo", 2).kinds == ["forward", "swap-trees", "meet"]


def test_nobody_swaps_when_anyone_is_younger():
    assert wood({4: "fox"}, younger=["blue"]).play(4, "eyes").kinds == ["stay", "put-back", "turn"]


def test_a_win_skips_the_swap_until_the_others_play_on():
    game = wood({18: "fox"}, at={"red": 17}).play(1, "gruffalo", 6)
    assert (game.kinds, game.red, game.event("forward").facts["count"]) == (["forward", "win"], 20, 2)
    assert game.play("play-on").kinds == ["play-on", "swap-trees", "turn"]


def test_going_back_stops_at_the_start():
    assert wood({2: "fox"}).play(2, "animals", 6).red == 0


@pytest.mark.parametrize(
    ("house", "asks"), [((), ("blue", "roll")), (["backward-counts"], ("red", "picture"))]
)
def test_a_backward_landing_counts_only_by_house_rule(house, asks):
    assert wood({2: "owl", 4: "fox"}, house=house).play(4, "animals", 2).asks == asks


def test_an_exact_finish_refuses_a_high_roll_and_a_high_bonus():
    game = wood({18: "fox"}, ["red"], house=["exact-finish"], at={"red": 17}).play(4)
    assert (game.red, game.event("too-high").facts) == (17, {"roll": 4, "needed": 3})
    assert game.play(1, "gruffalo", 3).kinds == ["too-high", "swap-trees", "turn"]
    assert game.play(2).winner == "red"
