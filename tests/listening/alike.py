"""The listening children at Harvest and Ludo, where they must choose, and find one piece among several."""

import random
from collections.abc import Mapping
from functools import partial

from pi_companion.rules.board import Board
from pi_companion.rules.catalog import outset
from tests.listening.children import Children
from tests.listening.language import Language, found_in
from tests.listening.table import Muddled, Room, Table


class AlikeTable(Table):
    """`stands` has the places of the pieces of each name."""

    def __init__(self, board: Board, room: Room, chance: random.Random) -> None:
        super().__init__(board, room, chance)
        self.stands: dict[str, list[int]] = {}
        self.last_moved_to = -1

    def lay_out(self, players: list[str]) -> None:
        """Everything in its tree or its yard, or at the start of its path."""
        self.stands = {}
        for piece in outset(self._board, self._board.seats or tuple(players)):
            self.stands.setdefault(piece.name, []).append(self._board.route(piece.name)[0])
        self._room.laid(self.stands)

    def steps(self, name: str) -> list[int]:
        return sorted(map(self._board.route(name).index, self.stands[name]))

    def on_the_path(self, name: str) -> list[int]:
        return [step for step in sorted(set(self.steps(name))) if 0 < step <= self._board.last_on_the_ring]

    def in_the_lane(self, name: str) -> list[int]:
        centre = self._board.last_step if self._board.style == "centre" else None
        return [at for at in sorted(set(self.steps(name))) if self._board.last_on_the_ring < at != centre]

    def go(self, name: str, step: int, to: int, *, is_a_move: bool = True) -> None:
        route = self._board.route(name)
        if step not in self.steps(name) or to >= len(route):
            raise Muddled(f"no {name} piece can go from step {step} to {to}")
        self.stands[name][self.stands[name].index(route[step])] = route[to]
        self.last_moved_to = route[to] if to else self.last_moved_to
        if is_a_move:
            self._room.carried(name, route[step], route[to])
        self._room.laid(self.stands)

    def put_the_others_aside(self) -> None:
        self.stands = {name: sorted(places)[:2] for name, places in self.stands.items()}

    def hesitate(self) -> None:
        self._room.hesitated()

    def settle(self) -> None:
        self._room.settled()

    def pick_on_the_panel(self) -> None:
        for _ in range(self._chance.randint(1, 4)):
            self.press("square")
        self._room.forgotten()
        self.press("go")

    def send_back(self, name: str) -> None:
        """The one that has just been landed on, or else the one that stands on its start to say hello."""
        route, is_caught = self._board.route(name), self.last_moved_to in self.stands[name]
        self.go(name, route.index(self.last_moved_to) if is_caught else 1, 0, is_a_move=is_caught)


