"""The printed kits of the races."""

from collections.abc import Mapping, Sequence
from typing import ClassVar

from pi_companion.games.race.board import RaceBoard
from pi_companion.games.race.kit import goose, ladders, rainbow, spaces
from pi_companion.games.race.kit.printed_rules import STORIES, Story, race_rules
from pi_companion.kit.design import Rule
from pi_companion.kit.pen import Figure
from pi_companion.kit.tracks.design import Scene, TrackKit
from pi_companion.kit.tracks.painter import TrackPainter


class RaceKit(TrackKit[RaceBoard]):
    scenes: ClassVar[Mapping[str, Scene[RaceBoard]]] = {
        "snakes-and-ladders": Scene(ladders.ROUTE, ladders.paint),
        "goose-chase": Scene(goose.ROUTE, goose.paint),
        "rainbow-trail": Scene(rainbow.ROUTE, rainbow.paint),
    }

    @property
    def _story(self) -> Story:
        return STORIES.get(self.key, Story())

    @property
    def hero(self) -> Figure:
        return self._story.hero

    @property
    def prize(self) -> Figure:
        return self._story.finish

    @staticmethod
    def sign(word: str) -> Figure:
        return spaces.figure_of(word)

    def face(self, name: str) -> Figure:
        return spaces.face_of(self.board, name)

    def rules(self) -> Sequence[Rule]:
        return tuple(race_rules(self.board, self._story))

    def paint_space(self, painter: TrackPainter, space: int) -> None:
        art = spaces.art_of(self.board, space, self.track.heading(space))
        spaces.paint_space(painter, self.board, space, art)

    def paint_features(self, painter: TrackPainter) -> None:
        spaces.paint_trails(painter, self.board)
