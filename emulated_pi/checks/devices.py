"""Checks of the drivers, against the kernel's devices."""

import base64
import json
import shlex

import numpy as np

from emulated_pi import header, inside, machine
from emulated_pi.companion import HOLD_SECONDS, PINS, TAP_SECONDS, phrases_since, press, view, view_once
from emulated_pi.hearing import HEARD, Sound, likeness
from emulated_pi.roots import DATA
from emulated_pi.steps import expect, wait_for
from pi_companion.devices.protocols import Button
from pi_companion.speech.wav import decode_clip

WAV_HEADER = 44
BARS = ["bgr", "gr", "bg", "g", "br", "r", "b", ""]
"""From white to black, by which of blue, green and red each has."""


def greeting_is_heard() -> str:
    greeting = view_once(lambda now: now["said"], "a word")["said"][0]
    expect(greeting["phrase"] == "lobby.hello", f"Its first words were {greeting}.")
    return hear(greeting["text"])


def speaker_comes_back() -> str:
    machine.unplug_speaker()
    view_once(lambda now: "speaker" in now["faults"], "the speaker to be missed")
    machine.RECORDING.unlink()
    machine.plug_in_speaker()
    view_once(lambda now: "speaker" not in now["faults"], "the speaker to be found")
    inside.page("/api/say", {"text": "The speaker is back."})
    return f"It was missed and found again. {hear('The speaker is back.')}"


def hear(text: str) -> str:
    """Compares the recording with the companion's own cached rendering."""
    find = f"grep -rlF {shlex.quote(text)} /{DATA}/speech --include '[0-9a-f]*.wav' || true"
    files = inside.wait_for(lambda: inside.shell(find), f'"{text}" to be rendered').split()
    clips = [decode_clip(base64.b64decode(inside.shell(f"base64 -w0 {file}"))) for file in files]
    sentences = [clip.samples.astype(np.float64) for clip in clips if clip.text == text]
    view_once(lambda now: not now["speaking"], "silence")
    inside.pause(1)
    return expect_to_hear(sentences, text)


def expect_to_hear(sentences: list[Sound], text: str) -> str:
    """Any one of them will do."""
    sound = machine.RECORDING.read_bytes()[WAV_HEADER:]
    recording = np.frombuffer(sound, np.int16, len(sound) // 2).astype(np.float64)
    best = max((likeness(sentence, recording) for sentence in sentences), default=0)
    expect(best >= HEARD, f'"{text}" is not in {machine.RECORDING}: the best likeness is {best:.2f}.')
    return f'"{text}" came out of the USB speaker, with a likeness of {best:.2f}.'


def lights_read_back() -> str:
    """A first start lights the whole panel, until it gives up waiting for a press."""
    wait_for(lambda: _lit() == set(PINS.lights), "all eight lights")
    offer = view_once(lambda now: now["scene"] == "carry-on" and not now["speaking"], "the offer to carry on")
    wait_for(lambda: _lit() == set(offer["buttons"]) == {"left", "go"}, "the offer's two lights alone")
    return "The chip's levels showed all eight on, and then only the two that answer."


def _lit() -> set[str]:
    high = header.high_pins()
    return {name for name, pin in PINS.lights.items() if pin in high}


def buttons_are_felt() -> str:
    """Each one is tried in the menu, where it has an answer of its own."""
    view_once(lambda now: now["scene"] == "carry-on", "the offer to carry on")
    _press_for("oops", "menu.open", HOLD_SECONDS)
    _press_for("right", "menu.players")
    _press_for("left", "menu.new-game")
    _press_for("left", "menu.shut-down")
    _press_for("go", "grown-up.only")
    _press_for("oops", "menu.closed")
    return "Edges on the pins gave a hold, and taps of four buttons. The fifth taps in a throw later."


def _press_for(button: Button, phrase: str, seconds: float = TAP_SECONDS) -> None:
    before = view()
    press(button, seconds)
    view_once(lambda now: phrase in phrases_since(before, now), f"{button} to give `{phrase}`")


def camera_gives_frames() -> str:
    """From vivid, the kernel's test webcam. The service isn't given it, as vision is too slow to emulate."""
    inside.shell("systemctl start take-pictures || { journalctl -n 25 -u take-pictures; false; }")
    taken = json.loads(inside.shell("cat /run/pictures.json"))
    seen = [
        "".join(colour for colour, level in zip("bgr", pixel, strict=True) if level > 100)
        for pixel in taken["bars"]
    ]
    expect(seen == BARS, f"The colour bars should be {BARS}, and are {seen}.")
    expect(taken["held"] and taken["given back"], f"Its gain was not held and then given back: {taken}")
    return f"{taken['frames']} frames in the unit's sandbox, with the right colours and the gain held."
