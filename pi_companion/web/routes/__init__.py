"""What the page can ask for, a file a topic. They reach the game only through its `Remote`.

Start at `playing.py`.
"""
