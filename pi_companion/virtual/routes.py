"""The virtual table's page and what it fetches. The companion is only ever looked at from here."""

from collections.abc import Callable, Sequence
from dataclasses import asdict
from importlib import resources
from pathlib import Path

import cv2
import numpy as np
from starlette.concurrency import run_in_threadpool
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import FileResponse, JSONResponse, Response
from starlette.routing import BaseRoute, Mount, Route
from starlette.staticfiles import StaticFiles

from pi_companion.companion.remote import Remote, View
from pi_companion.devices.audio.page_speaker import PageSpeaker
from pi_companion.kit.art.tale import trophy
from pi_companion.kit.pen import Figure
from pi_companion.kit.raster import rasterise
from pi_companion.kit.sheets.rule import Rule
from pi_companion.kit.sheets.rulebook import rules_of
from pi_companion.kit.sprites import SPRITES, sprite
from pi_companion.rules.track_board import as_track
from pi_companion.speech.wav import to_wav
from pi_companion.virtual import die
from pi_companion.virtual.actions import read_action
from pi_companion.virtual.layout import BESIDE_THE_BOARD, FRAME, MAT
from pi_companion.virtual.scenery import draw_scenery
from pi_companion.virtual.table import Arrangement, VirtualTable
from pi_companion.vision.sightings import Image

_STATIC = Path(__file__).with_name("static")
_SHARPNESS = 1.5
"""Screen pixels to each of the camera's."""
_SPRITE_PIXELS = 192
_FILM_FRAMES = 32


def routes(
    table: VirtualTable, speaker: PageSpeaker, remote: Remote, touched: Callable[[], None] = lambda: None
) -> list[BaseRoute]:
    """For `web.server.serve`, which guards them and words their errors. `touched` follows each action."""

    def state(_: Request) -> Response:
        table.restock()
        return JSONResponse(
            {
                "table": _describe_scene(table.scene()),
                "rough": table.camera_faults,
                "lights": dict(table.pins.levels()),
                "sound": speaker.playlist(),
                "companion": _describe_view(remote.view()),
            }
        )

    async def act(request: Request) -> Response:
        await run_in_threadpool(read_action(await request.body()).do, table)
        await run_in_threadpool(touched)
        return await run_in_threadpool(state, request)

    def layout(_: Request) -> Response:
        return JSONResponse(_describe_layout(table.scene()))

    def scenery(_: Request) -> Response:
        return _picture(draw_scenery(table.scene().layout, _SHARPNESS), "jpeg")

    def film(_: Request) -> Response:
        return _picture(np.vstack([_strip_of(toss) for toss in table.scene().tosses]), "png")

    def rule(request: Request) -> Response:
        rules = _rules(table.scene())
        if (number := request.path_params["number"]) >= len(rules):
            raise HTTPException(404, "This game has no such rule.")
        return _figure(rules[number].figure)

    def prize(_: Request) -> Response:
        winning = (rule.figure for rule in _rules(table.scene()) if rule.heading == "Winning")
        return _figure(next(winning, trophy))

    def sound(request: Request) -> Response:
        for clip in speaker.clips():
            if clip.number == request.path_params["number"]:
                return Response(to_wav(clip.samples), media_type="audio/wav")
        return Response(status_code=204)  # It was hushed while the page was asking.

    return [
        Route("/table", lambda _: FileResponse(_STATIC / "table.html")),
        Route("/table/state", state),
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


def _rules(scene: Arrangement) -> Sequence[Rule]:
    """As the printed kit gives them."""
    return rules_of(as_track(scene.board))


def _figure(figure: Figure) -> Response:
    return _picture(rasterise(lambda pen: pen.put(figure, 50, 50, 90), 100, 100, _SPRITE_PIXELS), "png")


def _lettering(_: Request) -> Response:
    """The typeface of the printed boards."""
    font = resources.files("font_fredoka_one") / "files" / "FredokaOne-Regular.ttf"
    return Response(font.read_bytes(), media_type="font/ttf")


def _picture(image: Image, kind: str) -> Response:
    return Response(cv2.imencode(f".{kind}", image)[1].tobytes(), media_type=f"image/{kind}")


def _poses(toss: die.Toss) -> list[die.DiePose]:
    return [toss.pose(frame / (_FILM_FRAMES - 1)) for frame in range(_FILM_FRAMES)]


def _path_of(toss: die.Toss) -> list[list[float]]:
    return [[round(part, 1) for part in pose.centre] for pose in _poses(toss)]


def _strip_of(toss: die.Toss) -> Image:
    """A frame for each point of its path."""
    *tumbling, resting = _poses(toss)
    pixels = round(die.PICTURE_SIDE * _SHARPNESS)
    frames = [die.draw_die(pose, pixels, samples=1) for pose in tumbling]
    return np.hstack([*frames, die.draw_die(resting, pixels, samples=3)])


def _describe_layout(scene: Arrangement) -> dict[str, object]:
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
        "beside": BESIDE_THE_BOARD,
        "pitch": scene.layout.pitch,
        # A star points to a footnote of the printed page.
        "rules": [{"heading": rule.heading, "words": rule.words.replace("*", "")} for rule in _rules(scene)],
        "die": {"size": die.PICTURE_SIDE, "inTheHand": die.IN_THE_HAND, "tumbling": die.TUMBLING},
    }


def _describe_scene(scene: Arrangement) -> dict[str, object]:
    return {
        "board": scene.board_key,
        "changes": scene.changes,
        "things": [asdict(thing) for thing in scene.things],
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
        "robot": view.robot,
        "state": view.state and dict(view.state),
        "movesDue": dict(view.moves_due),
        "places": dict(view.places),
        "mayThrow": view.may_throw,
        "latestPhrases": view.latest_phrases,
        "seesItsBoard": bool(view.seen),
        "length": view.length,
        "speaking": view.speaking,
        "said": [asdict(sentence) for sentence in view.said],
        "faults": dict(view.faults),
        "entered": view.entered,
        "throwing": view.settings.throwing,
        "confirm": view.settings.confirm,
        "language": view.settings.language,
    }
