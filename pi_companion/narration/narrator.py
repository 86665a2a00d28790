"""Chooses the words: which wording, how many of them, and what to call each player."""

import re
from collections import Counter
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from functools import partial

from pi_companion.cues import Cue, Flourish, Say, Sound
from pi_companion.narration.audience import GAMES_TO_KNOW_IT, Audience
from pi_companion.narration.names import Name
from pi_companion.narration.phrasebook import (
    Phrase,
    Phrasebook,
    facts_in,
    saying_in,
    sentences_of,
    speaker_of,
)
from pi_companion.narration.storybook import Storybook, load_storybook
from pi_companion.rules.model import Facts

HEARINGS_TO_KNOW_A_LINE = 3
HIGHEST_NOTE = 12
AT_BEDTIME = {"fanfare": "lullaby"}
"""Sounds that have a softer one."""
SECONDS_BETWEEN_HOPS = 0.35
SECONDS_AROUND_A_NUMBER = 0.15
"""With its note, that makes a little over a second for each hop."""


def _never() -> bool:
    return False


@dataclass(frozen=True)
class Line:
    """One thing to announce, and how long it stays worth saying.

    Chatter lasts until the family's next input, or until what it is about is `over`, if that is sooner.
    A line to `keep` lasts until both have happened.
    """

    key: str
    cues: tuple[Cue, ...]
    light: Flourish | None = None
    keep: bool = False
    """Somebody must act on it."""
    player: str | None = None
    is_move: bool = False
    """It asks for the player's piece to be moved."""
    gap: float = 0.0
    """Seconds of quiet after each cue."""
    over: Callable[[], bool] = field(default=_never, compare=False, repr=False)
    when_heard: Callable[[], None] | None = field(default=None, compare=False, repr=False)
    """Called as its last cue begins, unless it has been cut short."""

    def until(self, over: Callable[[], bool]) -> "Line":
        return replace(self, over=over)

    def followed_by(self, main: "Line") -> "Line":
        """One line, which lasts as long as `main` does."""
        return replace(main, cues=(*self.cues, *main.cues))

    def is_stale(self, *, input_since: bool) -> bool:
        return (input_since and self.over()) if self.keep else (input_since or self.over())

    @property
    def says(self) -> list[Say]:
        return [cue for cue in self.cues if isinstance(cue, Say)]

    @property
    def text(self) -> str:
        return " ".join(say.text for say in self.says)

    @property
    def first_sentence(self) -> str:
        return next((say.text for say in self.says), "")


