"""Learning a board from photos, and advice while they are taken. Start at `lessons.py`."""
