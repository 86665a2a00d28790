"""Stands in for Piper under the real worker: it hums, and notes what it was asked to say.

"Wait." blocks until the test opens the gate, and "Crash." kills the process.
"""

import os
from dataclasses import dataclass
from pathlib import Path
from types import SimpleNamespace

import numpy as np


@dataclass
class PiperConfig:
    sample_rate: int

    @staticmethod
    def from_dict(config):
        return PiperConfig(config["audio"]["sample_rate"])


@dataclass
class PiperVoice:
    session: object
    config: PiperConfig

    def synthesize(self, text):
        desk = Path(os.environ["PRETEND_PIPER_DESK"])
        with (desk / "asked").open("a", encoding="utf-8") as asked:
            print(text, file=asked)
        print("Libraries chatter on stdout.", flush=True)
        if text == "Wait.":
            (desk / "gate").read_bytes()
        if text == "Crash.":
            os._exit(1)
        time = np.arange(self.config.sample_rate // 2) / self.config.sample_rate
        hum = (8000 * np.sin(2 * np.pi * 1000 * time)).astype(np.int16)
        yield SimpleNamespace(audio_int16_bytes=hum.tobytes())
