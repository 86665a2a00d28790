"""Checks of a card that was prepared on a laptop, in a Pi with only a speaker. Nobody logs in.

The agent watches, stands in for the phones and the router, and installs nothing.
"""

import json
import shlex

import cv2
import numpy as np
import segno
from segno.helpers import make_wifi_data

from emulated_pi import companion, flashed_card, inside
from emulated_pi.checks import devices
from emulated_pi.companion import phrases_since, view, view_once
from emulated_pi.folders import BOOTFS
from emulated_pi.roots import DATA
from emulated_pi.steps import Failure, expect, last_lines, wait_for
from pi_companion.card.boot_partition import NOTE
from pi_companion.speech.wav import from_wav

HOME_WIFI = ("Home", "our own password")
GRANNYS_WIFI = ("--Omas Café; `id`", '$(reboot);"\\ --x')
INSTALL_SECONDS = 3600.0
"""On the host's clock."""
RELEASES = "/opt/pi-companion"
READY = "I'm all set up, and ready to play."


def waits_for_the_network() -> str:
    name, password = GRANNYS_WIFI
    flashed_card.flash(
        {"right.jpg": _wifi_code(name, password), "wrong.jpg": _wifi_code(name, "not this one")}
    )
    flashed_card.prepare()
    _switch_on()
    _await_note("could not reach the internet")
    clip, rate = from_wav((BOOTFS / "pi-companion/no-network.wav").read_bytes())
    inside.pause(len(clip) / rate + 2)
    # QEMU takes aplay's sound too fast, and drops what its buffer can't hold. Only the first words are whole.
    first_words = np.trim_zeros(clip)[: rate // 2].astype(np.float64)
    heard = devices.expect_to_hear([first_words], "I can't reach...")
    settled = inside.shell("hostname; id -un 1000; ls /var/lib/misc/imagers-command-ran").split()
    expect(settled[:2] == ["companion", "parent"], f"Imager's settings gave {settled}.")
    return f"cloud-init applied Imager's settings and ran our hook. The card has the note. {heard}"


def installs_through_a_pulled_plug() -> str:
    _house_has(*HOME_WIFI)
    _await(f"ls -d {RELEASES}/release-*/lib/*/site-packages/pip", "a half-built release", rest=0.5)
    inside.shell("sync")
    _switch_on()
    expect(inside.shell(f"ls {RELEASES}").startswith("release-"), "The plug was not pulled in mid-install.")
    _house_has(*HOME_WIFI)
    note = _await_note("The companion is ready")
    expect("http://192.168.7." in note, f"The note gives no address on the home Wi-Fi:\n{note}")
    expect(len(inside.shell(f"ls -d {RELEASES}/release-*").split()) == 1, "The half-built release is left.")
    return "It joined Imager's Wi-Fi, lost its power in mid-install, and finished at the next start."


def talks_and_lets_a_phone_in() -> str:
    code = json.loads(flashed_card.read("pi-companion/order.json"))["code"]
    expect(code in flashed_card.read(NOTE), "The note does not have the code.")
    expect(inside.page("/api/view")[0] == 401, "The page is open to anybody.")
    expect(inside.page("/api/pair", {"code": code})[0] == 200, "The card's code did not pair a phone.")
    expect(inside.page("/api/pair", {"code": code}, phone="another")[0] == 400, "It paired a second phone.")
    camera = json.loads(inside.page("/api/phone/links")[1])["camera"]
    expect(camera, "With no camera of its own, it does not ask for a phone.")
    expect(inside.page("/api/pair", {"code": camera["code"]}, phone="camera")[0] == 200, "No camera paired.")
    return f"The card's code paired one phone, and another is the camera. {devices.hear(READY)}"


def joins_another_wifi() -> str:
    profiles = "nmcli -g UUID connection show | sort"
    before = inside.shell(profiles)
    _house_has(*GRANNYS_WIFI)
    expect((said := _show_the_camera("wrong.jpg")) == "wifi.wrong-password", f"A wrong password gave {said}.")
    inside.wait_for(lambda: inside.shell(profiles) == before, "the wrong password to be forgotten")
    expect((said := _show_the_camera("right.jpg")) == "wifi.joined", f"The right password gave {said}.")
    _expect_to_be_on(GRANNYS_WIFI[0])
    expect("$(reboot)" not in inside.shell("journalctl -b -o cat"), "The password is in the journal.")
    allowed = inside.shell("runuser -u pi-companion -- nmcli -t general permissions | grep :yes")
    expect(len(allowed.split()) == 3, f"The service's user may do more than it needs:\n{allowed}")
    return "A wrong password was said and not kept. The right one joined, and is not in the journal."


def upgrades_and_keeps_the_data() -> str:
    """At the other house, so that the network that was joined must have been kept."""
    status, body = inside.page("/api/settings", {"changes": {"volume": 3}}, method="PATCH")
    expect(status == 200, f"The page would not change a setting: {body.decode()}")
    view_once(lambda now: now["settings"]["volume"] == 3, "the setting to change")
    stored = f"cat /{DATA}/settings.json; grep -o '\"phones\".*' /{DATA}/pairing.json"
    old, data = inside.shell(f"readlink {RELEASES}/current"), inside.shell(f"{stored}; sync")
    code = flashed_card.prepare()
    _switch_on()
    _house_has(*GRANNYS_WIFI)
    companion.wait_until_ready()
    expect(inside.shell(f"readlink {RELEASES}/current") == old, "The old release did not play meanwhile.")
    _await_note("The companion is ready")
    _expect_to_be_on(GRANNYS_WIFI[0])
    expect(old not in inside.shell(f"ls {RELEASES}"), "The old release is still there.")
    expect(inside.shell(stored) == data, "The settings or the paired phones have changed.")
    expect(inside.page("/api/pair", {"code": code})[0] == 200, "The new code did not pair.")
    expect("card.ready" in [said["phrase"] for said in view()["said"]], "It did not say that it was ready.")
    return "Prepared again, it upgraded over the Wi-Fi that it had joined, and kept the settings and phones."


def is_hooked_after_a_first_start() -> str:
    flashed_card.flash({})
    _switch_on()
    _await("ls /run/cloud-init/result.json && sync", "cloud-init to finish")
    flashed_card.prepare()
    _switch_on()
    _await_note("had not finished setting itself up")
    return "A card that had been started once before it was prepared began to install too."


def _switch_on() -> None:
    companion.switch_on(flashed_card.kernel_options())


def _house_has(name: str, password: str) -> None:
    inside.shell(shlex.join(["bash", "/usr/local/lib/router.sh", name, password]))


def _await(command: str, what: str, rest: float = 5) -> None:
    script = f"({command}) 2>/dev/null || true"
    wait_for(lambda: inside.shell(script), what, lambda _: inside.pause(rest), INSTALL_SECONDS)


def _await_note(words: str) -> str:
    """As a parent would find it, on the card itself."""

    def note() -> str | None:
        text = flashed_card.read(NOTE)
        if "could not finish" in text:
            raise Failure(f"The install failed:\n{last_lines(flashed_card.read('pi-companion/log.txt'))}")
        return text if words in text else None

    return wait_for(note, f'a note that says "{words}"', lambda _: inside.pause(2), INSTALL_SECONDS)


def _expect_to_be_on(name: str) -> None:
    link = inside.shell("LC_ALL=C.UTF-8 nmcli -t -e no -f ACTIVE,SSID device wifi list --rescan no")
    expect(f"yes:{name}" in link.splitlines(), f"It is not on {name}, but:\n{link}")


def _wifi_code(name: str, password: str) -> bytes:
    code = segno.make_qr(make_wifi_data(name, password, "WPA"), encoding="utf-8")
    screen = 255 - 255 * np.pad(np.array(code.matrix, np.uint8), 6)
    return cv2.imencode(".jpg", np.kron(screen, np.ones((4, 4), np.uint8)))[1].tobytes()


def _show_the_camera(picture: str) -> str:
    """By the menu, with the page's buttons. Returns the phrase that it ended with."""
    view_once(lambda now: now["scene"] not in ("starting", "welcome"), "the welcome to end")
    _tap("oops", held=True)
    while "menu.wifi" not in view_once(lambda now: now["scene"] == "menu", "the menu")["latest_phrases"]:
        _tap("left")
    _tap("go")
    before = view()
    with inside.filming(f"/staged/{picture}"):
        view_once(lambda now: "camera" not in now["faults"], "the phone's picture")
        companion.tap_as_called(_tap)
        view_once(lambda now: "wifi.joining" in phrases_since(before, now), "the code to be read")

    def ending(now: companion.View) -> str | None:
        said = [phrase for phrase in phrases_since(before, now) if phrase.startswith("wifi.")]
        return said[-1] if said[-1] != "wifi.joining" else None

    return str(ending(view_once(ending, "an answer from the network")))


def _tap(button: str, *, held: bool = False) -> None:
    status, body = inside.page("/api/press", {"button": button, "held": held})
    expect(status == 200, f"The page took no press: {body.decode()}")
    inside.pause(1)
