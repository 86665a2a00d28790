"""Any shop-bought game in which pieces race along one path."""

from pi_companion.kit.art import animals
from pi_companion.shelf.boxes import Box

BOX = Box(
    name="Snakes and Ladders, or another race",
    hint="Any game where you throw, and move along one path",
    figure=animals.snake,
)
