"""Learning a board."""
