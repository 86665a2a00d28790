"""Routes that follow and steer the game. The companion drops a senseless request, so these say why first."""

from pydantic import Field
from starlette.routing import Route

from pi_companion.companion.remote import (
    ChangeSeat,
    Choose,
    Forget,
    GoBackTo,
    LastGame,
    Place,
    PressButton,
    Redo,
    Remote,
    SeatChange,
    TryVoice,
    View,
)
from pi_companion.companion.services.prerender import narrator_for
from pi_companion.devices.protocols import Button
from pi_companion.errors import UserError, to_be_worded
from pi_companion.rules.catalog import GAMES
from pi_companion.rules.game import Game
from pi_companion.rules.inputs import Put
from pi_companion.store.settings import OLDEST_FOR_YOUNGER_RULES, Name, settings_form
from pi_companion.web import whereabouts
from pi_companion.web.languages import translations
from pi_companion.web.replies import Call, Form, route
from pi_companion.web.routes.settings import SettingsRoutes
from pi_companion.web.ways_to_teach import how_it_is_taught

_WHY_NOT = {
    "join": "That piece can't join. It must be a free one of this board's, and a game takes four.",
    "leave": "That piece can't leave. It must be on its way, and a child must be left to play.",
    "hand-over": "The companion plays one piece that is on its way, and only against a child.",
}


class _Press(Form):
    button: Button
    held: bool = False


class _Place(Form):
    player: str
    space: int


class _Choice(Form):
    text: str


class _Seat(Form):
    piece: str
    change: SeatChange


class _Earlier(Form):
    key: str


class _Bedtime(Form):
    is_last: bool


class _Whose(Form):
    name: Name | None


class _Words(Form):
    text: str = Field(min_length=1, max_length=300)


def page_words(remote: Remote) -> object:
    language = remote.view().settings.language
    return {"language": language, "words": translations(language)}


def _outset(game: Game) -> dict[str, int]:
    return {str(piece): place for piece, place in game.start().state.places.items()}


class PlayingRoutes:
    def __init__(self, remote: Remote, about: dict[str, object]) -> None:
        self._remote = remote
        self._about = about

    def routes(self) -> list[Route]:
        return [
            route("GET", "/api/view", self._view),
            route("GET", "/api/about", self._describe),
            route("POST", "/api/press", self._press),
            route("POST", "/api/place", self._place),
            route("GET", "/api/places/{name}", self._places),
            route("POST", "/api/choose", self._choose),
            route("GET", "/api/earlier-games", self._earlier_games),
            route("POST", "/api/seat", self._change_seat),
            route("POST", "/api/redo", self._redo),
            route("POST", "/api/go-back", self._go_back),
            route("POST", "/api/last-game", self._call_bedtime),
            route("POST", "/api/forget", lambda call: self._remote.send(Forget(call.form(_Whose).name))),
            *SettingsRoutes(self._remote).routes(),
            route("POST", "/api/say", lambda call: self._remote.send(TryVoice(call.form(_Words).text))),
        ]

    def _view(self, _: Call) -> object:
        view = self._remote.view()
        return {
            **view.as_json(),
            "has_begun": view.rules is not None and view.pieces != _outset(view.rules.game),
            "groups": whereabouts.groups_in(view),
            "choices_in_words": whereabouts.choices_in(view),
            "fault_messages": {part: to_be_worded(fault) for part, fault in view.faults.items()},
        }

    def _describe(self, _: Call) -> object:
        games = {
            key: {
                "title": game.title,
                "blurb": game.blurb,
                "questions": game.questions,
                "pictures": game.pictures,
                **how_it_is_taught(key),
                "settings": game.board_type.settings,
                "fewest_players": game.fewest_players,
                "offered_rules": game.offered_rules,
                "rule_for_mixed_ages": game.rule_for_mixed_ages,
                "usual_board": next(iter(game.boards), None),
                "house_rules": game.house_rules,
                "house_rule_hints": game.house_rule_hints,
                "usual": game.default_house(False),
                "usual_for_younger": game.default_house(True),
            }
            for key, game in GAMES.items()
        }
        return {
            **self._about,
            "games": games,
            "languages": self._remote.languages(),
            "form": settings_form(),
            "oldest_for_younger_rules": OLDEST_FOR_YOUNGER_RULES,
        }

    def _press(self, call: Call) -> None:
        press = call.form(_Press)
        self._remote.send(PressButton(press.button, held=press.held and press.button == "oops"))

    def _place(self, call: Call) -> None:
        place, view = call.form(_Place), self._view_in_play()
        in_play = view.rules.game.in_play(view.rules.state) if view.rules else {}
        piece = next((piece for piece in in_play if str(piece) == place.player), None)
        if view.rules is None or piece is None:
            raise UserError("That piece is not in this game.")
        view.rules.game.take(view.rules.state, Put(piece, place.space))  # It raises what the rules refuse.
        self._remote.send(Place(place.player, place.space))

    def _places(self, call: Call) -> object:
        rules = self._view_in_play().rules
        return whereabouts.route_of(rules.game.board, call.part("name")) if rules else []

    def _choose(self, call: Call) -> None:
        text = call.form(_Choice).text
        if all(choice.text != text for choice in self._view_in_play().choices):
            raise UserError("That is no longer a choice. Play has gone on since.")
        self._remote.send(Choose(text))

    def _earlier_games(self, _: Call) -> object:
        view = self._remote.view()
        narrator = narrator_for(view.settings)
        return [
            {**vars(game), "standing": whereabouts.as_said(narrator, game.game, game.standing)}
            for game in view.earlier_games
        ]

    def _change_seat(self, call: Call) -> None:
        seat, view = call.form(_Seat), self._view_in_play()
        if seat.change not in view.seat_changes.get(seat.piece, ()):
            raise UserError(_WHY_NOT[seat.change])
        self._remote.send(ChangeSeat(seat.piece, seat.change))

    def _redo(self, _: Call) -> None:
        if not self._view_in_play().can_redo:
            raise UserError("There is no OOPS to take back. Play has gone on since.")
        self._remote.send(Redo())

    def _call_bedtime(self, call: Call) -> None:
        self._remote.send(LastGame(call.form(_Bedtime).is_last))

    def _go_back(self, call: Call) -> None:
        key = call.form(_Earlier).key
        if all(game.key != key for game in self._remote.view().earlier_games):
            raise UserError("That game can no longer be had back.")
        self._remote.send(GoBackTo(key))

    def _view_in_play(self) -> View:
        view = self._remote.view()
        if view.scene != "game":
            raise UserError("That can be done only during play. Answer the companion first.")
        return view
