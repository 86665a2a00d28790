"""Checks for the systems that this computer is not: `wheels.py` for all, and `wine.sh` for Windows."""
