"""What a die lands on: wood, cloth, boards and their artwork, full of things that look a little like dice."""

from collections.abc import Callable

import cv2
import numpy as np

from training import paint
from training.paint import Array, Chance, any_colour, blend, clouds, log_uniform, turn

Spot = tuple[float, float, float]
"""The x, y and width of something that might be taken for a die."""
_GLYPHS = list("0123456789068oOe:.%&@#ABCDEFGHKMPQRSabcdgmnpsu  ")


class Canvas:
    """An 8-bit picture to draw on, with smooth edges, that remembers its decoys."""

    def __init__(self, picture: Array) -> None:
        self.pixels = np.clip(picture * 255, 0, 255).astype(np.uint8)
        self.size = len(picture)
        self.decoys: list[Spot] = []

    def polygon(self, corners: Array, colour: Array, line: int = 0, closed: bool = True) -> None:
        fine, ink = [(corners * 16).astype(np.int32)], (colour * 255).tolist()
        if line:
            cv2.polylines(self.pixels, fine, closed, ink, line, cv2.LINE_AA, 4)
        else:
            cv2.fillPoly(self.pixels, fine, ink, cv2.LINE_AA, 4)

    def oval(
        self, at: Array, radius: float, colour: Array, squash: float = 1, angle: float = 0, line: int = -1
    ) -> None:
        box = ((float(at[0]), float(at[1])), (2 * radius, 2 * radius * squash), float(np.degrees(angle)))
        cv2.ellipse(self.pixels, box, (colour * 255).tolist(), line, cv2.LINE_AA)

    def text(self, at: Array, words: str, height: float, colour: Array, font: int) -> None:
        corner = (int(at[0] - len(words) * height * 0.43), int(at[1] + height / 2))
        weight = max(1, int(height / 7))
        cv2.putText(
            self.pixels, words, corner, font, height / 22, (colour * 255).tolist(), weight, cv2.LINE_AA
        )


def corners_of(count: int, angle: float) -> Array:
    steps = angle + np.arange(count) * 2 * np.pi / count
    return np.column_stack([np.cos(steps), np.sin(steps)])


def _spotted(rng: Chance, canvas: Canvas, at: Array, radius: float) -> None:
    """A toadstool, ladybird or biscuit: round, with spots anywhere."""
    body = paint.vivid(rng) if rng.random() < 0.7 else any_colour(rng)
    ink, angle, squash = paint.contrasting(rng, body), rng.uniform(0, 7), rng.uniform(0.65, 1)
    if rng.random() < 0.4:
        body = paint.from_hsv(rng.normal(0, 0.02), rng.uniform(0.65, 0.95), rng.uniform(0.6, 1))
        ink = paint.pale(rng) if rng.random() < 0.6 else paint.dark(rng)
    way = corners_of(1, angle)[0]
    if rng.random() < 0.25:
        canvas.oval(at + way[::-1] * (-1, 1) * radius * 0.7, radius * 0.35, paint.pale(rng), 1.7, angle)
    elif rng.random() < 0.25:
        canvas.oval(at + way * radius * 0.9, radius * 0.4, ink)
    canvas.oval(at, radius, body, squash, angle)
    if rng.random() < 0.15:
        canvas.polygon(np.stack([at - way * radius, at + way * radius]), ink, 1)
    spot, count = rng.uniform(0.09, 0.21), int(rng.integers(2, 9))
    offsets = rng.uniform(-0.65, 0.65, (count, 2))
    if rng.random() < 0.55:
        ring = corners_of(count + 2, rng.uniform(0, 7))[rng.permutation(count + 2)[: count + rng.integers(3)]]
        offsets = ring * rng.uniform(0.4, 0.65) + rng.normal(0, 0.08, ring.shape)
    for offset in offsets:
        canvas.oval(at + turn(angle) @ (offset * (1, squash)) * radius, radius * spot, ink)


def _button(rng: Chance, canvas: Canvas, at: Array, radius: float) -> None:
    """A shirt button, a socket or a screw: round and rimmed, with holes huddled in the middle."""
    body = any_colour(rng)
    canvas.oval(at, radius, body)
    canvas.oval(at, radius * rng.uniform(0.65, 0.9), body * rng.uniform(0.5, 0.9), line=1 + int(radius / 12))
    hole, apart = paint.contrasting(rng, body), rng.uniform(0.18, 0.3)
    for offset in corners_of(int(rng.choice([2, 3, 4])), rng.uniform(0, 7)):
        canvas.oval(at + offset * radius * apart, radius * apart * 0.42, hole)


