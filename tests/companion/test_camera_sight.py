import threading
from dataclasses import replace
from types import SimpleNamespace

import numpy as np

from pi_companion.companion.sight import vision_thread
from pi_companion.companion.sight.observation import Focus
from pi_companion.companion.sight.vision_thread import CameraSight
from pi_companion.devices.clock import ManualClock
from pi_companion.devices.protocols import Frame
from pi_companion.shelf.library import Shelf
from pi_companion.virtual.table import VirtualTable
from pi_companion.vision.sightings import Expected, MaybeThrow


def look(sight, clock, frames):
    for _ in range(frames):
        clock.advance(0.1)
        sight.look()
    return sight.glances()


def test_a_die_is_strange_if_the_calibration_lacks_its_faces(home):
    sight, shelf = CameraSight(None, lambda: None), Shelf(home)
    known = shelf.get("rainbow-trail")
    untaught = replace(known, key="ours", _load=lambda: replace(known.calibration(), faces=()))
    for table in (known, untaught, shelf.get("goose-chase")):
        sight.focus(Focus(table))
        sight.take_in(Frame(np.zeros((120, 160, 3), np.uint8), 0.0))
    assert [glance.strange_die for glance in sight.glances()] == [None, "ours", None]


def test_the_plain_picture_can_be_had_in_the_middle_of_a_look(monkeypatch):
    sight, image, had = (
        CameraSight(SimpleNamespace(fault=None), lambda: None),
        np.zeros((9, 9, 3), np.uint8),
        [],
    )

    def watch(*_):
        page = threading.Thread(target=lambda: had.append(sight.frame() is image), daemon=True)
        page.start()
        page.join(timeout=60)
        had.append("the look ends")
        return []

    monkeypatch.setattr(vision_thread.Watcher, "watch", watch)
    sight.take_in(Frame(image, 0.0))
    assert had == [True, "the look ends"]


def test_it_finds_the_board_and_then_the_pieces_on_it(home):
    clock, tables = ManualClock(), tuple(Shelf(home).tables())
    sight = CameraSight(VirtualTable(clock, "witchs-castle", seed=1).camera, wake=lambda: None)
    sight.focus(Focus(among=tables))
    assert {glance.recognised for glance in look(sight, clock, 15)} == {None, "witchs-castle"}
    sight.focus(Focus(tables[1]))
    last = look(sight, clock, 15)[-1]
    assert (last.table, last.occupancy.places_of("red"), last.occupancy.places_of("green")) == (
        "witchs-castle",
        [0],
        [],
    )
    assert sight.frame(annotated=True).any()


def test_it_says_when_a_new_board_has_been_looked_for_whether_or_not_it_is_there(home):
    clock, shelf = ManualClock(), Shelf(home)
    sight = CameraSight(VirtualTable(clock, "witchs-castle", seed=1).camera, wake=lambda: None)
    for key, found in (("witchs-castle", "witchs-castle"), ("snakes-and-ladders", None)):
        sight.focus(Focus(shelf.get(key)))
        assert not sight.has_searched
        assert (look(sight, clock, 45)[-1].table, sight.has_searched) == (found, True)


def test_the_loop_is_woken_for_a_throw_and_not_for_a_still_table():
    clock, wakings = ManualClock(), []
    table = VirtualTable(clock, seed=1)
    sight = CameraSight(table.camera, wake=lambda: wakings.append(round(clock.now(), 1)))
    look(sight, clock, 5)
    wakings.clear()
    assert (len(look(sight, clock, 20)), wakings) == (20, [])
    table.throw()
    (thrown,) = (glance for glance in look(sight, clock, 25) if glance.sightings)
    assert round(thrown.at, 1) in wakings


def test_a_card_counts_once_until_it_has_left_the_view(monkeypatch):
    shown = iter(["eyes", "eyes", None, "eyes"])
    monkeypatch.setattr(vision_thread, "card_in_view", lambda image, markers, mirrored: next(shown))
    sight = CameraSight(camera=None, wake=lambda: None)
    sight.focus(Focus(cards=True))
    for second in range(4):
        sight.take_in(Frame(np.zeros((480, 640, 3), np.uint8), second))
    assert [glance.card for glance in sight.glances()] == ["eyes", None, None, "eyes"]


def test_each_watcher_is_told_what_to_expect_before_its_first_frame(monkeypatch, home):
    calls = []
    monkeypatch.setattr(vision_thread.Watcher, "expect", lambda self, pieces: calls.append((self, pieces)))
    monkeypatch.setattr(vision_thread.Watcher, "watch", lambda self, image, at: calls.append(self) or [])
    sight, expected = CameraSight(camera=None, wake=lambda: None), {"red": (Expected(2, (5,)),)}
    for table in Shelf(home).tables()[:2]:
        sight.focus(Focus(table, expected=expected))
        sight.take_in(Frame(np.zeros((480, 640, 3), np.uint8), 0))
    first, second = calls[1], calls[3]
    assert calls == [(first, expected), first, (second, expected), second]
    assert first is not second


def test_a_picture_is_kept_of_what_may_have_been_a_throw(monkeypatch):
    monkeypatch.setattr(vision_thread.Watcher, "watch", lambda self, image, at: [MaybeThrow(4)])
    sight = CameraSight(camera=None, wake=lambda: None)
    sight.take_in(Frame(np.zeros((480, 640, 3), np.uint8), 0))
    assert [why for why, _ in sight.doubts()] == ["the die may only have been set down"]


def test_a_frame_that_breaks_vision_is_a_fault_and_no_crash():
    class Garbling:
        fault = None

        def read(self, timeout):
            return Frame(np.zeros((0, 0, 7), np.uint8), 0)

        def close(self):
            pass

    woken = threading.Event()
    sight = CameraSight(Garbling(), woken.set)
    sight.keep_looking()
    assert woken.wait(30)
    assert "could not be read" in sight.fault
    sight.close()
