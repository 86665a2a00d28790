"""Children who know no rules. They have their ears, the lights and the table, and nothing else."""

import random
import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import partial

from tests.listening.language import Language, found_in
from tests.listening.table import Muddled, Table


@dataclass
class Memory:
    """What one child has learnt from words that were meant for them. Nobody learns by overhearing."""

    a_turn_means_throw: bool = False
    a_turn_means_go: bool = False
    knows_the_square: bool = False
    a_move_ends_with_go: bool = False
    answers: dict[str, dict[str, str]] = field(default_factory=dict)
    """For each question, what was said of each button."""


class Children:
    """They listen until the voice stops, and then do all that it asked, in order."""

    def __init__(
        self,
        table: Table,
        language: Language,
        names: Mapping[str, str],
        chance: random.Random,
        *,
        taps: bool = False,
    ):
        """`names` has each child's piece, with their name if they have one. `taps` means a spinner."""
        self._throw = table.spin if taps else table.throw
        self._told_to_tap, self._last_sentence = False, ""
        self._table, self._language, self._chance = table, language, chance
        self._names = {piece: name or language.colours[piece] for piece, name in names.items()}
        self._memories = {piece: Memory() for piece in names}
        self._companions_piece = ""
        self._spoken_to = next(iter(names))
        self._to_do: list[Callable[[], None]] = []
        self._buttons: dict[str, str] = {}
        self._question = ""
        self._told_to_throw = self._called = self._moves = self._turns_a_tree = False
        self._is_for_everybody = False
        self.games_ended = 0

    def hear(self, sentence: str, pulsed: set[str]) -> None:
        """One sentence, with the shapes of the buttons that pulsed during it."""
        language = self._language
        self._last_sentence, address = sentence, re.sub(language.not_a_call, "", sentence)
        if named := found_in(address, self._names):
            self._spoken_to = named[0]
            self._called |= not re.sub(rf"{self._names[named[0]]}|!", "", sentence)  # Just their name.
        elif (
            self._companions_piece and found_in(address, {"": language.myself}) and self._is_request(sentence)
        ):
            self._spoken_to = self._companions_piece
        for shape in found_in(sentence, language.shapes):
            if shape not in pulsed and not (shape == "go" and self._told_to_tap):  # It lights at a tap.
                raise Muddled(f"no {shape} button pulsed for: {sentence}")
            self._buttons[shape] = sentence
        self._is_for_everybody |= bool(re.search(language.everybody, sentence) and self._buttons)
        self._question = sentence if sentence.endswith("?") else ""
        for meaning, words in language.understand(sentence):
            getattr(self, meaning)(**words)

    def act(self) -> bool:
        """The voice has stopped. Says whether there was anything to do."""
        # The first child looks after the companion's piece.
        memory = self._memories.get(self._spoken_to) or next(iter(self._memories.values()))
        memory.a_turn_means_throw |= self._called and self._told_to_throw
        memory.a_turn_means_go |= self._called and list(self._buttons) == ["go"]
        memory.knows_the_square |= self._told_to_tap and "square" in self._buttons
        if self._moves:
            memory.a_move_ends_with_go |= "go" in self._buttons
            if memory.a_move_ends_with_go:
                self._to_do.append(partial(self._table.press, "go"))
        elif self._told_to_throw or (self._called and memory.a_turn_means_throw):
            self._to_do.append(self._throw)
        elif self._table.untapped:
            self._tap(memory)
        elif self._called and memory.a_turn_means_go:
            self._to_do += [self._table.begin_a_throw, partial(self._table.press, "go")]
        elif self._question:
            for each in self._memories.values() if self._is_for_everybody else ():
                each.answers[self._question] = self._buttons
            self._to_do.append(
                partial(self._answer, self._question, self._buttons, memory, self._turns_a_tree)
            )
        elif list(self._buttons) == ["go"]:
            self._to_do.append(partial(self._table.press, "go"))
        if self._throw == self._table.spin and self._throw in self._to_do:
            self._tap(memory)
        to_do, self._to_do, self._buttons, self._question = self._to_do, [], {}, ""
        self._told_to_throw = self._told_to_tap = self._called = self._moves = self._turns_a_tree = False
        self._is_for_everybody = False
        for deed in to_do:
            deed()
        return bool(to_do)

    def _tap(self, memory: Memory) -> None:
        """They tap until they hear what they threw."""
        if not memory.knows_the_square:
            raise Muddled("nobody said how to tap")
        has_tapped = self._table.untapped and not self._told_to_tap and not self._to_do
        if has_tapped and self._language.face(self._last_sentence) == self._table.untapped[0]:
            self._to_do.append(self._table.accept_the_taps)
        else:
            self._to_do.append(partial(self._table.press, "square"))

    def _piece_of(self, who: str) -> str:
        return next(iter(found_in(who, self._names)), None) or self._companions_piece

    def _is_request(self, sentence: str) -> bool:
        """The fox says "I" too, but asks for nothing."""
        return any(self._language.understand(sentence))

    def _answer(self, question: str, buttons: dict[str, str], memory: Memory, of_a_tree: bool) -> None:
        if buttons:
            memory.answers[question] = buttons
        choices = memory.answers.get(question, {})
        if of_a_tree:
            picture, things = self._table.picture_showing, self._language.things
            choices = {shape: words for shape, words in choices.items() if picture in found_in(words, things)}
        if not choices:
            raise Muddled(f"nobody said how to answer: {question}")
        self._table.press(self._chance.choice(sorted(choices)))

    def _later(self, deed: Callable[..., None], *arguments: object) -> None:
        self._to_do.append(partial(deed, self._spoken_to, *arguments))

    def _move(self, deed: Callable[..., None], *arguments: object) -> None:
        self._moves = True
        self._later(deed, *arguments)

    # What the words mean

    def set_out_pieces(self) -> None:
        self._companions_piece = ""
        self._to_do.append(partial(self._table.set_out, list(self._names)))

    def companion_takes(self, colour: str) -> None:
        (self._companions_piece,) = found_in(colour, self._language.colours)
        self._to_do.append(partial(self._table.add_piece, self._companions_piece))

    def turn_of(self) -> None:
        self._called = True

    def throw(self) -> None:
        self._told_to_throw = True

    def throw_the_other(self) -> None:
        self._to_do.append(self._table.throw_the_other)

    def tap(self) -> None:
        self._told_to_tap = True

    def hop_to(self, second: str | None, thing: str) -> None:
        self._move(self._table.hop_to, found_in(thing, self._language.things)[0], 2 if second else 1)

    def find(self, thing: str) -> None:
        self.hop_to(None, thing)

    def go_to_piece(self, who: str) -> None:
        self._move(self._table.move, self._table.pieces[self._piece_of(who)])

    def go_to_where_it_just_was(self, who: str) -> None:
        self._move(self._table.move, self._table.was_just_on[self._piece_of(who)])

    def go_to_where_it_came_from(self, who: str) -> None:
        self._move(self._table.move, self._table.came_from[self._piece_of(who)])

    def my_throw(self) -> None:
        self._table.begin_a_throw()

    def hop(self, count: str, back: str | None) -> None:
        self._move(self._table.hop, self._language.number(count) * (-1 if back else 1))

    def go_to_space(self, space: str) -> None:
        self._move(self._table.move, self._language.number(space))

    def go_to_start(self) -> None:
        self._move(self._table.move, 0)

    def go_to_finish(self) -> None:
        self._move(self._table.move, self._table.finish)

    def go_through_tunnel(self) -> None:
        self._move(self._table.go_through_tunnel)

    def stop_on(self, thing: str) -> None:
        self._later(self._table.look_for, found_in(thing, self._language.things))

    def turn_over_tree(self) -> None:
        self._turns_a_tree = True
        self._to_do.append(self._table.turn_over_tree)

    def put_tree_back(self) -> None:
        self._to_do.append(self._table.put_tree_back)

    def take_sword(self) -> None:
        self._later(self._table.take_sword)

    def drop_sword(self) -> None:
        self._later(self._table.drop_sword)

    def lay_sword_at_home(self) -> None:
        self._to_do.append(self._table.lay_sword_at_home)

    def agree(self) -> None:
        self._buttons = {"go": self._buttons["go"]} if "go" in self._buttons else {}

    def stop_playing(self) -> None:
        self.games_ended += 1
