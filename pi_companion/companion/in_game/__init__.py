"""Keeps a game and its table together. `scenes/playing.py` drives it.

Start at `flow.py`, which takes inputs and puts questions. `move_guide.py` tells the moves and checks them,
`throws.py` decides what a throw means, and `corrections.py` changes the game to fit the family.
"""
