"""Events to spoken lines, from a phrasebook that is data.

`commentary.py` picks the phrase for what happens in a game, and `directions.py` for a piece that is astray.
`narrator.py` words it as a `Line` to suit its `audience.py`, and `phrasebook.py` reads the languages in
`phrasebooks/`. What differs from one evening to the next is in a `storybook.py`, and is paced by the
`storyteller.py`. `moments.py` looks back on a game.
"""
