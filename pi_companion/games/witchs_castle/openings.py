"""Every way in which a lone player's turn can open, for `check` to search from."""

from dataclasses import replace

from pi_companion.games.witchs_castle.board import FORMS, CastleBoard
from pi_companion.games.witchs_castle.magic import CastleState
from pi_companion.rules.model import Piece, State


def turn_openings(board: CastleBoard, start: CastleState) -> list[State]:
    """By the rulebook's sword."""
    (player,) = start.players
    lowest = _lowest_sword(board)
    drops = [space for space, kind in board.spaces.items() if kind in ("change", "card")]
    swords: list[int | str] = [player, board.sword, *(space for space in drops if space >= lowest)]
    return [
        replace(start, places={Piece(player): space}, forms={player: form}, sword=sword)
        for sword in swords
        for space in reversed(range(lowest if sword == player else 0, board.length))
        for form in FORMS
        if (sword != space if form == "human" else sword != player)
    ]


def _lowest_sword(board: CastleBoard) -> int:
    """No lone player can carry the sword back further than this."""
    by_card = max((int(card.split("-")[1]) for card in board.deck if card.startswith("back")), default=0)
    lowest = board.sword
    for space, kind in sorted(board.spaces.items(), reverse=True):
        if space >= lowest and kind != "change":
            lowest = min(lowest, space + (-by_card if kind == "card" else int(kind)))
    return max(lowest, 0)
