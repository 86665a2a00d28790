"""What is said round a game: the memory and story that open it, and the comfort and cheers that close it."""

from pi_companion.companion.turn.turn import Turn
from pi_companion.narration.moments import Moments
from pi_companion.narration.narrator import Line
from pi_companion.narration.storyteller import Storyteller


class Ceremony:
    def __init__(self, turn: Turn) -> None:
        self._turn, self._match, self._context = turn, turn.match, turn.context
        self._children, self._line = turn.context.children, turn.context.narrator.line
        self._board = turn.commentary.sections[0]
        self._storyteller = Storyteller(turn.context.narrator, turn.commentary.sections)

    @property
    def _moments(self) -> Moments:
        return Moments(self._context.narrator, self._turn.commentary, self._turn.game)

    @property
    def _progress(self) -> float:
        return max(self._turn.game.progress(self._turn.state).values(), default=0)

    # Before and during

    def opening(self) -> list[Line]:
        """A family's first game has no story but its own, as there is enough to learn."""
        commentary = self._turn.commentary
        last = [self._line("bedtime.called")] if self._context.bedtime.is_called else []
        story = self._storyteller.begin() if self._children.know_of(commentary.key("intro")) else []
        if story:
            self._children.store.note_story_of(self._match.record.seed)
        return [*last, *self._memory(), *story, *commentary.opening()]

    def take_up(self) -> None:
        """The game goes on after a break, and so does its story."""
        if self._children.store.story_of == self._match.record.seed:
            self._storyteller.take_up(self._progress)

    def interlude(self) -> list[Line]:
        return self._storyteller.interlude(self._progress, quietly=self._context.bedtime.is_called)

    def _memory(self) -> list[Line]:
        """Of one child's last game. The children take turns."""
        memories = self._children.memories(self._board)
        if not memories or not self._children.likes_stories():
            return []
        child = list(memories)[self._children.times_told("memories") % len(memories)]
        self._children.has_been_told("memories")
        lines = self._moments.recalled(child, memories[child])
        return lines if all(map(self._context.narrator.is_ready, lines)) else []

    # After

    def note_the_end(self) -> None:
        events, moments = list(self._match.events()), self._moments
        memories = {child: moments.to_recall(child, events) for child in self._match.seats.children}
        self._children.have_finished(self._match, self._board, memories)

    def comfort(self) -> list[Line]:
        """For those whom a win has just left on the way."""
        state, robot = self._match.state, self._match.seats.robot
        others = state.on_the_way if len(state.home) == 1 else ()
        children = [player for player in others if player != robot]
        if not children:
            return [self._line("ending.good-sport")] if others else []
        praise = (self._line("ending.well-played", {"player": child}) for child in children)
        return [*praise, self._line("ending.comfort")]

    def looking_back(self) -> list[Line]:
        state = self._match.state
        is_everyone_home = len(state.home) == len(state.players) > 1
        return [
            *self._storyteller.ending(),
            self._line("ending.everyone-home" if is_everyone_home else "ending.story-time"),
            *self._moments.good_ones(list(self._match.events()), state),
            *(self._line(f"memory.{each.phrase}", each.facts) for each in self._children.milestones()),
            *self._cheers(),
            self._line("ending.the-end"),
            *self._advice(),
        ]

    def _cheers(self) -> list[Line]:
        first, *others = self._match.seats.children
        if self._context.bedtime.is_called:
            return [self._line("bedtime.cheer")] if others else []
        cheer = self._line("ending.cheer") if others else self._line("ending.cheer-alone", {"player": first})
        return [cheer, self._line("ending.applause")]

    def _advice(self) -> list[Line]:
        """Once, since a family with no page would never learn of the rule otherwise."""
        game, key = self._turn.game, self._turn.commentary.key("mixed-ages")
        is_mixed = bool(game.younger) and not game.younger.issuperset(self._match.seats.children)
        is_unchosen = game.rule_for_mixed_ages and game.key not in self._context.settings.house
        is_due = self._children.is_new(None, key) and not self._context.bedtime.is_called
        advice = [self._line(key)] if is_mixed and is_unchosen and is_due else []
        return list(filter(self._context.narrator.is_ready, advice))
