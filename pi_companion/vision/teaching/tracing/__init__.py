"""Finds a board's spaces from a finger drawn along its path (`spaces.py`) or a grid's corners (`grid.py`).

No shape is assumed. The plain spaces show what a space looks like on this board (`patches.py`). Their
outlines find the spaces that a picture or a ladder breaks up (`outlines.py`). Of all that might be spaces,
the likeliest chain along the trace is kept (`chain.py`).
"""
