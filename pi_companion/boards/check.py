"""Is a board playable, how long does it take, and is it fair?"""

import itertools
import math
import random
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from pi_companion.boards.proof import DeadEnd, find_dead_end
from pi_companion.boards.simulation import random_steps
from pi_companion.rules.board import Board
from pi_companion.rules.board_sheet import BoardError
from pi_companion.rules.catalog import new_game
from pi_companion.rules.game import Game
from pi_companion.rules.track_board import TrackBoard

PLAYERS = ("red", "blue", "green", "yellow")
USUAL_PLAYERS = 3
# Work is counted in inputs, not seconds, so that a board gives the same figures on any machine.
USUAL_INPUTS = 50_000
MOST_INPUTS_A_GAME = 10_000
MOST_INPUTS_SHOWN = 60
SECONDS_A_TURN = 12


@dataclass(frozen=True)
class Report:
    """A board that can be played to its end, and how games went on it."""

    board: Board
    house: tuple[str, ...]
    turns: tuple[int, ...]  # of all players together up to the first win, a game each, in rising order
    wins: tuple[int, ...]  # by seat
    unfinished: int  # games that were given up as too long. Where there are any, the true turns are higher
    chance_of_winning: float | None  # where everybody wins or loses together
    landings: tuple[float, ...]  # how often in a game a move ends on each place that is watched

    @property
    def games(self) -> int:
        return len(self.turns)

    @property
    def shares(self) -> list[float]:
        """Of the wins, by seat."""
        return [wins / max(1, sum(self.wins)) for wins in self.wins]

    @property
    def first_player_edge(self) -> float:
        """The first player's share of the wins, less a fair one."""
        return self.shares[0] - 1 / len(self.wins) if any(self.wins) else 0.0

    @property
    def edge_margin(self) -> float:
        """How far chance alone moves the edge of a fair board, 19 times in 20."""
        fair = 1 / len(self.wins)
        return 1.96 * math.sqrt(fair * (1 - fair) / max(1, sum(self.wins)))

    def percentile(self, percent: int) -> int:
        return self.turns[math.ceil(self.games * percent / 100) - 1]

    def minutes(self, percent: int) -> int:
        """An estimate, for small children."""
        return max(1, round(self.percentile(percent) * SECONDS_A_TURN / 60))

    def as_json(self) -> dict[str, object]:
        odds: dict[str, object]
        if self.chance_of_winning is None:
            odds = {
                "first_player_edge": round(self.first_player_edge, 3),
                "edge_margin": round(self.edge_margin, 3),
                "wins": [round(share, 3) for share in self.shares],
            }
        else:
            odds = {"chance_of_winning": round(self.chance_of_winning, 3)}
        return {
            "ok": True,
            "game": self.board.game,
            **({"length": self.board.length} if isinstance(self.board, TrackBoard) else {}),
            "house": list(self.house),
            "players": len(self.wins),
            "games": self.games,
            "unfinished": self.unfinished,
            "turns": {"median": self.percentile(50), "p95": self.percentile(95)},
            "minutes": {"median": self.minutes(50), "p95": self.minutes(95)},
            **odds,
            "landings": [round(landings, 3) for landings in self.landings],
        }


def check_board(
    board: Board,
    house: Iterable[str] = (),
    *,
    younger: Sequence[bool] = (False,) * USUAL_PLAYERS,
    games: int | None = None,
) -> Report:
    """Prove the board and simulate it, or raise a BoardError that shows where a player gets stuck.

    `younger` says of each seat whether it has the younger rules.
    """
    game = seated(board, house, younger)
    one_of_each = {younger.index(is_younger) for is_younger in younger}
    for player in (game.players[seat] for seat in sorted(one_of_each)):
        alone = type(game)(board, (player,), game.younger & {player}, game.house)
        if dead_end := find_dead_end(alone):
            raise BoardError(_explain(alone, dead_end))
    return simulate(game, games)


def seated(board: Board, house: Iterable[str], younger: Sequence[bool]) -> Game:
    players = (board.seats or PLAYERS)[: len(younger)]
    return new_game(board, players, itertools.compress(players, younger), house)


def _explain(game: Game, dead_end: DeadEnd) -> str:
    stuck = f"No win can be reached from: {game.describe(dead_end.state)}."
    if not dead_end.inputs:
        way = "That is the start."
    elif len(dead_end.inputs) <= MOST_INPUTS_SHOWN:
        way = f"A lone player gets there by the inputs {' '.join(dead_end.inputs)}."
    else:
        way = f"A lone player can get there in {len(dead_end.inputs)} inputs."
    return f"{stuck} {way} From there the piece never rests beyond space {dead_end.furthest}."


def simulate(game: Game, games: int | None = None) -> Report:
    """By default, as many `games` as fit in a second or two. Beside a younger child, others choose well."""
    chance = random.Random(0)
    sensible = set(game.players) - game.younger if game.younger else set()
    turns: list[int] = []
    winners: Counter[str] = Counter()
    landings: Counter[int | None] = Counter()
    inputs = unfinished = 0
    while (len(turns) < games) if games else (inputs < USUAL_INPUTS):
        steps = list(itertools.islice(random_steps(game, chance, sensible), MOST_INPUTS_A_GAME))
        events = [event for step in steps for event in step.events]
        inputs += len(steps)
        turns.append(sum(event.kind == "turn" for event in events))
        outcome = steps[-1].state.outcome
        winners.update(outcome.winners if outcome else ())
        unfinished += outcome is None
        landings.update(event.end for event in events)
    share_won = winners[game.players[0]] / len(turns)
    return Report(
        board=game.board,
        house=tuple(sorted(game.house)),
        turns=tuple(sorted(turns)),
        wins=tuple(winners[player] for player in game.players),
        unfinished=unfinished,
        chance_of_winning=(game.chance_of_winning() or share_won) if game.together else None,
        landings=tuple(landings[space] / len(turns) for space in game.board.watched),
    )
