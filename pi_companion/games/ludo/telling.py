"""Pieces and places as a child can find them. A Ludo board has no numbers."""

from collections.abc import Collection, Sequence

from pi_companion.games.ludo.board import LudoBoard
from pi_companion.games.ludo.moves import START, YARD, Moves
from pi_companion.rules.model import Event, Place, Remark

FURTHEST_TO_COUNT = 6
_RANKS = (("only",), ("back", "front"), ("back", "middle", "front"), ("back", "third", "second", "front"))


def which(board: LudoBoard, steps: Collection[int], step: int) -> str:
    """The piece on this step, among the player's others on the ring or in the lane."""
    on_the_way = sorted(each for each in steps if each != YARD and not _is_in_the_centre(board, each))
    if step == YARD or on_the_way == [step]:
        return "yours"
    if step == START:
        return "start"
    in_the_lane = step > board.last_on_the_ring
    beside = [each for each in on_the_way if (each > board.last_on_the_ring) == in_the_lane]
    return f"{'lane' if in_the_lane else 'ring'}-{_RANKS[len(beside) - 1][beside.index(step)]}"


def retold(event: Event) -> Event:
    is_one_of_several = event.kind == "hop" and event.facts["which"] != "yours"
    return event.with_facts(wording="one-of-several") if is_one_of_several else event


def why_no_move(moves: Moves) -> str:
    obstacles = {moves.obstacle(step) for step in moves.pieces}
    if "block" in obstacles:
        return "block"
    return "needs-six" if "needs-six" in obstacles and not moves.any_on_the_ring else "no-room"


def standing(board: LudoBoard, player: str, steps: Sequence[int]) -> list[Remark]:
    out = sum(START <= step <= board.last_on_the_ring for step in steps)
    safe = sum(step > board.last_on_the_ring for step in steps)
    counts = {"standing-out": out, "standing-safe": safe}
    remarks = [Remark(name, {"player": player, "count": n}, player) for name, n in counts.items() if n]
    return remarks or [Remark("standing-waiting", {"player": player}, player)]


def directions(board: LudoBoard, player: str, stands: Place | None, belongs: Place) -> list[Remark]:
    step = board.step_on(player, belongs)
    if step == YARD:
        return [Remark("put-in-the-yard", {"player": player})]
    if stands is None or stands not in board.watched:
        return [Remark("put-on-the-board", {"player": player}), _whereabouts(board, step, belongs)]
    hops = step - board.step_on(player, stands)
    if not 0 < abs(hops) <= FURTHEST_TO_COUNT:
        return [Remark("put-elsewhere", {"player": player}), _whereabouts(board, step, belongs)]
    way = Remark("put-on" if hops > 0 else "put-back", {"player": player, "count": abs(hops)})
    return [way, _whereabouts(board, step, belongs)]


def _whereabouts(board: LudoBoard, step: int, place: Place) -> Remark:
    if _is_in_the_centre(board, step):
        return Remark("in-the-centre")
    if step > board.last_on_the_ring:
        return Remark("in-the-lane", {"nth": step - board.last_on_the_ring})
    corner, past = board.nearest_start(place)
    phrase = "after-a-start" if past > 0 else "before-a-start" if past else "on-a-start"
    return Remark(phrase, {"corner": corner, "count": abs(past)})


def _is_in_the_centre(board: LudoBoard, step: int) -> bool:
    return board.style == "centre" and step == board.last_step
