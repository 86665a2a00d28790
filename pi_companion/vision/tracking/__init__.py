"""Following a table from frame to frame, at a small and even cost.

`motion.py` says what has moved. From that, `throws.py` follows the dice and `moves.py` the pieces.
"""
