"""Which piece stands on which space.

`spotting.py` finds what stands on the board, and `naming.py` decides who is who. Start there.
"""
