"""All that is kept in the family's data folder: games, settings and taught boards.

Start at `journal.py`. `settings.py` declares each setting, and `settings_file.py` keeps them. Versions and
typed text are in `pi_companion.formats`, and spare copies in `pi_companion.storage`. See docs/storage.md.
"""
