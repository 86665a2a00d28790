"""The picture strip that says what the panel's three choice buttons mean in a game."""

from functools import partial

from pi_companion.kit.art import symbols
from pi_companion.kit.palette import CREAM, INK, STONE
from pi_companion.kit.parts import ICONS
from pi_companion.kit.pen import Figure, Pen, box
from pi_companion.rules.catalog import GAMES

BUTTON_PITCH = 60
STRIP_WIDTH = 3 * BUTTON_PITCH
STRIP_HEIGHT = 40


def _answers(game: str, side: str) -> list[Figure]:
    questions = GAMES[game].questions.values()
    if side == "middle" and any(question.dealt for question in questions):
        return [symbols.card]  # asks the companion to deal
    return [
        ICONS[answer] for asked in questions for button, answer in asked.buttons.items() if button == side
    ]


def picture_strip(pen: Pen, game: str) -> None:
    """Each button's answers in the game, over what it does in a menu or when pips are counted."""
    pen.shape(box(0, 0, STRIP_WIDTH, STRIP_HEIGHT), CREAM, INK, 0.25)
    always: dict[str, Figure] = {
        "left": ICONS["previous"],
        "middle": partial(symbols.die_face, number=3),
        "right": ICONS["next"],
    }
    for place, (side, standby) in enumerate(always.items()):
        answers = _answers(game, side)
        with pen.at((place + 0.5) * BUTTON_PITCH, STRIP_HEIGHT / 2):
            if place:
                pen.line(f"M{-BUTTON_PITCH / 2} {4 - STRIP_HEIGHT / 2} l0 {STRIP_HEIGHT - 8}", STONE, 0.4)
            if not answers:
                pen.put(standby, 0, 0, STRIP_HEIGHT / 2)
                continue
            step = min(STRIP_HEIGHT - 11, (BUTTON_PITCH - 3) / len(answers))
            for order, answer in enumerate(answers):
                pen.put(answer, (order - (len(answers) - 1) / 2) * step, -4, step - 1)
            pen.put(standby, 0, STRIP_HEIGHT / 2 - 5, 7)
