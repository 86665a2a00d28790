"""A shop-bought Ludo board."""

from functools import partial

from pi_companion.kit.art import symbols
from pi_companion.shelf.boxes import Box

BOX = Box(
    name="Ludo",
    hint="Also Mensch ärgere dich nicht, or Frustration",
    figure=partial(symbols.die_face, number=6),
)
