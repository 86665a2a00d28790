"""The shop-bought Orchard games, which lie loose on the table."""

from pi_companion.games.harvest.kit import art
from pi_companion.shelf.boxes import Box

BOX = Box(
    name="Orchard or First Orchard",
    hint="Fruit, a basket and a raven. Here it is called Harvest",
    figure=art.raven,
    advice={"try": "Lay the trees out as you like, with the basket a hand's width away from them."},
)
