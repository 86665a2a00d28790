"""A corner of a board, photographed empty and then again, in other light, with things on it."""

from dataclasses import dataclass

import cv2
import numpy as np

from pi_companion.vision.board.chart import PITCH
from pi_companion.vision.board.lighting import compare
from pi_companion.vision.pieces.network import SPOTTER_PITCH
from training import paint
from training.paint import Array, Chance, blend, clouds, floats, log_uniform, turn
from training.pieces.covers import cover, frame_round, thin_marks
from training.pieces.shapes import COUNTER, PAWN, Piece, paint_as, random_piece
from training.rooms import Room
from training.scenes import Standing, paste
from training.solids import UNIT, die_solid
from training.sprites import paint_die, random_make
from training.tabletops import (
    Canvas,
    corners_of,
    draw_face,
    draw_litter,
    draw_scribble,
    draw_space,
    lattice,
    tabletop,
)

SIZE = 128
_NEW_BOARD = 0.3
"""Drawing a board is slow, so most pairs take the last one."""
_ANOTHER_ROOM = 0.55
"""The share of pairs that are taught under one light and played under quite another."""
_LANES = 0.4
"""The share of boards that have rows of spaces in their pieces' own strong colours."""
_NEARBY_TILTS = 0.07
"""The share of all poses, in order of tilt, that may stand in one scene."""


@dataclass(frozen=True)
class Pair:
    pictures: Array
    """Seven channels: the board in play, the empty board, and what a hand hides."""
    pieces: Array
    """A row for each: x and y of its foot, its radius, blue, green and red, and the share that shows."""
    lean: Array


@dataclass(frozen=True)
class _Placed:
    piece: Piece
    standing: Standing
    foot: Array
    radius: float