def draw_face(rng: Chance, canvas: Canvas, at: Array, radius: float) -> None:
    fur, axes = any_colour(rng), turn(rng.uniform(0, 7)) * radius
    if rng.random() < 0.5:
        canvas.oval(at, radius * 1.35, any_colour(rng))
    canvas.oval(at, radius, fur, rng.uniform(0.8, 1), rng.uniform(0, 7))
    apart, eye, ears, whites = rng.uniform(0.28, 0.45), rng.uniform(0.15, 0.3), *(rng.random(2) < 0.7)
    for side in (-1, 1):
        if ears:
            canvas.oval(at + axes @ (side * 0.75, -0.75), radius * 0.36, fur)
        if whites:
            canvas.oval(at + axes @ (side * apart, -0.15), radius * eye, paint.pale(rng))
        canvas.oval(at + axes @ (side * apart, -0.15), radius * eye * 0.5, paint.dark(rng))
    if rng.random() < 0.5:
        canvas.oval(at + axes @ (0, 0.4), radius * 0.2, paint.dark(rng), rng.uniform(0.3, 1))


def _flower(rng: Chance, canvas: Canvas, at: Array, radius: float) -> None:
    petal, size = (paint.pale, paint.vivid)[rng.integers(2)](rng), rng.uniform(0.25, 0.48)
    for offset in corners_of(int(rng.integers(4, 8)), rng.uniform(0, 7)):
        canvas.oval(at + offset * radius * 0.6, radius * size, petal)
    canvas.oval(at, radius * rng.uniform(0.15, 0.33), paint.contrasting(rng, petal))


def draw_space(rng: Chance, canvas: Canvas, at: Array, radius: float) -> None:
    """A disc or tile: blank, numbered, starred, or with a counter on it."""
    fill = paint.pale(rng) if rng.random() < 0.5 else any_colour(rng)
    ink, sides = paint.contrasting(rng, fill), int(rng.choice([4, 4, 6, 24, 24, 24]))
    corners = at + corners_of(sides, rng.uniform(0, 7)) * radius * (1.3 if sides == 4 else 1.1)
    canvas.polygon(corners, fill)
    if rng.random() < 0.5:
        canvas.polygon(corners, ink, int(rng.integers(1, 3)))
    kind = rng.random()
    if kind < 0.5:
        canvas.text(
            at, str(rng.integers(rng.choice([10, 100]))), radius * rng.uniform(0.5, 1.1), ink, _font(rng)
        )
        for dot in range(rng.integers(6) if kind < 0.15 else 0):
            canvas.oval(at + np.array([dot * 0.2 - 0.3, 0.7]) * radius, radius * 0.06, ink)
    elif kind < 0.62:
        canvas.oval(at + rng.normal(0, 0.1, 2) * radius, radius * rng.uniform(0.58, 0.9), any_colour(rng))
    elif kind < 0.72:
        points = int(rng.integers(3, 7))
        canvas.polygon(at + corners_of(2 * points, 0) * np.tile([[0.75], [0.3]], (points, 1)) * radius, ink)
    elif kind < 0.82 and sides > 4:
        canvas.oval(at, radius * rng.uniform(0.15, 0.6), ink, line=int(rng.choice([-1, 2])))


def _marker(rng: Chance, canvas: Canvas, at: Array, radius: float) -> None:
    """A square of random blocks, like a QR code or a keypad."""
    cells, axes = int(rng.integers(4, 8)), turn(rng.uniform(0, 7)) * radius
    square, ground = corners_of(4, np.pi / 4) * 2**0.5, (paint.dark, paint.pale)[rng.integers(2)](rng)
    canvas.polygon(at + square @ axes, ground)
    for cell in np.argwhere(rng.random((cells, cells)) < 0.5):
        canvas.polygon(at + ((2 * cell + 1 - cells + square) / (cells + 2)) @ axes, 1 - ground)


def draw_scribble(rng: Chance, canvas: Canvas, at: Array, radius: float) -> None:
    """An irregular patch with marks on it: a scrap of some illustration."""
    ground = any_colour(rng)
    sides = int(rng.integers(3, 9))
    canvas.polygon(
        at + corners_of(sides, rng.uniform(0, 7)) * rng.uniform(0.7, 1.6, (sides, 1)) * radius, ground
    )
    ink = paint.contrasting(rng, ground)
    for offset in rng.normal(0, 0.5, (rng.integers(1, 9), 2)):
        size = radius * rng.uniform(0.08, 0.45)
        canvas.oval(at + offset * radius, size, ink, rng.uniform(0.15, 0.9), rng.uniform(0, 7))