class AlikeChildren(Children):
    """Given a choice, they move at once, or wait to hear what they can do, or use the panel."""

    _table: AlikeTable

    def __init__(
        self,
        table: AlikeTable,
        language: Language,
        names: Mapping[str, str],
        chance: random.Random,
        *,
        taps: bool,
    ) -> None:
        super().__init__(table, language, names, chance, taps=taps)
        self._which: str | None = None
        self._count = 0
        self._offers: list[partial[None]] = []
        self._free: list[partial[None]] = []

    def act(self) -> bool:
        free, offers, self._free, self._offers = self._free, self._offers, [], []
        if not (free or offers):
            return super().act()
        may_tap, must_press = self._told_to_tap and "square" in self._buttons, "go" in self._buttons
        memory = self._memories[self._spoken_to]
        memory.a_move_ends_with_go |= must_press and not self._told_to_tap
        self._buttons, self._question, self._told_to_tap, self._called = {}, "", False, False
        if not offers and self._chance.random() < 0.2:
            self._table.hesitate()
        elif may_tap and self._chance.random() < 0.5:
            self._table.pick_on_the_panel()
        else:
            self._chance.choice(offers or free)()
            if memory.a_move_ends_with_go:
                self._table.press("go")
            self._table.settle()
        return True

    def _step_of(self, name: str, words: str) -> int:
        table, said = self._table, set(found_in(words, self._language.whereabouts))
        steps = table.in_the_lane(name) if "lane" in said else table.on_the_path(name)
        if not said:
            steps += table.in_the_lane(name)
        if "start" in said:
            return 1
        if not steps or (len(steps) > 1 and not said & {"front", "back", "between"}):
            raise Muddled(f"which is {words}?")
        return steps[
            ("second" in said) + ("between" in said) if "front" not in said else -1 - ("second" in said)
        ]

    def _hop(self, name: str, words: str, count: int) -> None:
        step = self._step_of(name, words)
        self._table.go(name, step, step + count)

    def _do(self, deed: partial[None]) -> None:
        self._moves = True
        self._to_do.append(deed)

    def _colour(self, words: str) -> str:
        return found_in(words.lower(), self._language.things)[0]

    # What the words mean

    def set_out_pieces(self) -> None:
        self._companions_piece = ""
        self._to_do.append(partial(self._table.lay_out, list(self._names)))

    def stand_on_the_start(self) -> None:
        self.set_out_pieces()
        self._to_do += [partial(self._table.go, name, 0, 1, is_a_move=False) for name in self._names]

    def companion_takes(self, colour: str) -> None:
        (self._companions_piece,) = found_in(colour, self._language.colours)

    def companion_helps(self) -> None:
        self._companions_piece = "the companion"

    def is_playing(self, who: str) -> None:
        shape = "triangle" if found_in(who, self._names) else "round"
        self._question, self._buttons = "", {}
        self._to_do.append(partial(self._table.press, shape))

    def is_younger(self) -> None:
        self._question = ""
        self._to_do.append(partial(self._table.press, self._chance.choice(["round", "triangle"])))

    def two_pieces_each(self) -> None:
        self._to_do.append(self._table.put_the_others_aside)

    def pick(self, colour: str) -> None:
        self._do(partial(self._table.go, self._colour(colour), 0, 1))

    def pick_any(self) -> None:
        on_trees = [name for name in self._table.stands if name != "raven" and 0 in self._table.steps(name)]
        self._free += [partial(self._table.go, name, 0, 1) for name in on_trees]

    def could_pick(self, colour: str) -> None:
        self._offers.append(partial(self._table.go, self._colour(colour), 0, 1))

    def hop_the_raven(self) -> None:
        (step,) = self._table.steps("raven")
        self._do(partial(self._table.go, "raven", step, step + 1))

    def take(self, which: str) -> None:
        self._which = which

    def hop(self, count: str, back: str | None) -> None:
        which, self._which = self._which or "", None
        self._do(partial(self._hop, self._spoken_to, which, self._language.number(count)))

    def bring_out(self) -> None:
        self._do(partial(self._table.go, self._spoken_to, 0, 1))

    def send_back(self) -> None:
        self._do(partial(self._table.send_back, self._spoken_to))

    def back_to_the_yard(self) -> None:
        self._to_do.append(partial(self._table.go, self._spoken_to, 1, 0, is_a_move=False))

    def out_to_the_start(self) -> None:
        self._to_do.append(partial(self._table.go, self._spoken_to, 0, 1, is_a_move=False))

    def number_is(self, count: str) -> None:
        self._count = self._language.number(count)

    def move_any(self, count: str) -> None:
        self.number_is(count)
        name = self._spoken_to
        self._free += [
            partial(self._table.go, name, at, at + self._count) for at in self._table.on_the_path(name)
        ]

    def could_move(self, which: str) -> None:
        self._offers.append(partial(self._hop, self._spoken_to, which, self._count))

    def could_bring_out(self) -> None:
        self._offers.append(partial(self._table.go, self._spoken_to, 0, 1))
