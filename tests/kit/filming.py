"""A camera on an arm, over a printed kit. Places are in millimetres from the board's top left corner."""

import cv2
import numpy as np

from pi_companion.kit.catalog import kit_for
from pi_companion.kit.sheets.pieces import CORK_HEIGHT, CORK_WIDTH, PIECE_HEIGHT
from pi_companion.kit.sizes import BOARD_HEIGHT, BOARD_WIDTH, DIE_WIDTH, PIECE_WIDTH
from tests.kit import printing

SIZE = (1280, 960)
THROWING_PLACES = ((90, 335), (200, 340), (320, 332))
_VIEW_WIDTH, _ARM_HEIGHT = 533, 520
_BRIGHTNESS, _BLUR = 0.65, 1.0
_LOOKS_AT = np.array([BOARD_WIDTH / 2, BOARD_HEIGHT / 2 + 32, 0])
_SQUARE = np.array([(-1, -1), (1, -1), (1, 1), (-1, 1)]) / 2
_PIPS = ("4", "08", "048", "0268", "02468", "023568")


def _die_face(value):
    face = np.full((96, 96, 3), (226, 234, 238), np.uint8)
    for place in map(int, _PIPS[value - 1]):
        cv2.circle(face, (24 + 24 * (place % 3), 24 + 24 * (place // 3)), 9, (30, 28, 28), -1, cv2.LINE_AA)
    return face


def _square(centre, width, depth, turn, height=0):
    spin = cv2.getRotationMatrix2D((0, 0), turn, 1)[:, :2]
    return np.column_stack([(_SQUARE * (width, depth)) @ spin + centre, np.full(4, -height)])


class Set:
    """A kit, made up and laid out under a camera that leans a little, in uneven lamplight."""

    def __init__(self, key, paper, turn=3, die_width=16, corks=False, sheet=None):
        kit = kit_for(printing.board_of(key))
        self.key, self.paper, self.die_width, self.corks = key, paper, die_width, corks
        self.spaces, self.spots = kit.places, kit.spots
        self.faces = {value: _die_face(value) for value in range(1, 7)}
        if kit.board.die.named_faces:
            self.faces, self.die_width = printing.die_faces(key, paper), DIE_WIDTH
        lean, spin = (cv2.Rodrigues(np.radians(axis))[0] for axis in ([7.0, -4, 0], [0.0, 0, turn]))
        self._attitude = lean @ spin
        self._eye = _LOOKS_AT - self._attitude.T @ (0, 0, _ARM_HEIGHT)
        across, down = np.meshgrid(*(np.linspace(-1, 1, side, dtype=np.float32) for side in SIZE))
        lamp = _BRIGHTNESS * (1 + 0.12 * across - 0.14 * (across**2 + down**2))
        self._light = lamp[..., None] * np.array([0.82, 0.96, 1.05], np.float32)
        self._grain = np.random.default_rng(1).normal(0, 2.5, (SIZE[1] + 16, SIZE[0], 3)).astype(np.float32)
        self._frames = 0

        grain = cv2.resize(
            np.random.default_rng(2).normal(1, 0.05, (160, 6)), SIZE, interpolation=cv2.INTER_CUBIC
        )
        self._empty = (grain[..., None] * (105, 140, 175)).astype(np.uint8)
        corners = _square((BOARD_WIDTH / 2, BOARD_HEIGHT / 2), BOARD_WIDTH, BOARD_HEIGHT, 0)
        self._paste(self._empty, printing.joined_board(key, paper) if sheet is None else sheet, corners)
        for place, spot in enumerate(kit.cover_spots):
            self._tent(self._empty, *printing.tree_panels(paper, place)[:2], spot, 17 * place)

    def photo(self, pieces=None, *dice, held=None, lying=(), boxes=(), tents=()):
        """`pieces` maps colour to space. A die is (value, place, turn); a paper is (picture, place, turn).

        `boxes` and `tents` are the pieces of a game that has many, each as its two faces and its point.
        """
        scene = self._empty.copy()
        for paper in lying:
            self._paper(scene, *paper, heights=0)
        for count, ((top, wall), point) in enumerate(boxes):
            height, width = np.divide(wall.shape[:2], printing.DOTS_PER_MM)
            self._box(scene, top, [wall] * 4, point, width, height, 7 * count)
        for count, (slopes, point) in enumerate(tents):
            self._tent(scene, *slopes, point, 7 * count)
        pieces = pieces or {}
        for seat, (colour, space) in enumerate(pieces.items()):
            shared = list(pieces.values()).count(space) > 1
            place = np.add(self.spaces[space], _SQUARE[seat] * (18 if shared else 6))
            top, wall = printing.piece_faces(self.key, self.paper, colour)
            if self.corks:
                self._cork(scene, printing.cork_top(self.key, self.paper, colour), wall, place)
            else:
                turn = 3 if shared else 25 * seat + 10
                self._box(scene, top, [wall] * 4, place, PIECE_WIDTH, PIECE_HEIGHT, turn)
        for value, place, turn in dice:
            names = list(self.faces)
            opposite = names[-1 - names.index(value)]
            sides = [face for name, face in self.faces.items() if name not in (value, opposite)]
            self._box(
                scene,
                self.faces[value],
                [sides[n] for n in (0, 1, 3, 2)],
                place,
                self.die_width,
                self.die_width,
                turn,
            )
        if held:
            self._paper(scene, *held, heights=(142, 142, 120, 120))  # nobody holds it level
        self._frames += 1
        lit = cv2.GaussianBlur(scene, (0, 0), _BLUR) * self._light
        return cv2.convertScaleAbs(lit + self._grain[self._frames % 16 :][: SIZE[1]])

    def spaces_in_view(self):
        return self._in_view([(x, y, 0) for x, y in self.spaces]).tolist()

    def _in_view(self, points):
        seen = (np.array(points) - self._eye) @ self._attitude.T
        return seen[:, :2] / seen[:, 2:] * SIZE[0] * _ARM_HEIGHT / _VIEW_WIDTH + np.divide(SIZE, 2)

    def _paper(self, scene, paper, place, turn, heights):
        corners = _square(place, *np.divide(paper.shape[1::-1], printing.DOTS_PER_MM), turn)
        corners[:, 2] -= heights
        self._paste(scene, paper, corners)

    def _tent(self, scene, back, front, spot, turn):
        slope, width = np.divide(front.shape[:2], printing.DOTS_PER_MM)
        floor = _square(spot, width, slope, turn)
        ridge = (floor[[0, 1]] + floor[[3, 2]]) / 2 - (0, 0, slope * 0.87)
        self._paste(scene, back, [floor[0], floor[1], ridge[1], ridge[0]], shade=0.8)
        self._paste(scene, front, [ridge[0], ridge[1], floor[2], floor[3]], shade=0.95)

    def _cork(self, scene, top, wall, place):
        """A pile of discs, which from above is a cylinder."""
        disc = cv2.circle(np.zeros(top.shape[:2], np.float32), (len(top) // 2,) * 2, len(top) // 2, 1, -1)
        band = np.full_like(top, np.median(wall[:8], axis=(0, 1)))
        self._paste(scene, band, _square(np.add(place, 2), CORK_WIDTH, CORK_WIDTH, 0), 0, disc * 0.3)
        for height in range(0, CORK_HEIGHT, 3):
            self._paste(scene, band, _square(place, CORK_WIDTH, CORK_WIDTH, 0, height), 0.72, disc)
        self._paste(scene, top, _square(place, CORK_WIDTH, CORK_WIDTH, 20, CORK_HEIGHT), cover=disc)

    def _box(self, scene, top, walls, place, width, height, turn):
        floor, roof = (_square(place, width, width, turn, level) for level in (0, height))
        shadow = np.zeros((8, 8, 3), np.uint8)
        self._paste(scene, shadow, _square(np.add(place, (2, 2.5)), width + 1, width + 1, turn), cover=0.3)
        for n, wall in enumerate(walls):
            outward = floor[n - 1] + floor[n] - 2 * floor.mean(axis=0)
            if outward @ (self._eye - floor[n]) > 0:
                self._paste(scene, wall, [roof[n], roof[n - 1], floor[n - 1], floor[n]], shade=0.72)
        self._paste(scene, top, roof)

    def _paste(self, scene, picture, corners, shade=1.0, cover=1.0):
        pixels = self._in_view(corners)
        low = np.clip(pixels.min(axis=0) - 2, 0, SIZE).astype(int)
        high = np.clip(pixels.max(axis=0) + 3, 0, SIZE).astype(int)
        outline = (_SQUARE + 0.5) * picture.shape[1::-1] - 0.5
        warp = cv2.getPerspectiveTransform(np.float32(outline), np.float32(pixels - low))
        size = tuple((high - low).tolist())
        paint = cv2.warpPerspective(picture, warp, size, borderMode=cv2.BORDER_REPLICATE) * np.float32(shade)
        share = cv2.warpPerspective(np.full(picture.shape[:2], cover, np.float32), warp, size)[..., None]
        patch = scene[low[1] : high[1], low[0] : high[0]]
        patch[:] = patch * (1 - share) + paint * share
