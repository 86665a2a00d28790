"""What a game is: a state and an input lead to a new state and its events. No clock, chance, camera or I/O.

Start at `model.py` and `inputs.py` for the nouns, then `game.py` for all that a game declares. `turns.py` is
the turn-taking that every game builds on, and `track.py` adds what races along one path share. The games
themselves are in `pi_companion/games`, where `catalog.py` finds them.
"""
