"""Boards and pieces, drawn once for both print and the virtual table.

Start at `pen.py`, with which everything draws. `art/` has the figures, `scenes/` the three boards and
`sheets/` the PDF. `printed.py` gives the camera those boards with no teaching.
"""
