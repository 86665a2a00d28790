"""The virtual table's page and what it fetches. The companion is only ever looked at from here."""

import asyncio
import json
from collections.abc import AsyncIterator, Callable
from dataclasses import asdict
from functools import lru_cache
from importlib import resources
from pathlib import Path

import cv2
import numpy as np
from starlette.concurrency import run_in_threadpool
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import FileResponse, JSONResponse, Response, StreamingResponse
from starlette.routing import BaseRoute, Mount, Route
from starlette.staticfiles import StaticFiles

from pi_companion.companion.remote import Remote, View
from pi_companion.devices.audio.page_speaker import PageSpeaker
from pi_companion.errors import to_be_worded
from pi_companion.kit.pen import Figure
from pi_companion.kit.raster import picture_of
from pi_companion.kit.sprites import SPRITES, sprite
from pi_companion.rules.die import MOST_DICE
from pi_companion.speech.wav import to_wav
from pi_companion.virtual import die
from pi_companion.virtual.actions import read_action
from pi_companion.virtual.errands import errands, is_on_its_board
from pi_companion.virtual.layout import FRAME, MAT
from pi_companion.virtual.scenery import draw_scenery
from pi_companion.virtual.table import Arrangement, VirtualTable
from pi_companion.vision.sightings import Image

_STATIC = Path(__file__).with_name("static")
_SHARPNESS = 1.5
"""Screen pixels to each of the camera's."""
_SPRITE_PIXELS = 192
_FILM_FRAMES = 32
_SECONDS_BETWEEN_LOOKS = 0.07


def routes(
    table: VirtualTable,
    speaker: PageSpeaker,
    remote: Remote,
    touched: Callable[[], None] = lambda: None,
    stopping: Callable[[], bool] = lambda: False,
) -> list[BaseRoute]:
    """For `web.server.serve`, which guards them and words their errors.

    `touched` follows each action. Once it is `stopping`, the pages' streams end, so that the server can.
    """
    deeds = 0  # Each gives the page news, even one that changes nothing, so that a dropped piece settles.

    def state() -> str:
        table.restock()
        scene, view = table.scene(), remote.view()
        return json.dumps(
            {
                "deeds": deeds,
                "table": _describe_scene(scene),
                "errands": [vars(errand) for errand in errands(view, scene)],
                "rough": table.camera_faults,
                "lights": dict(table.pins.levels()),
                "sound": speaker.playlist(),
                "companion": {**_describe_view(view), "isOnItsBoard": is_on_its_board(view, scene)},
            }
        )

    async def changes() -> AsyncIterator[str]:
        sent = None
        while sent is None or not stopping():
            if (latest := await run_in_threadpool(state)) != sent:
                yield f"retry: 1000\ndata: {latest}\n\n"
            sent = latest
            await asyncio.sleep(_SECONDS_BETWEEN_LOOKS)

    async def act(request: Request) -> Response:
        nonlocal deeds
        try:
            await run_in_threadpool(read_action(await request.body()).do, table)
        finally:
            deeds += 1
        await run_in_threadpool(touched)
        return JSONResponse({})

    def layout(_: Request) -> Response:
        return JSONResponse(_describe_layout(table.scene()))

    def scenery(_: Request) -> Response:
        return _picture(draw_scenery(table.scene().layout, _SHARPNESS), "jpeg")

    def film(_: Request) -> Response:
        return _picture(np.vstack([_strip_of(toss) for toss in table.scene().tosses]), "png")

    def rule(request: Request) -> Response:
        rules = table.scene().laid.kit.rules()
        if (number := request.path_params["number"]) >= len(rules):
            raise HTTPException(404, "This game has no such rule.")
        return _figure(rules[number].figure)

    def prize(_: Request) -> Response:
        return _figure(table.scene().laid.kit.prize)

    def sound(request: Request) -> Response:
        for clip in speaker.clips():
            if clip.number == request.path_params["number"]:
                return Response(to_wav(clip.samples), media_type="audio/wav")
        return Response(status_code=204)  # It was hushed while the page was asking.

    return [
        Route("/table", lambda _: FileResponse(_STATIC / "table.html")),
        Route("/table/events", lambda _: StreamingResponse(changes(), media_type="text/event-stream")),
        Route("/table/act", act, methods=["POST"]),
        Route("/table/layout", layout),
        Route("/table/scenery.jpg", scenery),
        Route("/table/throw.png", film),
        Route("/table/sprites/{name}.png", _sprite),
        Route("/table/rules/{number:int}.png", rule),
        Route("/table/prize.png", prize),
        Route("/table/lettering.ttf", _lettering),
        Route("/table/sounds/{number:int}.wav", sound),
        Mount("/table/static", StaticFiles(directory=_STATIC)),
    ]


