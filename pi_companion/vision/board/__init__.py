"""Where the board lies, and what has changed on it."""
