"""Checks the camera, the speaker and the voice."""

from contextlib import closing
from pathlib import Path

from pi_companion.cli.diagnosis import Finding, agrees
from pi_companion.devices.audio.speaker import open_speaker
from pi_companion.devices.camera import open_camera
from pi_companion.devices.clock import SystemClock
from pi_companion.errors import DeviceError
from pi_companion.narration.phrasebook import load_phrasebook
from pi_companion.speech.engines import Espeak, Piper
from pi_companion.speech.sounds import make_sound
from pi_companion.speech.voice_download import has_voice, model_path
from pi_companion.store.settings import Settings
from pi_companion.vision.teaching.aim import judge_aim

SETTLING_FRAMES = 30
"""Time for exposure and focus to settle."""
CHIME_DIVISOR = 4
"""Keeps the chime gentle, since it does not pass through the volume setting."""


def check_camera(source: str) -> Finding:
    frames = 0
    with closing(open_camera(source, SystemClock())) as camera:
        while not camera.failure:
            if (frame := camera.read(timeout=0.5)) and (frames := frames + 1) == SETTLING_FRAMES:
                height, width = frame.image.shape[:2]
                advice = [advice.words for advice in judge_aim(frame.image)]
                return Finding("camera", " ".join([f"It gives pictures of {width} by {height}.", *advice]))
        return Finding("camera", str(camera.failure), camera.failure.fix)


def check_speaker(settings: Settings, listen: bool) -> Finding:
    with closing(open_speaker(settings.speaker, settings.lead_in)) as speaker:
        if fault := speaker.fault:
            fix = "Plug in a USB speaker, or set `speaker` to part of a name that `aplay -l` lists."
            return Finding("speaker", fault, fix)
        if not listen:
            return Finding("speaker", "A sound card takes sound.")
        speaker.play(make_sound("hello") // CHIME_DIVISOR)
        if agrees("Did you hear a chime?"):
            return Finding("speaker", "It was heard.")
    return Finding(
        "speaker",
        "A sound card takes sound, but nothing was heard.",
        "Turn it up with `alsamixer`, or set `speaker` to another card. If it wakes slowly, set `lead_in`.",
    )


def check_voice(home: Path, settings: Settings) -> Finding:
    phrasebook = load_phrasebook(settings.language)
    problem = f"The voice {phrasebook.voice} has not been fetched."
    if has_voice(home, phrasebook.voice):
        with closing(Piper(model_path(home, phrasebook.voice))) as piper:
            try:
                piper.synthesise("1, 2, 3.")
            except DeviceError as error:
                problem = str(error)
            else:
                return Finding("voice", f"Piper speaks as {phrasebook.voice}.")
    meanwhile = "espeak-ng speaks instead." if Espeak(phrasebook.espeak).available else "Nothing can speak."
    return Finding("voice", f"{problem} {meanwhile}", "Run `pi-companion voice`.")
