"""Following a table from frame to frame, at a small and even cost.

`continuity.py` says whether a frame follows on from the last, and `motion.py` what has moved. From that,
`moves.py` follows the pieces. The dice are followed in `vision/throws/`.
"""
