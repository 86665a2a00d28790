"""What a throw, a move and a press do at each moment of a game."""

from itertools import pairwise

import pytest

from pi_companion.companion.remote import Place
from pi_companion.speech.fakes import PacedVoice
from pi_companion.vision.sightings import DieLost, Throw
from tests.companion.conftest import CASTLE, WOOD, positions


def lit(evening):
    return {light for light, level in evening.pins.levels().items() if level}


def test_an_ordinary_turn_needs_no_press(wood):
    wood.throw(1)
    assert wood.heard() == "Pick up your piece. Move one space!"
    wood.move("red", 1)
    assert wood.heard() == "Your turn, Blue. Throw the die."
    assert (positions(wood), wood.view.asking) == ({"red": 1, "blue": 0}, "throw")


def test_the_lights_follow_the_question_exactly(wood):
    states = [lit(wood)]
    for deed in (
        lambda: wood.throw(4),
        lambda: wood.move("red", 4),
        lambda: wood.press("middle"),
        lambda: wood.throw(None),
        lambda: wood.press("middle"),
        lambda: wood.press("go"),
    ):
        deed()
        wood.wait(2.5)
        states.append(lit(wood))
    assert states == [
        {"lamp1"},
        {"lamp1", "go", "left", "middle", "right"},
        {"lamp1", "left", "middle", "right"},
        {"lamp2"},
        {"lamp2", "middle"},
        {"lamp2", "middle", "go"},
        {"lamp2", "go"},
    ]


@pytest.mark.parametrize("button", ["left", "middle", "right"])
def test_an_unlit_choice_button_does_nothing(wood, button):
    before = wood.view.state
    wood.press(button)
    assert (wood.heard(), wood.view.state) == ("", before)


def test_an_unlit_go_gives_the_full_instruction_even_to_old_hands(evenings):
    evening = evenings(chatter="brief")
    evening.begin(CASTLE)
    assert evening.heard().endswith(" Red!")
    evening.press("go")
    assert evening.heard() == (
        "Red is a human, on the start. Blue is a human, on the start. "
        "The sword lies on space 16. Throw the die, Red."
    )


def test_a_throw_confirms_a_hidden_move_and_is_the_next_roll(wood):
    wood.throw(1)
    wood.move("red", None)
    wood.throw(3)
    assert positions(wood) == {"red": 1, "blue": 3}


def test_a_throw_is_ignored_while_the_piece_has_not_left(wood):
    wood.throw(1)
    wood.heard()
    wood.throw(3)
    assert positions(wood) == {"red": 1, "blue": 0}
    assert "Listen, Red. Hop along one space!" in wood.heard()
    wood.press("go")
    assert wood.view.asking == "throw"


def test_a_question_can_be_answered_before_the_move_is_seen(wood):
    wood.throw(4)
    wood.press("left")
    assert "There goes the fox!" in wood.heard()


def test_a_throw_during_a_choice_asks_again(wood):
    wood.throw(4)
    wood.move("red", 4)
    wood.heard()
    wood.throw(6)
    assert wood.heard().endswith("Which picture is it?")
    assert positions(wood)["red"] == 4


def test_a_piece_may_go_straight_to_the_end_of_its_moves(wood):
    wood.throw(2)
    wood.move("red", 3)
    wood.wait(1.2)
    assert wood.view.asking == "throw"


def test_a_doubt_is_settled_by_counting_and_the_seventh_tap_starts_again(wood):
    wood.throw(None)
    assert wood.heard().startswith("I couldn't see that.")
    for _ in range(9):
        wood.press("middle")
    assert wood.heard() == "One. Two. Three. Four. Five. Six. One. Two. Three."
    wood.press("go")
    assert positions(wood)["red"] == 3


def test_a_lost_die_is_thrown_again(wood):
    wood.happen(DieLost())
    assert wood.heard().endswith("Throw again.")
    assert wood.view.asking == "throw"


def test_a_younger_child_is_counted_with_aloud_at_about_a_hop_a_second(evenings):
    performed = []

    class Noting(PacedVoice):
        def perform(self, cue):
            performed.append((self._clock.now(), getattr(cue, "name", None) or cue.text))
            super().perform(cue)

    evening = evenings(voice=Noting, children={"red": {"younger": True}})
    evening.begin(WOOD, ["red"])
    evening.throw(4)
    while evening.view.speaking:
        evening.wait(0.1)
    times, cues = zip(*performed[-10:], strict=True)
    assert (
        " ".join(cues)
        == "Move four spaces! Stop on the fox. note-1 One. note-2 Two. note-3 Three. note-4 Four."
    )
    assert all(0.9 < later - earlier < 1.6 for earlier, later in pairwise(times[2::2]))


def test_two_reminders_then_silence_until_go(wood):
    moments = []
    for second in range(1, 200):
        wood.wait(1)
        moments += [second] * bool(wood.heard())
    assert moments == [8, 33]
    wood.press("go")
    assert wood.heard().endswith("Throw the die, Red.")


def test_with_confirm_each_move_waits_for_go(evenings):
    evening = evenings(confirm=True)
    evening.begin(WOOD)
    evening.throw(1)
    evening.move("red", 1)
    evening.throw(3)
    evening.wait(20)
    assert (evening.view.asking, positions(evening)["blue"]) == ("move", 0)
    evening.press("go")
    assert evening.view.asking == "throw"


