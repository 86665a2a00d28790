"""Measurements of speed, memory and accuracy. Run each as `python -m benchmarks.NAME`."""

import os

os.environ["HF_HUB_OFFLINE"] = "1"  # Or each game on an empty data folder would download a voice.
