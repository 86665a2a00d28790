"""Careless children at a game whose pieces look alike, such as fruit. They know pieces only by sight."""

import random
import tempfile
from collections import Counter
from contextlib import closing
from pathlib import Path

from pi_companion.companion.match import Match
from pi_companion.companion.remote import ChangeSeat
from pi_companion.companion.seating import LAMP_COLOURS
from pi_companion.rules.inputs import Roll
from pi_companion.store.journal import Journal
from pi_companion.store.settings import Settings
from tests.evening import Evening
from tests.unruly.judge import ASTRAY, QUESTIONS, STUCK, WINS, is_a_doubt

MISCHIEF = 0.2
SECONDS_TO_HEAR_A_HINT = 3.5
STUCK_AFTER_SECONDS = 120.0
MOST_INPUTS = 3_000


def play_with_alike(board: str, seed: int, *, tidy: bool = False) -> tuple[Counter[str], list[str]]:
    """Until it is decided. Gives what was counted, and the game as a script."""
    chance = random.Random(seed)
    players = LAMP_COLOURS[: chance.randint(2, 4)]
    settings = Settings(
        confirm=chance.random() < 0.1,
        language=chance.choice(["en", "de"]),
        children={"red": {"younger": chance.random() < 0.3}},
        house={"ludo": ("two-pieces",) if chance.random() < 0.7 else ()},
    )
    with (
        tempfile.TemporaryDirectory() as home,
        closing(Evening(Path(home), settings, journal=Journal(None))) as evening,
    ):
        evening.parts.new_seed = lambda: str(seed)
        evening.begin(board, players, robot=players[-1] if chance.random() < 0.2 else None)
        children = _Children(evening, chance, 0 if tidy else MISCHIEF)
        children.play()
        return children.counts, evening.log


