"""The panel's picture for a choice that is made by moving a piece."""

from pi_companion.companion.remote import Choice, View
from pi_companion.kit.catalog import kit_for
from pi_companion.kit.palette import INK, INKS, WHITE
from pi_companion.kit.pen import Figure, Pen, through
from pi_companion.kit.sprites import face_figure

_REACH = 44
"""From the middle of the figure to its outermost places."""


def choice_figure(view: View, choice: Choice) -> Figure:
    """The piece's own picture, if that tells it from the other choices. Or else a map of its move."""
    name, *others = dict.fromkeys(each.piece.partition("#")[0] for each in (choice, *view.choices))
    if others or view.rules is None:
        return face_figure(view.game, name)
    board = view.rules.game.board
    xs, ys = zip(*kit_for(board).places, strict=True)
    scale = 2 * _REACH / max(max(xs) - min(xs), max(ys) - min(ys))
    middle_x, middle_y = (max(xs) + min(xs)) / 2, (max(ys) + min(ys)) / 2
    points = [((x - middle_x) * scale, (y - middle_y) * scale) for x, y in zip(xs, ys, strict=True)]
    route = list(board.route(name))
    way = route[route.index(choice.start) : route.index(choice.end) + 1]

    def draw(pen: Pen) -> None:
        for place in board.watched:
            pen.oval(*points[place], 2.2, 2.2, INKS["grey"], None)
        for piece, place in view.pieces.items():
            pen.oval(*points[place], 3.5, 3.5, INKS.get(piece.partition("#")[0], INK), None)
        pen.line(through(points[place] for place in way), INK, 3.5)
        pen.oval(*points[choice.end], 4, 4, WHITE)
        pen.oval(*points[choice.start], 6, 6, INKS.get(name, INK))

    return draw