def _font(rng: Chance) -> int:
    return int(rng.choice([0, 2, 3, 4]))


def draw_litter(rng: Chance, canvas: Canvas, side: float) -> None:
    """Leaves, pebbles or confetti."""
    palette, size = [any_colour(rng) for _ in range(rng.integers(1, 6))], side * log_uniform(rng, 0.08, 0.6)
    slender = rng.uniform(0.2, 1)
    for x, y, shade, angle, scale in rng.random((int(log_uniform(rng, 15, 260)), 5)).tolist():
        colour = palette[int(scale * 997) % len(palette)] * (0.6 + 0.5 * shade)
        canvas.oval(np.array([x, y]) * canvas.size, size * (0.4 + scale), colour, slender, angle * 7)


def lattice(rng: Chance, canvas: Canvas, pitch: float) -> tuple[Array, list[tuple[int, Array]]]:
    """The axes of a skewed grid, with each cell's parity and centre."""
    axes = turn(rng.uniform(0, 7)) * (1, rng.uniform(0.7, 1)) @ turn(rng.uniform(0, 7)) * pitch
    reach = int(canvas.size / pitch) + 1
    low = -reach if rng.random() < 0.5 else -int(rng.integers(1, 4))
    cells = np.mgrid[low:reach, -reach:reach].reshape(2, -1).T
    centres = (cells + rng.random(2)) @ axes + canvas.size / 2
    seen = (np.abs(centres - canvas.size / 2) < canvas.size / 2 + pitch).all(1)
    return axes, list(zip((cells[seen].sum(1) % 2).tolist(), centres[seen], strict=True))


def _chequers(rng: Chance, canvas: Canvas, side: float) -> None:
    """A chessboard, a draughts board in play, a numbered grid or a keyboard."""
    pitch = max(14, side * log_uniform(rng, 0.45, 2))
    axes, cells = lattice(rng, canvas, pitch)
    colours = [paint.pale(rng), any_colour(rng), any_colour(rng), paint.dark(rng)]
    square = corners_of(4, np.pi / 4) @ axes * 0.707 * (1 if rng.random() < 0.7 else rng.uniform(0.8, 0.95))
    kind, men, font = rng.random(), rng.uniform(0.27, 0.45), _font(rng)
    for parity, centre in cells:
        fill = colours[parity if kind < 0.75 else rng.integers(4)]
        canvas.polygon(centre + square, fill)
        if kind < 0.45 and rng.random() < 0.4:
            canvas.oval(centre + rng.normal(0, 0.04, 2) * pitch, pitch * men, colours[rng.integers(4)] * 0.9)
        elif kind > 0.6:
            canvas.text(centre, str(rng.integers(70)), pitch * 0.3, paint.contrasting(rng, fill), font)
        if rng.random() < 5 / len(cells):
            canvas.decoys.append((centre[0], centre[1], pitch * rng.choice([1, 1, 2, 3])))


def _stones(rng: Chance, canvas: Canvas, side: float) -> None:
    """A ruled board with round men on it, as for go or noughts and crosses."""
    pitch = max(9, side * log_uniform(rng, 0.25, 1.3))
    axes, cells = lattice(rng, canvas, pitch)
    rule, size, taken = any_colour(rng) * 0.6, rng.uniform(0.3, 0.49), rng.uniform(0, 0.6)
    men = [paint.dark(rng), paint.pale(rng) if rng.random() < 0.6 else paint.vivid(rng)]
    corner = np.array([[1, 0], [0, 0], [0, 1]]) @ axes
    shift = axes.sum(0) / 2 * rng.integers(2)
    for _, centre in cells:
        canvas.polygon(centre + corner, rule, 1 + int(pitch / 25), closed=False)
    for _, centre in cells:
        if rng.random() < taken:
            canvas.oval(centre + shift + rng.normal(0, 0.03, 2) * pitch, pitch * size, men[rng.integers(2)])


def _jumble(rng: Chance, canvas: Canvas, side: float) -> None:
    """Overlapping scraps of every size, which have much the same statistics as a photograph."""
    palette = [any_colour(rng) for _ in range(rng.integers(2, 7))]
    for size in sorted(
        side * 0.07 / rng.uniform(0.0005, 1, int(rng.integers(150, 700))) ** 0.6, reverse=True
    ):
        x, y, shade, angle, squash, shape = rng.random(6).tolist()
        at, colour = (
            np.array([x, y]) * canvas.size,
            palette[int(shape * 997) % len(palette)] * (0.4 + 0.7 * shade),
        )
        if shape < 0.5:
            canvas.oval(at, size, colour, 0.2 + 0.8 * squash, angle * 7)
        else:
            canvas.polygon(
                at + corners_of(4, np.pi / 4) * (1.4, 0.2 + squash) @ turn(angle * 7) * size, colour
            )


