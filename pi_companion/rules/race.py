"""Any roll-and-move race whose rules fit in its board file, such as Snakes and Ladders."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import ClassVar, Self

from pi_companion.rules.board import (
    Board,
    BoardError,
    BoardSheet,
    read_shift,
    read_table,
    read_text,
    read_word,
    refuse_unknown_keys,
)
from pi_companion.rules.marks import BoardOption, Mark
from pi_companion.rules.model import Question, State
from pi_companion.rules.spelling import keyword
from pi_companion.rules.turns import COMMON_EVENTS, Play, TurnGame

FINISHES = ("overshoot", "exact", "bounce")
MAX_MISSED_TURNS = 9

_JUMP = re.compile(r"(?:to|go-?to|jump|jump-to)-?([0-9]{1,9})")
_MISS = re.compile(r"miss(?:-a|-?([0-9]{1,9}))?(?:-turns?)?")
_AGAIN = re.compile(r"(?:roll-|throw-)?again")


@dataclass(frozen=True, kw_only=True)
class RaceBoard(Board):
    """Its kinds are `to N`, `+N`, `-N`, `miss`, `miss N`, `again` and `say`. Any may have a line."""

    game = "race"
    kinds: ClassVar[Mapping[str, str]] = {
        "to 1": "Jump to the space with that number",
        "+2": "Move on that many spaces",
        "-2": "Move back that many spaces",
        "miss": "Miss a turn",
        "miss 2": "Miss that many turns",
        "again": "Throw again",
    }
    settings = ("finish", "six_again")
    other_marks = (Mark("say", "words", "Tap a space to give it some words.", "Say a line"),)
    options = (
        BoardOption(
            "finish",
            "What reaches the finish?",
            default="overshoot",
            choices={
                "overshoot": "Any throw that gets there",
                "exact": "Only the exact throw",
                "bounce": "Too high a throw bounces back",
            },
        ),
        BoardOption("six_again", "A six gives another throw"),
    )

    finish: str = "overshoot"
    six_again: bool = False
    lines: Mapping[int, str] = field(default_factory=dict)

    def destination(self, space: int) -> int | None:
        """Where this space sends a piece, if anywhere."""
        kind = self.spaces.get(space, "")
        if kind.startswith("to "):
            return int(kind.removeprefix("to "))
        if kind.startswith(("+", "-")):
            return max(0, min(space + int(kind), self.length))
        return None

    def written_space(self, space: int) -> object:
        kind = self.spaces[space]
        if space not in self.lines:
            return kind
        return {"say": self.lines[space]} if kind == "say" else {"do": kind, "say": self.lines[space]}

    @classmethod
    def read(cls, sheet: BoardSheet) -> Self:
        lines: dict[int, str] = {}

        def read_space(space: int, value: object) -> str:
            if not isinstance(value, dict):
                return cls._read_action(space, value, sheet.length)
            parts = read_table(value)
            refuse_unknown_keys(parts, ("do", "say"), f"space {space}")
            if line := read_text(parts.get("say", ""), f"the line on space {space}"):
                lines[space] = line
            if "do" in parts:
                return cls._read_action(space, parts["do"], sheet.length)
            if not line:
                raise BoardError(f"space {space} has nothing to do and nothing to say.")
            return "say"

        six_again = read_word(
            sheet.values.get("six_again", "no"), ("true", "false", "yes", "no"), "six_again"
        )
        board = cls(
            name=sheet.name,
            length=sheet.length,
            spaces=sheet.spaces(read_space),
            lines=lines,
            finish=read_word(sheet.values.get("finish", "overshoot"), FINISHES, "the finish"),
            six_again=six_again in ("true", "yes"),
        )
        board._refuse_loops()
        return board

    @classmethod
    def _read_action(cls, space: int, value: object, length: int) -> str:
        if shift := read_shift(space, value):
            return shift
        words = keyword(value)
        if jump := _JUMP.fullmatch(words):
            if re.search(r"\s-[0-9]", str(value)):
                raise BoardError(f"space {space} jumps to before the start, which is 0.")
            if int(jump[1]) > length:
                raise BoardError(f"space {space} jumps to {jump[1]}, past the end: the length is {length}.")
            return f"to {int(jump[1])}"
        if miss := _MISS.fullmatch(words):
            turns = int(miss[1] or 1)
            if not 1 <= turns <= MAX_MISSED_TURNS:
                raise BoardError(f"space {space} must miss 1 to {MAX_MISSED_TURNS} turns, not {turns}.")
            return "miss" if turns == 1 else f"miss {turns}"
        if _AGAIN.fullmatch(words):
            return "again"
        return cls.read_kind(space, value)

    def _refuse_loops(self) -> None:
        sound: set[int] = set()
        for first in self.spaces:
            path = [first]
            while (onward := self.destination(path[-1])) is not None and onward not in sound:
                if onward in path:
                    loop = [*path[path.index(onward) :], onward]
                    shown = loop if len(loop) <= 10 else [*loop[:8], "...", onward]
                    raise BoardError(f"the jumps make an endless loop: {' to '.join(map(str, shown))}.")
                path.append(onward)
            sound.update(path)


class Race(TurnGame[RaceBoard, State]):
    key = RaceBoard.game
    title = "A race game"
    board_type = RaceBoard
    blurb = "Snakes and Ladders, or any throw-and-move game"
    questions: ClassVar[Mapping[str, Question]] = {}
    events = (
        *COMMON_EVENTS,
        "hop",  # move: the roll; roll
        "bounce",  # move: back from the finish with the steps left over
        "too-high",  # an exact finish is needed, so the roll doesn't move; roll, needed
        "line",  # the board's own words for the space, before whatever it does; line
        "jump-forward",  # move: straight to a later space; space
        "jump-back",  # move: straight to an earlier space; space
        "forward",  # move: a +N space
        "back",  # move: a -N space
        "miss",  # turns will be missed; count
        "skipped",  # one of them is missed now
        "again",  # the space gives another throw
        "six-again",  # the six gives another throw
    )

    def set_up(self, positions: dict[str, int]) -> State:
        return State(positions=positions)

    def respond(self, play: Play[State], answer: str) -> None:
        roll = int(answer)
        kind = self._land(play) if self._hop(play, roll) else ""
        if play.here == self.board.length:
            self.come_home(play)
        elif kind.startswith("miss"):
            turns = int(kind.removeprefix("miss") or 1)
            play.tell("miss", count=turns)
            play.miss_turns(turns)
            self.pass_turn(play)
        elif kind == "again":
            play.tell("again")
        else:
            self._end_throw(play, answer)

    def break_off(self, play: Play[State], answer: str | None) -> None:
        self._end_throw(play, answer)

    def _end_throw(self, play: Play[State], answer: str | None) -> None:
        if answer == "6" and self.board.six_again:
            play.tell("six-again")
        else:
            self.pass_turn(play)

    def _hop(self, play: Play[State], roll: int) -> bool:
        """Move by the roll, if the finish allows it."""
        needed = self.board.length - play.here
        if roll > needed and self.board.finish == "exact":
            play.tell("too-high", roll=roll, needed=needed)
            return False
        play.move("hop", self.on_track(play.here + roll), roll=roll)
        if roll > needed and self.board.finish == "bounce":
            play.move("bounce", self.on_track(play.here - (roll - needed)))
        return True

    def _land(self, play: Play[State]) -> str:
        """Follow the spaces until one lets the piece stay, and give its kind."""
        while True:
            if line := self.board.lines.get(play.here):
                play.tell("line", line=line)
            kind = self.board.spaces.get(play.here, "")
            end = self.board.destination(play.here)
            if end is None:
                return kind
            direction = "forward" if end > play.here else "back"
            if kind.startswith("to "):
                play.move(f"jump-{direction}", end, space=end)
            else:
                play.move(direction, end)
