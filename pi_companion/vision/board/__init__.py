"""Where the board lies in a picture, where the camera is, and what differs from the empty board.

Start at `chart.py`, the common scale that all else works on, and then `alignment.py`.
"""
