"""Whole games with children who make every mistake, judged by where the pieces really stand.

`tables.py` has the table that they sit at, `children.py` what they do, and `judge.py` what is counted.
"""