def _sprite(request: Request) -> Response:
    name = request.path_params["name"]
    if name not in SPRITES:
        raise HTTPException(404, "The kit has no such picture.")
    reply = _picture(sprite(name, _SPRITE_PIXELS), "png")
    reply.headers["Cache-Control"] = "max-age=3600"
    return reply


def _figure(figure: Figure) -> Response:
    return _picture(picture_of(figure, _SPRITE_PIXELS, size=90), "png")


def _lettering(_: Request) -> Response:
    """The typeface of the printed boards."""
    font = resources.files("font_fredoka_one") / "files" / "FredokaOne-Regular.ttf"
    return Response(font.read_bytes(), media_type="font/ttf")


def _picture(image: Image, kind: str) -> Response:
    return Response(cv2.imencode(f".{kind}", image)[1].tobytes(), media_type=f"image/{kind}")


def _poses(toss: die.Toss) -> list[die.DiePose]:
    return [toss.pose(frame / (_FILM_FRAMES - 1)) for frame in range(_FILM_FRAMES)]


@lru_cache(maxsize=MOST_DICE)
def _path_of(toss: die.Toss) -> list[list[float]]:
    return [[round(part, 1) for part in pose.centre] for pose in _poses(toss)]


def _strip_of(toss: die.Toss) -> Image:
    """A frame for each point of its path."""
    *tumbling, resting = _poses(toss)
    pixels = round(die.PICTURE_SIDE * _SHARPNESS)
    frames = [die.draw_die(pose, pixels, samples=1) for pose in tumbling]
    return np.hstack([*frames, die.draw_die(resting, pixels, samples=3)])


def _describe_layout(scene: Arrangement) -> dict[str, object]:
    laid, board = scene.laid, scene.board
    names = (*laid.kit.pieces, *laid.kit.items)
    return {
        "key": scene.board_key,
        "changes": scene.changes,
        "boards": [
            {"key": key, "name": boxed.name, "game": boxed.board.game, "printed": boxed.is_bundled}
            for key, boxed in scene.box.items()
        ],
        "frame": asdict(FRAME),
        "mat": asdict(MAT),
        "board": asdict(scene.layout.board),
        "spaces": scene.layout.spaces,
        "spots": scene.layout.spots,
        "watched": len(board.watched),
        "looks": {name: asdict(look) for name, look in laid.kit.pieces.items()},
        "routes": {name: list(board.route(name)) for name in names},
        "entries": {name: board.entry(name) for name in laid.kit.pieces},
        "beside": {name: laid.beside(name) for name in names if board.aside(name) is None},
        "pitch": scene.layout.pitch,
        "rules": [
            {"heading": rule.heading, "sentences": list(map(to_be_worded, rule.sentences))}
            for rule in laid.kit.rules()
        ],
        "die": {"size": die.PICTURE_SIDE, "inTheHand": die.IN_THE_HAND, "tumbling": die.TUMBLING},
    }


def _describe_scene(scene: Arrangement) -> dict[str, object]:
    return {
        "board": scene.board_key,
        "changes": scene.changes,
        "things": [vars(thing) for thing in scene.things],
        "die": {
            "throws": scene.throws,
            "rolling": scene.rolling,
            "each": [{"face": toss.face, "path": _path_of(toss)} for toss in scene.tosses],
        },
    }


def _describe_view(view: View) -> dict[str, object]:
    return {
        "scene": view.scene,
        "asking": view.asking,
        "buttons": dict(view.buttons),
        "board": view.table,
        "players": view.players,
        "names": dict(view.names),
        "actor": view.actor,
        "robot": view.robot,
        "state": view.state and dict(view.state),
        "movesDue": dict(view.moves_due),
        "mayThrow": view.may_throw,
        "latestPhrases": view.latest_phrases,
        "speaking": view.speaking,
        "said": [vars(sentence) for sentence in view.said],
        "faults": dict(view.faults),
        "entered": view.entered,
        "throwing": view.settings.throwing,
        "confirm": view.settings.confirm,
        "language": view.settings.language,
    }
