"""Reading requests and wording replies, the same way on every route."""

from collections.abc import Awaitable, Callable, Mapping
from dataclasses import dataclass
from typing import TypeVar
from urllib.parse import quote

import cv2
from pydantic import BaseModel, ConfigDict, ValidationError
from pydantic_core import ErrorDetails, to_json
from starlette.concurrency import run_in_threadpool
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect, Request
from starlette.responses import JSONResponse, Response
from starlette.routing import Route

from pi_companion.errors import Message, to_be_worded
from pi_companion.store.settings import CHANGEABLE_ON_PAGE
from pi_companion.vision.sightings import Image
from pi_companion.web.auth.pairing import TooSoonError

STALE = 409
"""The status for a change to something that is no longer as the page shows it."""

_FAULTS = {
    "too_long": "There can be at most {number} {what}.",
    "string_too_long": "The {what} can have at most {number} letters.",
    "string_too_short": "The {what} can't be empty.",
    "string_pattern_mismatch": "The {what} has a character in it that can't be used.",
    "greater_than_equal": "The {what} must be at least {number}.",
    "less_than_equal": "The {what} can be at most {number}.",
    "int_from_float": "The {what} must be a whole number.",
}
_OTHER_FAULT = "The {what} can't be used. Reload the page and try again."


class Form(BaseModel):
    """A JSON body."""

    model_config = ConfigDict(extra="forbid", allow_inf_nan=False)


F = TypeVar("F", bound=Form)


@dataclass(frozen=True)
class Call:
    """A request whose body has arrived."""

    request: Request
    body: bytes

    def form(self, kind: type[F]) -> F:
        return kind.model_validate_json(self.body)

    def part(self, name: str) -> str:
        """A named part of the path, or else of the query."""
        return str(self.request.path_params.get(name) or self.request.query_params.get(name, ""))


def route(method: str, path: str, handler: Callable[[Call], object]) -> Route:
    """Handlers block on pictures and disks, so they run on worker threads. Plain results go as JSON."""

    async def endpoint(request: Request) -> Response:
        result = await run_in_threadpool(handler, Call(request, await request.body()))
        return result if isinstance(result, Response) else as_json({} if result is None else result)

    return Route(path, endpoint, methods=[method])


def as_json(value: object) -> Response:
    """Dataclasses, models and read-only mappings are welcome too."""
    return Response(to_json(value, fallback=dict), media_type="application/json")


def refusal(message: str, status: int = 400, headers: Mapping[str, str] | None = None) -> Response:
    return JSONResponse({"error": message, "message": to_be_worded(message)}, status, headers)


def jpeg(image: Image, widest: int | None = None, quality: int = 80) -> bytes:
    height, width = image.shape[:2]
    size = (widest, max(1, height * widest // width)) if widest and width > widest else None
    fitted = cv2.resize(image, size, interpolation=cv2.INTER_AREA) if size else image
    return cv2.imencode(".jpg", fitted, [cv2.IMWRITE_JPEG_QUALITY, quality])[1].tobytes()


def picture(image: Image, widest: int | None = None) -> Response:
    return Response(jpeg(image, widest), media_type="image/jpeg")


def png(image: Image, caching: str = "max-age=3600") -> Response:
    data = cv2.imencode(".png", image)[1].tobytes()
    return Response(data, media_type="image/png", headers={"Cache-Control": caching})


def download(data: bytes, name: str, media_type: str) -> Response:
    disposition = f"attachment; filename*=UTF-8''{quote(name, safe='')}"
    return Response(data, media_type=media_type, headers={"Content-Disposition": disposition})


async def _explain(_: Request, error: Exception) -> Response:
    match error:
        case HTTPException():
            return refusal(error.detail, error.status_code)
        case TooSoonError():
            return refusal(str(error), 429, {"Retry-After": str(error.seconds)})
        case ValidationError():
            return refusal(_in_plain_words(error.errors()[0]))
        case OSError():
            return refusal(
                Message("The companion's storage refused that: {reason}.", reason=error.strerror), 507
            )
    return refusal(str(error))


def _in_plain_words(fault: ErrorDetails) -> str:
    """Never the validator's own message, which is for programmers."""
    steps = [step for step in fault["loc"] if isinstance(step, str)]
    what = " ".join(steps[1:] or steps) or "request"
    label = CHANGEABLE_ON_PAGE[what].label if what in CHANGEABLE_ON_PAGE else ""
    wording = _FAULTS.get(fault["type"], _OTHER_FAULT)
    limits = (fault.get("ctx", {}).get(limit) for limit in ("max_length", "ge", "le"))
    number = next((f"{limit:g}" for limit in limits if limit is not None), "")
    return Message(wording, what=label.lower() or what.replace("_", " "), number=number)


def explanations(
    *errors: type[Exception],
) -> dict[object, Callable[[Request, Exception], Awaitable[Response]]]:
    """Exception handlers that turn these, and the usual mishaps, into one plain message."""
    return dict.fromkeys((ClientDisconnect, HTTPException, ValidationError, OSError, *errors), _explain)
