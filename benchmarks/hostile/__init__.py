"""Films that are made to fool the watcher, with known truth. Each follows from its seed.

`script.py` decides what the children do, `picture.py` draws it, `camera.py` spoils it, and `judge.py` marks
what the watcher made of it.
"""
