"""The kit of a game on one path. A bundled board has a scene of its own, and any other a countryside."""

import zlib
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, ClassVar, Generic, TypeVar

from pi_companion.kit.art import animals, scenery, tale
from pi_companion.kit.art.countries import COUNTRIES
from pi_companion.kit.design import Kit, PieceLook, Rule
from pi_companion.kit.palette import CREAM, MINT, PIECE_INKS, PLUM, STRAW, TAN, WHITE, mix
from pi_companion.kit.pen import Figure, Pen
from pi_companion.kit.sheets.pieces import medal, pieces_sheet
from pi_companion.kit.sheets.sheet import Sheet
from pi_companion.kit.sizes import BOARD_WIDTH
from pi_companion.kit.tracks.painter import TrackPainter
from pi_companion.kit.tracks.path import Route, Track
from pi_companion.kit.tracks.rows import in_rows
from pi_companion.rules.catalog import GAMES
from pi_companion.rules.track_board import TrackBoard
from pi_companion.vision.sightings import Point

B = TypeVar("B", bound=TrackBoard)


@dataclass(frozen=True)
class Scene(Generic[B]):
    """A board that is laid out by hand."""

    route: Route
    paint: Callable[[TrackPainter, B], None]


class TrackKit(Kit[B]):
    """As it stands, it draws numbered spaces. A game adds its pictures."""

    scenes: ClassVar[Mapping[str, Scene[Any]]] = {}
    """By the bundled board's key."""
    title_band: ClassVar[float] = 30.0
    """How much of the top of a family's own board the path keeps clear of."""

    def __init__(self, board: B) -> None:
        super().__init__(board)
        self.scene = self.scenes.get(self.key)
        route, self.zoom = (self.scene.route, 1.0) if self.scene else in_rows(board.length, self.title_band)
        self.track = Track(board.length, route)

    @property
    def places(self) -> Sequence[Point]:
        return [(x * self.zoom, y * self.zoom) for x, y in self.track.spaces]

    @property
    def pieces(self) -> Mapping[str, PieceLook]:
        return {colour: PieceLook(f"piece-{colour}", ink) for colour, ink in PIECE_INKS.items()}

    @property
    def hero(self) -> Figure:
        """Who is pictured on the pieces."""
        return animals.hedgehog

    def rules(self) -> Sequence[Rule]:
        return [Rule(self.prize, "Winning", "The first to the finish wins.")]

    def cutouts(self) -> Sequence[Sheet]:
        return [pieces_sheet(self.hero, self.beside_the_pieces, self.strip)]

    def beside_the_pieces(self, pen: Pen) -> None:
        """One more thing to cut out of their sheet."""
        medal(pen, tale.trophy, "The winner's cup")

    def paint(self, pen: Pen) -> None:
        painter = TrackPainter(pen, self.key, self.track, self.zoom)
        if self.scene:
            self.scene.paint(painter, self.board)
            return
        with pen.at(0, 0, self.zoom):
            self._paint_countryside(painter)

    # A family's own board

    @property
    def ends(self) -> tuple[Figure, Figure]:
        """The pictures on the start and the finish."""
        return scenery.cottage, tale.trophy

    @property
    def title_room(self) -> float:
        """The width of the band, from the left, that is free for the title."""
        return BOARD_WIDTH

    def paint_space(self, painter: TrackPainter, space: int) -> None:
        painter.marked_space(space, None)

    def paint_features(self, painter: TrackPainter) -> None:
        """Whatever lies over the path or beside it."""

    def _paint_countryside(self, painter: TrackPainter) -> None:
        length, zoom, (at_start, at_finish) = self.board.length, self.zoom, self.ends
        country = COUNTRIES[zlib.crc32(self.key.encode()) % len(COUNTRIES)]
        painter.ground(country.ground, mix(country.ground, CREAM, 0.3))
        painter.road(TAN)
        painter.start(at_start, MINT)
        for space in range(1, length):
            self.paint_space(painter, space)
        painter.space(length, mix(STRAW, WHITE, 0.3))
        painter.on_space(at_finish, length, 30)
        self.paint_features(painter)

        middle = self.title_room / 2 / zoom, (self.title_band / 2 + 1) / zoom
        title_place = middle, (self.title_room - 50) / zoom, 13 / zoom
        # By the first name, so that a sheet which is already printed keeps its scenery after a rename.
        painter.keep_clear_for_title(self.board.first_name or GAMES[self.board.game].title, *title_place)
        painter.scatter(country.large, 52, 6)
        painter.scatter(country.large, 30, 12)
        painter.scatter(country.middling, 18, 30)
        painter.scatter(country.small, 10, 110)
        painter.fitted_title(self.name, *title_place, PLUM)
