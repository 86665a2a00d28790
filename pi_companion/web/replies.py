"""Reading requests and wording replies, the same way on every route."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from typing import TypeVar
from urllib.parse import quote

import cv2
from pydantic import BaseModel, ConfigDict, ValidationError
from pydantic_core import to_json
from starlette.concurrency import run_in_threadpool
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect, Request
from starlette.responses import JSONResponse, Response
from starlette.routing import Route

from pi_companion.vision.sightings import Image
from pi_companion.web.auth.pairing import TooSoonError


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


def refusal(message: str, status: int = 400) -> Response:
    return JSONResponse({"error": message}, status)


def jpeg(image: Image, widest: int | None = None, quality: int = 80) -> bytes:
    height, width = image.shape[:2]
    size = (widest, max(1, height * widest // width)) if widest and width > widest else None
    fitted = cv2.resize(image, size, interpolation=cv2.INTER_AREA) if size else image
    return cv2.imencode(".jpg", fitted, [cv2.IMWRITE_JPEG_QUALITY, quality])[1].tobytes()


def picture(image: Image, widest: int | None = None) -> Response:
    return Response(jpeg(image, widest), media_type="image/jpeg")


def download(data: bytes, name: str, media_type: str) -> Response:
    disposition = f"attachment; filename*=UTF-8''{quote(name, safe='')}"
    return Response(data, media_type=media_type, headers={"Content-Disposition": disposition})


async def _explain(_: Request, error: Exception) -> Response:
    match error:
        case HTTPException():
            return refusal(error.detail, error.status_code)
        case TooSoonError():
            return JSONResponse({"error": str(error)}, 429, {"Retry-After": str(error.seconds)})
        case ValidationError():
            first = error.errors()[0]
            where = " ".join(str(step) for step in first["loc"]).replace("_", " ") or "request"
            return refusal(f"The {where} can't be used. {first['msg']}.")
        case OSError():
            return refusal(f"The companion's storage refused that: {error.strerror}.", 507)
    return refusal(str(error))


def explanations(
    *errors: type[Exception],
) -> dict[object, Callable[[Request, Exception], Awaitable[Response]]]:
    """Exception handlers that turn these, and the usual mishaps, into one plain message."""
    return dict.fromkeys((ClientDisconnect, HTTPException, ValidationError, OSError, *errors), _explain)
