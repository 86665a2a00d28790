"""A real browser for the tests, which talks to nothing but the page under test."""

import os
import shutil
from pathlib import Path

import pytest

QUIET = (
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--disable-quic",
    "--no-first-run",
)

LISTEN = """
window.heard = [];
const start = AudioBufferSourceNode.prototype.start;
AudioBufferSourceNode.prototype.start = function (when) {
  heard.push(this.buffer.duration.toFixed(1));
  start.call(this, when);
};
window.SpeechSynthesisUtterance = function (text) { this.text = text };
speechSynthesis.getVoices = () => [false, true].map((localService) => ({ lang: "en-GB", localService }));
speechSynthesis.speak = ({ text, voice }) => heard.push(voice.localService ? text : "sent away");
"""
"""A script that notes in `heard` what a page plays or says."""

TAP_TIMES = """
let now = 0;
window.nextTapAfter = 1000;
addEventListener("pointerdown", () => ([now, nextTapAfter] = [now + nextTapAfter, 1000]), true);
Object.defineProperty(PointerEvent.prototype, "timeStamp", { get: () => now });
"""
"""To the page, taps come a second apart, however quick or slow the test is."""


def launch_chromium(playwright, *more_arguments):
    """The Chromium on PATH, else Playwright's own. With neither, CI fails and anywhere else skips."""
    installed = shutil.which("chromium") or shutil.which("chromium-browser")
    if not installed and not Path(playwright.chromium.executable_path).exists():
        reason = "no Chromium: install your system's, or run `playwright install chromium`"
        if os.environ.get("CI") == "true":
            pytest.fail(reason)
        pytest.skip(reason)
    arguments = [*QUIET, "--disable-gpu", *more_arguments]  # Emulating one is slower than doing without.
    return playwright.chromium.launch(executable_path=installed, args=arguments)
