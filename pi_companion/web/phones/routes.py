"""The pages that make a phone the camera or the panel, and what they send and fetch."""

import secrets

from pydantic import Field
from starlette.exceptions import HTTPException
from starlette.responses import FileResponse, Response
from starlette.routing import Route

from pi_companion.companion.remote import PressButton, Remote, View
from pi_companion.devices.audio.phone_speaker import Offer
from pi_companion.devices.camera.phone import CameraTakenError, TooFastError
from pi_companion.devices.protocols import Button
from pi_companion.kit.raster import picture_of
from pi_companion.kit.sprites import SPRITES, face_figure, sprite
from pi_companion.rules.catalog import GAMES
from pi_companion.speech.wav import to_wav
from pi_companion.web.auth.access import STATIC, Restricted, open_to
from pi_companion.web.auth.pairing import Pairing
from pi_companion.web.auth.roles import CAMERA, GROWN_UP, PANEL, ROLES, Role
from pi_companion.web.phones import Phones, qr_codes
from pi_companion.web.phones.choice_picture import choice_figure
from pi_companion.web.replies import Call, Form, png, refusal, route

FRAME = "/api/phone/frame"
_SPRITE_PIXELS = 384
_SENTENCES_SENT = 4
_LONGEST_FACE = 50


class _Page(Form):
    page: str = Field(min_length=1, max_length=40)
    """Tells one open page from another. Each makes up its own."""


class _Visit(_Page):
    voice: Offer = "none"


class _Frame(_Page):
    take_over: bool = False


class _Press(Form):
    button: Button
    meaning: str | None = None
    """What the page showed on the button, if it was lit."""
    held: bool = False


class PhoneRoutes:
    def __init__(self, remote: Remote, pairing: Pairing, phones: Phones) -> None:
        self._remote, self._pairing, self._phones = remote, pairing, phones
        self._run = secrets.token_hex(4)
        """Tells a page that the companion has restarted, and numbers its sounds afresh."""

    def routes(self) -> list[Restricted]:
        speaking = [
            route("POST", "/api/phone/state", self._state),
            route("GET", "/api/phone/sounds/{number}", self._sound),
        ]
        artwork = [
            route("GET", "/api/phone/pictures/{name}", _picture),
            route("GET", "/api/phone/faces/{name}", self._face),
        ]
        return [
            *open_to(GROWN_UP, routes=[_page("phones"), route("GET", "/api/phone/links", self._links)]),
            *open_to(PANEL, routes=[_page("panel"), route("POST", "/api/phone/press", self._press)]),
            *open_to(CAMERA, routes=[_page("camera"), route("POST", FRAME, self._frame)]),
            *open_to(PANEL, CAMERA, routes=speaking),
            *open_to(PANEL, GROWN_UP, routes=artwork),
        ]

    def _links(self, _: Call) -> object:
        return {role: self._invitation(role) for role in ROLES}

    def _invitation(self, role: Role) -> object:
        link = self._phones.link(role, self._pairing)
        return link and {"link": link, "qr": qr_codes.for_a_page(link), "code": self._pairing.code(role)}

    def _state(self, call: Call) -> object:
        """This goes to a child's phone, so it has only what the wired panel and a loudspeaker would."""
        visit, view, speaker = call.form(_Visit), self._remote.view(), self._phones.speaker
        has_voice = speaker is not None and speaker.hear_from(visit.page, visit.voice)
        return {
            "run": self._run,
            "pictures": GAMES[view.game].pictures if view.game else {},
            "buttons": view.buttons,
            "entered": view.entered,
            "lights": view.lights,
            "speaking": view.speaking,
            "sound": speaker.on_the_page.playlist() if speaker and has_voice else None,
            **_for_a_browsers_own_voice(view, has_voice),
        }

    def _press(self, call: Call) -> None:
        """One that the network has held up must not answer a later question."""
        press = call.form(_Press)
        if press.button == "oops":
            self._remote.send(PressButton("oops", press.held))
        elif self._remote.view().buttons.get(press.button) == press.meaning:
            self._remote.send(PressButton(press.button))

    def _frame(self, call: Call) -> Response | None:
        frame = _Frame.model_validate(dict(call.request.query_params))
        if self._phones.camera is None:
            return refusal("The companion is using another camera just now.", 404)
        try:
            self._phones.camera.offer(frame.page, call.body, take_over=frame.take_over)
        except CameraTakenError as taken:
            return refusal(str(taken), 409)
        except TooFastError as hasty:
            return refusal(str(hasty), 429)
        return None

    def _face(self, call: Call) -> Response:
        if len(name := call.part("name")) > _LONGEST_FACE:
            raise HTTPException(404, "The kit has no such picture.")
        view = self._remote.view()
        # A choice of move is tapped in as a face is.
        choice = next((choice for choice in view.choices if choice.text == name), None)
        figure = choice_figure(view, choice) if choice else face_figure(view.game, name)
        # Games draw the same face differently, so the browser must ask again each time.
        return png(picture_of(figure, _SPRITE_PIXELS), "no-cache")

    def _sound(self, call: Call) -> Response:
        speaker = self._phones.speaker
        for clip in speaker.on_the_page.clips() if speaker else ():
            if str(clip.number) == call.part("number"):
                return Response(to_wav(clip.samples), media_type="audio/wav")
        return Response(status_code=204)  # It was hushed while the page was asking.


def _for_a_browsers_own_voice(view: View, has_voice: bool) -> dict[str, object]:
    """Sentences hold names and codes, so their words are sent only where there is no other way to speak."""
    must_speak = has_voice and "speaker" in view.faults
    said = [
        {"number": sentence.number, "text": sentence.text if must_speak else ""}
        for sentence in view.said[-_SENTENCES_SENT:]
    ]
    return {"said": said, "faults": {"speaker": must_speak}, "language": view.settings.language}


def _page(name: str) -> Route:
    return route("GET", f"/{name}", lambda _: FileResponse(STATIC / "phone" / f"{name}.html"))


def _picture(call: Call) -> Response:
    if (name := call.part("name")) not in SPRITES:
        raise HTTPException(404, "The kit has no such picture.")
    return png(sprite(name, _SPRITE_PIXELS))
