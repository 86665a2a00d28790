"""One evening after another: what is fresh, what is remembered, and how a loser is treated."""

import json
import re

import pytest

from pi_companion.companion.remote import Forget
from pi_companion.companion.services.milestones import milestones
from pi_companion.narration.storybook import load_storybook
from pi_companion.store.experience import Experience
from pi_companion.store.settings import Child
from tests.companion.conftest import CASTLE, WOOD, choose

FAMILY = {"red": Child(name="Mia"), "blue": Child(name="Tom")}
DASH = 'game = "race"\nlength = 9\n[spaces]\n2 = "to 4"\n5 = "to 1"'
LANE = 'game = "race"\nlength = 30'
STORIES = load_storybook("en", "race").stories["any-game"]


def play(evening, *throws):
    for throw in throws:
        evening.listen()
        evening.throw(throw)
        while evening.view.moves_due:
            evening.listen()
            evening.move(*next(iter(evening.view.moves_due.items())))
    evening.listen()


def game(evening, *throws, board=DASH):
    """All that is said in one game, in which nobody plays on."""
    evening.heard()
    evening.begin(board)
    play(evening, *throws)
    evening.press("left")
    evening.listen()
    evening.wait(11)  # The tally of stories is saved a little later.
    return evening.heard()


MIA_WINS, TOM_WINS = (6, 1, 6), (1, 6, 2, 6)
A_LONG_RACE = (3,) * 19


# Each evening differs


def test_a_first_game_has_no_story_and_each_later_one_tells_the_next_from_end_to_end(evenings):
    first, second, third = (game(evenings(children=FAMILY), *A_LONG_RACE, board=LANE) for _ in range(3))
    assert not any(story.opening in first for story in STORIES)
    for said, story in ((second, STORIES[0]), (third, STORIES[1])):
        turns = [
            said[: said.index(part)].count("Move") + said[: said.index(part)].count("Hop")
            for part in story.parts
        ]
        assert turns == sorted(set(turns))
        assert said.count("Everybody, ") == 1


def test_a_sudden_end_still_tells_the_whole_story(evenings):
    game(evenings(), *MIA_WINS)
    said = game(evenings(), *MIA_WINS)
    assert [said.count(part) for part in STORIES[0].parts] == [1] * 5


def test_a_story_goes_on_after_a_restart(evenings):
    game(evenings(), *MIA_WINS)
    evening = evenings()
    evening.begin(LANE)
    play(evening, *A_LONG_RACE[:6])
    evening.wait(11)
    before, evening = evening.heard(), evenings()
    evening.companion.greet(evening.table(LANE))
    evening.lay(evening.table(LANE), ("red", "blue"))
    evening.sight.pieces = {"red": 9, "blue": 9}
    evening.press("go")
    play(evening, *A_LONG_RACE[6:])
    evening.press("left")
    said = before + evening.heard()
    assert [said.count(part) for part in STORIES[0].parts] == [1] * 5


def test_a_creature_repeats_nothing_until_it_has_run_out(evenings):
    evening, greetings = evenings(), load_storybook("en", "deep-dark-wood").sayings["fox.greets"]
    heard = []
    for _ in range(len(greetings) + 1):
        evening.begin(WOOD)
        play(evening, 4)
        heard.append(re.search(r"the fox! (.*?) Turn over", evening.heard())[1])
    assert len(set(heard)) == len(greetings) >= 12
    assert heard[-1] == heard[0]


def test_a_story_waits_for_an_evening_when_the_voice_has_it_ready(evenings):
    game(evenings(), *MIA_WINS)
    unready = evenings(is_rendered=lambda say: "Herbert" not in say.text)
    assert "Herbert" not in game(unready, *MIA_WINS)
    assert STORIES[0].opening in game(evenings(), *MIA_WINS)


def test_a_family_that_wants_few_words_gets_no_story(evenings):
    game(evenings(), *MIA_WINS)
    said = game(evenings(chatter="brief"), *MIA_WINS)
    assert "Well played, Blue." in said
    assert not re.search("Herbert|I remember|Everybody, ", said)


# It remembers


def test_it_recalls_the_last_game_on_that_board_for_each_child_in_turn(evenings):
    evening = evenings(children=FAMILY)
    game(evening, 2, 2, 6)
    assert "I remember your last game, Mia. You took a short cut." in game(evening, 2, 2, 6)
    assert "I remember your last game, Tom. You took a short cut." in game(evening, *MIA_WINS)
    assert "I remember" not in game(evening, *MIA_WINS)


