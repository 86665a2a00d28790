import json
import shutil
from types import SimpleNamespace

import pytest

from pi_companion.cli import doctor, main
from pi_companion.cli.diagnosis import senses, system
from pi_companion.cli.diagnosis.panel import walk_through
from pi_companion.devices.camera import discovery
from pi_companion.devices.protocols import BUTTONS
from pi_companion.narration.phrasebook import load_phrasebook
from pi_companion.speech.voice_download import model_path
from pi_companion.store.settings import Settings
from pi_companion.web.auth.pairing import Pairing

PARTS = ["camera", "buttons", "lights", "speaker", "voice", "storage", "page"]


@pytest.fixture(autouse=True)
def speaker(monkeypatch, tmp_path):
    """No test of doctor reaches this computer's own sound card, camera or services."""
    played = []
    speaker = SimpleNamespace(fault=None, played=played, play=played.append, close=lambda: None)
    monkeypatch.setattr(senses, "open_speaker", lambda name, lead_in: speaker)
    monkeypatch.setattr(senses, "SETTLING_FRAMES", 2)
    monkeypatch.setattr(discovery, "VIDEO_DEVICES", tmp_path)
    monkeypatch.setattr(doctor, "is_raspberry_pi", lambda: False)
    monkeypatch.setenv("PATH", str(tmp_path))
    return speaker


@pytest.fixture
def on_a_pi(monkeypatch, lgpio, module):
    monkeypatch.setattr(doctor, "is_raspberry_pi", lambda: True)


@pytest.fixture
def program(tmp_path):
    def install(name, output):
        (tmp_path / name).write_text(f"#!/bin/sh\necho {output}\n")
        (tmp_path / name).chmod(0o755)

    return install


@pytest.fixture
def examine(capsys):
    def run(*options):
        status = main(["doctor", "--json", *options])
        lines = [json.loads(line) for line in capsys.readouterr().out.splitlines()]
        assert status == any(not line["ok"] for line in lines)
        assert all(line["ok"] or line["fix"] for line in lines)
        return {line["part"]: SimpleNamespace(**line) for line in lines}

    return run


def failing(findings):
    return [part for part, finding in findings.items() if not finding.ok]


def test_off_the_pi_it_points_to_the_virtual_table(examine, speaker):
    speaker.fault = "No speaker could be opened."
    findings = examine()
    assert list(findings) == PARTS
    assert failing(findings) == PARTS[:5]
    assert "virtual table" in findings["buttons"].fix


def test_a_person_gets_each_fault_with_its_fix(capsys):
    assert main(["doctor"]) == 1
    assert "FAIL camera   No webcam was found.\n              Fix: Plug one in." in capsys.readouterr().out


def test_a_phone_is_sent_to_play(capsys):
    assert main(["doctor", "--camera", "phone"]) == 2
    assert "pi-companion play --camera phone" in capsys.readouterr().err


def test_a_sound_pi_lacks_only_its_voice(on_a_pi, examine, lgpio, program):
    program("vcgencmd", "throttled=0x0")
    findings = examine()
    assert failing(findings) == ["voice"]
    assert findings["power"].ok
    assert "1640 by 1232" in findings["camera"].detail
    assert lgpio.open_chips == []


def test_doctor_names_the_fix_for_the_wrong_numpy(on_a_pi, examine, module):
    (module / "state").write_text("wrong numpy")
    assert "NumPy" in examine()["camera"].fix


def test_a_weak_supply_and_a_bad_pin_map_are_named(on_a_pi, examine, program, home):
    program("vcgencmd", "throttled=0x50000")
    home.mkdir()
    (home / "pins.toml").write_text("[buttons]\ngo = 40")
    findings = examine()
    assert failing(findings) == ["buttons", "lights", "voice", "power"]
    assert "buttons.go is 40" in findings["buttons"].detail


def test_the_services_devices_are_left_alone(on_a_pi, examine, program, lgpio, module):
    program("systemctl", "active")
    findings = examine()
    assert all("service is using it" in findings[part].detail for part in PARTS[:4])
    assert (lgpio.modes, list(module.iterdir())) == ({}, [])


def test_the_code_is_the_one_that_pairs_a_phone(examine, home, clock):
    pairing = Pairing(home, clock)
    findings = examine("--code")
    assert list(findings) == ["page"]
    assert f"grown-up's phone is {pairing.code('grown-up')}" in findings["page"].detail
    assert f"panel {pairing.code('panel')}" in findings["page"].detail


def test_files_from_a_later_release_are_named_and_the_rest_is_still_tested(examine, home):
    home.mkdir()
    for name in ("settings.json", "pairing.json"):
        (home / name).write_text('{"version": 99}')
    findings = examine()
    assert list(findings) == ["settings", *PARTS]
    assert "later release" in findings["page"].detail


def test_a_garbled_voice_is_not_taken_for_a_working_one(home):
    model = model_path(home, load_phrasebook("en").voice)
    model.parent.mkdir(parents=True)
    for path in (model, model.with_suffix(".onnx.json")):
        path.write_text("garbled")
    finding = senses.check_voice(home, Settings())
    assert "could not speak" in finding.detail
    assert "pi-companion voice" in finding.fix


def test_storage_that_is_full_unwritable_or_damaged_is_named(home, monkeypatch):
    home.mkdir()
    (home / "settings.json.damaged-1").touch()
    assert "settings.json.damaged-1" in system.check_storage(home).detail
    assert "Nothing can be saved" in system.check_storage(home / "settings.json.damaged-1/inside").detail
    monkeypatch.setattr(shutil, "disk_usage", lambda path: SimpleNamespace(free=1000))
    assert not system.check_storage(home).ok


def answering(monkeypatch, *answers):
    replies = iter(answers)
    monkeypatch.setattr("builtins.input", lambda question: next(replies))


@pytest.mark.parametrize(("answer", "ok"), [(" Yes", True), ("n", False)])
def test_only_a_listener_can_pass_the_chime(speaker, monkeypatch, answer, ok):
    answering(monkeypatch, "", "what?", answer)
    assert senses.check_speaker(Settings(), listen=True).ok == ok
    assert speaker.played[0].any()


@pytest.mark.parametrize(
    ("miswired", "answers", "details"),
    [
        ({}, "yy", ["All five answered.", "All eight were seen."]),
        (
            {"left": "right", "right": "left", "go": None},
            "yn",
            [
                "LEFT answered as RIGHT. RIGHT answered as LEFT. GO did not answer.",
                "A lamp stayed dark or lit out of turn.",
            ],
        ),
    ],
)
def test_the_walk_through_finds_crossed_and_loose_wires(
    pins, panel, clock, monkeypatch, capsys, miswired, answers, details
):
    def press_what_is_asked_for(seconds):
        said = capsys.readouterr().out
        for button in BUTTONS:
            if f"Press {button.upper()}" in said and (wire := miswired.get(button, button)):
                assert button == "oops" or pins.levels()[button] == 1
                pins.down(wire)
                clock.advance(0.1)
                pins.up(wire)
        clock.advance(0.25)

    answering(monkeypatch, *answers)
    assert [finding.detail for finding in walk_through(panel, clock, press_what_is_asked_for)] == details


def test_a_button_wired_to_its_closed_contact_is_named(pins, clock):
    pins.down("middle")
    buttons, _lights = walk_through(pins.open_panel(clock), clock, clock.advance)
    assert (buttons.detail, buttons.ok) == ("A button is stuck down: middle.", False)
