"""The figures that games share. Each draws itself about the origin, within a square 100 units wide.

Those in `symbols.py` are the simplest.
"""
