"""Boards and pieces, drawn once for both print and the virtual table.

Start at `pen.py`, with which everything draws. `art/` has the figures, `plan.py` lays a board out, `scenes/`
paints it and `sheets/` makes the PDF. `printed.py` gives the camera such a board with no teaching.
"""
