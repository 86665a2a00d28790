"""The peak memory of `play` with a phone as its camera, on Linux: python -m benchmarks.phone_memory

The real command is sent pictures of the virtual table over https, as the camera's page sends them.
It finds the board, plays on it, and is watched on the grown-up's page meanwhile.
"""

import os
import re
import ssl
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import cv2
import httpx2

from pi_companion.devices.clock import SystemClock
from pi_companion.virtual.table import VirtualTable

LIMIT_MB = 250
SECONDS = 60
PHONE_SIZE, QUALITY, FRAME_SECONDS = (1440, 1080), 80, 0.1
TURN_SECONDS = 4


def _picture(table: VirtualTable) -> bytes:
    """The virtual camera's, with as much table above and below as makes it a phone's shape."""
    frame = table.camera.read(1)
    assert frame is not None
    width, height = PHONE_SIZE
    wide = cv2.resize(frame.image, (width, frame.image.shape[0] * width // frame.image.shape[1]))
    margin = (height - len(wide)) // 2
    whole = cv2.copyMakeBorder(wide, margin, height - len(wide) - margin, 0, 0, cv2.BORDER_REPLICATE)
    return cv2.imencode(".jpg", whole, [cv2.IMWRITE_JPEG_QUALITY, QUALITY])[1].tobytes()


def _play_a_while(page: httpx2.Client, phone: httpx2.Client) -> None:
    table, began, turns = VirtualTable(SystemClock(), "snakes-and-ladders", seed=1), time.monotonic(), 0
    while (now := time.monotonic()) < began + SECONDS:
        phone.post("/api/phone/frame?page=bench", content=_picture(table))
        view = page.get("/api/view").json()
        for piece, space in view["moves_due"].items():
            table.put(piece, space)
        if now > began + turns * TURN_SECONDS:
            turns += 1
            page.get("/api/camera/annotated")
            if view["asking"] == "throw":
                table.throw()
            elif view["asking"] == "go":
                page.post("/api/press", json={"button": "go"})
        time.sleep(max(0.0, now + FRAME_SECONDS - time.monotonic()))
    if not view["state"] or not any(view["state"]["positions"].values()):
        raise SystemExit(f"No throw was played, so this proves nothing: {view}")


def peak_megabytes(home: Path) -> float:
    options = ["--camera", "phone", "--players", "red,blue", "--listen", "127.0.0.1", "--port", "0"]
    with subprocess.Popen(
        [sys.executable, "-m", "pi_companion", "play", *options],
        env=os.environ | {"PI_COMPANION_HOME": str(home)},
        stdout=subprocess.DEVNULL,
        stderr=subprocess.PIPE,
        text=True,
    ) as play:
        try:
            assert play.stderr is not None
            url = next(found[0] for line in play.stderr if (found := re.search(r"http://\S+", line)))
            with httpx2.Client(base_url=url, trust_env=False, timeout=60) as page:
                origin, key = page.get("/api/phone/links").json()["camera"]["link"].split("/camera#")
                trust = ssl.create_default_context(cafile=home / "https" / "certificate.pem")
                with httpx2.Client(base_url=origin, verify=trust, trust_env=False, timeout=60) as phone:
                    phone.post("/api/pair", json={"key": key}).raise_for_status()
                    _play_a_while(page, phone)
            status = Path(f"/proc/{play.pid}/status").read_text()
        finally:
            play.terminate()
    return int(re.findall(r"VmHWM:\s*(\d+)", status)[0]) * 1024 / 1e6


def main() -> None:
    with tempfile.TemporaryDirectory() as home:
        for start in ("The first start, which draws the printed boards", "A later start"):
            print(f"{start}: {peak_megabytes(Path(home)):.0f} MB at the peak (target {LIMIT_MB})", flush=True)


if __name__ == "__main__":
    main()
