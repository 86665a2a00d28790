"""The board file of a race, which holds all its rules."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property, reduce
from typing import ClassVar, Self

from pi_companion.errors import Message
from pi_companion.games.race.dice import read_colours, read_die, read_jump, read_opening
from pi_companion.rules.board_sheet import (
    BoardError,
    read_table,
    read_text,
    read_word,
    refuse_unknown_keys,
)
from pi_companion.rules.die import PIPS, Die
from pi_companion.rules.marks import BoardOption, Mark
from pi_companion.rules.model import Place
from pi_companion.rules.spelling import keyword, quoted
from pi_companion.rules.track_board import TrackBoard, TrackSheet, read_shift

FINISHES = ("overshoot", "exact", "bounce")
CROWDS = ("share", "swap", "start")
MAX_MISSED_TURNS = 9

_MISS = re.compile(r"miss(?:-a|-?([0-9]{1,9}))?(?:-turns?)?")
_AGAIN = re.compile(r"(?:roll-|throw-)?again")
# What a box's own rules call a kind of space.
_PERHAPS = {
    "to 0": re.compile(r"start|beginning"),
    "same": re.compile(r"same|goose|double|repeat"),
    "wait": re.compile(r"wait|stuck|prison|jail|well"),
    "swap": re.compile(r"swap|swop|switch|change|trade"),
}


@dataclass(frozen=True, kw_only=True)
class RaceBoard(TrackBoard):
    """Besides its `kinds`, a space may be `say`, which does nothing. Any may have a line."""

    game = "race"
    for_made_up_games = True
    kinds: ClassVar[Mapping[str, str]] = {
        "to 1": "Jump to the space with that number",
        "+2": "Move on that many spaces",
        "-2": "Move back that many spaces",
        "miss": "Miss a turn",
        "miss 2": "Miss that many turns",
        "again": "Throw again",
        "same": "Move by the same throw again",
        "wait": "Wait until another piece stops here",
        "swap": "Change places with the leader",
    }
    settings = ("finish", "six_again", "dice", "faces", "colours", "opening", "crowd")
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
        BoardOption(
            "crowd",
            "What if another piece is already there?",
            default="share",
            choices={
                "share": "They share the space",
                "swap": "It goes to where the thrower came from",
                "start": "It goes back to the start",
            },
        ),
    )

    finish: str = "overshoot"
    six_again: bool = False
    lines: Mapping[int, str] = field(default_factory=dict)
    dice: int = 1
    faces: tuple[str, ...] = PIPS
    colours: tuple[str, ...] = ()
    """Those of spaces 1, 2, 3, repeated to the end. Pictures' names serve as well."""
    opening: Mapping[str, int] = field(default_factory=dict)
    crowd: str = "share"

    @cached_property
    def die(self) -> Die:
        return Die(self.faces, self.dice)

    def colour_of(self, place: Place) -> str | None:
        """The start and the finish have none."""
        if not self.colours or not 0 < place < self.length:
            return None
        return self.colours[(place - 1) % len(self.colours)]

    def next_of_colour(self, colour: str, after: int) -> int:
        """The finish, if there is none."""
        ahead = range(after + 1, self.length)
        return next((space for space in ahead if self.colour_of(space) == colour), self.length)

    def destination(self, space: int) -> int | None:
        """Where this space sends a piece, if anywhere."""
        kind = self.spaces.get(space, "")
        if kind.startswith("to "):
            return int(kind.removeprefix("to "))
        if kind.startswith(("+", "-")):
            return max(0, min(space + int(kind), self.length))
        return None

    def written_settings(self) -> dict[str, object]:
        usual = RaceBoard(length=self.length)
        written = super().written_settings()
        written["faces"] = [int(face) if face.isdecimal() else face for face in self.faces]
        for key in ("dice", "faces", "opening", "crowd"):
            if getattr(self, key) == getattr(usual, key):
                del written[key]
        return written

    def written_space(self, space: int) -> object:
        kind = self.spaces[space]
        if space not in self.lines:
            return kind
        return {"say": self.lines[space]} if kind == "say" else {"do": kind, "say": self.lines[space]}

    @classmethod
    def read_track(cls, sheet: TrackSheet) -> Self:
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
                raise BoardError("space {space} has nothing to do and nothing to say.", space=space)
            return "say"

        six_again = read_word(
            sheet.values.get("six_again", "no"), ("true", "false", "yes", "no"), "six_again"
        )
        colours = read_colours(sheet)
        die = read_die(sheet, colours)
        board = cls(
            name=sheet.name,
            length=sheet.length,
            spaces=sheet.spaces(read_space),
            lines=lines,
            finish=read_word(sheet.values.get("finish", "overshoot"), FINISHES, "the finish"),
            six_again=six_again in ("true", "yes"),
            dice=die.count,
            faces=die.faces,
            colours=colours,
            opening=read_opening(sheet, die),
            crowd=read_word(sheet.values.get("crowd", "share"), CROWDS, "the crowd"),
        )
        board._refuse_loops()
        return board

    @classmethod
    def _read_action(cls, space: int, value: object, length: int) -> str:
        if shift := read_shift(space, value):
            return shift
        if jump := read_jump(value, f"space {space}", length):
            return jump
        words = keyword(value)
        if miss := _MISS.fullmatch(words):
            turns = int(miss[1] or 1)
            if not 1 <= turns <= MAX_MISSED_TURNS:
                raise BoardError(
                    "space {space} must miss 1 to {most} turns, not {turns}.",
                    space=space,
                    most=MAX_MISSED_TURNS,
                    turns=turns,
                )
            return "miss" if turns == 1 else f"miss {turns}"
        if _AGAIN.fullmatch(words):
            return "again"
        for kind, hint in _PERHAPS.items():
            if words != kind and hint.search(words):
                raise BoardError(
                    'space {space} can\'t be {value}. Did you mean "{kind_named}"?',
                    space=space,
                    value=quoted(value),
                    kind_named=kind,
                )
        return cls.read_kind(space, value)

    def _refuse_loops(self) -> None:
        sound: set[int] = set()
        for first in self.spaces:
            path = [first]
            while (onward := self.destination(path[-1])) is not None and onward not in sound:
                if onward in path:
                    loop = [*path[path.index(onward) :], onward]
                    shown = loop if len(loop) <= 10 else [*loop[:8], "...", onward]
                    raise BoardError(
                        "the jumps make an endless loop: {spaces}.",
                        spaces=reduce(
                            lambda one, other: Message("{one} to {other}", one=one, other=other),
                            map(str, shown),
                        ),
                    )
                path.append(onward)
            sound.update(path)
