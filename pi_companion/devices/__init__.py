"""The camera, the panel, the speaker and the clock. Nothing here knows of a game.

Start at `protocols.py`, which is all that the rest of the program sees. Each part reports a `fault` and mends
itself. `mock_pins.py`, `video.py` and `ManualClock` stand in for hardware.
"""
