"""A family's own board for Witch's Castle."""

from pi_companion.games.witchs_castle.kit import art
from pi_companion.shelf.boxes import Box

BOX = Box(name="Witch's Castle", hint="Animal forms, cards and a sword", figure=art.cauldron)
