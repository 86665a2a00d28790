"""Stands in for Piper under the real worker: it hums, and notes what it was asked to say.

"Wait." blocks until the test opens the gate, and "Crash." kills the process.
"""

import os
from dataclasses import dataclass
from pathlib import Path

import numpy as np


@dataclass
class PiperConfig:
    sample_rate: int

    @staticmethod
    def from_dict(config):
        return PiperConfig(config["audio"]["sample_rate"])


@dataclass
class SynthesisConfig:
    length_scale: float
    noise_scale: float
    noise_w_scale: float


@dataclass
class PiperVoice:
    session: object
    config: PiperConfig
    espeak_data_dir: Path

    def phonemize(self, text):
        desk = Path(os.environ["PRETEND_PIPER_DESK"])
        with (desk / "asked").open("a", encoding="utf-8") as asked:
            print(text, file=asked)
        print("Libraries chatter on stdout.", flush=True)
        if text == "Wait.":
            (desk / "gate").read_bytes()
        if text == "Crash.":
            os._exit(1)
        return [list(text)]

    def phonemes_to_ids(self, phonemes):
        return list(map(ord, phonemes))

    def phoneme_ids_to_audio(self, phoneme_ids, syn_config):
        time = np.arange(0, syn_config.length_scale / 2, 1 / self.config.sample_rate)
        return (np.sin(2 * np.pi * 1000 * time) / 4).astype(np.float32)
