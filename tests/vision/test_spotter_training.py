import numpy as np

from pi_companion.vision.pieces import network
from training.pieces.lessons import NEAR_A_FOOT, load_pairs, spotter_batch, write_pairs
from training.pieces.scenes import PairMaker


def test_stored_pairs_are_those_of_their_seed_with_their_own_labels(tmp_path):
    write_pairs(tmp_path, seed=5, count=4, poses=3)
    maker, stored = PairMaker(5, poses=3), load_pairs(np.random.default_rng(0), tmp_path)
    assert len(stored) == 4
    for pair in stored:
        again = maker.pair()
        assert np.array_equal(pair.pictures, again.pictures)
        assert np.array_equal(pair.pieces, again.pieces)


def test_the_spotters_lessons_match_the_spotter_that_ships():
    maker = PairMaker(seed=1_000_001, poses=30)
    inputs, targets = spotter_batch(np.random.default_rng(0), [maker.pair() for _ in range(30)], count=30)
    answers = np.concatenate([network.SPOTTER(each[None]) for each in inputs])
    feet = (targets[:, network.FOOT] > 0) & (targets[:, NEAR_A_FOOT] > 0)
    errors = np.abs(answers - targets[:, : network.CHANNELS])
    assert np.mean(answers[:, network.FOOT][feet] > 0) > 0.5
    assert np.median(errors[:, network.OFFSET].max(axis=1)[feet]) < 0.35
    assert np.median(errors[:, network.COLOUR].max(axis=1)[feet]) < 0.4
    assert np.mean((answers[:, network.COVERED] > 0) == (targets[:, network.COVERED] > 0.5)) > 0.97


def test_the_spotter_answers_the_same_after_a_picture_of_another_size():
    small, large = (np.random.default_rng(0).random((1, 8, side, side), np.float32) for side in (48, 96))
    first, _, again = (network.SPOTTER(each) for each in (small, large, small))
    assert np.allclose(first, again, atol=1e-3)
