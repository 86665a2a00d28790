"""Ludo: four pieces each, round a ring and home."""
