"""Harvest: everybody picks the fruit together, before the raven gets there."""
