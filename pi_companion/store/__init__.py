"""The family's data folder: how a file is read and kept safe, and the games and settings in it.

`files.py` writes whole files with a spare, and decides what becomes of a bad one. `versions.py` refuses what
a later release wrote, and `typed_text.py` reads what people typed. `journal.py` has the games, and
`settings.py` declares each setting. See docs/storage.md.
"""
