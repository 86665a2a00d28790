"""`card.sh` on a prepared card, among stubs. `make test-pi` has the real cloud-init, apt and pip."""

import os
import sys

import pytest

from pi_companion.cli import main
from tests.appliance.cards import flashed, prepare_quickly
from tests.appliance.scratch_pi import ScratchPi

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="the installer uses GNU's tools")

SOUND_CARDS = "card 0: vc4hdmi0 [vc4-hdmi-0]\\ncard 1: UAC [USB Audio]\\ncard 2: Headphones [bcm2835]"
STUBS = {
    "aplay": f'[ "$1" != -l ] || printf "{SOUND_CARDS}\\n"',
    "apt-get": """[ "$2" = --error-on=any ] || exit 0
        cat "$SCRATCH/boot/firmware/PI-COMPANION.txt" >>"$SCRATCH/notes"
        [ "$(grep -c error-on "$SCRATCH/log")" -gt "${MISSES:-0}" ]""",
    "df": 'echo "${MEGABYTES:-9000}"',
    "hostname": "echo '192.0.2.7 2001:db8::7'",
    "sleep": "",
    "systemctl": '[ "$1" != is-active ] || [ "${SERVICE:-}" = active ]',
    "timeout": 'shift; "$@"',
}


class CardInAPi(ScratchPi):
    def __init__(self, root):
        super().__init__(root, STUBS, "cmp date sha256sum tail")
        self.card = flashed(root / "boot/firmware")
        self.write("run/cloud-init/result.json", "{}")
        self.write("var/log/syslog", "")
        self.prepare()

    def prepare(self):
        assert main(["card", str(self.card)]) == 0

    def start(self, **environment):
        script = 'source "$1"; run_from_the_card "$SCRATCH"'
        return self.bash("-c", script, "test", self.card / "pi-companion/card.sh", **environment)

    @property
    def note(self):
        return (self.card / "PI-COMPANION.txt").read_text("utf-8-sig")


@pytest.fixture
def pi(tmp_path, monkeypatch):
    prepare_quickly(monkeypatch)
    return CardInAPi(tmp_path / "a pi")


def test_it_installs_once_for_each_time_that_the_card_is_prepared(pi):
    assert pi.start() == 0, pi.said
    assert pi.ran_in_order(
        "aplay -q -D plughw:1",
        "dpkg --configure",
        "python3-picamera2",
        "pi_companion-1-py3-none-any.whl",
        "card_order",
        "systemctl enable pi-companion",
        "voice --fetch-only",
        "systemctl restart pi-companion",
    ), pi.log
    assert "is ready" in pi.note and pi.note.endswith("http://192.0.2.7:8080")
    (old,), game = pi.releases(), pi.write("var/lib/pi-companion/games.sqlite", "a game")
    assert (pi.start(), pi.log) == (0, "")
    pi.prepare()
    assert pi.start(SERVICE="active") == 0
    assert pi.releases() == [(pi.programs / "current").resolve()] != [old]
    assert game.read_text() == "a game"
    assert "aplay" not in pi.log


@pytest.mark.parametrize("has_played", [False, True])
def test_with_no_network_it_says_so_once_and_waits(pi, has_played):
    if has_played:
        pi.write("var/lib/pi-companion/games.sqlite", "a game")
    assert pi.start(MISSES="5") == 0
    meanwhile = (pi.root / "notes").read_text()
    assert "could not reach the internet" in meanwhile
    assert ("write the card again" in meanwhile) == (not has_played), "That would erase the family's data."
    assert sum(line.startswith("aplay") and "no-network" in line for line in pi.log.splitlines()) == 1
    assert "is ready" in pi.note


def test_a_failure_leaves_a_note_and_the_old_release_and_the_next_start_tries_again(pi):
    assert pi.start() == 0
    old = pi.releases()
    pi.prepare()
    assert pi.start(PIP_STATUS="1") == 1
    assert pi.log.count("pip install") == 3
    assert "could not finish" in pi.note and "failed.wav" in pi.log
    assert "The install failed" in (pi.card / "pi-companion/log.txt").read_text()
    assert pi.releases() == old and "systemctl stop" not in pi.log
    assert pi.start() == 0
    assert "is ready" in pi.note


def test_what_a_pulled_plug_left_is_cleared_before_room_is_counted(pi):
    pi.write("opt/pi-companion/release-cut/bin/python", "")
    assert pi.start(MEGABYTES="500") == 1
    assert "not enough room" in pi.note
    assert pi.releases() == [] and "apt-get" not in pi.log


@pytest.mark.parametrize("name", ["checksums.txt", "install.sh", "pi_companion-1-py3-none-any.whl"])
@pytest.mark.parametrize("harm", [os.remove, lambda path: path.write_bytes(b"")])
def test_nothing_is_installed_from_a_card_that_was_pulled_out_too_soon(pi, name, harm):
    harm(pi.card / "pi-companion" / name)
    assert pi.start() == 1
    assert "Prepare it again" in pi.note
    assert "apt-get" not in pi.log
