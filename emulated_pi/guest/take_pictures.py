"""Runs in the machine with the installed companion's Python, and prints what its webcam driver gave."""

import json
import sys
from contextlib import closing
from pathlib import Path

from pi_companion.devices.camera import open_camera
from pi_companion.devices.camera.webcam_controls import GAIN, Controls
from pi_companion.devices.clock import SystemClock

WEBCAM = "/dev/video0"
MOST_FRAMES = 60
BARS = 8


def main() -> None:
    controls, frames, is_held = Controls(Path(WEBCAM)), 0, False
    with closing(open_camera(WEBCAM, SystemClock())) as camera:
        while frames < MOST_FRAMES and not is_held:
            if frame := camera.read(timeout=1):
                picture, frames = frame.image, frames + 1
                is_held = controls.get(GAIN.switch) == GAIN.off
            if camera.fault:
                sys.exit(camera.fault)
    height, width = picture.shape[:2]
    bars = picture[height * 3 // 4, width // BARS // 2 :: width // BARS].tolist()
    given_back = controls.get(GAIN.switch) in GAIN.on
    print(json.dumps({"frames": frames, "bars": bars, "held": is_held, "given back": given_back}))


if __name__ == "__main__":
    main()
