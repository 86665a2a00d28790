"""`pi-companion card`, and what the Pi does with the order that it leaves."""

import json
import re
import shutil
import subprocess
import sys
import zipfile
from contextlib import closing
from types import SimpleNamespace

import pytest

from pi_companion.card import notes, own_wheel, preparing
from pi_companion.card.boot_partition import folders_of_cards
from pi_companion.card.order import Order
from pi_companion.cli import card_order, main
from pi_companion.devices.clock import ManualClock
from pi_companion.errors import UserError
from pi_companion.speech.wav import from_wav
from pi_companion.store.settings import Settings
from pi_companion.store.settings_file import load_settings, save_settings
from pi_companion.store.start import StartFile
from pi_companion.web.auth.pairing import Pairing
from tests.appliance.cards import files_on, flashed, prepare_quickly
from tests.evening import Evening


@pytest.fixture
def card(tmp_path, monkeypatch):
    prepare_quickly(monkeypatch)
    return flashed(tmp_path / "boot fs")


def test_imagers_files_are_left_alone_however_often_it_is_prepared(card, capsys):
    imagers, codes = files_on(card), set()
    for _ in range(3):
        assert main(["card", str(card)]) == 0
        order = json.loads((card / "pi-companion/order.json").read_bytes())
        assert re.search(f"companion.local:8080 .* type {order['code']}", capsys.readouterr().out)
        codes.add(order["code"])
    assert files_on(card).items() >= imagers.items()
    assert {path.name for path in card.iterdir()} == {
        *imagers,
        "pi-companion",
        "vendor-data",
        "PI-COMPANION.txt",
    }
    assert len(codes) > 1


@pytest.mark.parametrize("has_run_our_script", [False, True])
def test_a_card_that_was_started_without_our_hook_gets_one_from_the_kernel(card, has_run_our_script):
    started = (card / "cmdline.txt").read_bytes().replace(b" resize", b"")
    (card / "cmdline.txt").write_bytes(started + b"\r\n")
    if has_run_our_script:
        (card / "pi-companion").mkdir()
        (card / "pi-companion/log.txt").touch()
    assert main(["card", str(card)]) == main(["card", str(card)]) == 0
    added = b" cloud-config-url=file:///boot/firmware/pi-companion/late-hook.cfg"
    assert (card / "cmdline.txt").read_bytes() == started + (b"" if has_run_our_script else added) + b"\r\n"


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"config.txt": None}, "not a Raspberry Pi's card"),
        ({"user-data": None}, "too old"),
        ({"kernel7.img": ""}, "32-bit"),
        ({"vmlinuz": ""}, "not Raspberry Pi OS"),
        ({"vendor-data": "#cloud-config\nruncmd: [true]\n"}, "vendor-data"),
    ],
)
def test_any_other_folder_is_refused_and_left_as_it_was(card, capsys, changes, cause):
    for name, text in changes.items():
        (card / name).unlink() if text is None else (card / name).write_text(text)
    before = files_on(card)
    assert main(["card", str(card)]) == 2
    assert cause in capsys.readouterr().err
    assert files_on(card) == before


def test_a_full_card_a_missing_one_and_an_unknown_language_are_refused(card, capsys, monkeypatch):
    before = files_on(card)
    monkeypatch.setattr(shutil, "disk_usage", lambda _: SimpleNamespace(free=10**6))
    for words, cause in [
        ([card], "MB free"),
        ([card / "no"], "no folder"),
        ([card, "--language=xx"], "'xx'"),
    ]:
        assert main(["card", *map(str, words)]) == 2
        assert cause in capsys.readouterr().err
    assert files_on(card) == before


def test_the_notes_are_in_the_familys_language_as_notepad_reads_them(card, home, capsys):
    save_settings(home, Settings(language="de"))
    (card / "network-config").write_text("#network:\n#  wifis:\n")
    (card / "user-data").write_bytes(b'\xef\xbb\xbf#cloud-config\r\n#hostname: no\r\nhostname: "Spiele"\r\n')
    assert main(["card", str(card)]) == 0
    assert "network cable" in capsys.readouterr().out
    note = (card / "PI-COMPANION.txt").read_bytes().decode("utf-8-sig")
    assert "öffne http://spiele.local:8080" in note and note.count("\n") == note.count("\r\n") > 0


@pytest.mark.skipif(not shutil.which("espeak-ng"), reason="espeak-ng is not installed")
def test_the_laptop_records_what_the_pi_will_say(home):
    clips = {name: from_wav(clip) for name, clip in notes.spoken(home, "de").items()}
    assert [name for name, (sound, rate) in clips.items() if len(sound) > 2 * rate] == list(notes.SPOKEN)


