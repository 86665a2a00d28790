"""The page of rules."""

from functools import partial

from pi_companion.games.witchs_castle.kit import art
from pi_companion.kit.art import animals, symbols, tale
from pi_companion.kit.design import Rule

_DIE = partial(symbols.die_face, number=5)

RULES = (
    Rule(
        tale.castle,
        "Winning",
        "Reach the castle as a human with the sword. Everyone starts human,* and the "
        "youngest throws first.* You need no exact throw.*",
    ),
    Rule(
        art.sword,
        "The sword",
        "Lay it on its picture. A human who comes to it takes it,* and drops it on turning into an animal.",
    ),
    Rule(
        animals.owl,
        "Forms",
        "A human or rabbit moves the throw. A hawk adds 1 and an owl adds 2. A bear "
        "takes 1 off, and ignores minus spaces.",
    ),
    Rule(
        art.swirl,
        "The circle",
        "Passing or landing, call low (1 to 3) or high (4 to 6) and throw. Right: "
        "stay or change. Wrong: change. Then finish your steps.*",
    ),
    Rule(
        _DIE,
        "Changing",
        "Throw: 1 human, 2 rabbit, 3 hawk, 4 owl, 5 bear. Throw again for a six, or for what "
        "you already are.* Slip that animal's costume over your piece.",
    ),
    Rule(
        art.card,
        "The card",
        "Passing or landing, take a card. One that moves you replaces your steps.* "
        "A hawk may refuse, and others' cards never change it.* The top rival is furthest ahead.*",
    ),
    Rule(
        partial(symbols.number_sign, steps=2),
        "Arrows",
        "Land on one and move that far. Arrows and cards pass fences "
        "and burrows, and set off no other space.*",
    ),
    Rule(
        art.fence, "Fences", "Hawks and owls fly over. Everyone else is held up, and climbs over next turn.*"
    ),
    Rule(
        art.burrow_in,
        "Burrows",
        "A rabbit that comes to a hole follows the tunnel, pops out at its end and stops there.*",
    ),
    Rule(
        tale.witch,
        "The witch",
        "Arrive without the sword and she throws you out, as a human, to three spaces "
        "before the sword, or before its picture if it is carried or lies beyond that.*",
    ),
)
