"""Reads ordinary pip dice. One small network finds likely places and a second judges each of them.

Start at `reading.py`. `on_table.py` adds what a taught board knows.
"""

from pi_companion.vision.dice.reading import Die, read_dice

__all__ = ["Die", "read_dice"]
