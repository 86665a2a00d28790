"""The shop-bought Gruffalo game. Its layout is not ours to ship, so each family teaches it."""

from pi_companion.games.deep_dark_wood.kit import art, beast
from pi_companion.kit.art import animals, symbols
from pi_companion.shelf.boxes import Box, PicturedSpace

BOX = Box(
    name="The Gruffalo game",
    hint="Deep Dark Wood, with mice, five trees and a hazelnut",
    figure=animals.mouse,
    board_name="The Gruffalo game",
    advice={
        "photo": "Take the five trees and the hazelnut off. The trees come back at the end.",
        "path": "Begin where the mice start, and end at the hazelnut. Leave out the circles for the trees.",
        "pieces": "The pieces are the mice in their stands. If they look alike, give each a colour anyway.",
        "try": "Stand the five trees back on their circles. Keep the hazelnut off the board, for the winner.",
    },
    spaces=(
        PicturedSpace("fox", "Fox", "Tap one space that shows the fox.", animals.fox),
        PicturedSpace("owl", "Owl", "Tap one space that shows the owl.", animals.owl),
        PicturedSpace("snake", "Snake", "Tap one space that shows the snake.", animals.snake),
        PicturedSpace("gruffalo", "Gruffalo", "Tap one space that shows the Gruffalo.", beast.beast),
        PicturedSpace("step-on", "Arrow", "Tap one space that shows an arrow.", symbols.arrow),
        PicturedSpace("riverbank", "Riverbank", "Tap one space that shows the riverbank.", art.river),
    ),
)
