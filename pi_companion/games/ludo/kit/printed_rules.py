"""The page of rules, in either style."""

from collections.abc import Sequence
from functools import partial

from pi_companion.games.ludo.board import LudoBoard
from pi_companion.games.ludo.kit import scene
from pi_companion.kit.art import animals, symbols, tale
from pi_companion.kit.design import Rule
from pi_companion.kit.pen import Pen


def _two_pieces(pen: Pen, colours: Sequence[str]) -> None:
    for place, colour in zip((-16, 16), colours, strict=True):
        pen.put(partial(symbols.piece_top, colour=colour), place, -place, 50, place)


def ludo_rules(board: LudoBoard, colours: Sequence[str]) -> list[Rule]:
    in_a_row, (own, rival, *_) = board.style == "row", colours

    def by_style(row: str, centre: str) -> str:
        return row if in_a_row else centre

    return [
        Rule(
            scene.MASCOTS[0],
            "Get ready",
            by_style(
                "Put one of your pieces on your start, and the others in your yard.",
                "Put all your pieces in your yard.",
            )
            + " The youngest begins.",
        ),
        Rule(
            partial(symbols.die_face, number=3),
            "Your turn",
            "Throw, and move one piece that many spaces, the way the arrows point. It hops over "
            "others. You must move if you can.",
        ),
        Rule(
            partial(symbols.die_face, number=6),
            "A six",
            "A six may bring a piece from your yard to your start. Then throw again."
            + by_style("", " A third six in a row ends your turn."),
        ),
        Rule(
            partial(scene.start, colour=own),
            "Your start",
            "While a piece is in your yard, clear your start if you can. If not, a six must bring one out.",
        )
        if in_a_row
        else Rule(
            partial(_two_pieces, colours=(own, own)),
            "Blocks",
            "Your own pieces may share a space. Two together are a block, which no rival can pass or "
            "land on.",
        ),
        Rule(
            partial(_two_pieces, colours=(rival, own)),
            "Catching",
            "Land on a rival, and it goes back to its yard."
            + by_style(" Your own pieces never share a space.", ""),
        ),
        Rule(
            partial(scene.lane_space, colour=own),
            "Your lane",
            "After once round, turn into the lane of your colour. Nobody can catch you there. No "
            "piece goes beyond its end.",
        ),
        Rule(
            animals.snail,
            "For the youngest",
            "Their pieces are never sent back.* With none on the ring, any throw brings one out.* "
            "For a short game, take two pieces each.",
        ),
        Rule(
            tale.trophy,
            "Winning",
            by_style(
                "The first with all their pieces in their lane wins.",
                "The first with all their pieces in the centre wins.",
            ),
        ),
    ]
