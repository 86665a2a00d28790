"""The printed, drawn and taught tables. Start at `tables.py`, then `library.py`."""
