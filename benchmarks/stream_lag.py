"""How far an H.264 stream's pictures are behind, on loopback: python -m benchmarks.stream_lag"""

import os
import statistics
import threading
import time
from contextlib import closing

import cv2

from pi_companion.devices.camera import open_camera
from pi_companion.devices.clock import SystemClock
from tests.devices.stream_servers import H264, number_of, streaming

FRAMES, SETTLED, FRAME_SECONDS = 60, 40, 0.1
CORES = 16


def lags() -> list[float]:
    """From the sending of each frame to the reading of it, once FFmpeg has studied the stream."""
    sent_at: list[float] = []
    with streaming(H264) as app, closing(open_camera(f"rtsp://{app.address}/", SystemClock())) as camera:

        def send() -> None:
            for number in range(FRAMES):
                time.sleep(FRAME_SECONDS)
                sent_at.append(time.monotonic())
                app.cues.put(number)

        sender, found = threading.Thread(target=send), []
        sender.start()
        while sender.is_alive():
            if (frame := camera.read(FRAME_SECONDS)) and len(sent_at) > SETTLED:
                found.append(time.monotonic() - sent_at[number_of(frame)])
    return found


def main() -> None:
    # OpenCV 4.6 ignores this, and goes by the real cores.
    os.environ["OPENCV_FFMPEG_THREADS"] = str(CORES)
    lag = statistics.median(lags())
    print(f"OpenCV {cv2.__version__}: {lag:.2f} s, or {lag / FRAME_SECONDS:.1f} frames (target 1)")


if __name__ == "__main__":
    main()