def _polka_dots(rng: Chance, canvas: Canvas, side: float) -> None:
    pitch = max(11, side * log_uniform(rng, 0.25, 1.2))
    ink, radius, kept = any_colour(rng), pitch * rng.uniform(0.12, 0.38), rng.choice([1, 1, 0.5])
    for _, centre in lattice(rng, canvas, pitch)[1]:
        if rng.random() < kept:
            canvas.oval(centre, radius, ink)


def _writing(rng: Chance, canvas: Canvas, side: float) -> None:
    height, ink, font = side * log_uniform(rng, 0.2, 1.1), any_colour(rng), _font(rng)
    at = rng.uniform(0, canvas.size, 2)
    for line in range(rng.integers(1, 7)):
        words = "".join(rng.choice(_GLYPHS, rng.integers(3, 16)))
        canvas.text(at + np.array([0, line * height * 1.5]), words, height, ink, font)


def _cables(rng: Chance, canvas: Canvas, side: float) -> None:
    along = np.linspace(0, 1, 24)[:, None]
    for _ in range(rng.integers(1, 4)):
        start, bend, end = rng.uniform(-0.3, 1.3, (3, 2)) * canvas.size
        curve = start * (1 - along) ** 2 + 2 * bend * along * (1 - along) + end * along**2
        canvas.polygon(curve, any_colour(rng), 1 + int(side * 0.4 * rng.random() ** 2), closed=False)


def _sheets(rng: Chance, canvas: Canvas, side: float) -> None:
    """The edges and corners of boards, books and cards."""
    for _ in range(rng.integers(1, 4)):
        corners = (corners_of(4, np.pi / 4) * side * rng.uniform(0.7, 6, 2)) @ turn(rng.uniform(0, 7))
        corners += rng.uniform(0, canvas.size, 2)
        canvas.polygon(corners, any_colour(rng))
        canvas.decoys.append((corners[0, 0], corners[0, 1], side))


