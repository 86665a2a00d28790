"""Programs written against the first release's scenes, games and drafts still do what they did."""

from dataclasses import dataclass
from typing import ClassVar

import numpy as np
import pytest
from pi_companion.companion.lobby import Lobby, new_record, scene_for
from pi_companion.companion.menu import Menu
from pi_companion.companion.playing import Playing
from pi_companion.companion.question import Question
from pi_companion.companion.script import narrator_for
from pi_companion.companion.sight import Glance
from pi_companion.companion.sketch import Sketch
from pi_companion.companion.stage import Listener, Prompt, Scene, Stage
from pi_companion.web.plan import Plan, Spot

from pi_companion.cli.assembly import Rig, stepped_companion
from pi_companion.companion.seating import Seats, ask_who_plays
from pi_companion.devices.clock import ManualClock
from pi_companion.rules.board import Board, Sheet
from pi_companion.rules.catalog import GAMES, parse_board
from pi_companion.rules.deep_dark_wood import DeepDarkWood
from pi_companion.rules.model import ROLLS, State
from pi_companion.rules.turns import COMMON_EVENTS, TurnGame
from pi_companion.store.board_library import Shelf
from pi_companion.store.settings import Settings
from pi_companion.virtual.table import VirtualTable
from pi_companion.vision.cards import MARKED, marker_cells, read_card
from pi_companion.vision.sightings import Throw
from tests.evening import Evening


@pytest.fixture
def evening(home):
    evening = Evening(home)
    yield evening
    evening.close()


@pytest.fixture
def stage(evening):
    stage = Stage(evening.parts, Settings(), narrator_for(Settings()), Listener())
    stage.table = evening.parts.shelf.get("deep-dark-wood")
    return stage


def last_said(stage):
    stage.announcer.advance()
    return stage.announcer.said[-1].text


def test_a_game_is_driven_scene_by_scene_on_a_stage(stage):
    stage.go_to(Lobby(stage, Seats(("red", "blue")), settled=True))
    assert last_said(stage) == "Press Go when you're ready."
    stage.scene.answer("start")
    playing = stage.scene
    assert isinstance(playing, Playing)
    stage.glance = Glance(table="deep-dark-wood", sightings=(Throw(1),), tokens={"red": 0})
    playing.notice(stage.glance)
    assert (last_said(stage), playing.moves_due, stage.seen) == ("Move one space!", {"red": 1}, {"red": 0})
    Menu(stage, playing).open()
    assert last_said(stage) == "Tap in the die's number."
    stage.scene.undo()
    assert (stage.scene, stage.table.key) == (playing, "deep-dark-wood")


def test_a_programs_own_scene_runs_beside_ours(stage):
    class Quiz(Scene):
        def prompt(self):
            return Prompt("go", {"go": "ready"})

        def answer(self, meaning):
            self.stage.change_settings(volume=5)
            self.stage.go_to(
                Question(self.stage, "players.ask-robot", answers.append, lambda: self.stage.go_to(self))
            )

    answers, quiz = [], Quiz(stage=stage)
    stage.go_to(quiz)
    quiz.answer("ready")
    stage.scene.answer("yes")
    assert not isinstance(stage.scene, Quiz)
    stage.scene.undo()
    assert (stage.scene, answers, stage.settings.volume) == (quiz, [True], 5)
    assert quiz.focus().table is stage.table is not None


def test_players_are_asked_for_and_their_game_begun(stage):
    chosen = []
    ask_who_plays(stage, chosen.append, leave=lambda: None)
    for answer in ("no", "yes", "yes", "no", "no"):
        stage.scene.answer(answer)
    scene_for(stage, new_record(stage, stage.table, *chosen), stage.table).begin()
    assert stage.scene.match.game.younger == {"blue"}


def test_lines_are_dropped_by_hand(stage):
    for key in ("lobby.hello", "fault.camera", "fault.storage"):
        stage.say(key)
    stage.announcer.drop_chatter()
    stage.announcer.drop(lambda line: line.key == "fault.storage")
    assert last_said(stage) == "We can play with the buttons."
    assert len(stage.announcer.said) == 2


def test_a_rig_has_eyes(home):
    clock = ManualClock()
    table = VirtualTable(clock, seed=1)
    with stepped_companion(clock, table.camera, table.pins, Shelf(home)) as rig:
        assert isinstance(rig, Rig)
        assert Rig(rig.companion, eyes=rig.eyes).eyes.look() is not None


def test_a_game_that_declares_choices_is_played_through_the_loop(evening, monkeypatch):
    @dataclass(frozen=True, kw_only=True)
    class CoinBoard(Board):
        game = "race"  # It borrows the race's words.
        kinds: ClassVar = {}

        @classmethod
        def read(cls, sheet: Sheet):
            return cls(length=sheet.length)

    class Coin(TurnGame):
        key, title, board_type, events = "race", "Coin", CoinBoard, COMMON_EVENTS
        choices: ClassVar = {"move-roll": {"left": "heads", "right": "tails"}}

        def set_up(self, positions):
            return State(positions=positions)

        def respond(self, play, answer):
            if answer in ROLLS:
                play.update(waiting_for="move-roll")
            else:
                self.pass_turn(play)

    monkeypatch.setitem(GAMES, "race", Coin)
    evening.begin('game = "race"\nlength = 9')
    evening.throw(2)
    assert evening.view.buttons == {"left": "heads", "right": "tails"}
    evening.press("right")
    assert evening.view.state["turn"] == "blue"
    assert DeepDarkWood.choices == {"picture": {"left": "gruffalo", "middle": "claws", "right": "animals"}}


def test_a_sketch_and_a_plan_give_the_same_board():
    sketch = Sketch("witchs-castle")
    for space, kind in enumerate(["plain", "burrow", "fence", "sword", "plain"]):
        sketch.add((10 * space, 0), kind)
    sketch.exits[sketch.loose_end()] = sketch.nearest((21, 3))
    marks = [{}, {"to": 2}, {"fence": True}, {"sword": True}, {}]
    plan = Plan(game="witchs-castle", spots=[Spot(id=n, x=n, y=0, **marks[n]) for n in range(5)])
    assert plan.board() == parse_board(sketch.board_text()) == Plan(**plan.model_dump()).board()
    assert (plan.board().fences, plan.finish, plan.spots[0].sword) == ((2,), "overshoot", False)


def test_a_marker_is_drawn_and_read_by_its_name():
    dark = np.pad(np.kron(marker_cells("eyes"), np.ones((20, 20), bool)), 100)
    assert read_card(np.dstack([np.where(dark, 0, 255).astype(np.uint8)] * 3)) == "eyes" == MARKED[2]
