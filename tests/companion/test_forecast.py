import random
from contextlib import closing
from unittest.mock import create_autospec

import pytest

from pi_companion.boards import BUNDLED
from pi_companion.cli import rendering_ahead
from pi_companion.companion import forecast
from pi_companion.companion.remote import View
from pi_companion.companion.seating import Seats
from pi_companion.companion.services.prerender import narrator_for
from pi_companion.shelf.library import Shelf
from pi_companion.speech.renderer import Renderer
from pi_companion.store.settings import Settings
from tests.evening import Evening

FAMILY = Settings(children={"red": {"name": "Mia", "younger": True}, "blue": {"name": "Tom"}})


@pytest.fixture(autouse=True)
def fewer_games(monkeypatch):
    monkeypatch.setattr(forecast, "INPUTS", 800)


@pytest.mark.parametrize("board", BUNDLED)
def test_the_head_of_the_forecast_is_most_of_what_a_first_game_says(home, board):
    said, chance = [], random.Random(1)
    with closing(Evening(home, FAMILY, on_said=said.append, is_rendered=lambda say: False)) as evening:
        evening.parts.new_seed = lambda: "1"
        evening.begin(board)
        while evening.view.scene == "game":
            evening.do_as_asked(chance)
        likeliest = [say.text for say in forecast.likeliest_sentences(evening.table(board), Seats(), FAMILY)]
    assert said[0] in likeliest[:5]
    assert sum(text in likeliest[:150] for text in said) > 0.92 * len(said)


@pytest.mark.parametrize(
    ("board", "throwing", "sentence"),
    [("goose-chase", "camera", "Throw both dice."), ("rainbow-trail", "companion", "The die shows red."),
     ("deep-dark-wood", "tap", "Throw or spin.")],
)  # fmt: skip
def test_the_forecast_has_the_words_for_the_familys_way_of_throwing(home, board, throwing, sentence):
    likeliest = forecast.likeliest_sentences(Shelf(home).get(board), Seats(), Settings(throwing=throwing))
    assert sentence in [say.text for say in likeliest[:100]]


def test_instructions_are_rendered_before_stories_and_only_this_boards_stories_are(home):
    table = Shelf(home).get("goose-chase")
    order = [say.text for say in forecast.likeliest_sentences(table, Seats(), FAMILY)]
    assert order.index("Move seven spaces!") < order.index("That's hard luck.")
    assert order.index("Go all the way to the pond!") < order.index("The smallest gosling has overslept.")
    assert not any("Herbert" in text or "Sid " in text for text in order)


def test_a_wording_waits_its_turn_until_it_has_been_rendered():
    narrator, rendered = narrator_for(Settings()), set()
    narrator.is_rendered = lambda say: say.text in rendered

    def two_turns():
        return [narrator.line("any-game.turn", {"player": "red"}).text for _ in range(2)]

    assert two_turns() == ["Your turn, Red."] * 2
    rendered.add("Over to Red.")
    assert two_turns() == ["Your turn, Red.", "Over to Red."]


def test_the_chosen_game_goes_ahead_of_all_else_and_is_forecast_once(home, monkeypatch):
    monkeypatch.setattr(rendering_ahead, "sentences_for", lambda *_: ["everything"])
    renderer = create_autospec(Renderer, instance=True, engine="piper")
    ahead = rendering_ahead.RenderingAhead(home, renderer, Shelf(home))
    for scene in ("players", "game"):
        ahead.follow(View(scene, table="witchs-castle", players=("green",), settings=FAMILY))
        ahead.catch_up()
    everything, game = (call.args[0] for call in renderer.prepare_in_background.call_args_list)
    assert everything == ["everything"]
    assert {"Your turn, Green.", "Low, or high?"} <= {say.text for say in game}


def test_a_language_with_no_piper_voice_is_passed_over_and_the_one_before_begun_again(home, monkeypatch):
    monkeypatch.setattr(rendering_ahead, "sentences_for", lambda home, settings: [settings.language])
    renderer = create_autospec(Renderer, instance=True)
    ahead = rendering_ahead.RenderingAhead(home, renderer, Shelf(home))
    for language, engine in (("en", "piper"), ("de", "espeak-ng"), ("en", "piper")):
        renderer.engine = engine
        ahead.follow(View(settings=Settings(language=language)))
        ahead.catch_up()
    assert [call.args[0] for call in renderer.prepare_in_background.call_args_list] == [["en"], ["en"]]
