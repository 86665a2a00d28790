"""A few of the soak's games, and the proof that each of its counts can rise."""

import pytest

from pi_companion.companion.turn import hints
from pi_companion.companion.turn.corrections import Corrections
from pi_companion.companion.turn.pieces import PieceRecord
from pi_companion.companion.turn.snapshot import Snapshot
from pi_companion.companion.turn.throws import ThrowTaker
from tests.unruly.alike import play_with_alike
from tests.unruly.children import MISHAPS, play_a_game
from tests.unruly.judge import ASTRAY, CONSEQUENCES, FAULTS, JUDGED, QUESTIONS, STUCK, WINS


@pytest.mark.parametrize("seed", [*range(7), 93])  # In the last, a bounce off the finish is miscounted.
def test_the_game_stays_with_the_table(seed):
    counts, script = play_a_game(seed)
    assert any(counts[mishap] for mishap in MISHAPS) and counts[JUDGED]
    assert not any(counts[fault] for fault in FAULTS), " ".join(script)


@pytest.mark.parametrize("seed", range(5))
def test_a_tidy_game_is_asked_nothing(seed):
    counts, script = play_a_game(seed, tidy=True)
    assert +counts == {JUDGED: counts[JUDGED]}, " ".join(script)


def never_looks(patch):
    patch.setattr(PieceRecord, "believed", lambda self, reading: None)


def never_settles(patch):
    patch.setattr(Corrections, "settle_for_the_table", lambda self: None)
    patch.setattr(hints.Hints, "point_out", lambda self, astray: None)


def takes_no_throw(patch):
    patch.setattr(ThrowTaker, "sighted", lambda self, sighting, at: None)


def nags(patch):
    patch.setattr(hints, "HINT_AFTER_SECONDS", 0)
    patch.setattr(Snapshot, "_setting_out", property(lambda self: self.records))


@pytest.mark.parametrize(
    ("spoil", "count"),
    [
        (never_looks, CONSEQUENCES),
        (never_looks, WINS),
        (never_settles, ASTRAY),
        (takes_no_throw, STUCK),
        (nags, QUESTIONS),
    ],
)
def test_a_spoilt_companion_is_caught(monkeypatch, spoil, count):
    spoil(monkeypatch)
    quick_to_show_it = (1,) if count == STUCK else (75, 60)
    seeds = (*quick_to_show_it, *range(0, 150, 5))
    assert any(play_a_game(seed, tidy=count == QUESTIONS)[0][count] for seed in seeds)


SMALL = {
    "harvest": 'game = "harvest"\nraven = 4\nbasket = 2\n[trees]\nred = 5\nblue = 3\ngreen = 2',
    "row": 'game = "ludo"\nstyle = "row"\nring = 16\npieces = 2',
    "centre": 'game = "ludo"\nstyle = "centre"\nring = 16\nhome = 2\npieces = 2',
}


@pytest.mark.parametrize("board", SMALL)
@pytest.mark.parametrize(("seed", "tidy"), [(1, False), (3, False), (4, True)])
def test_so_does_a_game_whose_pieces_look_alike(board, seed, tidy):
    counts, script = play_with_alike(SMALL[board], seed, tidy=tidy)
    assert not any(counts[fault] for fault in (*FAULTS, *[QUESTIONS] * tidy)), " ".join(script)


@pytest.mark.parametrize(
    ("spoil", "count", "board"),
    [(never_looks, WINS, "harvest"), (never_settles, ASTRAY, "row"), (takes_no_throw, STUCK, "harvest")],
)
@pytest.mark.thorough
def test_a_spoilt_companion_is_caught_at_those_too(monkeypatch, spoil, count, board):
    spoil(monkeypatch)
    assert any(play_with_alike(SMALL[board], seed, tidy=count == STUCK)[0][count] for seed in range(20))
