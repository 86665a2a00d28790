"""What each child is told: the story, each rule once, and then less and less."""

import json
import random
import re

import pytest

from pi_companion.boards import BUNDLED
from pi_companion.companion.remote import ChangeSettings, Place
from pi_companion.companion.seating import LAMP_COLOURS
from pi_companion.narration.phrasebook import language_codes
from pi_companion.rules.catalog import GAMES
from pi_companion.speech.fakes import PacedVoice
from pi_companion.store.settings import Child
from tests.companion.conftest import CASTLE, WOOD
from tests.store.disks import full_disk

SECONDS_A_WORD = 60 / 150
MIA, TOM, ADA = Child(name="Mia", younger=True), Child(name="Tom"), Child(name="Ada")
DASH = 'game = "race"\nlength = 9'
LANE = 'game = "race"\nlength = 99'
"""So long that no story comes between its first turns."""
COLOURS = 'colours = ["pink", "star"]\nfaces = ["pink", "star"]'
STORY, LESSON = "Let's have a race!", "Pick up your piece."


def seconds_to_say(words):
    return len(words.split()) * SECONDS_A_WORD


def turn(evening, roll):
    """All that is said from a throw until the next is wanted."""
    evening.heard()
    evening.throw(roll)
    evening.listen()
    while evening.view.moves_due:
        evening.move(*next(iter(evening.view.moves_due.items())))
        evening.listen()
    return evening.heard()


def finish_games(evening, players, count=3):
    for _ in range(count):
        evening.begin(DASH, players)
        evening.play_out(random.Random(1))
    evening.heard()


# The story


@pytest.mark.parametrize("language", language_codes())
@pytest.mark.parametrize("board", BUNDLED)
def test_the_story_and_every_rule_in_force_take_under_thirty_seconds(evenings, board, language):
    house = {key: game.house_rules for key, game in GAMES.items()}
    evening = evenings(voice=PacedVoice, language=language, children={"red": MIA}, house=house)
    evening.begin(board, LAMP_COLOURS)
    while evening.view.buttons.get("go") == "skip":
        evening.wait(0.1)
    assert 10 < evening.clock.now() < 30
    assert seconds_to_say(evening.heard()) < 30


@pytest.mark.parametrize(
    ("board", "settings", "rule"),
    [
        (CASTLE, {"children": {"red": MIA}}, "This is the short game."),
        (WOOD, {"children": {"red": MIA}}, "never have to go back"),
        (WOOD, {"house": {"deep-dark-wood": ["exact-finish"]}}, "an exact throw"),
    ],
)
def test_a_rule_is_named_only_when_it_is_in_force(evenings, board, settings, rule):
    for chosen in (settings, {}):
        evening = evenings(**chosen)
        evening.begin(board)
        assert (rule in evening.heard()) == bool(chosen)


def test_a_races_own_rules_are_named(evenings):
    evening = evenings()
    evening.begin(f'{DASH}\nfinish = "bounce"\nsix_again = true')
    assert "you bounce off the finish. A six gives another go. Off we go!" in evening.heard()


@pytest.mark.parametrize(
    ("deed", "then"),
    [(lambda e: e.press("go"), "Throw the die, Red."), (lambda e: e.throw(1), f"{LESSON} Move one space!")],
)
def test_go_or_a_throw_cuts_the_story_short(evenings, deed, then):
    evening = evenings(voice=PacedVoice)
    evening.begin(WOOD)
    evening.heard()
    deed(evening)
    evening.listen()
    assert evening.heard() == then


def test_the_story_is_told_again_only_for_a_child_who_has_not_heard_it(evenings):
    evening = evenings(children={"red": TOM, "blue": ADA})
    told = []
    for players in (["red"], ["red"], ["red", "blue"]):
        evening.begin(DASH, players)
        told.append(STORY in evening.heard())
    assert told == [True, False, True]


# Lessons


def test_each_child_has_a_rule_explained_once(evenings):
    evening = evenings()
    evening.begin(DASH)
    assert [LESSON in turn(evening, 1) for _ in range(4)] == [True, True, False, False]


def test_a_lesson_that_was_cut_off_is_given_again(evenings):
    evening = evenings(voice=PacedVoice)
    evening.begin(DASH, ["red"])
    evening.throw(1)
    evening.press("oops")
    assert LESSON in turn(evening, 1)


def test_what_a_child_knows_outlasts_a_restart_and_goes_with_them_to_another_piece(evenings):
    finish_games(evenings(children={"red": TOM}), ["red"])
    evening = evenings(children={"red": ADA, "blue": TOM})
    evening.begin(LANE)
    assert turn(evening, 2) == f"{LESSON} Move two spaces! Tom!"
    assert turn(evening, 2) == "Move two! Over to Ada."


