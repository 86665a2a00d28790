"""A home printer, scissors and glue: from a kit's PDF to the things that lie on the table."""

from functools import cache
from pathlib import Path

import cv2
import numpy as np
import pypdfium2

from pi_companion.boards import BUNDLED, bundled_board
from pi_companion.boards.board_file import parse_board
from pi_companion.games.deep_dark_wood.kit import trees
from pi_companion.games.harvest.kit.cutouts import TENTS_A_SHEET, tent_corner
from pi_companion.games.ludo import kit as ludo
from pi_companion.games.witchs_castle.kit import cards, costumes
from pi_companion.kit.catalog import kit_for
from pi_companion.kit.sheets import dice, pieces, tiles
from pi_companion.kit.sheets.pdf import PAPERS, make_kit
from pi_companion.kit.sheets.sheet import origin
from pi_companion.kit.sizes import DIE_WIDTH
from pi_companion.rules.catalog import TRACKS

DOTS_PER_MM = 4
PIECES_SHEET, TREES_SHEET, FIRST_CARD_SHEET, DIE_SHEET = 5, 6, 6, -2


OWN = {
    "dragons": parse_board(
        'game = "race"\nname = "Zoë\'s Dragons"\nlength = 100\nfaces = [1, 2, 3]\n'
        '[spaces]\n4 = "to 30"\n22 = "same"\n40 = "miss 3"\n51 = "swap"\n66 = "wait"\n95 = "to 0"'
    ),
    "little": parse_board('game = "race"\nname = "Tom"\nlength = 9\n[spaces]\n4 = "again"'),
}


TRACK_KEYS = [key for key in BUNDLED if bundled_board(key).game in TRACKS]


def board_of(key):
    """A bundled board, one that stands for a family's own, or that of a board file's text."""
    if "\n" in key:
        return parse_board(key)
    return OWN.get(key) or bundled_board(key)


@cache
def kit_pdf(key, paper, colour_in=False):
    return make_kit(board_of(key), paper, colour_in=colour_in)


def render(key, paper, number, dots_per_mm=DOTS_PER_MM, colour_in=False):
    page = list(pypdfium2.PdfDocument(kit_pdf(key, paper, colour_in)))[number]
    return page.render(scale=dots_per_mm * 25.4 / 72).to_numpy()[..., :3].copy()


@cache
def printed_sheet(key, paper, number, colour_in=False):
    return on_paper(render(key, paper, number, colour_in=colour_in))


def on_paper(picture):
    """Inks are duller than a screen's, mid-tones darker, black is grey, and the print head leaves bands."""
    light = picture.astype(np.float32) / 255
    light = 0.8 * light + 0.2 * light.mean(axis=2, keepdims=True)
    light = 0.09 + light**1.2 * np.array([0.85, 0.86, 0.88], np.float32)
    light *= 1 + 0.012 * np.sin(np.arange(len(light), dtype=np.float32) / 5)[:, None, None]
    return cv2.GaussianBlur((light * 255).clip(0, 255).astype(np.uint8), (0, 0), 0.6)


def cut_out(key, paper, number, left, top, width, height, colour_in=False):
    x, y = (round(edge * DOTS_PER_MM) for edge in np.add(origin(*PAPERS[paper]), (left, top)))
    sheet = printed_sheet(key, paper, number, colour_in)
    return sheet[y : y + round(height * DOTS_PER_MM), x : x + round(width * DOTS_PER_MM)]


def joined_board(key, paper, slip=1.0, colour_in=False):
    """The four tiles, with each after the first glued up to `slip` millimetres out of place."""
    width, height = (round(side * DOTS_PER_MM) for side in (tiles.TILE_WIDTH, tiles.TILE_HEIGHT))
    board = np.full((2 * height, 2 * width, 3), 235, np.uint8)
    slips = np.array([(0, 0), (-0.6, 0.7), (0.8, -0.5), (-0.3, -1)]) * slip * DOTS_PER_MM
    for number, ((column, row), (across, down)) in enumerate(
        zip(tiles.TILES.values(), slips, strict=True), 1
    ):
        size = tiles.TILE_WIDTH + 10 * (1 - column), tiles.TILE_HEIGHT + 10 * (1 - row)
        move = np.array([[1, 0, column * width + round(across)], [0, 1, row * height + round(down)]], float)
        tile = cut_out(key, paper, number, 0, 0, *size, colour_in)
        cv2.warpAffine(tile, move, board.shape[1::-1], board, cv2.INTER_NEAREST, cv2.BORDER_TRANSPARENT)
    return board


def first_edition(name):
    """A board as it was printed before its numbers were darkened, and the beast and the castle were moved."""
    file = Path(__file__).parent / "printed" / "first-edition" / f"{name}.jpg"
    picture = cv2.imdecode(np.fromfile(file, np.uint8), cv2.IMREAD_COLOR)
    return on_paper(cv2.resize(picture, (1680, 1200), interpolation=cv2.INTER_CUBIC))


def piece_faces(key, paper, colour):
    """A piece's top and one of its walls."""
    left, top = np.subtract(pieces.PIECE_CENTRES[colour], pieces.PIECE_WIDTH / 2)
    side = pieces.PIECE_WIDTH
    return (
        cut_out(key, paper, PIECES_SHEET, left, top, side, side),
        cut_out(key, paper, PIECES_SHEET, left, top + side, side, pieces.PIECE_HEIGHT),
    )


def cork_top(key, paper, colour):
    side = pieces.CORK_WIDTH
    return cut_out(key, paper, PIECES_SHEET, *np.subtract(pieces.CORK_TOPS[colour], side / 2), side, side)


def die_faces(key, paper):
    """Those of the kit's own cube, by name."""
    corners = np.multiply(dice.NET, DIE_WIDTH) + dice.NET_CORNERS[0]
    faces = (cut_out(key, paper, DIE_SHEET, *corner, DIE_WIDTH, DIE_WIDTH) for corner in corners)
    return dict(zip(board_of(key).die.faces, faces, strict=False))


def ludo_piece(key, paper, corner):
    """Its top and one of its walls."""
    width = next(iter(kit_for(key).pieces.values())).width
    left, top = np.subtract(ludo.box_middle(corner, 0), width / 2)
    return (
        cut_out(key, paper, PIECES_SHEET, left, top, width, width),
        cut_out(key, paper, PIECES_SHEET, left, top + width, width, ludo.PIECE_HEIGHT),
    )


def orchard_tent(key, paper, name):
    """The two slopes of a fruit or of the raven."""
    board = bundled_board(key)
    place = [*(tree for tree, crop in board.trees.items() for _ in range(crop)), "raven"].index(name)
    sheet, place = divmod(place, TENTS_A_SHEET)
    (left, top), side = tent_corner(place), kit_for(board).pieces[name].width
    return [cut_out(key, paper, PIECES_SHEET + sheet, left, top + n * side, side, side) for n in range(2)]


def tree_panels(paper, place):
    """A tree's two sides and its underside."""
    left, top = trees.tree_corner(place)
    size = trees.TREE_WIDTH, trees.TREE_PANEL
    return [cut_out("deep-dark-wood", paper, TREES_SHEET, left, top + n * size[1], *size) for n in range(3)]


def costume(colour, form):
    """One side of it."""
    corner = costumes.sleeve_corner(colour, form)
    return cut_out("witchs-castle", "a4", -2, *corner, costumes.SIDE, pieces.PIECE_HEIGHT)


def card(paper, place):
    x, y = cards.card_centre(place)
    return cut_out("witchs-castle", paper, FIRST_CARD_SHEET + place // 8, x - 29.5, y - 42, 59, 84)
