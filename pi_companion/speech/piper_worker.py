"""Runs Piper in a process of its own: a line of JSON in, a rate, a length and 16-bit samples out.

It is started as a script, and imports nothing else from pi_companion.
"""

import inspect
import json
import os
import queue
import signal
import struct
import sys
import threading
from pathlib import Path
from typing import BinaryIO

REPLY = struct.Struct("<II")
NICENESS = 10
NOISE, RHYTHM_NOISE = 0.3, 0.2
"""About half of Piper's usual. Less variety slurs fewer words."""
LEAD_IN = ", "
"""The voices learnt from recordings cut close, so without a pause first they clip the opening consonant."""


def _listen(requests: BinaryIO, lines: queue.SimpleQueue[str]) -> None:
    for line in requests:
        lines.put(line.decode())
    # The pipe closes however the parent ends, even by SIGKILL.
    os._exit(0)


def _mended(phonemes: str, clearer: dict[str, str]) -> str:
    for slurred, clear in clearer.items():
        phonemes = phonemes.replace(slurred, clear)
    return LEAD_IN + phonemes


def _give_way_to_the_game() -> None:
    if sys.platform == "win32":
        import psutil

        psutil.Process().nice(psutil.BELOW_NORMAL_PRIORITY_CLASS)
    else:
        os.nice(NICENESS)


def main(model: Path, requests: BinaryIO, replies: BinaryIO) -> None:
    _give_way_to_the_game()
    lines: queue.SimpleQueue[str] = queue.SimpleQueue()
    threading.Thread(target=_listen, args=(requests, lines), daemon=True).start()

    os.environ["ORT_DISABLE_TELEMETRY"] = "1"
    import numpy as np
    import onnxruntime
    from piper import PiperConfig, PiperVoice, SynthesisConfig

    # PiperVoice.load would take every core and spin on them, starving the camera.
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = min(max((os.cpu_count() or 1) - 1, 1), 4)
    options.add_session_config_entry("session.intra_op.allow_spinning", "0")
    config = PiperConfig.from_dict(json.loads(Path(f"{model}.json").read_bytes()))
    # Each library is given a bare name. The runtime refuses a path that isn't UTF-8, and espeak-ng one
    # that is long or, on Windows, isn't ASCII.
    os.chdir(model.parent)
    session = onnxruntime.InferenceSession(model.name, options, providers=["CPUExecutionProvider"])
    os.chdir(Path(inspect.getfile(PiperVoice)).parent)
    voice = PiperVoice(session=session, config=config, espeak_data_dir=Path("espeak-ng-data"))
    while True:
        request, sound = json.loads(lines.get()), b""
        manner = SynthesisConfig(
            length_scale=request["length"], noise_scale=NOISE, noise_w_scale=RHYTHM_NOISE
        )
        for sentence in voice.phonemize(request["text"]):
            phonemes = _mended("".join(sentence), request["sounds"])
            samples = np.asarray(voice.phoneme_ids_to_audio(voice.phonemes_to_ids(list(phonemes)), manner))
            sound += (np.clip(samples, -1, 1) * 32_767).astype(np.int16).tobytes()
        replies.write(REPLY.pack(voice.config.sample_rate, len(sound)) + sound)
        replies.flush()


if __name__ == "__main__":
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Windows sends Ctrl-C to every process in the window.
    # What the libraries print would be taken for sound, or would fill a pipe that nobody is reading.
    # And while a thread reads standard input itself, Windows hangs on loading them.
    requests, replies, last_words = map(os.dup, (0, 1, 2))
    for stream in (0, 1, 2):
        os.dup2(os.open(os.devnull, os.O_RDWR), stream)
    try:
        main(Path(sys.argv[1]), os.fdopen(requests, "rb"), os.fdopen(replies, "wb", closefd=False))
    except Exception as error:
        os.write(last_words, " ".join(str(error).split()).encode(errors="replace"))
        os._exit(1)  # A normal exit would trip over the listening thread.
