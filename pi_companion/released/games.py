"""The first release's ways to say what a game asks, throws and prints on its cards."""

import inspect
from collections.abc import Mapping
from typing import TYPE_CHECKING

from pi_companion.rules.catalog import MARKERS
from pi_companion.rules.model import Die, Game, Question, Side

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

    from pi_companion.vision.sightings import Image

ROLLS = Die().faces
MARKED = tuple(MARKERS[number] for number in sorted(MARKERS))


class _Choices:
    """`Game.choices`, for a game that declares `questions`."""

    def __get__(self, game: Game | None, owner: type[Game]) -> Mapping[str, Mapping[Side, str]]:
        if isinstance(inspect.getattr_static(owner, "questions"), Mapping):
            return {name: asked.buttons for name, asked in owner.questions.items() if asked.buttons}
        return {}


class _Questions:
    """`Game.questions`, for a game that declares `choices`. Two names had a meaning of their own."""

    def __get__(self, game: Game | None, owner: type[Game]) -> Mapping[str, Question]:
        questions = {
            name: Question(buttons, hidden_under="tree" if name == "picture" else "")
            for name, buttons in owner.choices.items()  # type: ignore[attr-defined]
        }
        return questions if owner.deck is Game.deck else {**questions, "card": Question(dealt=True)}


choices, questions = _Choices(), _Questions()


def marker_cells(name: str) -> "NDArray[np.bool_]":
    from pi_companion.vision.cards import draw_marker  # The rules' old names load no OpenCV either.

    return draw_marker(MARKED.index(name))


def read_card(image: "Image") -> str | None:
    from pi_companion.vision.cards import card_in_view

    return card_in_view(image, MARKERS)