def test_pip_installs_the_wheel_and_that_copy_packs_the_same_wheel(tmp_path):
    """So a laptop with no checkout prepares the same card."""
    name, packed = own_wheel.own_wheel()
    (tmp_path / name).write_bytes(packed)
    pip = [sys.executable, "-m", "pip", "install", "--no-index", "--no-deps", "--no-compile"]
    subprocess.run([*pip, "--target", tmp_path / "site", tmp_path / name], check=True, capture_output=True)
    script = (
        "import sys; from pi_companion.card.own_wheel import own_wheel, PACKAGE\n"
        "assert PACKAGE.parent.name == 'site'; sys.stdout.buffer.write(own_wheel()[1])"
    )
    again = subprocess.check_output([sys.executable, "-c", script], cwd=tmp_path / "site")
    (tmp_path / "again").write_bytes(again)
    with zipfile.ZipFile(tmp_path / name) as first, zipfile.ZipFile(tmp_path / "again") as second:
        assert {file.filename: file.CRC for file in first.filelist} == {
            file.filename: file.CRC for file in second.filelist
        }
        assert not [file for file in first.namelist() if file.endswith(".pyc")]
        assert {
            "pi_companion/card/systemd/card.sh",
            "pi_companion/web/docs/guide/raspberry-pi.md",
            "pi_companion/vision/dice/judge.onnx",
        } <= set(first.namelist())


def test_scripts_from_a_checkout_on_windows_get_linuxs_line_ends(tmp_path, monkeypatch):
    (tmp_path / "systemd").mkdir()
    (tmp_path / "systemd/card.sh").write_bytes(b"#!/bin/bash\r\nset -e\r\n")
    (tmp_path / "systemd/.DS_Store").touch()
    shutil.copy(own_wheel.PACKAGE.parent / "pyproject.toml", tmp_path)
    monkeypatch.setattr(own_wheel, "PACKAGE", tmp_path / "pi_companion")
    assert own_wheel.installer_files() == {"card.sh": b"#!/bin/bash\nset -e\n"}


def test_a_card_that_fails_half_way_has_no_checksums_to_install_by(card, monkeypatch):
    def pulled_out(path, data):
        raise OSError(5, "Input/output error")

    assert main(["card", str(card)]) == 0
    monkeypatch.setattr(preparing, "write_atomically", pulled_out)
    assert main(["card", str(card)]) == 2
    assert not (card / "pi-companion/checksums.txt").exists()


@pytest.mark.parametrize("kind", ["vfat", "msdos", "FAT32"])
def test_the_card_is_found_among_the_drives(card, tmp_path, monkeypatch, kind):
    drives = [(tmp_path, kind), (tmp_path / "ejected", kind), (card, "ext4"), (card, kind)]
    listed = [SimpleNamespace(mountpoint=str(folder), fstype=fstype) for folder, fstype in drives]
    monkeypatch.setattr("psutil.disk_partitions", lambda: listed)
    assert folders_of_cards() == [card]


@pytest.mark.parametrize(("own_camera", "watcher"), [(None, "phone"), ("pi", None)])
def test_a_new_pi_takes_the_language_the_code_and_a_camera(home, monkeypatch, own_camera, watcher):
    monkeypatch.setattr(card_order, "find_camera", lambda: own_camera)
    card_order.carry_out(Order(language="de", code="012345"), home)
    assert StartFile(home).choices.watcher == watcher
    assert load_settings(home).language == "de"
    pairing = Pairing(home, ManualClock())
    assert pairing.phone_with(pairing.pair("012345")).role == "grown-up"
    with pytest.raises(UserError):
        pairing.pair("012345")


def test_an_upgrade_keeps_what_the_family_has_and_says_once_that_it_is_ready(home):
    def start():
        with closing(Evening(home, load_settings(home))) as evening:
            evening.companion.greet()
            evening.wait(1)
            return evening.heard()

    save_settings(home, Settings(volume=3))
    before = Pairing(home, ManualClock())
    phone = before.pair(before.code("panel"))
    assert "all set up" not in start()
    card_order.carry_out(Order(language="de", code=before.code("camera")), home)
    assert StartFile(home).choices.watcher is None
    after = Pairing(home, ManualClock())
    assert after.phone_with(phone) and after.code("grown-up") == before.code("camera") != after.code("camera")
    assert load_settings(home) == Settings(volume=3)
    assert ["all set up" in start(), "all set up" in start()] == [True, False]
