"""What the kits of the games on one path share. Start at `design.py`."""
