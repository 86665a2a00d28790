"""Which pieces a throw can move, and why it can't move the others."""

from collections import Counter
from typing import Literal

from pi_companion.games.ludo.board import LudoBoard
from pi_companion.rules.model import Piece, State

YARD, START = 0, 1

Obstacle = Literal["needs-six", "too-high", "own-piece", "block", "clear-start", "come-out"]


class Moves:
    """What one player can do with one throw. A move is known by the step that it sets out from."""

    def __init__(self, board: LudoBoard, state: State, player: str, roll: int, *, younger: bool) -> None:
        self._board, self._route, self._roll = board, board.route(player), roll
        self.pieces: dict[int, Piece] = {
            board.step_on(player, place): piece
            for piece, place in state.places.items()
            if piece.name == player
        }
        """One for each step that has any."""
        self.any_on_the_ring = any(START <= step <= board.last_on_the_ring for step in self.pieces)
        self._brings_out = roll == 6 or (younger and not self.any_on_the_ring)
        rivals = (each for each in state.places.items() if each[0].name not in (player, *state.away))
        crowds = Counter((piece.name, place) for piece, place in rivals if place < board.ring)
        self._blocks = {place for (_, place), size in crowds.items() if size > 1 and board.style == "centre"}

    def end_of(self, step: int) -> int:
        return START if step == YARD else step + self._roll

    def legal(self) -> list[int]:
        return [step for step in sorted(self.pieces) if self.obstacle(step) is None]

    def obstacle(self, step: int) -> Obstacle | None:
        return self._in_the_way(step) or self._duty_instead_of(step)

    def _in_the_way(self, step: int) -> Obstacle | None:
        end = self.end_of(step)
        if step == YARD and not self._brings_out:
            return "needs-six"
        if end > self._board.last_step:
            return "too-high"
        if self._board.style == "row" and end in self.pieces:
            return "clear-start" if step == YARD else "own-piece"
        return "block" if self._blocks.intersection(self._route[step + 1 : end + 1]) else None

    def _duty_instead_of(self, step: int) -> Obstacle | None:
        """In a `row` game, the pieces that are waiting come first."""
        if self._board.style != "row" or YARD not in self.pieces:
            return None
        if START in self.pieces and not self._in_the_way(START):
            return None if step == START else "clear-start"
        return None if step == YARD or self._in_the_way(YARD) else "come-out"
