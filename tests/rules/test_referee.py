import io
import json
import subprocess
import sys

import pytest

from pi_companion.cli import main


@pytest.fixture
def referee(monkeypatch, capsys):
    def run(inputs, *words):
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(inputs)))
        assert main(["referee", *words]) == 0
        return capsys.readouterr()

    return run


def test_an_unwanted_input_changes_nothing_and_play_goes_on(referee):
    printed = referee(b"\xef\xbb\xbf4\r\n\r\n\xff\r\n Claws \r\n", "deep-dark-wood", "--json")
    asked, unchanged, answered = map(json.loads, printed.out.splitlines())
    assert asked == {
        "positions": {"red": 4, "blue": 0},
        "turn": "red",
        "waiting_for": "picture",
        "winner": None,
    }
    assert (unchanged, answered["turn"]) == (asked, "blue")
    assert "waiting for red's picture" in printed.err


def test_without_json_it_tells_the_game(referee):
    told = referee(b"6\n", "witchs-castle").out
    assert "red: walk to change from 0 to 6" in told
    assert told.endswith("the sword on 48\nred, your bet: low or high?\n")


@pytest.mark.parametrize(("options", "end"), [((), 7), (("--house", ""), 6)])
def test_a_younger_player_brings_the_short_rule_unless_rules_are_named(referee, options, end):
    printed = referee(b"1\n6\n", "witchs-castle", "--players=red", "--younger=red", "--json", *options)
    assert json.loads(printed.out.splitlines()[-1])["positions"] == {"red": end}


def test_it_loads_no_opencv():
    script = (
        "import sys; from pi_companion.cli import main;"
        "sys.exit(main(['referee', 'witchs-castle']) or 'cv2' in sys.modules)"
    )
    assert subprocess.run([sys.executable, "-c", script], input=b"1\n", capture_output=True).returncode == 0


@pytest.mark.parametrize("file", ["rule-cases.jsonl", "race-cases.jsonl"])
def test_the_labelled_games(shared, referee, tmp_path, file):
    cases = [json.loads(line) for line in (shared / file).read_text().splitlines()]
    assert cases
    for case in cases:
        (tmp_path / "board.toml").write_text(case["board"])
        options = [f"--{key}={','.join(case[key])}" for key in ("players", "younger", "house")]
        printed = referee(
            "\n".join(case["inputs"]).encode(), str(tmp_path / "board.toml"), "--json", *options
        )
        states = map(json.loads, printed.out.splitlines())
        for state, labelled in zip(states, case["states"], strict=True):
            assert state.items() >= labelled.items(), case["name"]
