"""Whole evenings with children who know no rules, and do only what the words and the lights tell them.

`language.py` has the words that they understand, `children.py` what they do about them, `table.py` what
they can see and touch, and `trial.py` the referee, who alone may look at the game.

For a new rule, add its everyday words to `language.py`, a method of that name to `children.py`, and a board
to `trial.py`.
The children read no numbers, except where a face or an opening names a space and nothing else can.
"""