def _material(rng: Chance, size: int) -> Array:
    """Paper, wood, carpet, stone or checked cloth."""
    kind = rng.choice([0, 0, 0, 1, 1, 2, 2, 3, 4, 5, 6, 7, 7, 8])
    colour = {0: paint.pale, 2: paint.wooden}.get(int(kind), paint.muted if kind > 2 else any_colour)(rng)
    texture = clouds(rng, size, 4) * rng.uniform(0, 0.06)
    if kind == 2:
        texture += clouds(rng, size, log_uniform(rng, 15, 120), 3) * rng.uniform(0.02, 0.16)
    if kind in (3, 4):
        texture += clouds(rng, size, log_uniform(rng, 25, 160), log_uniform(rng, 25, 160)) * rng.uniform(
            0.03, 0.3
        )
    if kind == 4:
        tufts = log_uniform(rng, 8, 50)
        creases = np.abs(clouds(rng, size, tufts, tufts * rng.uniform(0.6, 1.6)) + texture * 2)
        texture = texture / 2 - np.maximum(1 - creases * rng.uniform(1, 4), 0) * rng.uniform(0.1, 0.6)
    if kind == 7:
        lumps = log_uniform(rng, 7, 30)
        relief = np.abs(clouds(rng, size, lumps)) ** 0.7 + clouds(rng, size, lumps * 3, lumps * 2) * 0.15
        texture += (relief - 0.8 + (relief - np.roll(relief, 2, 0)) * rng.uniform(0, 2)) * rng.uniform(
            0.1, 0.45
        )
    if kind == 8:
        threads = np.indices((size, size), np.float32) / rng.uniform(0.8, 1.25, (2, 1, 1)).astype(np.float32)
        threads = threads / log_uniform(rng, 0.7, 3.5) + clouds(rng, size, 25) * rng.uniform(0, 0.8)
        warp, weft = np.sin(threads)
        weave = warp * weft if rng.random() < 0.5 else np.minimum(warp, weft) + 0.4
        texture += (weave * (1 + clouds(rng, size, 40) * 0.4) * rng.uniform(0.2, 0.9)).clip(-0.8, 1)
    picture: Array = (1 + texture)[..., None] * colour
    if kind == 5:
        for _ in range(2):
            patches = clouds(rng, size, log_uniform(rng, 4, 50)) + clouds(rng, size, 70) * rng.uniform(0, 0.6)
            picture = blend(
                picture, any_colour(rng), np.clip((patches - rng.random()) * rng.uniform(1, 6), 0, 1)
            )
    if kind == 6:
        stripes = (np.arange(size) // log_uniform(rng, 4, 70) % 2).astype(np.float32)
        picture = blend(picture, any_colour(rng), (stripes + stripes[:, None]) / 2)
    if kind in (2, 3, 4, 7) and rng.random() < 0.4:
        picture *= 1 + clouds(rng, size, log_uniform(rng, 60, 200))[..., None] * rng.uniform(0.03, 0.18)
    spin = cv2.getRotationMatrix2D((size / 2, size / 2), rng.uniform(0, 360), 1)
    return cv2.warpAffine(picture, spin, (size, size), borderMode=cv2.BORDER_REFLECT)


def _painting(rng: Chance, canvas: Canvas, side: float) -> None:
    """Tiles of painted landscape in pale frames, with tokens and specks on them."""
    pitch = side * rng.uniform(1.2, 3.5)
    axes, cells = lattice(rng, canvas, pitch)
    frame, outline = paint.pale(rng), corners_of(int(rng.choice([4, 6])), np.pi / 4) @ axes * 0.58
    for _, centre in cells:
        ground = (paint.wooden, paint.vivid, paint.muted)[rng.integers(3)](rng)
        canvas.polygon(centre + outline, ground)
        for x, y, shade, angle in rng.normal(0, 0.2, (14, 4)).tolist():
            dab = ground * max(0.1, 0.9 + 2 * shade)
            canvas.oval(
                centre + np.array([x, y]) * pitch, pitch * (0.03 + abs(angle) / 3), dab, 0.6, angle * 40
            )
        canvas.polygon(centre + outline, frame, 1 + int(pitch / 20))
        if rng.random() < 0.3:
            draw_space(rng, canvas, centre, pitch * 0.18)


_LAYERS: list[tuple[float, Callable[[Chance, Canvas, float], None]]] = [
    (0.16, _jumble),
    (0.35, _sheets),
    (0.17, _painting),
    (0.17, _chequers),
    (0.08, _stones),
    (0.06, _polka_dots),
    (0.22, draw_litter),
    (0.18, _writing),
    (0.3, _cables),
]
_MOTIFS = [_spotted] * 4 + [draw_space] * 4 + [draw_face, _flower, draw_scribble] * 2 + [_marker, _button]


def _weather(rng: Chance, picture: Array) -> Array:
    """Bend the outlines and mottle the colours, so that clean edges are not what tells print from dice."""
    size = len(picture)
    bend = np.dstack([clouds(rng, size, log_uniform(rng, 12, 70)) for _ in "xy"]) * rng.uniform(0, 1.3)
    pixels = np.indices((size, size), np.float32)[::-1].transpose(1, 2, 0)
    bent = cv2.remap(picture, pixels + bend, None, cv2.INTER_LINEAR, borderMode=cv2.BORDER_REFLECT)
    mottle = clouds(rng, size, log_uniform(rng, 10, 40)) + clouds(rng, size, log_uniform(rng, 40, 130))
    mottled: Array = bent * (1 + mottle * rng.uniform(0.02, 0.12))[..., None]
    return mottled


def tabletop(rng: Chance, size: int, side: float, *, busy: bool) -> tuple[Array, list[Spot]]:
    """A surface for dice `side` pixels wide, and where its decoys are."""
    canvas = Canvas(_material(rng, size))
    if busy:
        for share, layer in _LAYERS:
            if rng.random() < share:
                layer(rng, canvas, side)
        for _ in range(rng.integers(22)):
            at, radius = rng.uniform(0.05, 0.95, 2) * size, side * log_uniform(rng, 0.3, 0.8)
            _MOTIFS[rng.integers(len(_MOTIFS))](rng, canvas, at, radius)
            canvas.decoys.append((at[0], at[1], 1.7 * radius))
        if rng.random() < 0.12:
            draw_litter(rng, canvas, side * 0.7)
    elif rng.random() < 0.3:
        (_sheets, _cables)[rng.integers(2)](rng, canvas, side)
    picture = canvas.pixels.astype(np.float32) / 255
    return _weather(rng, picture) if busy and rng.random() < 0.4 else picture, canvas.decoys
