"""The printed kit of Ludo."""

import itertools
from collections.abc import Mapping, Sequence

from pi_companion.games.ludo.board import LudoBoard
from pi_companion.games.ludo.kit import scene
from pi_companion.games.ludo.kit.plan import on_paper, plan_of, yard_spots
from pi_companion.games.ludo.kit.printed_rules import ludo_rules
from pi_companion.kit.design import Kit, PieceLook, Rule
from pi_companion.kit.painter import BoardPainter
from pi_companion.kit.palette import INKS, stand_ins
from pi_companion.kit.pen import Pen
from pi_companion.kit.sheets.pieces import box_piece
from pi_companion.kit.sheets.sheet import Sheet
from pi_companion.kit.sizes import PIECE_WIDTH
from pi_companion.rules.model import Place
from pi_companion.vision.sightings import Point

_SHARE_OF_A_SPACE = 0.7
"""A piece is no wider, so that pieces which stand nose to tail have a gap between them."""
PIECE_HEIGHT = 12


def box_middle(corner: int, number: int) -> Point:
    """On the sheet of pieces."""
    return 25 + 50 * number, 21 + 42.5 * corner


class LudoKit(Kit[LudoBoard]):
    def __init__(self, board: LudoBoard) -> None:
        super().__init__(board)
        self._plan = plan_of(board)
        self._colours = list(stand_ins(board.corners).values())
        self._piece_width = min(PIECE_WIDTH, round(self._plan.pitch * _SHARE_OF_A_SPACE))

    @property
    def places(self) -> Sequence[Point]:
        plan = self._plan
        return [on_paper(each) for each in itertools.chain(plan.ring, *plan.lanes, plan.yards)]

    @property
    def spots(self) -> Mapping[Place, Sequence[Point]]:
        return {
            self.board.route(name)[0]: [
                on_paper(spot) for spot in yard_spots(self._plan, corner, self.board.pieces)
            ]
            for corner, name in enumerate(self.board.corners)
        }

    @property
    def pieces(self) -> Mapping[str, PieceLook]:
        return {
            name: PieceLook(f"piece-{colour}", INKS[colour], self._piece_width)
            for name, colour in zip(self.board.corners, self._colours, strict=True)
        }

    def paint(self, pen: Pen) -> None:
        scene.paint(BoardPainter(pen, self.key), self.board, self._plan, self._colours, self.name)

    def rules(self) -> Sequence[Rule]:
        return ludo_rules(self.board, self._colours)

    def cutouts(self) -> Sequence[Sheet]:
        advice = (
            "Fold the four walls down on the dashes, and glue the grey tabs inside. The last of each row "
            "is a spare."
        )
        return [Sheet("Pieces", advice, self._boxes)]

    def _boxes(self, pen: Pen) -> None:
        for row, (colour, mascot) in enumerate(zip(self._colours, scene.MASCOTS, strict=True)):
            for column in range(self.board.pieces + 1):
                with pen.at(*box_middle(row, column)):
                    box_piece(pen, colour, mascot, self._piece_width, PIECE_HEIGHT)
