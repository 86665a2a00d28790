"""`make test-pi`: installs the companion on arm64, boots it on QEMU's Raspberry Pi, and checks each part.

Start at `checks/__init__.py`. `roots.py` makes the card's files and `machine.py` runs them.
"""
