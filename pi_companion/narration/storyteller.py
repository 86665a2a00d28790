"""One game's story: its opening, a thread that keeps pace with the play, and its ending."""

from collections.abc import Sequence

from pi_companion.cues import Sound
from pi_companion.narration.narrator import Line, Narrator
from pi_companion.narration.storybook import Story

FEWEST_TURNS_BETWEEN = 2
SECONDS_TO_JOIN_IN = 2.5
"""After each sentence such as "Hoot like an owl!"."""


class Storyteller:
    """`sections` are those of the storybook to look in, the most particular first.

    A game's `progress` is the leader's, from 0 to 1.
    """

    def __init__(self, narrator: Narrator, sections: Sequence[str]) -> None:
        self._narrator, self._sections = narrator, sections
        self._number: int | None = None
        self._interludes_past = 0
        self._turns_since = 0

    @property
    def _collection(self) -> str:
        return self._narrator.storybook.collection(self._sections)

    @property
    def _tally_name(self) -> str:
        return f"stories.{self._collection}"

    @property
    def _story(self) -> Story | None:
        """It is looked up each time, as the language may change in mid-game."""
        stories = self._narrator.storybook.stories.get(self._collection)
        return stories[self._number % len(stories)] if stories and self._number is not None else None

    def begin(self) -> list[Line]:
        """The story that has waited longest. There is none if the voice would have to stop and render it."""
        audience = self._narrator.audience
        self._number = audience.times_told(self._tally_name)
        story = self._story
        if story is None or not self._narrator.can_tell(" ".join(story.parts)):
            self._number = None
            return []
        audience.has_been_told(self._tally_name)
        return self._lines(story.opening)

    def take_up(self, progress: float) -> None:
        """After a restart, go on with the story that was begun last."""
        if self._number is None:
            self._number = self._narrator.audience.times_told(self._tally_name) - 1
            self._interludes_past = self._interludes_due(progress)

    def interlude(self, progress: float, *, quietly: bool = False) -> list[Line]:
        """Call this before each turn. Now and then it gives the next of the thread, or something to do."""
        self._turns_since += 1
        is_due = self._interludes_past < self._interludes_due(progress)
        if not is_due or self._turns_since < FEWEST_TURNS_BETWEEN:
            return []
        part = self._interludes[self._interludes_past]
        self._interludes_past, self._turns_since = self._interludes_past + 1, 0
        if part:
            return self._lines(part)
        return [] if quietly else self._something_to_do()

    def ending(self) -> list[Line]:
        """With any of the thread that a sudden end has left untold."""
        if (story := self._story) is None:
            return []
        untold = list(filter(None, self._interludes[self._interludes_past :]))
        return self._lines(" ".join([*untold, story.ending]))

    @property
    def _interludes(self) -> tuple[str | None, ...]:
        """None stands for something to do."""
        story = self._story
        return (*story.thread[:1], None, *story.thread[1:]) if story else ()

    def _interludes_due(self, progress: float) -> int:
        """They are spread evenly along the leader's way."""
        count = len(self._interludes)
        return min(count, int(progress * (count + 1)))

    def _something_to_do(self) -> list[Line]:
        names = (f"{section}.to-do" for section in self._sections)
        name = next((name for name in names if name in self._narrator.storybook.sayings), "")
        says = self._narrator.saying(name)
        return [Line("story.to-do", (*says, Sound("yes")), gap=SECONDS_TO_JOIN_IN)] if says else []

    def _lines(self, wording: str) -> list[Line]:
        line = Line("story.part", tuple(self._narrator.sentences(wording)))
        return [line] if self._narrator.audience.likes_stories() else []
