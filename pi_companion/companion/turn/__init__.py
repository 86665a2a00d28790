"""Keeps a game and its table together. `scenes/playing.py` drives it.

Start at `phase.py`, the table of what a turn waits for, and `reconcile.py`, which says what the pieces on the
table mean. Both are pure. `turn.py` holds the phase and a record for each piece, and the rest act on it:
`flow.py` takes inputs and asks, `telling.py` paces the moves, `hints.py` directs strays, `throws.py` and
`following.py` answer to the camera, and `corrections.py` changes the game to fit the family.
"""
