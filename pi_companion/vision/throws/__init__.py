"""Tells a throw from all else that happens to dice.

`verdict.py` is how a throw is decided. `follower.py` keeps a track for each die, and gathers the evidence.
"""
