"""Routes that follow and steer the game. The companion drops a senseless request, so these say why first."""

from pydantic import Field
from starlette.routing import Route

from pi_companion.companion.remote import (
    ChangeSeat,
    GoBackTo,
    Place,
    PressButton,
    Redo,
    Remote,
    SeatChange,
    TryVoice,
    View,
)
from pi_companion.devices.protocols import Button
from pi_companion.errors import UserError
from pi_companion.rules.catalog import GAMES, TRACKS
from pi_companion.store.settings import settings_form
from pi_companion.web.languages import translations
from pi_companion.web.replies import Call, Form, route, to_be_worded
from pi_companion.web.routes.settings import SettingsRoutes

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


class _Seat(Form):
    piece: str
    change: SeatChange


class _Earlier(Form):
    key: str


class _Words(Form):
    text: str = Field(min_length=1, max_length=300)


def page_words(remote: Remote) -> object:
    language = remote.view().settings.language
    return {"language": language, "words": translations(language)}


def _how_it_is_taught(game: str) -> dict[str, object]:
    track = TRACKS.get(game)
    return {"marks": track.marks(), "options": track.options, "kinds": track.kinds} if track else {}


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
            route("POST", "/api/seat", self._change_seat),
            route("POST", "/api/redo", self._redo),
            route("POST", "/api/go-back", self._go_back),
            *SettingsRoutes(self._remote).routes(),
            route("POST", "/api/say", lambda call: self._remote.send(TryVoice(call.form(_Words).text))),
        ]

    def _view(self, _: Call) -> object:
        view = self._remote.view()
        return {
            **vars(view),
            "fault_messages": {part: to_be_worded(fault) for part, fault in view.faults.items()},
        }

    def _describe(self, _: Call) -> object:
        games = {
            key: {
                "title": game.title,
                "blurb": game.blurb,
                "questions": game.questions,
                "pictures": game.pictures,
                **_how_it_is_taught(key),
                "settings": game.board_type.settings,
                "house_rules": game.house_rules,
                "house_rule_hints": game.house_rule_hints,
                "usual": game.default_house(False),
                "usual_for_younger": game.default_house(True),
            }
            for key, game in GAMES.items()
        }
        return {**self._about, "games": games, "languages": self._remote.languages(), "form": settings_form()}

    def _press(self, call: Call) -> None:
        press = call.form(_Press)
        self._remote.send(PressButton(press.button, held=press.held and press.button == "oops"))

    def _place(self, call: Call) -> None:
        place, view = call.form(_Place), self._view_in_play()
        if place.player not in view.pieces:
            raise UserError("That piece is not in this game.")
        if not 0 <= place.space < view.length:
            raise UserError(
                "A piece can be put on 0, the start, to {number}. The finish must be won.",
                number=view.length - 1,
            )
        self._remote.send(Place(place.player, place.space))

    def _change_seat(self, call: Call) -> None:
        seat, view = call.form(_Seat), self._view_in_play()
        if seat.change not in view.seat_changes.get(seat.piece, ()):
            raise UserError(_WHY_NOT[seat.change])
        self._remote.send(ChangeSeat(seat.piece, seat.change))

    def _redo(self, _: Call) -> None:
        if not self._view_in_play().can_redo:
            raise UserError("There is no OOPS to take back. Play has gone on since.")
        self._remote.send(Redo())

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
