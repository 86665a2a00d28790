"""Routes for teaching a board."""

import base64
import threading
from collections import Counter
from collections.abc import Callable
from dataclasses import replace

from pydantic import Field
from starlette.exceptions import HTTPException
from starlette.routing import Route

from pi_companion.boards.board_file import board_to_toml
from pi_companion.boards.check import PLAYERS, check_board
from pi_companion.boards.proof import find_dead_end
from pi_companion.companion.remote import Pause, Remote, ShelfChanged
from pi_companion.errors import UserError
from pi_companion.kit.tracks.rows import LONGEST
from pi_companion.rules.board import Board
from pi_companion.rules.catalog import new_game
from pi_companion.rules.track_board import TrackBoard
from pi_companion.shelf.draft import FEWEST_SPACES, BoardDraft
from pi_companion.shelf.library import Shelf
from pi_companion.vision.drawing import labelled_in
from pi_companion.vision.sightings import Point
from pi_companion.vision.stills import read_table
from pi_companion.vision.teaching.alike import spaces_like
from pi_companion.vision.teaching.tracing.grid import MOST_IN_A_ROW, find_grid
from pi_companion.vision.teaching.tracing.spaces import find_spaces
from pi_companion.web.draft_folder import Draft, Piece
from pi_companion.web.draft_store import DraftStore
from pi_companion.web.drawn_draft import drawing_of
from pi_companion.web.languages import translations
from pi_companion.web.replies import STALE, Call, Form, jpeg, picture, route
from pi_companion.web.routes.camera import LIVE_WIDTH, latest_frame
from pi_companion.web.whereabouts import counted

_LONGEST_AUTHOR = 40


class _Changes(Form):
    changes: dict[str, object]


class _Opening(Form):
    table: str


class _Trace(Form):
    trace: list[Point]


class _Example(Form):
    spot: int
    rivals: list[int] = Field(default=[], max_length=50)


class _Corners(Form):
    corners: tuple[Point, Point, Point, Point]
    columns: int | None = Field(None, ge=1, le=MOST_IN_A_ROW)
    rows: int | None = Field(None, ge=1, le=MOST_IN_A_ROW)
    winding: bool = True
    start_beside: bool = False


class _Taps(Form):
    taps: list[Point] = Field(max_length=4)


class _Lanes(Form):
    lanes: list[list[Point]] = Field(max_length=4)
    home: int


class _Showing(Form):
    spot: int
    piece: Piece


class _Face(Form):
    face: str


class _Length(Form):
    length: int = Field(ge=FEWEST_SPACES - 1, le=LONGEST)


class _Pausing(Form):
    paused: bool