def test_a_guest_is_new_every_time(evenings):
    evening = evenings(children={"blue": TOM})
    finish_games(evening, ["red"], count=1)
    evening.begin(DASH, ["red"])
    assert STORY in evening.heard() and LESSON in turn(evening, 1)


def test_it_never_shrinks_unasked_for_a_younger_child_and_the_setting_acts_at_once(evenings):
    evening = evenings(children={"red": MIA, "blue": TOM})
    finish_games(evening, ["red", "blue"])
    evening.begin(LANE)
    assert [turn(evening, 2), turn(evening, 2)] == [
        "Move two spaces! One. Two. Tom!",
        "Move two! Over to Mia.",
    ]
    evening.companion.send(ChangeSettings({"chatter": "brief"}))
    assert turn(evening, 2) == "Move two! Tom!"
    evening.companion.send(ChangeSettings({"chatter": "full"}))
    assert "two spaces" in turn(evening, 2)


def test_a_win_that_is_undone_and_won_again_is_one_game(evenings, home):
    evening = evenings(children={"red": TOM})
    evening.begin('game = "race"\nlength = 2')
    for _ in range(3):
        turn(evening, 2)
        evening.press("oops")
        evening.move("red", 0)
    assert json.loads((home / "experience.json").read_text())["children"]["name:tom"]["games"] == {"race": 1}


def test_a_name_that_the_family_has_removed_is_forgotten(evenings, home):
    evenings(children={"red": TOM}).begin(DASH, ["red"])
    evenings(children={"red": ADA}).begin(DASH, ["red"])
    assert list(json.loads((home / "experience.json").read_text())["children"]) == ["name:ada"]


@pytest.mark.parametrize(
    ("text", "kept_as"), [("{", "experience.json.damaged-1"), ('{"version": 3}', "experience.json")]
)
def test_a_damaged_or_newer_file_is_kept_and_stops_no_game(evenings, home, text, kept_as):
    home.mkdir(exist_ok=True)
    (home / "experience.json").write_text(text)
    evening = evenings()
    evening.begin(DASH, ["red"])
    assert [LESSON in turn(evening, 1) for _ in range(2)] == [True, False]
    assert (home / kept_as).read_text() == text


def test_what_a_full_disk_refused_is_remembered_once_there_is_room(evenings):
    evening = evenings()
    with full_disk():
        evening.begin(DASH)
    evening.wait(3)
    again = evenings()
    again.begin(DASH)
    assert STORY not in again.heard()


# How long a turn takes


def castle_of(form, fences=()):
    """A throw of one turns a player into this form."""
    return f"""
        game = "witchs-castle"
        length = 99
        sword = 98
        fences = {list(fences)}
        deck = ["become-{form}"]
        spaces = {{ 1 = "card" }}
    """


@pytest.mark.parametrize("language", language_codes())
@pytest.mark.parametrize(("chatter", "seconds"), [("full", 4), ("brief", 2)])
@pytest.mark.parametrize("form", ["wood", "race", "human", "rabbit", "hawk", "owl", "bear"])
def test_an_older_childs_ordinary_turn_is_short(evenings, language, chatter, seconds, form):
    boards = {"wood": 'game = "deep-dark-wood"\nlength = 99', "race": 'game = "race"\nlength = 99'}
    evening = evenings(language=language, chatter=chatter)
    evening.begin(boards.get(form) or castle_of(form))
    for roll in (1, 1, 2, 2):  # These turns have the lessons, and the change of form.
        turn(evening, roll)
    assert max(seconds_to_say(turn(evening, roll)) for roll in (2, 3, 4, 6)) <= seconds


@pytest.mark.parametrize(
    ("board", "throw", "full", "brief"),
    [("dice = 2", "3+4", "Move seven! Your turn, Blue.", "Move seven! Blue!"),
     (COLOURS, "pink", "Hop to the next pink space! Your turn, Blue.", "Find pink! Blue!")],
)  # fmt: skip
def test_a_turn_with_other_dice_is_as_short(evenings, board, throw, full, brief):
    evening = evenings()
    evening.begin(f'game = "race"\nlength = 99\n{board}')
    for _ in range(4):
        turn(evening, throw)
    assert turn(evening, throw) == full
    evening.companion.send(ChangeSettings({"chatter": "brief"}))
    turn(evening, throw)
    assert turn(evening, throw) == brief


