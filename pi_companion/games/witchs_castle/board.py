"""The board and the cards of Witch's Castle."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from typing import ClassVar, Self

from pi_companion.rules.board_sheet import BoardError
from pi_companion.rules.marks import Mark
from pi_companion.rules.spelling import keyword, quoted, suggestion
from pi_companion.rules.track_board import TrackBoard, TrackSheet, read_shift

FORMS = ("human", "rabbit", "hawk", "owl", "bear")  # in the order of the die
DEFAULT_DECK = (
    *("forward-2", "forward-3", "forward-4", "back-2", "back-3", "back-4"),
    *("become-human", "become-human", "become-rabbit", "become-owl", "become-hawk", "become-bear"),
    *("rival-bear", "others-rabbit"),
)
MAX_CARDS = 200

_MOVEMENT_CARD = re.compile(r"(forward|back)-[1-9][0-9]{0,2}")
_SPELL_CARDS = (
    *(f"become-{form}" for form in FORMS),
    *(f"{whom}-{animal}" for whom in ("rival", "others") for animal in FORMS[1:]),
)
PRINTED_CARDS = (*(f"{way}-{steps}" for way in ("forward", "back") for steps in range(1, 7)), *_SPELL_CARDS)
"""In the order of their markers, which printed kits rely on. Only ever add to the end."""


@dataclass(frozen=True, kw_only=True)
class CastleBoard(TrackBoard):
    game = "witchs-castle"
    kinds: ClassVar[Mapping[str, str]] = {
        "change": "Bet high or low, and perhaps change form",
        "card": "Draw a card",
        "+2": "Move on that many spaces",
        "-2": "Move back that many spaces",
    }
    settings = ("sword", "fences", "burrows", "deck")
    other_marks = (
        Mark("sword", "item", "Tap the space where the sword lies.", setting="sword"),
        Mark("fence", "edge", "Tap the space just before each fence.", setting="fences"),
        Mark("burrow", "link", "Tap a burrow's entrance.", setting="burrows"),
    )

    sword: int
    fences: tuple[int, ...] = ()  # a fence at n stands between n and n + 1
    burrows: tuple[tuple[int, int], ...] = ()  # entrance, exit
    deck: tuple[str, ...] = DEFAULT_DECK

    @classmethod
    def read_track(cls, sheet: TrackSheet) -> Self:
        board = cls(
            name=sheet.name,
            length=sheet.length,
            spaces=sheet.spaces(lambda space, value: read_shift(space, value) or cls.read_kind(space, value)),
            sword=sheet.space(sheet.required("sword", example=max(1, sheet.length - 4)), "the sword"),
            fences=tuple(sorted({sheet.space(fence, "a fence") for fence in sheet.items("fences")})),
            burrows=_read_burrows(sheet),
            deck=_read_deck(sheet.items("deck")) if "deck" in sheet.values else DEFAULT_DECK,
        )
        must_be_plain = {entrance: "a burrow's entrance" for entrance, _ in board.burrows}
        for space, what in (must_be_plain | {board.sword: "the sword's home"}).items():
            if space in board.spaces:
                raise BoardError(
                    "space {number} is {what}, so it can't be {mark} too.",
                    number=space,
                    what=what,
                    mark=quoted(board.spaces[space]),
                )
        return board


def _read_burrows(sheet: TrackSheet) -> tuple[tuple[int, int], ...]:
    exits: dict[int, int] = {}
    for pair in sheet.items("burrows"):
        if not isinstance(pair, list) or len(pair) != 2:
            raise BoardError("each burrow is an entrance and an exit, as in burrows = [[8, 16], [20, 25]].")
        entrance = sheet.space(pair[0], "a burrow's entrance")
        if entrance in exits:
            raise BoardError("two burrows have their entrance on {entrance}.", entrance=entrance)
        exits[entrance] = sheet.space(pair[1], "a burrow's exit")
        if exits[entrance] == entrance:
            raise BoardError("the burrow on {entrance} comes out where it goes in.", entrance=entrance)
    return tuple(sorted(exits.items()))


def _read_deck(cards: list[object]) -> tuple[str, ...]:
    if not 1 <= len(cards) <= MAX_CARDS:
        raise BoardError(
            "the deck must have 1 to {most} cards, not {number}.", most=MAX_CARDS, number=f"{len(cards):,}"
        )
    for card in cards:
        if keyword(card) not in _SPELL_CARDS and not _MOVEMENT_CARD.fullmatch(keyword(card)):
            known = dict.fromkeys((*DEFAULT_DECK, *_SPELL_CARDS))
            raise BoardError(
                "the deck can't hold {card}. {advice}", card=quoted(card), advice=suggestion(card, known)
            )
    return tuple(map(keyword, cards))
