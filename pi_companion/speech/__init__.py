"""Turns the companion's lines into samples: from a family recording, the cache, Piper or espeak-ng.

Start at `voice.py`, which queues cues for the speaker, then `renderer.py`, which finds each one's samples.
`fakes.py` has voices that make no sound. See docs/voice.md.
"""