class _Children:
    """`stands` is the truth: the places of the pieces of each name. A pile looks like one piece."""

    def __init__(self, evening: Evening, chance: random.Random, mischief: float) -> None:
        self._evening, self._chance, self._mischief = evening, chance, mischief
        self._match = Match(evening.companion.game_record(), Journal(None))
        self._board = self._match.game.board
        self.stands = self._by_the_rules()
        self.counts: Counter[str] = Counter()
        self._heard = self._turns_astray = 0
        self._has_moved = False
        self._show()

    def play(self) -> None:
        inputs, progressed_at = 0, 0.0
        while self._evening.view.scene == "game":
            now, known = self._evening.clock.now(), len(self._follow().record.inputs)
            if known != inputs:
                inputs, progressed_at = known, now
            if now - progressed_at > STUCK_AFTER_SECONDS or inputs > MOST_INPUTS:
                self._fault(STUCK)
                return
            turn = self._match.state.turn
            self._act()
            self._judge(has_passed=self._follow().state.turn != turn)
        self._judge_the_end()

    # Judging

    def _follow(self) -> Match:
        record, match = self._evening.companion.game_record(), self._match
        for given in record.inputs[len(match.record.inputs) :]:
            match.take(match.read(given.text), dealt=given.dealt)
        return match

    def _by_the_rules(self) -> dict[str, list[int]]:
        places: dict[str, list[int]] = {}
        for piece, place in self._match.game.in_play(self._match.state).items():
            places.setdefault(piece.name, []).append(place)
        return places

    def _differences(self) -> list[tuple[str, Counter[int], Counter[int]]]:
        """For each name, the places with a piece too many and those with one too few."""
        pairs = (
            (name, Counter(self.stands[name]), Counter(due)) for name, due in self._by_the_rules().items()
        )
        return [(name, there - due, due - there) for name, there, due in pairs if there != due]

    def _judge(self, *, has_passed: bool) -> None:
        view = self._evening.view
        if any(is_a_doubt(said.phrase) for said in view.said if said.number > self._heard):
            self.counts[QUESTIONS] += 1
            self._evening.log.append("[a doubt]")
        self._heard = view.said[-1].number
        self._turns_astray += has_passed
        if view.moves_due:
            return
        if not self._is_plainly_astray():
            self._turns_astray = 0
        elif self._turns_astray > len(view.players) + 1:
            self._fault(ASTRAY)
            self._turns_astray = 0

    def _is_plainly_astray(self) -> bool:
        """Where pieces pile up, that is only on a place where none of its name belongs."""
        if not self._board.stacks:
            return bool(self._differences())
        due = self._by_the_rules()
        extra = ((name, place) for name, more, _ in self._differences() for place in more)
        return any(place in self._board.watched and place not in due[name] for name, place in extra)

    def _judge_the_end(self) -> None:
        last = self._follow().last_step.moves[-1]
        if self.stands[last.piece.name].count(last.end) < self._by_the_rules()[last.piece.name].count(
            last.end
        ):
            # Some other piece may be astray, but the one that decided it must have arrived.
            self.counts[WINS] += last.start in self.stands[last.piece.name]

    def _fault(self, kind: str) -> None:
        self.counts[kind] += 1
        self._evening.log.append(f"[FAULT: {kind}]")

    # Playing

    def _act(self) -> None:
        evening, chance = self._evening, self._chance
        view, unruly = evening.view, chance.random() < self._mischief
        if view.asking == "move":
            ((piece, end),) = view.moves_due.items()
            move = next(
                move for move in self._match.last_step.moves if (str(move.piece), move.end) == (piece, end)
            )
            (self._move_wrongly if unruly else self._move)(move.piece.name, move.start, end)
        elif view.asking == "pick":
            choice = chance.choice(view.choices)
            name = choice.piece.partition("#")[0]
            (self._move_wrongly if unruly else self._choose)(name, choice.start, choice.end)
        elif view.asking == "throw" and unruly:
            chance.choice([self._knock, self._throw_unseen, self._come_or_go])()
        elif view.asking in ("throw", "number"):
            self._throw()
        elif view.asking == "go":
            evening.press("go")
        elif "go" in view.buttons:
            self._put_right()
        else:
            evening.wait(0.3)

    def _throw(self) -> None:
        before = self._evening.companion.game_record()
        self._evening.throw(self._chance.choice(self._board.die.outcomes))
        if self._evening.companion.game_record() is before and self._evening.view.buttons.get("go") == "done":
            self._put_right()

    def _move(self, name: str, start: int, end: int) -> None:
        evening, due = self._evening, self._evening.view.moves_due
        if start in self.stands[name] and not self._has_moved:
            self._put(name, start, end)
        self._has_moved = False
        for _ in range(0 if evening.view.settings.confirm else 14):
            if evening.view.moves_due != due:
                return
            evening.wait(0.5)
        self._put_right()
        if evening.view.moves_due == due:
            evening.press("go")

    def _choose(self, name: str, start: int, end: int) -> None:
        evening, choices = self._evening, self._evening.view.choices
        self._put_right()
        if evening.view.choices == choices and self._chance.random() < 0.9:
            self._put(name, start, end)
            if evening.view.choices == choices and evening.view.settings.confirm:
                evening.press("go")
            self._has_moved = evening.view.choices == choices
        if evening.view.choices == choices:  # A move from pile to pile can't be seen.
            for _ in range(
                next(at for at, each in enumerate(choices, 1) if (each.start, each.end) == (start, end))
            ):
                evening.press("middle")
            evening.press("go")

    def _move_wrongly(self, name: str, start: int, end: int) -> None:
        how = self._chance.choice(["miscounts", "wrong pieces", "extra pieces"])
        self.counts[how] += 1
        if how != "wrong pieces" and start in self.stands[name]:
            self._put(name, start, end if how == "extra pieces" else self._near(name, end, 2))
        if how != "miscounts" and self._evening.view.scene == "game":
            self._nudge(self._chance.choice([name, *self._by_the_rules()]), 6)
        self._carry_on()

    def _knock(self) -> None:
        self.counts["knocks"] += 1
        for _ in range(self._chance.randint(1, 3)):
            self._nudge(self._chance.choice(list(self._by_the_rules())), 9)
        self._carry_on()

    def _throw_unseen(self) -> None:
        match = self._match
        moves = match.game.take(match.state, Roll(self._chance.choice(self._board.die.outcomes))).moves
        if moves and moves[0].start in self.stands[moves[0].piece.name]:
            self.counts["unseen throws"] += 1
            self._put(moves[0].piece.name, moves[0].start, moves[0].end)
            self._carry_on()

    def _come_or_go(self) -> None:
        changes = [(piece, each) for piece, own in self._evening.view.seat_changes.items() for each in own]
        if changes:
            self.counts["comings"] += 1
            self._evening.companion.send(ChangeSeat(*self._chance.choice(changes)))
            self._evening.wait(0.2)
            self._follow()
            self.stands = {name: self.stands.get(name, due) for name, due in self._by_the_rules().items()}
            self._show()

    def _carry_on(self) -> None:
        self._turns_astray = 0
        how = self._chance.choice(["put it right", "ignore the hint", "at once"])
        if how != "at once":
            self._evening.wait(SECONDS_TO_HEAR_A_HINT)
        if how == "put it right":
            self._put_right()
        elif self._evening.view.scene == "game":
            self._evening.throw(self._chance.choice(self._board.die.outcomes))

    def _put_right(self) -> None:
        record = self._follow().record
        for name, more, fewer in self._differences():
            for start, end in zip(more.elements(), fewer.elements(), strict=True):
                if self._follow().record is record:
                    self._put(name, start, end)
        self._evening.wait(0.2)

    def _nudge(self, name: str, most: int) -> None:
        start = self._chance.choice(self.stands[name])
        self._put(name, start, self._near(name, start, most))

    def _near(self, name: str, place: int, most: int) -> int:
        route = self._board.route(name)
        step = route.index(place) + self._chance.choice([-1, 1]) * self._chance.randint(1, most)
        return route[max(0, min(step, len(route) - 1))]

    def _put(self, name: str, start: int, end: int) -> None:
        evening = self._evening
        evening.log.append(f"[{name} from {start} to {end}]")
        evening.sight.still_since = None
        evening.wait(0.5)
        self.stands[name][self.stands[name].index(start)] = end
        self._show()
        evening.sight.still_since = evening.clock.now()
        evening.wait(0.1)

    def _show(self) -> None:
        on_show = set if self._board.stacks else list
        self._evening.sight.pieces = {
            f"{name}#{number}": place
            for name, places in self.stands.items()
            for number, place in enumerate(on_show(places))
        }
