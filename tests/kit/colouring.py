"""A child with crayons, at a board that was printed to be coloured in."""

import cv2
import numpy as np

from tests.kit import printing

# Blue, green and red. The first four are as near to the pieces' colours as a crayon can be.
CRAYONS = (
    (56, 48, 220), (208, 100, 44), (76, 168, 44), (50, 210, 250),
    (32, 132, 245), (184, 63, 138), (192, 140, 245), (52, 90, 138), (235, 200, 120), (110, 220, 150),
)  # fmt: skip


def coloured(key, paper, seed, scribbles=0, path_too=False):
    """Each white patch gets a crayon, which strays 2 mm. The `scribbles` go anywhere."""
    board, chance = printing.joined_board(key, paper, colour_in=True), np.random.default_rng(seed)
    paper_white = np.percentile(board.min(axis=2), 98)
    blank = cv2.erode(
        (board.min(axis=2) > paper_white - (30 if path_too else 7)).astype(np.uint8),
        np.ones((3, 3), np.uint8),
    )
    count, patches = cv2.connectedComponents(blank)
    # The ground is one patch, of which each part gets a crayon of its own.
    parts = cv2.resize(chance.integers(99, size=(3, 4), dtype=np.uint8), board.shape[1::-1], interpolation=0)
    crayon = (chance.integers(99, size=count)[patches] + parts) % len(CRAYONS) + 1
    crayon = np.where(blank, crayon, 0).astype(np.uint8)
    reach = 4 * printing.DOTS_PER_MM + 1
    strayed = cv2.dilate(crayon, cv2.getStructuringElement(cv2.MORPH_ELLIPSE, (reach, reach)))
    crayon = np.where(blank, crayon, strayed)
    for _ in range(scribbles):
        middle = chance.uniform(0, board.shape[1::-1])
        stroke = middle + chance.normal(0, 12 * printing.DOTS_PER_MM, (14, 2))
        cv2.polylines(crayon, [stroke.astype(np.int32)], False, int(chance.integers(len(CRAYONS))) + 1, 9)
    streaks = cv2.resize(chance.uniform(0.35, 1, (200, 40)).astype(np.float32), board.shape[1::-1])
    wax = 1 - np.float32([(255, 255, 255), *CRAYONS])[crayon] / 255
    return (board * (1 - wax * streaks[..., None])).astype(np.uint8)
