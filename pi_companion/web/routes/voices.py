"""Routes for the choice of a voice, and for the lines that a family records in its own."""

import threading
from collections.abc import Sequence
from pathlib import Path

from starlette.exceptions import HTTPException
from starlette.responses import Response
from starlette.routing import Route

from pi_companion.companion.remote import Remote
from pi_companion.companion.seating import LAMP_COLOURS
from pi_companion.companion.services.prerender import narrator_for
from pi_companion.errors import UserError
from pi_companion.narration.family import is_family_line, lines_to_record
from pi_companion.narration.narrator import Narrator
from pi_companion.rules.catalog import GAMES
from pi_companion.speech.recordings import Recordings
from pi_companion.speech.voice_download import fetch_voice, has_voice
from pi_companion.speech.voices import voice_in_use, voices_for
from pi_companion.speech.wav import to_wav
from pi_companion.web.replies import Call, Form, route

RECORDING = "/api/voices/recording"


class _Choice(Form):
    voice: str


class VoiceRoutes:
    def __init__(self, remote: Remote, recordings: Recordings, home: Path) -> None:
        self._remote = remote
        self._recordings = recordings
        self._home = home
        self._one_download = threading.Lock()

    def routes(self) -> list[Route]:
        return [
            route("GET", "/api/voices", self._list),
            route("GET", "/api/voices/choices", self._choices),
            route("POST", "/api/voices/fetch", self._fetch),
            route("GET", RECORDING, self._listen),
            route("PUT", RECORDING, self._save),
            route("DELETE", RECORDING, lambda call: self._recordings.remove(call.part("text"))),
        ]

    def _list(self, _: Call) -> object:
        """`unused` are recorded but never said, as after a change of name or of language."""
        sentences, recorded = list(self._remote.sentences()), self._recordings.texts()
        narrator, pieces = self._family()
        unused = [
            text for text in recorded if text not in sentences and not is_family_line(narrator, pieces, text)
        ]
        return {
            "sentences": sentences,
            "recorded": recorded,
            "suggested": lines_to_record(narrator, pieces),
            "of_games": {game: lines for game in GAMES if (lines := lines_to_record(narrator, pieces, game))},
            "unused": unused,
        }

    def _family(self) -> tuple[Narrator, Sequence[str]]:
        """The pieces are those that have a child, once there are any."""
        settings = self._remote.view().settings
        named = [piece for piece, child in settings.children.items() if child.name]
        return narrator_for(settings), named or LAMP_COLOURS

    def _choices(self, _: Call) -> object:
        settings = self._remote.view().settings
        book = narrator_for(settings).book
        return {
            "in_use": voice_in_use(self._home, book.voice, settings.voice),
            "voices": [
                {"name": name, "label": label, "here": has_voice(self._home, name)}
                for name, label in voices_for(self._home, book.language).items()
            ],
        }

    def _fetch(self, call: Call) -> None:
        voice = call.form(_Choice).voice
        if voice not in voices_for(self._home, self._remote.view().settings.language):
            raise UserError("That voice is not on offer for this language.")
        with self._one_download:
            fetch_voice(self._home, voice)

    def _listen(self, call: Call) -> Response:
        samples = self._recordings.samples(call.part("text"))
        if samples is None:
            raise HTTPException(404, "That line has not been recorded.")
        return Response(to_wav(samples), media_type="audio/wav")

    def _save(self, call: Call) -> None:
        text = call.part("text")
        is_known = text in self._recordings.texts() or is_family_line(*self._family(), text)
        if not is_known and text not in self._remote.sentences():
            raise UserError("The companion never says that line. Choose one from the list.")
        self._recordings.save(text, call.body)