class TeachingRoutes:
    def __init__(self, remote: Remote, shelf: Shelf, workbench: DraftStore) -> None:
        self._remote = remote
        self._shelf = shelf
        self._drafts = workbench
        self._lock = threading.Lock()

    def routes(self) -> list[Route]:
        one_at_a_time: list[tuple[str, str, Callable[[Call], object]]] = [
            ("GET", "", self._describe),
            ("POST", "", lambda _: self._drafts.begin()),
            ("PATCH", "", self._change),
            ("POST", "/open", self._open),
            ("DELETE", "", lambda _: self._drafts.clear()),
            ("GET", "/photo", lambda _: picture(self._drafts.picture())),
            ("POST", "/photo", self._photograph),
            ("POST", "/cross", lambda call: self._drafts.lay_cross(call.form(_Taps).taps, _author(call))),
            ("POST", "/lanes", self._lay_lanes),
            ("GET", "/seats", self._seats),
            ("POST", "/starts", self._show_starts),
            ("POST", "/pieces", self._show),
            (
                "DELETE",
                "/pieces/{piece}",
                lambda call: self._drafts.forget(call.part("piece"), _author(call)),
            ),
            ("POST", "/faces", self._show_face),
            ("DELETE", "/faces", lambda call: self._drafts.forget_face(call.form(_Face).face, _author(call))),
            ("GET", "/faces", lambda _: [face.name for face in self._drafts.calibration_with_die().faces]),
            ("POST", "/make-up", lambda _: self._drafts.make_up()),
            ("POST", "/draw", lambda call: self._drafts.draw(call.form(_Length).length, _author(call))),
            ("GET", "/drawing", self._preview),
            ("GET", "/try", self._try_out),
            ("POST", "/save", self._save),
        ]
        return [
            route(
                "POST", "/api/teach/pause", lambda call: self._remote.send(Pause(call.form(_Pausing).paused))
            ),
            route("POST", "/api/teach/trace", self._trace),
            route("POST", "/api/teach/grid", self._grid),
            route("POST", "/api/teach/alike", self._alike),
            route("GET", "/api/teach/proof", self._prove),
            route("GET", "/api/teach/check", lambda _: check_board(self._winnable_board()).as_json()),
            *(
                route(method, f"/api/teach{path}", self._in_turn(work))
                for method, path, work in one_at_a_time
            ),
        ]

    def _in_turn(self, work: Callable[[Call], object]) -> Callable[[Call], object]:
        def work_in_turn(call: Call) -> object:
            with self._lock:
                self._refuse_if_stale(call)
                return work(call)

        return work_in_turn

    def _refuse_if_stale(self, call: Call) -> None:
        """A page may say in the query which `draft` it shows, at what `revision`, and who it is as `author`.

        It is never stale by its own last change, of which the answer may have been lost.
        """
        if not call.part("draft"):
            return
        draft = self._drafts.find()
        if draft is None or draft.id != call.part("draft"):
            raise HTTPException(STALE, "That board has been saved or thrown away on another phone.")
        its_own = bool(draft.author) and draft.author == _author(call)
        if str(draft.revision) != call.part("revision") and not its_own:
            raise HTTPException(
                STALE, "This board was changed on another phone. Here it is as it stands now."
            )

    def _describe(self, _: Call) -> object:
        draft = self._drafts.find()
        return {"draft": draft, "blank": draft is None or draft.is_blank}

    def _prove(self, _: Call) -> None:
        """The quick half of `check`: whether the board can be won, but not how long that takes."""
        self._winnable_board()

    def _winnable_board(self) -> Board:
        board = self._drafts.draft().plan.board()
        if isinstance(board, TrackBoard) and (dead_end := find_dead_end(new_game(board, PLAYERS[:1]))):
            raise UserError(
                "No win can be reached: a piece can get stuck, and never pass space {number}. "
                "Check the marks after it.",
                number=dead_end.furthest,
            )
        return board

    def _open(self, call: Call) -> object:
        table, draft = self._shelf.get(call.form(_Opening).table), self._drafts.find()
        if table is None or table.printed:
            raise HTTPException(404, "That board is no longer on the shelf.")
        if draft and draft.table == table.key:
            return draft
        if draft and not draft.is_blank:
            raise HTTPException(STALE, "Another board is being taught now. Reload the page.")
        return self._drafts.open(table)

    def _change(self, call: Call) -> object:
        plan = BoardDraft.model_validate(self._drafts.draft().plan.model_dump() | call.form(_Changes).changes)
        return {"revision": self._drafts.revise(plan, _author(call)).revision}

    def _photograph(self, call: Call) -> object:
        return self._drafts.photograph(latest_frame(self._remote), _author(call))

    def _trace(self, call: Call) -> object:
        return {"spaces": find_spaces(self._drafts.picture(), call.form(_Trace).trace)}

    def _alike(self, call: Call) -> object:
        """The ids of the spaces that look like this one."""
        given, plan = call.form(_Example), self._drafts.draft().plan
        numbers = plan.numbers()
        if given.spot not in numbers:
            raise UserError("That space is no longer on the board. Tap another.")
        rivals = [numbers[spot] for spot in given.rivals if spot in numbers]
        alike = spaces_like(self._drafts.picture(), plan.points(), numbers[given.spot], rivals)
        return [plan.spots[number].id for number in alike]

    def _grid(self, call: Call) -> object:
        given = call.form(_Corners)
        found = find_grid(self._drafts.picture(), given.corners)
        grid = replace(found, columns=given.columns or found.columns, rows=given.rows or found.rows)
        spaces = grid.spaces(winding=given.winding, start_beside=given.start_beside)
        return {"columns": grid.columns, "rows": grid.rows, "spaces": spaces}

    def _lay_lanes(self, call: Call) -> object:
        given = call.form(_Lanes)
        return self._drafts.lay_lanes(given.lanes, given.home, _author(call))

    def _seats(self, _: Call) -> object:
        """For each colour in turn, its start and the places that no other colour comes to."""
        board = self._drafts.draft().plan.layout().board
        visits = Counter(
            place for seat in board.seats for place in board.route(seat) if place in board.watched
        )
        return [
            {"start": board.entry(seat), "own": [place for place in board.route(seat) if visits[place] == 1]}
            for seat in board.seats
        ]

    def _show_starts(self, call: Call) -> object:
        return self._drafts.show_starts(latest_frame(self._remote), _author(call))

    def _show(self, call: Call) -> object:
        showing = call.form(_Showing)
        return self._drafts.show(showing.piece, showing.spot, latest_frame(self._remote), _author(call))

    def _show_face(self, call: Call) -> object:
        return self._drafts.show_face(call.form(_Face).face, latest_frame(self._remote), _author(call))

    def _try_out(self, _: Call) -> object:
        """The picture comes with its reading, so the two always agree."""
        calibration = self._drafts.calibration_with_die()
        frame = latest_frame(self._remote)
        reading = read_table(frame, calibration)
        with labelled_in(translations(self._remote.view().settings.language)):
            drawn = base64.b64encode(jpeg(reading.draw(frame), LIVE_WIDTH)).decode()
        board = self._drafts.draft().plan.board()
        in_words = {
            name: counted(board, name, (board.route(name)[step] for step in steps))
            for name, steps in reading.tokens.items()
            if isinstance(steps, list)
        }
        return {
            "teams": in_words,
            "dice": [die.value for die in reading.dice],
            "pieces": reading.tokens,
            "picture": f"data:image/jpeg;base64,{drawn}",
        }

    def _key_on_the_shelf(self, draft: Draft) -> str | None:
        return draft.table if draft.table and self._shelf.get(draft.table) else None

    def _preview(self, _: Call) -> object:
        draft = self._drafts.draft()
        if key := self._key_on_the_shelf(draft):
            return picture(drawing_of(self._shelf.as_redrawn(key, draft.plan.board())))
        return picture(drawing_of(self._shelf.as_drawn(board_to_toml(draft.plan.board())).board))

    def _save(self, _: Call) -> object:
        """A board that was removed while it was being changed is saved as a new one."""
        board, draft = self._winnable_board(), self._drafts.draft()
        text, key = board_to_toml(board), self._key_on_the_shelf(draft)
        if draft.drawn:
            table = self._shelf.redraw(key, board) if key else self._shelf.add_drawn(text)
        elif key:
            table = self._shelf.change(key, draft.plan.name, self._drafts.calibration_with_die(), text)
        else:
            table = self._shelf.add(draft.plan.name, self._drafts.calibration_with_die(), text)
        self._remote.send(ShelfChanged())
        self._drafts.clear()
        return {"key": table.key, "name": table.name}


def _author(call: Call) -> str:
    return call.part("author")[:_LONGEST_AUTHOR]
