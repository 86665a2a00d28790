"""Routes for the lines that a family records in its own voices."""

from starlette.exceptions import HTTPException
from starlette.responses import Response
from starlette.routing import Route

from pi_companion.companion.remote import Remote
from pi_companion.errors import UserError
from pi_companion.speech.recordings import Recordings
from pi_companion.speech.wav import to_wav
from pi_companion.web.replies import Call, route

RECORDING = "/api/voices/recording"


class VoiceRoutes:
    def __init__(self, remote: Remote, recordings: Recordings) -> None:
        self._remote = remote
        self._recordings = recordings

    def routes(self) -> list[Route]:
        return [
            route("GET", "/api/voices", self._list),
            route("GET", RECORDING, self._listen),
            route("PUT", RECORDING, self._save),
            route("DELETE", RECORDING, lambda call: self._recordings.remove(call.part("text"))),
        ]

    def _list(self, _: Call) -> object:
        return {"sentences": list(self._remote.sentences()), "recorded": list(self._recordings.texts())}

    def _listen(self, call: Call) -> Response:
        samples = self._recordings.samples(call.part("text"))
        if samples is None:
            raise HTTPException(404, "That line has not been recorded.")
        return Response(to_wav(samples), media_type="audio/wav")

    def _save(self, call: Call) -> None:
        text = call.part("text")
        if text not in self._remote.sentences() and text not in self._recordings.texts():
            raise UserError("The companion never says that line. Choose one from the list.")
        self._recordings.save(text, call.body)