def test_a_first_win_a_run_of_losses_and_its_end_are_noticed(evenings):
    evening = evenings(children=FAMILY)
    games = [game(evening, *throws) for throws in (TOM_WINS, *[MIA_WINS] * 4, TOM_WINS)]
    noticed = [re.findall(r"(first win|kind to you lately|long time)[^.!]*(Mia|Tom)", said) for said in games]
    assert noticed == [
        [("first win", "Tom")],
        [("first win", "Mia")],
        [],
        [("kind to you lately", "Tom")],
        [],
        [("long time", "Tom")],
    ]


@pytest.mark.parametrize(
    ("played", "results", "noticed"),
    [(10, "wl" * 5, ["many-games"]), (4, "w", []), (4, "ll-l", ["run-of-losses"]), (4, "lll-", [])],
)
def test_only_what_is_known_to_be_true_is_noticed(played, results, noticed):
    known = Experience(games={"race": played}, results=results)
    assert [remark.phrase for remark in milestones("red", known)] == noticed


def test_a_win_that_is_taken_back_goes_to_whoever_really_wins(evenings, home):
    evening = evenings(children=FAMILY)
    evening.begin(DASH)
    play(evening, 6, 6, 3)
    evening.press("oops")
    evening.move("red", 6)
    play(evening, 1, 6)
    children = json.loads((home / "experience.json").read_text())["children"]
    assert (children["name:mia"]["results"], children["name:tom"]["results"]) == ("l", "w")


def test_a_grown_up_clears_one_childs_games_or_everybodys(evenings, home):
    evening = evenings(children=FAMILY)
    game(evening, 2, 2, 6)
    evening.companion.send(Forget("MIA"))
    evening.wait(0.1)
    said = game(evening, *MIA_WINS)
    assert "last game, Tom" in said
    assert "very first win with me, Mia" in said
    evening.open_menu()
    choose(evening, "Forget")
    evening.press("right")
    for kept in home.glob("experience.json*"):
        assert not re.search("mia|tom|stories", kept.read_text())


# Losing


def test_a_loser_is_comforted_has_a_true_good_moment_and_joins_the_cheer(evenings):
    said = game(evenings(children=FAMILY), 1, 3, 6, 5, 6)
    won, comforted, moment, cheer = (
        said.index(words)
        for words in ("Mia wins!", "Well played, Tom.", "Tom was out in front", "cheer for each other")
    )
    assert won < comforted < moment < cheer
    assert "short cut" not in said


def test_a_setback_gets_sympathy_before_its_instruction_and_never_the_same_twice(evenings):
    evening = evenings()
    evening.begin(DASH)
    play(evening, 5, 5)
    comforts = re.findall(r"(?:Red|Blue)[^.!]*! ([^!.]*\.) Follow it", evening.heard() + _again(evening))
    assert comforts == list(load_storybook("en", "race").sayings["comfort.setback"][:2])


def _again(evening):
    play(evening, 4, 4)
    return evening.heard()


# Only what is true


@pytest.mark.parametrize(
    ("settings", "hope"),
    [
        ({}, "the Gruffalo himself"),
        ({"children": {"red": Child(younger=True)}}, "any bit of the Gruffalo"),
        ({"house": {"deep-dark-wood": ["even-chances"]}}, "any bit of the Gruffalo"),
    ],
)
def test_a_child_is_told_to_hope_for_all_that_would_do(begin, settings, hope):
    evening = begin(WOOD, **settings)
    play(evening, 4)
    assert f"hope for {hope}." in evening.heard()


def test_the_buttons_are_explained_once_to_the_table_and_again_to_a_child_who_asks(wood):
    play(wood, 4)
    wood.press("middle")
    assert "Triangle for" in wood.heard()
    play(wood, 4)
    assert len(re.findall("[.!?]", wood.heard().partition("Stop on the fox.")[2])) == 4
    wood.press("go")
    assert "Triangle for" in wood.heard()


def test_a_space_that_does_not_act_is_explained(begin):
    evening = begin(CASTLE + '1 = "+2"\n3 = "-2"', house={"witchs-castle": ["short"]})
    play(evening, 1)
    assert re.search(r"Move on two spaces\..* This space does nothing this time\. It only", evening.heard())


@pytest.mark.parametrize(("house", "times"), [({}, 1), ({"deep-dark-wood": []}, 0)])
def test_a_family_of_mixed_ages_hears_once_of_the_fairer_rule_unless_they_have_chosen(evenings, house, times):
    evening = evenings(children={"red": Child(younger=True)}, house=house)
    said = game(evening, 6, 1, 6, board=WOOD) + game(evening, 6, 1, 6, board=WOOD)
    assert said.count("even chances") == times
