"""Races whose rules fit in a board file: Snakes and Ladders, Goose Chase and Rainbow Trail."""
