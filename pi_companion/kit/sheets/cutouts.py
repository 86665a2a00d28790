"""The sheets of things to cut out and fold."""

import math
from collections.abc import Mapping, Sequence
from functools import partial

from pi_companion.kit import parts
from pi_companion.kit.art import animals, farm, scenery, symbols, tale
from pi_companion.kit.palette import CREAM, INK, MINT, MIST, PIECE_INKS, SLATE, WHITE, mix
from pi_companion.kit.pen import BODY, Figure, Pen, box
from pi_companion.kit.sheets.sheet import WIDTH, Sheet, cut, fold
from pi_companion.kit.sheets.strips import STRIP_WIDTH, picture_strip, pictures_to_match
from pi_companion.vision.sightings import Point

PIECE_WIDTH, PIECE_HEIGHT = 16, 18
PIECE_CENTRES: Mapping[str, Point] = {colour: (32 + 63 * seat, 32) for seat, colour in enumerate(PIECE_INKS)}
TREE_WIDTH, TREE_PANEL = 48, 53
CARD_HEIGHT = 84
PRIZE_CENTRE = (26, 146)
CORK_WIDTH, CORK_HEIGHT = 22, 18
CORK_TOPS: Mapping[str, Point] = {
    colour: (13 + 128 * (seat % 2), 82 + 25 * (seat // 2)) for seat, colour in enumerate(PIECE_INKS)
}

_CARDS_ACROSS, _CARDS_A_SHEET = 4, 8
_HEROES: Mapping[str, Figure] = {
    "deep-dark-wood": animals.mouse,
    "witchs-castle": tale.human,
    "race": animals.hedgehog,
    "goose-chase": farm.goose,
    "rainbow-trail": animals.rabbit,
}
_PRIZES: Mapping[str, tuple[Figure, str]] = {
    "deep-dark-wood": (tale.hazelnut, "The winner's hazelnut"),
    "race": (tale.trophy, "The winner's cup"),
}


def _piece(pen: Pen, colour: str, hero: Figure) -> None:
    """A box with no bottom: the top, four walls, and a tab on each wall for the next."""
    half = PIECE_WIDTH / 2
    for turn in range(0, 360, 90):
        with pen.at(0, 0, turn=turn):
            pen.shape(f"M{half} {half} l5 6 l0 {PIECE_HEIGHT - 8} l-5 2 Z", MIST, None)
            pen.shape(box(-half, half - 0.1, PIECE_WIDTH, PIECE_HEIGHT + 0.1), PIECE_INKS[colour], None)
            pen.put(hero, 0, half + PIECE_HEIGHT - 7.6, 13.5)
    pen.put(partial(symbols.piece_top, colour=colour), 0, 0, PIECE_WIDTH)
    for turn in range(0, 360, 90):
        with pen.at(0, 0, turn=turn):
            cut(pen, f"M{half} {half} l5 6 l0 {PIECE_HEIGHT - 8} l-5 2 l{-PIECE_WIDTH} 0 l0 {-PIECE_HEIGHT}")
            fold(pen, f"M{-half} {half} l{PIECE_WIDTH} 0 l0 {PIECE_HEIGHT}")


def _cork_piece(pen: Pen, colour: str, hero: Figure) -> None:
    """A round top, and beside it a band that goes once round with some to spare."""
    with pen.inside(scenery.disc_outline(CORK_WIDTH / 2)):
        pen.put(partial(symbols.piece_top, colour=colour), 0, 0, CORK_WIDTH)
    cut(pen, scenery.disc_outline(CORK_WIDTH / 2))
    around, left = math.pi * CORK_WIDTH + 4, CORK_WIDTH / 2 + 4
    pen.shape(box(left + around, -CORK_HEIGHT / 2, 8, CORK_HEIGHT), MIST, INK, 0.25)
    pen.shape(box(left, -CORK_HEIGHT / 2, around, CORK_HEIGHT), PIECE_INKS[colour], INK, 0.25)
    for share in (1 / 6, 3 / 6, 5 / 6):
        pen.put(hero, left + share * around, 0, 13.5)


def _prize(pen: Pen, game: str) -> None:
    if game in _PRIZES:
        figure, caption = _PRIZES[game]
        pen.shape(box(-22, -22, 44, 44, 18), CREAM, INK, 0.25)
        pen.put(figure, 0, 0, 35)
    else:
        caption = "The sword, and a spare"
        # Long and thin, so that it lies beside a piece and is nothing like a die.
        for x in (0, 20):
            pen.shape(box(x - 8, -18, 16, 36, 7), CREAM, INK, 0.25)
            pen.put(tale.sword, x, 0, 27, turn=-45)
    pen.text(caption, 0, -24, 3, font=BODY)


def _pieces(pen: Pen, game: str, hero: Figure) -> None:
    for colour in PIECE_INKS:
        with pen.at(*PIECE_CENTRES[colour]):
            _piece(pen, colour, hero)
        with pen.at(*CORK_TOPS[colour]):
            _cork_piece(pen, colour, hero)
    sturdier = (
        "Sturdier for small hands: cut an 18 mm slice of wine cork, glue a band round it and a circle on top."
    )
    pen.text(sturdier, 0, 67, 3, font=BODY, align="left")
    with pen.at(*PRIZE_CENTRE):
        _prize(pen, game)
    if pictures_to_match(game):
        with pen.at(WIDTH - STRIP_WIDTH - 1, 128):
            pen.text(
                "The picture strip, for the panel's three choice buttons", STRIP_WIDTH / 2, -3, 3, font=BODY
            )
            picture_strip(pen, game)


def pieces_sheet(game: str, key: str = "") -> Sheet:
    """`key` is that of a bundled board, which may have a hero of its own."""
    advice = (
        "Make one set. For the boxes, fold the four walls down on the dashes, and glue the grey tabs inside."
    )
    return Sheet("Pieces", advice, partial(_pieces, game=game, hero=_HEROES.get(key, _HEROES[game])))


def _tree(pen: Pen, picture: str) -> None:
    """A tent with a floor. The picture is under the floor, so all five look alike while they stand."""
    middle = TREE_WIDTH / 2
    pen.shape(box(0, 0, TREE_WIDTH, 2 * TREE_PANEL), mix(MINT, WHITE, 0.3), None)
    for panel, turn in ((0.5, 180), (1.5, 0)):
        pen.put(parts.standing_tree, middle, panel * TREE_PANEL, 49, turn)
    with pen.at(0, 2 * TREE_PANEL):
        pen.put(parts.PICTURES[picture], middle, 17.5, 31)
        pen.put(partial(parts.marker, name=picture), middle, TREE_PANEL - 10.5, 20)
        pen.shape(f"M0 {TREE_PANEL} l4 9 l{TREE_WIDTH - 8} 0 l4 -9 Z", MIST, None)
        pen.text("glue", middle, TREE_PANEL + 5.8, 3.2, SLATE)
    cut(pen, f"M0 0 l0 {3 * TREE_PANEL} l4 9 l{TREE_WIDTH - 8} 0 l4 -9 L{TREE_WIDTH} 0 Z")
    for panel in (1, 2, 3):
        fold(pen, f"M0 {panel * TREE_PANEL} l{TREE_WIDTH} 0")


def tree_corner(place: int) -> Point:
    return 1 + place * (TREE_WIDTH + 3), 1


def _trees(pen: Pen) -> None:
    for place, picture in enumerate(parts.PICTURES):
        with pen.at(*tree_corner(place)):
            _tree(pen, picture)


def trees_sheet() -> Sheet:
    advice = (
        "Fold each strip into a tent, printed side out, and glue the tab inside. It stands on its picture."
    )
    return Sheet("The five trees", advice, _trees)


def card_centre(place: int) -> Point:
    row, column = divmod(place % _CARDS_A_SHEET, _CARDS_ACROSS)
    return 32 + 63 * column, 42.3 + 85.3 * row


def _cards(pen: Pen, names: Sequence[str]) -> None:
    for place, name in enumerate(names):
        pen.put(partial(parts.card, name=name), *card_centre(place), CARD_HEIGHT)


def card_sheets(deck: Sequence[str]) -> list[Sheet]:
    advice = (
        "Keep the cards face down. Hold one up to the camera to have it read, then put it face down again."
    )
    firsts = range(0, len(deck), _CARDS_A_SHEET)
    return [
        Sheet("Cards", advice, partial(_cards, names=deck[first : first + _CARDS_A_SHEET]))
        for first in firsts
    ]
