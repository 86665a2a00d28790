"""Plays samples on a sound card. `pi_companion.speech` makes them.

Start at `speaker.py`. `sound_cards.py` picks the card, and `outputs.py` drives it by PortAudio or aplay.
"""