def test_a_bear_is_not_told_how_slow_it_is_when_a_fence_stops_it_anyway(evenings):
    evening = evenings()
    evening.begin(castle_of("bear", fences=[5]))
    for roll in (1, 1):
        turn(evening, roll)
    assert turn(evening, 3).startswith("A bear always goes one less. ")
    assert turn(evening, 6).startswith("A fence is in the way! ")


def test_with_a_younger_child_nobody_stays_in_the_well(evenings):
    evening = evenings(children={"red": MIA})
    evening.begin("goose-chase")
    assert "Nobody stays stuck for long." in evening.heard()
    evening.companion.send(Place("red", 28))
    evening.move("red", 28)
    assert "You're stuck in the well. You miss two turns." in turn(evening, "1+2")


# Answers


@pytest.mark.parametrize("chatter", ["auto", "brief"])
@pytest.mark.parametrize(
    ("button", "said_back", "light"),
    [("left", "That's the Gruffalo!", "good"), ("middle", "His claws, eyes or teeth!", "stay"),
     ("right", "The frightened animals!", "back")],
)  # fmt: skip
def test_a_picture_is_said_back_and_its_result_has_a_light(
    evenings, monkeypatch, chatter, button, said_back, light
):
    patterns = []
    monkeypatch.setattr(
        "pi_companion.devices.panel.GpioPanel.flourish", lambda self, name: patterns.append(name)
    )
    evening = evenings(chatter=chatter)
    evening.begin(WOOD)
    turn(evening, 4)
    evening.press(button)
    assert evening.heard().startswith(said_back)
    assert patterns == ["forward", light]


@pytest.mark.parametrize("chatter", ["auto", "brief"])
def test_a_guess_and_a_choice_are_said_back(evenings, chatter):
    evening = evenings(chatter=chatter)
    evening.begin(CASTLE)
    turn(evening, 2)
    evening.press("left")
    assert evening.heard().startswith("You guess low.")
    turn(evening, 1)
    evening.press("right")
    assert evening.heard().startswith("You want to change!")


def test_each_button_pulses_while_it_is_named(evenings):
    evening = evenings(voice=PacedVoice)
    evening.begin(WOOD)
    evening.throw(4)
    evening.move("red", 4)
    dimmest = {}
    while evening.view.speaking:
        evening.wait(0.1)
        levels = {button: evening.pins.levels()[button] for button in ("left", "middle", "right")}
        dimmest.setdefault(evening.log[-1], []).append(
            min(levels, key=levels.get) if min(levels.values()) < 1 else ""
        )
    mostly = {sentence.split()[-1]: max(set(seen), key=seen.count) for sentence, seen in dimmest.items()}
    assert {word: button for word, button in mostly.items() if button and word != "it?"} == {
        "Gruffalo.": "left",
        "teeth.": "middle",
        "animals.": "right",
    }


# The sword, and turns that come straight back


def test_an_animal_is_told_why_it_leaves_the_sword_and_is_warned_of_nothing_that_it_cannot_help(evenings):
    evening = evenings()
    evening.begin(
        'game = "witchs-castle"\nlength = 30\nsword = 18\ndeck = ["become-owl"]\n[spaces]\n1 = "card"',
        ["red"],
    )
    said = " ".join(turn(evening, roll) for roll in (1, 6, 4, 4))
    assert "can't carry the sword" in said
    assert not re.search("near|no sword|Careful", said)


def test_a_move_that_follows_news_of_somebody_else_says_whose_it_is(evenings):
    evening = evenings()
    evening.begin(
        'game = "witchs-castle"\nlength = 3\nsword = 2\ndeck = ["rival-bear"]\n[spaces]\n1 = "card"'
    )
    assert re.search(r"Blue is a bear\..* Listen, Red\. Go all the way to the castle!", turn(evening, 6))


def test_nobody_rests_and_is_called_in_one_breath(evenings):
    evening = evenings()
    evening.begin(f'{DASH}\n[spaces]\n1 = "miss 2"\n2 = "miss 2"')
    turn(evening, 1)
    heard = turn(evening, 2)
    assert "rest" in heard and not re.search("Red is having|time for Red", heard)
    assert heard.endswith("Your rest is over, Red. Throw the die.")


@pytest.mark.parametrize(
    ("end", "words"),
    [(0, "Go back to the start."), (1, "Follow it to the other end. That's space one."), (9, "the finish!")],
)
def test_a_jump_is_told_by_where_it_leads_and_is_no_slide(evenings, end, words):
    evening = evenings()
    evening.begin(f'{DASH}\n[spaces]\n3 = "to {end}"')
    heard = turn(evening, 3)
    assert words in heard and not re.search("(?i)slide|climb|zero", heard)
