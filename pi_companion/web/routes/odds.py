"""How often each child would win, for the places where rules are chosen."""

from functools import lru_cache

from pydantic import Field
from starlette.routing import Route

from pi_companion.boards.board_file import parse_board
from pi_companion.boards.check import seated, simulate
from pi_companion.errors import UserError
from pi_companion.rules.catalog import MAX_PLAYERS
from pi_companion.shelf.library import Shelf
from pi_companion.web.replies import Call, Form, route


class _Question(Form):
    table: str
    house: frozenset[str]
    younger: tuple[bool, ...] = Field(min_length=2, max_length=MAX_PLAYERS)
    """Of each player, in the order of play."""


def odds_route(shelf: Shelf) -> Route:
    def answer(call: Call) -> object:
        asked = call.form(_Question)
        table = shelf.get(asked.table)
        if table is None:
            raise UserError("That board is no longer on the shelf.")
        return {"wins": _shares(table.board_text, asked.house, asked.younger)}

    return route("POST", "/api/odds", answer)


@lru_cache(maxsize=64)
def _shares(board_text: str, house: frozenset[str], younger: tuple[bool, ...]) -> list[float]:
    return simulate(seated(parse_board(board_text), house, younger)).shares
