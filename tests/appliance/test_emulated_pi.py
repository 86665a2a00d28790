"""The parts of `make test-pi` that judge, which must be able to say no."""

import re

import numpy as np
import pytest

from emulated_pi.__main__ import run_checks
from emulated_pi.checks import CHECKS, Check
from emulated_pi.folders import CHECKOUT
from emulated_pi.hearing import HEARD, likeness
from emulated_pi.steps import expect, make_once


def test_a_sentence_is_heard_through_dropped_sound_and_another_is_not():
    def tune(*notes):
        return np.concatenate([3000 * np.sin(np.arange(2048) * hertz / 3500) for hertz in notes])

    sentence = tune(400, 1200, 800, 2400)
    dropped = np.delete(sentence.reshape(-1, 32), np.s_[::40], axis=0).ravel()
    recording = np.concatenate([tune(3000, 400), np.zeros(5000), dropped / 5, np.zeros(3000)])
    assert likeness(sentence, recording) > HEARD
    assert likeness(tune(2400, 800, 1200, 400), recording) < HEARD
    assert likeness(sentence, recording[:14000]) < HEARD
    assert likeness(sentence, np.zeros(20000)) == likeness(sentence, np.zeros(0)) == 0


def test_a_failure_is_reported_and_stops_only_what_needs_it(capsys):
    checks = [
        Check("boot", lambda: expect(False, "It hung.")),
        Check("lights", pytest.fail, needs="boot"),
        Check("dice", lambda: "The same."),
    ]
    assert run_checks(checks) == ["boot", "lights"]
    assert capsys.readouterr().out.splitlines()[::2] == [
        "FAIL boot        It hung.",
        "ok   dice        The same.",
    ]


def test_only_a_finished_folder_of_the_same_recipe_is_kept(tmp_path):
    made = []
    with pytest.raises(ZeroDivisionError):
        make_once(tmp_path / "root", "old", lambda: 1 / 0)
    for recipe in ("old", "old", "new"):
        make_once(tmp_path / "root", recipe, lambda recipe=recipe: made.append(recipe))
    assert made == ["old", "new"]


def test_the_manual_lists_every_check():
    manual = (CHECKOUT / "docs/emulated-pi.md").read_text("utf-8")
    assert re.findall(r"^\| `([a-z-]+)` \|", manual, re.MULTILINE) == [check.name for check in CHECKS]
