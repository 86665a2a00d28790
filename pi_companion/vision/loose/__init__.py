"""Games with no board, whose parts lie differently each time. Only the die has been taught.

`heaps.py` finds and counts things of one colour that lie together, and `tally.py` follows them in a film.
"""