def test_the_voice_drops_what_is_stale_but_never_a_consequence(evenings):
    evening = evenings(voice=PacedVoice)
    evening.begin(WOOD)
    evening.throw(5)
    evening.sight.pieces["red"] = None
    evening.throw(1)
    evening.listen()
    heard = evening.heard()
    assert "you miss your next turn" in heard
    assert "Your turn, Blue" not in heard
    assert heard.endswith("Now Blue. Pick up your piece. Move one space!")


def test_a_move_that_is_undone_and_made_again_is_spoken_again(wood):
    wood.throw(3)
    wood.move("red", 3)
    wood.heard()
    wood.press("oops")
    assert "Red belongs on the start." in wood.heard()
    assert (wood.view.asking, positions(wood)["red"]) == ("number", 0)
    wood.move("red", 0)
    wood.throw(3)
    assert "three" in wood.heard().lower()


def test_undo_goes_back_as_far_as_wanted(wood):
    states = [wood.view.state]
    for deed in (lambda: wood.throw(4), lambda: wood.press("left"), lambda: wood.throw(2)):
        deed()
        states.append(wood.view.state)
    for state in reversed(states[:-1]):
        wood.press("oops")
        assert wood.view.state == state
    wood.heard()
    wood.press("oops")
    assert wood.heard().startswith("There's nothing to take back.")


def test_a_double_tap_does_not_answer_the_next_question(wood):
    wood.throw(None)
    wood.press("middle")
    for _ in range(2):
        wood.pins.down("go")
        wood.wait(0.1)
        wood.pins.up("go")
        wood.wait(0.1)
    assert wood.view.asking == "move"


def test_a_paused_walk_is_told_and_checked_in_legs(castle):
    castle.throw(5)
    assert castle.heard().endswith("Walk two spaces! Stop on the magic circle.")
    castle.move("red", 2)
    castle.press("right")
    castle.throw(6)
    castle.press("left")
    assert castle.heard().endswith("Red. Move on three spaces.")
    assert castle.view.moves_due == {"red": 5}


def test_a_throw_made_before_the_bet_is_locked_does_not_count(castle):
    castle.throw(2)
    castle.move("red", 2)
    castle.press("right")
    castle.sight.sightings.append(Throw(6))
    castle.wait(0.1)
    assert castle.heard().endswith("That one came before your guess. Throw again.")
    assert castle.view.state["waiting_for"] == "roll"


CARDS = 'game = "witchs-castle"\nlength = 20\nsword = 16\n[spaces]\n1 = "card"'


def first_card(evening):
    evening.throw(1)
    evening.move("red", 1)
    evening.wait(0.2)
    return card_dealt(evening)


def card_dealt(evening):
    (card,) = (given.text for given in evening.companion.game_record().inputs if given.dealt)
    assert "card" in evening.heard()
    return card


def test_undo_and_restart_never_redraw_a_card(evenings):
    evening = evenings()
    evening.begin(CARDS)
    evening.companion.send(Place("blue", 5))
    card = first_card(evening)
    for _ in range(5):
        evening.press("oops")
        evening.move("red", 0)
        assert first_card(evening) == card
    evening.press("oops")
    again = evenings()
    again.companion.greet()
    again.press("go")
    again.throw(1)
    again.press("go")
    assert card_dealt(again) == card


def test_a_printed_card_is_read_when_held_up(evenings):
    evening = evenings(printed_cards=True)
    evening.begin(CARDS)
    evening.throw(1)
    evening.move("red", 1)
    evening.wait(2)
    assert evening.view.asking == "card"
    evening.sight.card = "become-owl"
    evening.wait(0.1)
    assert evening.view.state["forms"]["red"] == "owl"


def test_a_tree_picture_held_up_answers_like_its_button(wood):
    wood.throw(4)
    wood.move("red", 4)
    wood.sight.card = "teeth"
    wood.wait(0.1)
    assert wood.view.state["turn"] == "blue"


def test_the_companion_throws_its_own_die_and_asks_for_its_tree(evenings):
    evening = evenings()
    foxes = "".join(f'{space} = "fox"\n' for space in range(2, 7))
    evening.begin(
        f'game = "deep-dark-wood"\nlength = 12\n[spaces]\n1 = "step-on"\n{foxes}', ["blue", "red"], "blue"
    )
    evening.wait(1)
    assert "I threw a" in evening.heard()
    while evening.view.moves_due:
        evening.move("blue", evening.view.moves_due["blue"])
    assert "turn over a tree for me" in evening.heard()


def win(evening):
    evening.companion.send(Place("red", 11))
    evening.move("red", 11)
    evening.throw(1)
    evening.move("red", 12)


def test_the_story_is_told_at_the_win_if_nobody_plays_on(wood):
    wood.throw(4)
    wood.press("left")
    wood.throw(2)
    wood.move("red", 6)
    wood.throw(1)
    wood.move("blue", 1)
    win(wood)
    assert wood.heard().endswith("Shall we get everybody home?")
    wood.wait(16)
    assert "Red fooled the fox. Blue kept going" in wood.heard()
    assert wood.view.scene == "players"


def test_oops_takes_back_even_a_win(wood):
    win(wood)
    wood.press("left")
    wood.press("oops")
    assert (wood.view.scene, wood.view.state["winner"]) == ("game", None)
