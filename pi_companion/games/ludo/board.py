"""The ring, a lane for each corner, and the yards."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Self

from pi_companion.errors import Message
from pi_companion.rules.board import Board
from pi_companion.rules.board_sheet import BoardError, BoardSheet, read_colour, read_word
from pi_companion.rules.model import Place
from pi_companion.rules.spelling import quoted

CORNERS = 4
USUAL_CORNERS = ("red", "blue", "green", "yellow")
USUAL_SIZES = {"row": {"ring": 40, "home": 4, "pieces": 4}, "centre": {"ring": 52, "home": 5, "pieces": 4}}


@dataclass(frozen=True, kw_only=True)
class LudoBoard(Board):
    """Its places are the ring from the first corner's start, then each lane, then the unwatched yards.

    In the `centre` style, a colour's part of the centre is the last place of its lane.
    A piece's step is how far along its route it is, so 0 in the yard and 1 on its start.
    """

    game = "ludo"
    settings = ("style", "ring", "home", "pieces", "corners")
    stacks = True

    style: str = "row"
    ring: int = 40
    home: int = 4
    pieces: int = 4
    corners: tuple[str, ...] = USUAL_CORNERS

    @classmethod
    def read(cls, sheet: BoardSheet) -> Self:
        written = str(sheet.required("style", example='"row"')).casefold().replace("center", "centre")
        style = read_word(written, USUAL_SIZES, "the style")
        sizes = BoardSheet({**USUAL_SIZES[style], **sheet.values})
        board = cls(
            name=sheet.name,
            style=style,
            ring=sizes.number("ring", 16, 100, example=40),
            home=sizes.number("home", 2, 8, example=4),
            pieces=sizes.number("pieces", 1, 4, example=4),
            corners=_read_corners(sheet) if "corners" in sheet.values else USUAL_CORNERS,
        )
        if board.ring % CORNERS:
            raise BoardError(
                "the ring has {ring} spaces, which four corners can't share equally.", ring=board.ring
            )
        if style == "row" and board.home < board.pieces:
            raise BoardError(
                "a home of {home} spaces has no room for {pieces_named} pieces in a row.",
                home=board.home,
                pieces_named=board.pieces,
            )
        return board

    @property
    def last_step(self) -> int:
        return self.ring + self.home

    @property
    def last_on_the_ring(self) -> int:
        return self.ring - (self.style == "centre")

    @property
    def watched(self) -> range:
        return range(self.ring + CORNERS * (self.last_step - self.last_on_the_ring))

    @property
    def seats(self) -> tuple[str, ...]:
        return self.corners

    def lane(self, colour: str) -> range:
        length = self.last_step - self.last_on_the_ring
        first = self.ring + length * self.corners.index(colour)
        return range(first, first + length)

    def route(self, name: str) -> Sequence[Place]:
        return self._routes.get(name, ())

    def step_on(self, colour: str, place: Place) -> int:
        return self._steps[colour][place]

    def entry(self, player: str) -> Place | None:
        return self._routes[player][1] if player in self.corners else None

    def is_retired(self, name: str, place: Place) -> bool:
        return self.style == "centre" and place == self._routes[name][-1]

    def nearest_start(self, place: Place) -> tuple[str, int]:
        """Its colour, and how far past it a place on the ring lies. Fewer than none is before it."""
        quarter = self.ring // CORNERS
        corner = round(place / quarter)
        return self.corners[corner % CORNERS], place - corner * quarter

    def place_in_words(self, name: str, place: Place) -> Message:
        if place not in self.watched:
            return Message("in the yard")
        if self.is_retired(name, place):
            return Message("in the centre")
        if place >= self.ring:
            return Message("on space {number} of the lane", number=self.lane(name).index(place) + 1)
        colour, past = self.nearest_start(place)
        if past > 0:
            return Message("on space {number} after the {colour} start", number=past, colour=colour)
        if past < 0:
            return Message("on space {number} before the {colour} start", number=-past, colour=colour)
        return Message("on the {colour} start", colour=colour)

    @property
    def picture(self) -> str:
        return f"{self.game} {self.style} {self.ring} {self.home} {' '.join(self.corners)} {self.first_name}"

    @cached_property
    def _routes(self) -> dict[str, tuple[Place, ...]]:
        def route(corner: int, colour: str) -> tuple[Place, ...]:
            start = corner * self.ring // CORNERS
            ring = ((start + step) % self.ring for step in range(self.last_on_the_ring))
            return self.watched.stop + corner, *ring, *self.lane(colour)

        return {colour: route(corner, colour) for corner, colour in enumerate(self.corners)}

    @cached_property
    def _steps(self) -> dict[str, dict[Place, int]]:
        return {name: {place: step for step, place in enumerate(way)} for name, way in self._routes.items()}


def _read_corners(sheet: BoardSheet) -> tuple[str, ...]:
    corners = tuple(map(read_colour, sheet.words("corners", most=CORNERS * 10)))
    if len(corners) != CORNERS:
        raise BoardError(
            "there must be four corners, in the direction of play, not {number}.", number=len(corners)
        )
    if twice := next((colour for colour in corners if corners.count(colour) > 1), None):
        raise BoardError("two corners are {twice}.", twice=quoted(twice))
    return corners
