"""The strip of pictures for the panel's three choice buttons."""

from pi_companion.kit.palette import CREAM, INK, STONE
from pi_companion.kit.parts import ICONS
from pi_companion.kit.pen import Figure, Pen, box
from pi_companion.rules.catalog import GAMES

BUTTON_PITCH = 60
STRIP_WIDTH = 3 * BUTTON_PITCH
STRIP_HEIGHT = 40


def pictures_to_match(game: str) -> dict[str, Figure]:
    """By button: those of the game's first question. The voice names the buttons for any other."""
    first = next((asked for asked in GAMES[game].questions.values() if asked.buttons), None)
    return {side: ICONS[answer] for side, answer in first.buttons.items()} if first else {}


def picture_strip(pen: Pen, game: str) -> None:
    pictures = pictures_to_match(game)
    pen.shape(box(0, 0, STRIP_WIDTH, STRIP_HEIGHT), CREAM, INK, 0.25)
    for place, side in enumerate(("left", "middle", "right")):
        if place:
            pen.line(f"M{place * BUTTON_PITCH} 4 l0 {STRIP_HEIGHT - 8}", STONE, 0.4)
        if side in pictures:
            pen.put(pictures[side], (place + 0.5) * BUTTON_PITCH, STRIP_HEIGHT / 2, STRIP_HEIGHT - 5)
