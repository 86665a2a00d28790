"""Boards in many styles, drawn flat, for a finger to trace."""

import cv2
import numpy as np

WIDTH, HEIGHT, PITCH = 1400, 1000, 112
_INK = (45, 40, 50)
_PAINTS = [(215, 235, 245)] * 3 + [(70, 70, 215), (200, 130, 60), (90, 170, 80), (70, 205, 240)]

STYLES = {
    "discs that touch": {"corners": 40, "radius": 0.5},
    "small discs far apart": {"corners": 40, "radius": 0.3},
    "squares that turn": {"corners": 4, "radius": 0.58},
    "hexagons": {"corners": 6, "radius": 0.5},
    "uneven stones": {"corners": 9, "radius": 0.39, "uneven": 0.14},
    "stones with no outline": {"corners": 12, "radius": 0.42, "uneven": 0.08, "outline": 0},
    "a striped ribbon": {"ribbon": True, "outline": 0},
    "a ruled ribbon": {"ribbon": True},
}


def drawn_board(style, seed):
    """The picture, and the middle of each space."""
    chance, look = np.random.default_rng(seed), {"uneven": 0, "outline": 3, **STYLES[style]}
    image = _scenery(chance)
    path = _winding_path()
    steps = PITCH * (1 + chance.uniform(-1, 1, len(path) // PITCH) * look["uneven"])
    places = [int(place) for place in np.cumsum(steps) - PITCH // 3 if place < len(path) - PITCH]
    paint = None
    for number, place in enumerate(places):
        others = [other for other in _PAINTS if look["outline"] or other != paint]
        paint = others[chance.integers(len(others))]
        shape = _strip(path, place) if "ribbon" in look else _tile(path, place, look, chance)
        cv2.fillPoly(image, [np.int32(shape)], paint, cv2.LINE_AA)
        if look["outline"]:
            cv2.polylines(image, [np.int32(shape)], True, _INK, look["outline"], cv2.LINE_AA)
        _decorate(image, path[place], number, PITCH * min(look.get("radius", 1), 0.42), chance)
    return image, [tuple(path[place]) for place in places]


def drawn_grid(columns, rows):
    """The picture, the corners from the first square's round, and the middles, going back and forth."""
    chance, side = np.random.default_rng(columns), 860 // max(columns, rows)
    image, middles = _scenery(chance), []
    for row in range(rows):
        for column in range(columns)[:: -1 if row % 2 else 1]:
            corner = np.array([200 + column * side, 70 + row * side])
            box = corner.tolist(), (corner + side).tolist()
            cv2.rectangle(image, *box, _PAINTS[chance.integers(len(_PAINTS))], cv2.FILLED)
            cv2.rectangle(image, *box, _INK, 2)
            middles.append(corner + side / 2)
            _decorate(image, middles[-1], len(middles), 0.42 * side, chance)
    corners = np.array([(0, 0), (columns, 0), (columns, rows), (0, rows)]) * side + (200, 70)
    return image, corners, middles


def _scenery(chance):
    image = np.full((HEIGHT, WIDTH, 3), chance.integers(60, 170, 3), np.uint8)
    for x, y, long, short, turn in chance.integers(
        (0, 0, 6, 4, 0), (WIDTH, HEIGHT, 45, 22, 180), (500, 5)
    ).tolist():
        cv2.ellipse(
            image, (x, y), (long, short), turn, 0, 360, chance.integers(30, 220, 3).tolist(), cv2.FILLED
        )
    return image


def _winding_path():
    """A spiral with a ripple in it, a point to a pixel."""
    angle = np.linspace(0, 3.6 * np.pi, 4000)
    reach = 1 - 0.058 * angle + 0.02 * np.sin(5 * angle)
    points = np.column_stack(
        [WIDTH / 2 + 590 * reach * np.cos(angle) - 40, HEIGHT / 2 + 450 * reach * np.sin(angle) - 20]
    )
    travelled = np.cumsum(np.linalg.norm(np.diff(points, axis=0, prepend=points[:1]), axis=1))
    return np.column_stack([np.interp(np.arange(travelled[-1]), travelled, axis) for axis in points.T])


def _tile(path, place, look, chance):
    right, down = path[place + 5] - path[place - 5]
    angles = np.arctan2(down, right) + (np.arange(look["corners"]) + 0.5) * 2 * np.pi / look["corners"]
    radii = (
        PITCH
        * look["radius"]
        * (1 + look["uneven"] * (chance.uniform(-1, 1, len(angles)) + chance.uniform(-1, 1)))
    )
    return path[place] + radii[:, None] * np.column_stack([np.cos(angles), np.sin(angles)])


def _strip(path, place):
    middle = path[place - PITCH // 2 : place + PITCH // 2 + 1]
    sideways = np.gradient(middle, axis=0)[:, ::-1] * (45, -45)
    return np.vstack([middle + sideways, (middle - sideways)[::-1]])


def _decorate(image, centre, number, radius, chance):
    """A number, or on every third space or so a picture that reaches its edge."""
    x, y = np.int32(centre).tolist()
    if chance.random() > 0.3:
        cv2.putText(image, str(number), (x - 18, y + 10), cv2.FONT_HERSHEY_SIMPLEX, 0.9, _INK, 3, cv2.LINE_AA)
        return
    for size in (0.65, 0.4, 0.35, 0.2):
        middle = np.int32(centre + chance.uniform(-1, 1, 2) * radius * (0.9 - size)).tolist()
        cv2.circle(
            image, middle, int(size * radius), chance.integers(20, 240, 3).tolist(), cv2.FILLED, cv2.LINE_AA
        )
