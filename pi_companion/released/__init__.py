"""Keeps the module paths and names of earlier releases working. No other code uses them.

`moved.py` and `renamed.py` are the tables, and `finder.py` serves them. Any other file here holds thin
aliases for things that were retired, and is imported only when an old program asks for one.
"""