class PairMaker:
    """Makes the same pairs for the same seed. More `poses` take longer to prepare and vary more."""

    def __init__(self, seed: int, poses: int) -> None:
        rng = self._rng = np.random.default_rng(seed)
        self._pieces = sorted((random_piece(rng) for _ in range(poses)), key=lambda piece: piece.tilt)
        self._dice = [die_solid(rng) for _ in range(poses // 12 + 1)]
        self._board = _board(rng)

    def pair(self) -> Pair:
        rng = self._rng
        if rng.random() < _NEW_BOARD:
            self._board = _board(rng)
        empty, spaces, pitch, has_lanes = self._board
        empty = empty[..., rng.permutation(3)].copy() if rng.random() < 0.3 else empty
        middle = int(rng.integers(len(self._pieces)))
        tilt, spin = self._pieces[middle].tilt, turn(rng.uniform(0, 7))
        # A slanted view is stretched back, more or less, when it is laid over the empty board's picture.
        lens = spin * floats(1, np.cos(tilt) ** -rng.choice([0, 1, rng.uniform(-0.3, 1.2)]))
        placed = self._arrange(spaces, pitch, middle, lens, in_lanes=has_lanes)
        bearing, height = rng.uniform(0, 7), np.radians(rng.triangular(22, 52, 88))
        towards = floats(np.cos(bearing) * np.cos(height), np.sin(bearing) * np.cos(height), np.sin(height))
        ambient = rng.triangular(0.1, 0.35, 0.97)

        colours = [_colour(rng, empty, each.foot, has_lanes) for each in placed]
        if placed and rng.random() < 0.15:  # A home space, printed with a disc much like its piece.
            canvas = Canvas(empty)
            canvas.oval(
                placed[0].foot + rng.normal(0, 1.5, 2),
                placed[0].radius * rng.uniform(0.8, 1.4),
                (colours[0] * rng.uniform(0.8, 1.3) + rng.uniform(0, 0.08)).clip(0, 1),
            )
            empty = canvas.pixels / np.float32(255)
        if rng.random() < 0.12:  # Things that stood there when the empty board was photographed.
            earlier = empty.copy()
            strays = self._arrange(spaces, pitch, middle, lens)[:2]
            self._stand(earlier, strays, [paint.any_colour(rng) for _ in strays], towards, ambient)
            empty, seen = earlier, (empty if rng.random() < 0.6 else earlier).copy()
        else:
            seen = empty.copy()
        if rng.random() < 0.3:
            self._drop_a_die(seen, placed, pitch, towards, ambient)
        shown = self._stand(seen, placed, colours, towards, ambient)
        anywhere = [*(each.foot for each in placed), *spaces[:3], rng.uniform(0, SIZE, 2)]
        if rng.random() < 0.25:
            ink = paint.vivid(rng) if rng.random() < 0.5 else paint.any_colour(rng)
            for each in placed[:5]:
                seen = frame_round(rng, seen, each.foot, each.radius, ink)
        for _ in range(rng.integers(1, 4) * (rng.random() < 0.25)):
            seen = thin_marks(rng, seen, pitch, anywhere[rng.integers(len(anywhere))])
        if rng.random() < 0.08:
            empty = thin_marks(rng, empty, pitch, anywhere[rng.integers(len(anywhere))])
        hidden = np.zeros((SIZE, SIZE), np.float32)
        if rng.random() < 0.3:
            seen, hidden = cover(rng, seen, pitch, rng.uniform(0.1, 0.9, 2) * SIZE)

        lamp = floats(*np.exp(rng.normal(0, 0.08, 3))) * rng.triangular(0.35, 0.95, 1.45)
        softness = 0.45 + 1.1 * rng.random() ** 2.5
        pictures = [
            _photograph(rng, picture * lamp, softness, now) for picture, now in ((seen, 1), (empty, 0))
        ]
        colours = [colour * lamp for colour in colours]
        if rng.random() < _ANOTHER_ROOM:
            pictures, taught_in = _in_two_rooms(rng, *pictures)
            colours = [
                taught_in.colour_at(colour, each.foot / SIZE)
                for each, colour in zip(placed, colours, strict=True)
            ]
        rows = [
            (*each.foot, each.radius, *np.clip(255 * colour, 0, 255), _share(mask, 1 - hidden))
            for each, colour, mask in zip(placed, colours, shown, strict=True)
        ]
        lean = np.tan(tilt) * spin @ (0, -1) * rng.uniform(0.6, 1.3) + rng.normal(0, 0.1, 2)
        return Pair(
            np.dstack([*pictures, (255 * hidden).astype(np.uint8)]),
            np.array(rows, np.float32).reshape(-1, 7),
            floats(*(lean if rng.random() < 0.75 else rng.normal(0, 0.25, 2))),
        )

    def _arrange(
        self, spaces: list[Array], pitch: float, middle: int, lens: Array, in_lanes: bool = False
    ) -> list[_Placed]:
        """Pieces on spaces, some in a huddle, in the order in which they are drawn."""
        rng, reach = self._rng, 1 + int(_NEARBY_TILTS * len(self._pieces))
        choice = self._pieces[max(0, middle - reach) : middle + reach]
        if in_lanes:
            make = PAWN if rng.random() < 0.6 else COUNTER
            choice = [piece for piece in choice if piece.make == make] or choice
        elif rng.random() < 0.65:
            choice = [piece for piece in choice if piece.make == self._pieces[middle].make]
        usual = pitch * rng.triangular(0.13, 0.24 if rng.random() < 0.7 else 0.44, 0.54)
        usual = pitch * rng.uniform(0.2, 0.45) if in_lanes else usual
        placed: list[_Placed] = []
        for _ in range(rng.integers(11)):
            piece = choice[rng.integers(len(choice))]
            # A tall piece that was as wide as a counter would span several spaces.
            radius = min(usual * rng.uniform(0.85, 1.15), 0.55 * pitch * piece.radius)
            foot = spaces[rng.integers(len(spaces))] + rng.normal(0, 0.1, 2) * pitch
            if placed and rng.random() < (0.12 if in_lanes else 0.45):
                beside = placed[-1 - rng.integers(min(2, len(placed)))]
                foot = beside.foot + lens @ turn(rng.uniform(0, 7))[0] * (
                    radius + beside.radius
                ) * rng.uniform(0.9, 1.3)
            gaps = (
                np.hypot(*np.linalg.solve(lens, foot - other.foot)) / (radius + other.radius)
                for other in placed
            )
            if min(gaps, default=1) > 0.88:
                unit = radius / piece.radius
                axes = lens @ turn(rng.normal(0, 0.12)) * unit / UNIT
                at = foot - axes @ piece.solid.project(floats(0, 0, -1))
                placed.append(_Placed(piece, Standing(piece.solid, at, axes, 2 * unit, False), foot, radius))
        return sorted(placed, key=lambda each: float(each.foot @ lens[:, 1]))

    def _stand(
        self, picture: Array, placed: list[_Placed], colours: list[Array], towards: Array, ambient: float
    ) -> list[Array]:
        """Draw the pieces. Gives a mask of what shows of each, which sums to the share of it that does."""
        rng = self._rng
        picture *= _shadows(rng, [each.standing for each in placed], towards, ambient)
        shown: list[Array] = []
        for each, colour in zip(placed, colours, strict=True):
            sprite = paint_as(rng, each.piece, colour, each.standing.lamp(towards, ambient))
            paste(picture, sprite * floats(*[rng.uniform(0.88, 1.08)] * 3, 1), each.standing)
            body = np.zeros((SIZE, SIZE), np.float32)
            x, y = each.standing.place(each.piece.solid.points).round().astype(int).clip(0, SIZE - 1).T
            body[y, x] = 1
            shown = [*(mask * (1 - body) for mask in shown), body / (body.sum() + 1)]
        return shown

    def _drop_a_die(
        self, picture: Array, placed: list[_Placed], pitch: float, towards: Array, ambient: float
    ) -> None:
        rng, at = self._rng, self._rng.uniform(0.1, 0.9, 2) * SIZE
        side = pitch * rng.triangular(0.3, 0.45, 0.95)
        if all(np.hypot(*(at - each.foot)) > each.radius + 0.8 * side for each in placed):
            solid = self._dice[rng.integers(len(self._dice))]
            die = Standing(solid, at, turn(rng.uniform(0, 7)) * side / (2 * UNIT), side, True)
            make, value = random_make(rng, paint.any_colour(rng)), int(rng.integers(2, 7))
            picture *= _shadows(rng, [die], towards, ambient)
            paste(picture, paint_die(rng, solid, make, value, die.lamp(towards, ambient)).sprite, die)


def _in_two_rooms(rng: Chance, seen: Array, empty: Array) -> tuple[list[Array], Room]:
    """The pair as the product levels it, and the room in which the board was taught."""
    taught_in, played_in = (Room.by_chance(rng, flash=rng.random() < odds, part=0.33) for odds in (0.5, 0.2))
    size = (SIZE * PITCH // SPOTTER_PITCH,) * 2
    now, before = (
        cv2.resize(room.photograph(rng, picture), size)
        for room, picture in ((played_in, seen), (taught_in, empty))
    )
    levelled = compare(now, before, np.ones(size, np.uint8))
    return [cv2.resize(picture, (SIZE, SIZE)) for picture in (levelled.seen, levelled.expected)], taught_in


def _share(mask: Array, clear: Array) -> float:
    return float((mask * clear).sum())


def _colour(rng: Chance, picture: Array, foot: Array, has_lanes: bool) -> Array:
    """The hard cases come often: a piece of its space's colour, and a drab one."""
    if has_lanes and rng.random() < 0.65:
        x, y = np.clip(foot, 3, SIZE - 4).astype(int)
        ink = np.median(picture[y - 3 : y + 4, x - 3 : x + 4], axis=(0, 1))
        plastic = ink * rng.uniform(0.7, 1.15) + floats(*rng.normal(0, 0.07 * rng.random(), 3))
        return np.asarray(plastic.clip(0.02, 1))
    kind = rng.random()
    if kind < 0.2:
        x, y = np.clip(foot + rng.normal(0, 3, 2), 0, SIZE - 1).astype(int)
        return np.asarray(
            np.clip(picture[y, x] * floats(*rng.normal(rng.normal(0.9, 0.12), 0.06, 3)), 0.02, 1)
        )
    if kind < 0.36:
        return paint.from_hsv(rng.random(), rng.uniform(0, 0.12), rng.uniform(0.1, 0.97))
    return paint.vivid(rng) if kind < 0.5 else paint.any_colour(rng)


def _board(rng: Chance) -> tuple[Array, list[Array], float, bool]:
    """Artwork with spaces over it, the middles of those in view, their pitch, and whether it has lanes."""
    pitch = SPOTTER_PITCH * log_uniform(rng, 0.78, 1.3)
    canvas = Canvas(tabletop(rng, SIZE, pitch * rng.uniform(0.4, 0.9), busy=rng.random() < 0.5)[0])
    has_lanes = rng.random() < _LANES
    if has_lanes and rng.random() < 0.7:
        canvas = Canvas(np.full((SIZE, SIZE, 3), paint.any_colour(rng)))
    elif rng.random() < 0.4:
        draw_litter(rng, canvas, pitch * 0.8)
    axes, cells = lattice(rng, canvas, pitch)
    palette = [paint.pale(rng), *(paint.any_colour(rng) for _ in range(rng.choice([1, 1, 4])))]
    is_grid, chequered, marked = rng.random() < 0.5, rng.random() < 0.5, rng.choice([0, 0.3, 0.9])
    rule, ruled = paint.dark(rng) if rng.random() < 0.6 else paint.any_colour(rng), rng.random() < 0.6
    rule_width = int(rng.choice([1, 1, 2]))
    outline = corners_of(4, np.pi / 4) * 0.707 if is_grid else corners_of(20, 0) * rng.uniform(0.33, 0.49)
    rows = [_lane_ink(rng) if rng.random() < 0.6 else palette[0] for _ in range(4)]
    if has_lanes:
        marked, ruled = marked / 4, rng.random() < 0.9
    spaces = [rng.uniform(0.2, 0.8, 2) * SIZE]
    for parity, centre in cells:
        if is_grid or rng.random() < 0.7:
            fill = palette[parity if is_grid and chequered else max(0, int(rng.integers(-2, len(palette))))]
            if has_lanes and rng.random() < 0.85:
                fill = rows[round(np.linalg.solve(axes.T, centre - cells[0][1])[0]) % len(rows)]
            canvas.polygon(centre + outline @ axes, fill)
            if ruled:
                canvas.polygon(centre + outline @ axes, rule, rule_width)
            if rng.random() < marked:
                _mark(rng, canvas, centre, pitch, fill)
            spaces += [centre] * bool((np.abs(centre - SIZE / 2) < SIZE / 2).all())
    grain = clouds(rng, SIZE, log_uniform(rng, 4, 60), log_uniform(rng, 4, 60)) * rng.uniform(0, 0.05)
    return canvas.pixels * ((1 + grain) / 255)[..., None], spaces, pitch, has_lanes


def _lane_ink(rng: Chance) -> Array:
    hue = rng.normal(rng.choice([0, 0.14, 0.36, 0.6]), 0.025)
    return paint.from_hsv(hue, rng.uniform(0.55, 0.92), rng.uniform(0.5, 0.97) * rng.choice([0.3, *[1] * 11]))


def _mark(rng: Chance, canvas: Canvas, centre: Array, pitch: float, fill: Array) -> None:
    kind = rng.integers(5)
    if kind < 2:
        canvas.text(centre, str(rng.integers(70)), pitch * 0.28, paint.contrasting(rng, fill), 0)
    else:
        (draw_face, draw_scribble, draw_space)[kind - 2](rng, canvas, centre, pitch * rng.uniform(0.2, 0.38))


def _shadows(rng: Chance, things: list[Standing], towards: Array, ambient: float) -> Array:
    """What is left of the light: under each thing, away from the lamp, and perhaps away from a second."""
    second = floats(*rng.normal(0, 0.6, 2), 0.8)
    lamps = [
        (floats(0, 0, 1), 0.6 * rng.random() ** 1.5, 1.5),
        (towards, 0.9 * (1 - ambient), log_uniform(rng, 0.5, 3)),
        *[(second, rng.uniform(0.1, 0.35), log_uniform(rng, 0.5, 3))] * (rng.random() < 0.25),
    ]
    left = np.ones((SIZE, SIZE), np.float32)
    for lamp, depth, blur in lamps:
        mask = np.zeros((SIZE, SIZE), np.uint8)
        for thing in things:
            ray = thing.lamp(lamp + floats(1e-4, 0, 0), ambient).towards
            points = np.concatenate([thing.solid.outline, thing.solid.points[::9]])
            cast = thing.place(points - ray * ((points[:, 2:] + 1) / ray[2])).astype(np.int32)
            # A hull for each layer keeps a pawn's waist.
            for bottom in (-1.1, -0.5, 0.1, 0.7, 1.3):
                layer = cast[(points[:, 2] > bottom) & (points[:, 2] < bottom + 0.85)]
                if len(layer):
                    cv2.fillConvexPoly(mask, cv2.convexHull(layer), (1,))
        left *= 1 - depth * cv2.GaussianBlur(mask.astype(np.float32), (0, 0), blur)
    tinted: Array = left[..., None] ** floats(*rng.normal(1, 0.12, 3))
    return tinted


def _photograph(rng: Chance, picture: Array, softness: float, in_play: int) -> Array:
    """What levelling the light and finding the board leave behind: shade, glare, blur and a slight shift."""
    flaws = rng.random() ** 1.5 * (1 if in_play else 0.5)
    light = np.exp(clouds(rng, SIZE, log_uniform(rng, 1.5, 6)) * 0.16 * flaws)
    if rng.random() < 0.3 * flaws + 0.08:
        edge = np.clip(clouds(rng, SIZE, log_uniform(rng, 1.5, 5)) * log_uniform(rng, 2, 25), -1, 1)
        light *= np.exp(-(edge + rng.uniform(-0.3, 1)) * rng.uniform(0.08, 0.35))
    picture = picture * light[..., None] * floats(*np.exp(rng.normal(0, 0.05 * flaws, 3)))
    if rng.random() < 0.2:
        sparkle = 1 + clouds(rng, SIZE, log_uniform(rng, 30, 110)) * rng.uniform(0, 0.5)
        glare = (
            np.clip(clouds(rng, SIZE, log_uniform(rng, 1.5, 5)), 0, 1.5) * sparkle * rng.uniform(0.05, 0.45)
        )
        picture = blend(picture, floats(1, 1, 1), glare.clip(0, 0.85))
    grey, vivid = np.full((3, 3), 1 / 3), np.exp(rng.normal(0, 0.2 * flaws))
    picture = cv2.transform(picture, grey + (np.eye(3) - grey) * vivid)
    picture = 0.55 * (np.maximum(picture, 0) / 0.55) ** np.float32(np.exp(rng.normal(0, 0.13 * flaws)))
    shift = cv2.getRotationMatrix2D((SIZE / 2, SIZE / 2), rng.normal(0, 0.5 * flaws), 1)
    shift[:, 2] = shift[:, 2] + rng.normal(0, 0.8 * flaws, 2)
    if not in_play:
        picture = cv2.warpAffine(
            picture, shift * 2 - np.eye(2, 3), (SIZE, SIZE), borderMode=cv2.BORDER_REFLECT
        )
    picture = cv2.GaussianBlur(picture, (0, 0), softness * np.exp(rng.normal(0, 0.1 + 0.3 * flaws)))
    if rng.random() < 0.25:
        picture = picture + (picture - cv2.blur(picture, (5, 5))) * rng.uniform(0.1, 0.9)
    picture = picture + clouds(rng, SIZE, rng.uniform(40, 127))[..., None] * (0.025 * rng.random() ** 2)
    pixels = cv2.convertScaleAbs(np.maximum(picture, 0), alpha=255)
    jpeg = cv2.imencode(".jpg", pixels, [cv2.IMWRITE_JPEG_QUALITY, int(rng.integers(60, 100))])[1]
    return np.asarray(cv2.imdecode(jpeg, cv2.IMREAD_COLOR))
