"""Plays samples on a sound card or in a browser. `pi_companion.speech` makes them.

Start at `speaker.py`. `sound_cards.py` picks the card, and `outputs.py` drives it by PortAudio or aplay.
`phone_speaker.py` lends the voice to a phone, through `page_speaker.py`.
"""
