"""Routes for the boards on the shelf."""

import threading
from dataclasses import dataclass

import numpy as np
from pydantic import Field
from starlette.exceptions import HTTPException
from starlette.responses import Response
from starlette.routing import Route

from pi_companion.companion.remote import NewGame, Remote, ShelfChanged
from pi_companion.errors import Message, UserError
from pi_companion.kit.printed import PIECE_COLOURS
from pi_companion.rules.catalog import GAMES, MAX_PLAYERS
from pi_companion.rules.spelling import either
from pi_companion.shelf.library import Shelf
from pi_companion.shelf.tables import Table
from pi_companion.vision.calibration import Calibration
from pi_companion.vision.sightings import Image
from pi_companion.web.replies import Call, Form, download, jpeg, route
from pi_companion.web.routes.odds import odds_route

IMPORT = "/api/import"
_THUMBNAIL_WIDTH = 320


class _NewGame(Form):
    table: str
    players: tuple[str, ...] = Field(default=(), max_length=MAX_PLAYERS)
    robot: str | None = None


@dataclass(frozen=True)
class _Glimpse:
    """The little that the page needs of a calibration, which is too large to keep."""

    pieces: tuple[str, ...]
    thumbnail: bytes


class TableRoutes:
    def __init__(self, remote: Remote, shelf: Shelf) -> None:
        self._remote = remote
        self._shelf = shelf
        self._glimpses: dict[tuple[str, int], _Glimpse] = {}
        self._heavy_work = threading.Lock()

    def routes(self) -> list[Route]:
        return [
            route("GET", "/api/tables", lambda _: [_describe(table) for table in self._shelf.tables()]),
            route("GET", "/api/pieces", self._every_piece),
            route("GET", "/api/tables/{key}/pieces", lambda call: self._pieces(self._get(call.part("key")))),
            route("GET", "/api/tables/{key}/picture", self._thumbnail),
            route("GET", "/api/tables/{key}/export", self._export),
            route("GET", "/api/tables/{key}/kit/{paper}", self._kit),
            route("DELETE", "/api/tables/{key}/die", self._forget_die),
            route("DELETE", "/api/tables/{key}", self._remove),
            route("POST", IMPORT, self._import),
            route("POST", "/api/new-game", self._new_game),
            odds_route(self._shelf),
        ]

    def _get(self, key: str) -> Table:
        table = self._shelf.get(key)
        if table is None:
            raise HTTPException(404, "That board is no longer on the shelf.")
        return table

    def _glimpse(self, table: Table) -> _Glimpse:
        with self._heavy_work:
            if (table.key, table.edition) not in self._glimpses:
                calibration = table.calibration()
                thumbnail = jpeg(_picture_of(calibration), _THUMBNAIL_WIDTH)
                self._glimpses[table.key, table.edition] = _Glimpse(tuple(calibration.tokens), thumbnail)
            return self._glimpses[table.key, table.edition]

    def _pieces(self, table: Table) -> tuple[str, ...]:
        if table.board.seats:
            return table.board.seats
        return (
            tuple(PIECE_COLOURS) if table.has_kit or table.board.lies_loose else self._glimpse(table).pieces
        )

    def _every_piece(self, _: Call) -> list[str]:
        return list(dict.fromkeys(piece for table in self._shelf.tables() for piece in self._pieces(table)))

    def _thumbnail(self, call: Call) -> Response:
        return Response(self._glimpse(self._get(call.part("key"))).thumbnail, media_type="image/jpeg")

    def _export(self, call: Call) -> Response:
        table = self._get(call.part("key"))
        return download(self._shelf.export(table.key), f"{table.name}.board.zip", "application/zip")

    def _kit(self, call: Call) -> Response:
        # Imported here, so that the PDF library takes no memory from a family that never prints.
        from pi_companion.kit.sheets.pdf import PAPERS, make_kit

        table, paper = self._get(call.part("key")), call.part("paper")
        if not table.has_kit or paper not in PAPERS:
            raise HTTPException(
                404,
                Message("There are kits only for the printed boards, on {papers}.", papers=either(PAPERS)),
            )
        with self._heavy_work:
            pdf = make_kit(table.board, paper, colour_in=call.part("colour-in") == "yes")
            return download(pdf, f"{table.name} ({paper.title()}).pdf", "application/pdf")

    def _remove(self, call: Call) -> None:
        self._shelf.remove(call.part("key"))
        self._remote.send(ShelfChanged())

    def _forget_die(self, call: Call) -> None:
        self._shelf.with_die(call.part("key"), None)
        self._remote.send(ShelfChanged())

    def _import(self, call: Call) -> object:
        with self._heavy_work:
            table = self._shelf.import_file(call.body)
        self._remote.send(ShelfChanged())
        return _describe(table)

    def _new_game(self, call: Call) -> None:
        game = call.form(_NewGame)
        table = self._get(game.table)
        pieces, fewest = self._pieces(table), GAMES[table.board.game].fewest_players
        if len(set(game.players)) < len(game.players) or not set(game.players) <= set(pieces):
            raise UserError(
                "Each player needs one of this board's pieces: {pieces}.", pieces=", ".join(pieces)
            )
        if game.robot is not None and (game.robot not in game.players or len(game.players) < 2):
            raise UserError("The companion needs a piece of its own, and someone to play with.")
        if 0 < len(game.players) < fewest:
            raise UserError(
                "This game needs {number} players. Tick another, or let the companion play.", number=fewest
            )
        self._remote.send(NewGame(game.table, game.players, game.robot))


def _picture_of(calibration: Calibration) -> Image:
    """With no board, the die's faces in two rows."""
    if not calibration.is_loose:
        return calibration.reference
    faces = [face.picture for face in calibration.faces]
    faces += [np.full_like(faces[0], 255)] * (len(faces) % 2)
    return np.vstack([np.hstack(faces[: len(faces) // 2]), np.hstack(faces[len(faces) // 2 :])])


def _describe(table: Table) -> object:
    return {
        "key": table.key,
        "name": table.name,
        "game": table.board.game,
        "length": len(table.board.watched) - 1,
        "printed": table.printed,
        "drawn": table.drawn,
        "edition": table.edition,
    }
