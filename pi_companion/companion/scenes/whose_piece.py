"""Asking which child has which piece. Whoever had it last time is the offer."""

from collections.abc import Callable, Sequence
from functools import partial

from pi_companion.companion.match import Match
from pi_companion.companion.scenes.picker import Option, Picker
from pi_companion.companion.scenes.yes_or_no import YesOrNo
from pi_companion.companion.services.context import Context
from pi_companion.companion.services.scene import Prompt
from pi_companion.store.settings import Child, Settings

Action = Callable[[], None]


def check_whose(context: Context, pieces: Sequence[str], done: Action, leave: Action) -> None:
    """One press accepts last time's pieces. A family that has given no names isn't asked."""
    one_by_one = partial(ask_whose, context, pieces, done, leave)
    if all(context.settings.child(piece).name for piece in pieces):
        context.scenes.open(
            _SameAsLastTime(context, pieces, lambda yes: done() if yes else one_by_one(), leave)
        )
    else:
        one_by_one()


def ask_whose(
    context: Context, pieces: Sequence[str], done: Action, leave: Action, taken: Sequence[str] = ()
) -> None:
    """Ask about each piece in turn. The children who have the `taken` pieces aren't offered."""
    settings = context.settings
    busy = [settings.child(piece) for piece in taken]
    free = [child for child in settings.profiles if child not in busy]
    if not pieces or not free:
        done()
        return
    piece, *others = pieces

    def give(child: Child) -> None:
        context.keeper.give_piece(piece, child)
        ask_whose(context, others, done, leave, (*taken, piece))

    last = settings.child(piece)
    guest = Child() if last.name else last
    options = [
        Option("players.child", partial(give, child), {"child": child.name})
        if child.name
        else Option("players.somebody-else", partial(give, child))
        for child in sorted([*free, guest], key=lambda child: child != last)
    ]
    if not taken:
        context.say("players.how-to-pick")
    context.say("players.ask-whose", piece=piece)
    context.scenes.open(Picker(context, lambda: options, leave))


def tell_of_swaps(context: Context, match: Match, before: Settings) -> bool:
    """Say who now has each piece in play that has changed hands, if any has. A new spelling is no news."""
    now, playing = context.settings, match.seats.children
    stayed = {child.name for child in before.profiles} & {child.name for child in now.profiles}
    names = {piece: (before.child(piece).name, now.child(piece).name) for piece in playing}
    swapped = [piece for piece, (old, new) in names.items() if old != new and stayed & {old, new}]
    if swapped:
        context.announcer.note_input()
    for piece in swapped:
        context.say("players.now-has" if names[piece][1] else "players.guest-has", player=piece, piece=piece)
    for name in sorted(stayed & {old for old, _ in names.values()} - {new for _, new in names.values()}):
        context.say("players.sits-out", child=name)
    if any(before.child(piece).younger != now.child(piece).younger for piece in swapped):
        context.say("players.rules-stay")
    return bool(swapped)


class _SameAsLastTime(YesOrNo):
    def __init__(
        self, context: Context, pieces: Sequence[str], answered: Callable[[bool], None], leave: Action
    ) -> None:
        super().__init__(context, "players.ask-same", answered, leave)
        self._pieces = pieces

    def prompt(self) -> Prompt:
        return Prompt("choice", {**super().prompt().buttons, "go": "yes"})

    def ask(self) -> None:
        for piece in self._pieces:
            self.context.say("players.has-piece", player=piece, piece=piece)
        super().ask()