@dataclass
class Narrator:
    book: Phrasebook
    names: Mapping[str, Name] = field(default_factory=dict)
    robot: str | None = None
    _heard: Counter[tuple[str | None, str]] = field(default_factory=Counter)
    """How often in this game each player has had each phrase."""
    audience: Audience = field(default_factory=Audience)
    children: Mapping[str, Name] = field(default_factory=dict)
    """By their written names, whether or not they have a piece."""
    is_recorded: Callable[[str], bool] = lambda text: False
    is_rendered: Callable[[Say], bool] = lambda say: True
    game: Callable[[], str] = str
    """The one on the table, which may have its own words for any phrase."""
    is_bedtime: Callable[[], bool] = _never

    @property
    def storybook(self) -> Storybook:
        return load_storybook(self.book.language, self.game())

    def begin_game(self, robot: str | None) -> None:
        self.robot = robot
        self._heard.clear()

    def name_of(self, piece: str) -> Name:
        return self.names.get(piece) or Name(self.book.word("player", piece))

    def line(
        self, key: str, facts: Facts | None = None, *, in_full: bool = False, briefly: bool = False
    ) -> Line:
        """The next wording of a phrase. They take turns, so no child gets the same one twice running.

        The first stands in for any that the voice has yet to render.
        """
        facts, phrase = facts or {}, self._phrase(key)
        player = str(facts["player"]) if "player" in facts else None
        listener = None if phrase.shared else player
        lesson = None if self._is_mine(player) else self._lesson(key, phrase, listener)
        is_short = not in_full and (briefly or self.is_brief(key, player))
        wordings = (lesson,) if lesson else self._wordings(phrase, player, is_short)
        sound = AT_BEDTIME.get(phrase.sound, phrase.sound) if self.is_bedtime() else phrase.sound
        cues: list[Cue] = [Sound(sound.format_map(facts))] if sound else []
        if wordings:
            turn = self._heard[listener, key] % len(wordings)
            wording = wordings[turn if turn and self._has_rendered(wordings[turn], facts) else 0]
            cues += self._worded(phrase, wording, player, facts)
        self._heard[listener, key] += 1
        when_heard = partial(self.audience.has_heard, listener, key) if lesson else None
        return Line(key, tuple(cues), phrase.light, phrase.keep, player, when_heard=when_heard)

    def is_brief(self, key: str, player: str | None) -> bool:
        """Whether this child knows the phrase well enough for its short wording."""
        phrase = self._phrase(key)
        listener = None if phrase.shared else player
        games, hearings = self.audience.games_played(listener), self._heard[listener, key]
        has_faded = 0 < phrase.fades <= hearings
        return has_faded or games >= GAMES_TO_KNOW_IT or (games > 0 and hearings >= HEARINGS_TO_KNOW_A_LINE)

    def saying(self, name: str) -> list[Say]:
        """The one of that name that has waited longest. Nobody waits for it to be rendered."""
        wordings = self.storybook.sayings.get(name, ()) if self.audience.likes_stories() else ()
        wording = wordings[self.audience.times_told(name) % len(wordings)] if wordings else ""
        if not wording or not self._has_rendered(wording, {}):
            return []
        self.audience.has_been_told(name)
        return self.sentences(wording)

    def can_tell(self, wording: str) -> bool:
        """Of the storybook's words, which are left out unless they are wanted and ready."""
        return self.audience.likes_stories() and self._has_rendered(wording, {})

    def is_ready(self, line: Line) -> bool:
        """Whether the voice could say it at once."""
        return all(map(self.is_rendered, line.says))

    def sentences(self, wording: str) -> list[Say]:
        return [self.sentence(sentence, {}) for sentence in sentences_of(wording)]

    def sentence(self, template: str, facts: Facts) -> Say:
        speaker, template = speaker_of(template)
        names = {fact: self.name_of(str(facts[fact])) for fact in ("player", "other") if fact in facts}
        if child := self.children.get(str(facts.get("child"))):
            names["child"] = child
        text = self.book.fill(template, facts, {fact: name.written for fact, name in names.items()})
        aloud = {fact: name.sounds_like or name.written for fact, name in names.items()}
        respelt = self.book.fill(template, facts, aloud)
        button = next(iter(self.book.buttons_named(text)), "")
        return Say(
            text, respelt if respelt != text else "", self.book.voices.get(speaker.format_map(facts)), button
        )

    def address(self, written: str) -> Line:
        """Spelt out, because a voice takes 192.168 for a decimal or a thousand."""
        spelt = " ".join(self.book.word("mark", part) for part in re.split(r"([.:])", written))
        line = self.line("page.address", {"address": written})
        return replace(line, cues=tuple(Say(say.text, say.text.replace(written, spelt)) for say in line.says))

    def count_along(self, hops: int, *, aloud: bool) -> Line:
        """A rising note for each hop, with its number too if `aloud`."""
        cues: list[Cue] = []
        for hop in range(1, min(hops, HIGHEST_NOTE) + 1):
            cues.append(Sound(f"note-{hop}"))
            if aloud:
                cues += self.line("table.count", {"count": hop}).cues
        return Line(
            "table.count-along", tuple(cues), gap=SECONDS_AROUND_A_NUMBER if aloud else SECONDS_BETWEEN_HOPS
        )

    def _phrase(self, key: str) -> Phrase:
        return self.book.phrases.get(f"{self.game()}.{key}") or self.book.phrases[key]

    def _has_rendered(self, wording: str, facts: Facts) -> bool:
        own = (sentence for sentence in sentences_of(wording) if not saying_in(sentence))
        return all(self.is_rendered(self.sentence(sentence, facts)) for sentence in own)

    def _worded(self, phrase: Phrase, wording: str, player: str | None, facts: Facts) -> list[Say]:
        sentences = sentences_of(wording)
        if not self._is_mine(player):
            sentences = self._in_the_familys_voice(phrase, sentences, facts)
        says: list[Say] = []
        for sentence in sentences:
            name = saying_in(sentence)
            says += self.saying(name.format_map(facts)) if name else [self.sentence(sentence, facts)]
        return says

    def _in_the_familys_voice(self, phrase: Phrase, sentences: list[str], facts: Facts) -> list[str]:
        """A recorded sentence takes the place of the one that says the same. A lesson keeps the rest."""
        family = self.book.family.get(phrase.family, ())
        usable = (template for template in family if facts_in(template) <= facts.keys())
        recorded = next((each for each in usable if self.is_recorded(self.sentence(each, facts).text)), None)
        if recorded is None:
            return sentences
        alike = [at for at, sentence in enumerate(sentences) if facts_in(family[0]) <= facts_in(sentence)]
        at = alike[-1] if alike else len(sentences) - 1
        return [*sentences[:at], recorded, *sentences[at + 1 :]]

    def _is_mine(self, player: str | None) -> bool:
        return player is not None and player == self.robot

    def _lesson(self, key: str, phrase: Phrase, listener: str | None) -> str | None:
        return phrase.first if phrase.first and self.audience.is_new(listener, key) else None

    def _wordings(self, phrase: Phrase, player: str | None, is_short: bool) -> tuple[str, ...]:
        if phrase.mine is not None and self._is_mine(player):
            return phrase.mine
        return phrase.brief if is_short and phrase.brief is not None else phrase.say
