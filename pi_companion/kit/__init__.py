"""Boards and pieces, drawn once for both print and the virtual table.

Start at `design.py`: each game declares a `Kit` in its own folder. Everything draws with `pen.py`. `art/` has
the figures that games share, `tracks/` what the games on one path share, and `sheets/` makes the PDF.
`printed.py` gives the camera such a board with no teaching.
"""
