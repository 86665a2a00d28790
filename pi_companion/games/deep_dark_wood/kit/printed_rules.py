"""The page of rules."""

from functools import partial

from pi_companion.games.deep_dark_wood.kit import art, beast
from pi_companion.kit.art import animals, scenery, symbols
from pi_companion.kit.design import Rule

_DIE = partial(symbols.die_face, number=5)

RULES = (
    Rule(
        animals.mouse,
        "Get ready",
        "Shuffle the five trees without peeping and stand them on the stumps. Put the mice on the start.",
    ),
    Rule(
        _DIE,
        "Your turn",
        "The youngest begins. Throw the die and hop that many spaces. Only the space "
        "that you land on counts. Mice may share.",
    ),
    Rule(symbols.hop, "The arrow", "Hop one more space."),
    Rule(art.river, "Riverbank", "Have a rest, and miss your next turn."),
    Rule(
        animals.fox,
        "Fox, owl or snake",
        "Turn over a tree. The whole beast: throw and hop forward. His "
        "claws, eyes or teeth: stay. The frightened animals: throw and go back.",
    ),
    Rule(
        beast.beast,
        "The big beast",
        "He stands in for the Gruffalo. Turn over a tree. The frightened "
        "animals: throw and hop forward. Anything else: throw and go back.",
    ),
    Rule(
        scenery.tree,
        "Swap two trees",
        "After a tree and its move, stand it up again and make any two trees change places.",
    ),
    Rule(
        symbols.arrow,
        "Landing again",
        "A space that you reach going forward always counts.* One that you reach going back does nothing.*",
    ),
    Rule(
        animals.hedgehog,
        "For three-year-olds",
        "Never go back: stay instead. At the fox, owl or snake, "
        "claws, eyes and teeth send you forward too. Nobody swaps trees.",
    ),
    Rule(art.hazelnut, "Winning", "The first mouse to the hazelnut wins it. You need no exact throw.*"),
)
