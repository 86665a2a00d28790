"""One game in progress: the rules replayed over a list of inputs, and the companion's own dealing."""

import hashlib
from collections.abc import Iterator

from pi_companion.companion.seating import Seats
from pi_companion.rules.catalog import GAMES, new_game, parse_board
from pi_companion.rules.model import Event, State, Step
from pi_companion.store.board_library import Table
from pi_companion.store.journal import Input, Journal, Record
from pi_companion.store.settings import Settings


def record_for(table: Table, seats: Seats, settings: Settings, seed: str) -> Record:
    """A new game at this table, with the family's choice of younger and house rules."""
    game = GAMES[table.board.game]
    younger = tuple(child for child in seats.children if settings.child(child).younger)
    house = settings.house.get(game.key, game.default_house(bool(younger)))
    return Record(
        seed=seed,
        game=game.key,
        table=table.key,
        board=table.board_text,
        players=seats.players,
        younger=younger,
        house=tuple(rule for rule in game.house_rules if rule in house),
        robot=seats.robot,
    )


class Match:
    def __init__(self, record: Record, journal: Journal) -> None:
        self.record, self._journal = record, journal
        self.game = new_game(parse_board(record.board), record.players, record.younger, record.house)
        self._steps = [self.game.start()]
        for given in record.inputs:
            self._steps.append(self.game.apply(self.state, given.text))

    @property
    def state(self) -> State:
        return self._steps[-1].state

    @property
    def last_events(self) -> tuple[Event, ...]:
        return self._steps[-1].events

    def events(self) -> Iterator[Event]:
        return (event for step in self._steps for event in step.events)

    def apply(self, text: str, *, dealt: bool = False) -> Step:
        """Take an input. It is on the disk by the time that this returns."""
        step = self.game.apply(self.state, text)
        self._steps.append(step)
        self._save(inputs=(*self.record.inputs, Input(text, dealt)))
        return step

    def undo(self) -> str | None:
        """Take back the family's last input, and all that was dealt after it. Gives that input, if any."""
        inputs = self.record.inputs
        last = max((index for index, given in enumerate(inputs) if not given.dealt), default=None)
        if last is None:
            return None
        del self._steps[last + 1 :]
        self._save(inputs=inputs[:last])
        return inputs[last].text

    def open(self) -> None:
        self._save()

    def put_away(self) -> None:
        self._save(put_away=True)

    def next_card(self) -> str:
        """The top of a deck whose order depends only on the game's seed, so undo can't reshuffle it."""
        deck = self.game.deck
        shuffles, drawn = divmod(self._cards_dealt(), len(deck))
        order = sorted(range(len(deck)), key=lambda card: self._chance("deck", shuffles, card))
        return deck[order[drawn]]

    def robot_input(self) -> str:
        """The companion's own throw or choice. Like the deck, it is the same after an undo."""
        answers = self.game.answers(self.state)
        own_inputs = sum(step.state.turn == self.record.robot for step, _ in self._answers())
        return self.game.advice(self.state) or answers[self._chance("robot", own_inputs) % len(answers)]

    def _answers(self) -> Iterator[tuple[Step, Input]]:
        """Each question so far with its answer. A corrected position answers nothing."""
        pairs = zip(self._steps, self.record.inputs, strict=False)
        return ((step, given) for step, given in pairs if given.text in self.game.answers(step.state))

    def _cards_dealt(self) -> int:
        questions = (self.game.question(step.state) for step, _ in self._answers())
        return sum(question.dealt for question in questions if question)

    def _chance(self, *salt: object) -> int:
        # Not `random`, whose shuffles may differ in the Python that resumes the game.
        digest = hashlib.sha256(":".join(map(str, (self.record.seed, *salt))).encode()).digest()
        return int.from_bytes(digest)

    def _save(self, **changes: object) -> None:
        won = self.state.winner is not None
        self.record = self.record.model_copy(update={"won": won, "put_away": False, **changes})
        self._journal.save(self.record)
