"""Builds the picture of the companion that the pages are given."""

from collections.abc import Mapping

from pi_companion.companion.remote import Rules, View
from pi_companion.companion.scenes.going_back import earlier_games
from pi_companion.companion.services.context import Context
from pi_companion.companion.services.scene import Prompt, Subject


def view_of(context: Context, prompt: Prompt, faults: Mapping[str, str], steps: int = 0) -> View:
    subject = context.scenes.subject()
    table, seats, match = subject.table, subject.seats, subject.match
    board = match.game.board if match else table.board if table else None
    return View(
        scene=context.scenes.top.name,
        asking=prompt.asking,
        buttons=prompt.buttons,
        lights=context.parts.panel.levels(),
        table=table.key if table else None,
        game=board.game if board else None,
        length=max(len(board.watched) - 1, 0) if board else 0,
        players=seats.players,
        names={player: context.narrator.name_of(player).written for player in seats.players},
        robot=seats.robot,
        seat_changes=subject.seat_changes,
        can_redo=match is not None and match.can_redo,
        last_game=context.bedtime.is_called,
        state=match.game.summary(match.state) if match else None,
        moves_due=subject.moves_due,
        actor=subject.actor,
        belongs=subject.belongs,
        seen=_seen(context, subject),
        pieces={str(piece): at for piece, at in match.game.in_play(match.state).items()} if match else {},
        choices=prompt.choices,
        speaking=context.announcer.busy,
        said=context.announcer.said,
        faults=faults,
        settings=context.settings,
        steps=steps,
        entered=prompt.entered,
        next_face=prompt.next_face,
        may_throw=prompt.may_throw,
        places=prompt.places,
        latest_phrases=context.announcer.latest_phrases,
        earlier_games=earlier_games(context),
        rules=_rules(subject),
    )


def _rules(subject: Subject) -> Rules | None:
    if (match := subject.match) is None:
        return None
    moving = (piece for piece in match.state.places if str(piece) in subject.moves_due)
    moves = (move for piece in moving for move in match.last_moves(piece))
    due = (move.before for move in moves if move.end == subject.moves_due[str(move.piece)])
    return Rules(match.game, next(due, match.state))


def _seen(context: Context, subject: Subject) -> Mapping[str, int | None]:
    occupancy = context.activity.occupancy_of(subject.table)
    if occupancy is None:
        return {}
    by_name = {name: place for place, names in occupancy.pieces.items() for name in names}
    return {**dict.fromkeys(subject.expected), **by_name, **(subject.seen or {})}
