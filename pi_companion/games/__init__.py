"""A folder for each game, with its rules, words, boards and pictures.

Nothing imports a game by name. `rules/catalog.py` finds each folder that has a `rules.py`.
"""
