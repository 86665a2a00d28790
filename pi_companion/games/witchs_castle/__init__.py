"""Witch's Castle: animal forms, cards and a sword."""
