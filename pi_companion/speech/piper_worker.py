"""Runs Piper in a process of its own: a line of JSON in, a rate, a length and 16-bit samples out.

It is started as a script, and imports nothing else from pi_companion.
"""

import json
import os
import queue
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


def _listen(lines: queue.SimpleQueue[str]) -> None:
    for line in sys.stdin.buffer:
        lines.put(line.decode())
    # The pipe closes however the parent ends, even by SIGKILL.
    os._exit(0)


def _mended(phonemes: str, clearer: dict[str, str]) -> str:
    for slurred, clear in clearer.items():
        phonemes = phonemes.replace(slurred, clear)
    return LEAD_IN + phonemes


def main(model: str, replies: BinaryIO) -> None:
    os.nice(NICENESS)
    lines: queue.SimpleQueue[str] = queue.SimpleQueue()
    threading.Thread(target=_listen, args=(lines,), daemon=True).start()

    os.environ["ORT_DISABLE_TELEMETRY"] = "1"
    import numpy as np
    import onnxruntime
    from piper import PiperConfig, PiperVoice, SynthesisConfig

    # PiperVoice.load would take every core and spin on them, starving the camera.
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = min(max((os.cpu_count() or 1) - 1, 1), 4)
    options.add_session_config_entry("session.intra_op.allow_spinning", "0")
    with Path(model).open("rb") as file:  # The runtime refuses a path that isn't UTF-8.
        session = onnxruntime.InferenceSession(
            f"/dev/fd/{file.fileno()}", options, providers=["CPUExecutionProvider"]
        )
    config = PiperConfig.from_dict(json.loads(Path(f"{model}.json").read_bytes()))
    voice = PiperVoice(session=session, config=config)
    while True:
        request, sound = json.loads(lines.get()), b""
        manner = SynthesisConfig(
            length_scale=request["length"], noise_scale=NOISE, noise_w_scale=RHYTHM_NOISE
        )
        for sentence in voice.phonemize(request["text"]):
            phonemes = _mended("".join(sentence), request["sounds"])
            signal = np.asarray(voice.phoneme_ids_to_audio(voice.phonemes_to_ids(list(phonemes)), manner))
            sound += (np.clip(signal, -1, 1) * 32_767).astype(np.int16).tobytes()
        replies.write(REPLY.pack(voice.config.sample_rate, len(sound)) + sound)
        replies.flush()


if __name__ == "__main__":
    # What the libraries print would be taken for sound, or would fill a pipe that nobody is reading.
    replies, last_words = os.dup(1), os.dup(2)
    for stream in (1, 2):
        os.dup2(os.open(os.devnull, os.O_WRONLY), stream)
    try:
        main(sys.argv[1], os.fdopen(replies, "wb", closefd=False))
    except Exception as error:
        os.write(last_words, " ".join(str(error).split()).encode(errors="replace"))
        os._exit(1)  # A normal exit would trip over the listening thread.
