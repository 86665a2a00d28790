"""What the grown-up's page is told of any game, and what it may ask."""

from dataclasses import replace

import pytest

from pi_companion.boards import BUNDLED, bundled_board
from pi_companion.companion.remote import Choice, Choose, EarlierGame, Place, Rules
from pi_companion.rules.catalog import new_game


def show(remote, key, *inputs, **more):
    game = new_game(bundled_board(key), ["red", "blue"])
    state = game.start().state
    for text in inputs:
        state = game.apply(state, text).state
    earlier = EarlierGame("seed", key, game.key, tuple(game.standing(state)), unwound=False)
    playing = {"game": game.key, "table": key, "state": game.summary(state), "rules": Rules(game, state)}
    remote.showing = replace(remote.showing, **playing, earlier_games=(earlier,), **more)


@pytest.mark.parametrize(
    ("key", "words"),
    [("harvest", "Four red fruit to go."), ("ludo", "Red has one on the path."), ("goose-chase", "Red is")],
)
def test_an_earlier_game_is_told_as_the_voice_would(client, remote, key, words):
    show(remote, key)
    assert client.get("/api/earlier-games").json()[0]["standing"].startswith(words)


@pytest.mark.parametrize("key", BUNDLED)
def test_no_two_places_of_a_piece_have_the_same_words(key):
    board = bundled_board(key)
    for name in {piece.name for piece in new_game(board, ["red", "blue"]).start().state.places}:
        assert len({board.place_in_words(name, place) for place in board.route(name)}) == len(
            board.route(name)
        )


def test_a_correction_is_refused_with_the_games_own_reason(client, remote):
    show(remote, "ludo")
    assert "can't share a space" in client.post("/api/place", json={"player": "red#2", "space": 0}).text
    assert client.post("/api/place", json={"player": "red#2", "space": 7}).status_code == 200
    assert remote.sent == [Place("red#2", 7)]


def test_only_a_choice_that_is_on_offer_is_passed_on(client, remote):
    show(remote, "harvest", "basket", choices=(Choice("pick red", "red#4", 7, 11),))
    assert "no longer a choice" in client.post("/api/choose", json={"text": "raven"}).text
    client.post("/api/choose", json={"text": "pick red"})
    assert remote.sent == [Choose("pick red")]


def test_the_page_says_that_everybody_has_lost_and_offers_the_game_before(phone, url, remote):
    show(remote, "harvest", *["raven"] * 6, scene="ending")
    phone.page.goto(url)
    phone.sees("Nobody won this time")
    phone.sees("in the orchard")
    phone.tap("New game", "link")
    phone.sees("Four red fruit to go.")
