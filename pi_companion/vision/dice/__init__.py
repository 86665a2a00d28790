"""Reads ordinary pip dice. Three small networks find likely places, judge each, and check what it is part of.

Start at `reading.py`. `on_table.py` adds what a taught board knows, and `search.py` tries again in doubt.
"""

from pi_companion.vision.dice.reading import Die, read_dice

__all__ = ["Die", "read_dice"]
