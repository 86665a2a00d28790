"""Frames to readings and doubts. It knows no rules: it may be told where to look first, and says what it saw.

Start at `watcher.py` for a film and `stills.py` for one picture. `sightings.py` is what they report, and
`calibration.py` is all that is known of one board.
"""
