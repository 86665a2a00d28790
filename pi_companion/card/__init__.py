"""Prepares a Raspberry Pi's card on a laptop, so that the Pi installs the companion with nobody logged in.

Start at `preparing.py`. `systemd/card.sh` is the other half, which runs on the Pi. See docs/install.md.
"""
