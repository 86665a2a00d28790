"""A companion that watches a real board game and guides young children through it."""

from pi_companion.released import finder

finder.install()
