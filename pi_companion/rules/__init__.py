"""The games: a state and an input lead to a new state and its events. No clock, chance, camera or I/O.

Start at `model.py`, which says what every game declares and does, then read `deep_dark_wood.py`, the
shortest game. `catalog.py` lists the games and reads their board files.
"""
