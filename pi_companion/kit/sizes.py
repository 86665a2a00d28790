"""Of the printed things, in millimetres."""

BOARD_WIDTH, BOARD_HEIGHT = 420.0, 300.0
PIECE_WIDTH = 16.0
DIE_WIDTH = 20
"""Of the kit's own die, for a game that can't use an ordinary one."""
