"""Stands in for picamera2. The folder named by FAKE_CAMERA holds its orders and its records.

`state` says what is wrong with it, `model` which module it is, and `lamp` the light in the room, in lux.
"""

import ctypes
import os
import time
from pathlib import Path

import numpy as np

COMMON_CONTROLS = {"AeEnable", "AwbEnable", "FrameDurationLimits", "AeFlickerMode", "AeFlickerPeriod"}
CORRECTION_A_FRAME = 0.15
"""As the Pi's own tuning has it. The loop knows only the clipped picture, and not the light."""
MODULES = {
    "2": {
        "sensor": (3280, 2464),
        "controls": COMMON_CONTROLS,
        "modes": [
            ((640, 480), 10, (1000, 752, 1280, 960)),
            ((1640, 1232), 8, (0, 0, 3280, 2464)),
            ((1640, 1232), 10, (0, 0, 3280, 2464)),
            ((1920, 1080), 10, (680, 692, 1920, 1080)),
            ((3280, 2464), 10, (0, 0, 3280, 2464)),
        ],
    },
    # With the controls of libcamera 0.5.0, which lists AeEnable and ignores it.
    "3": {
        "sensor": (4608, 2592),
        "controls": COMMON_CONTROLS | {"AfMode", "AfTrigger", "ExposureTimeMode", "AnalogueGainMode"},
        "modes": [
            ((1536, 864), 10, (768, 432, 3072, 1728)),
            ((2304, 1296), 10, (0, 0, 4608, 2592)),
            ((4608, 2592), 10, (0, 0, 4608, 2592)),
        ],
    },
}


def _record(name):
    return Path(os.environ["FAKE_CAMERA"], name)


def _order(name, default):
    return _record(name).read_text() if _record(name).exists() else default


def _hang():
    """As C code does: holding the interpreter's lock, so that no other thread can come to the rescue."""
    _record("hung").touch()
    if os.name == "nt":  # Its only driver is OpenCV, which lets other threads run.
        time.sleep(600)
    ctypes.PyDLL(None).sleep(120)


if _order("state", "") == "wrong numpy":
    raise ValueError("numpy.dtype size changed, may indicate binary incompatibility")


class Picamera2:
    """It sees a grey table with a blue mark in the sensor's top left corner."""

    latest = None

    @staticmethod
    def global_camera_info():
        return {
            "unplugged": [],
            "only a webcam": [{"Id": "/base/axi/pcie@120000/rp1/usb@200000-1:1.0-046d:0825", "Num": 0}],
        }.get(_order("state", ""), [{"Id": "/base/soc/i2c0mux/i2c@1/imx@1a", "Num": 0}])

    def __init__(self, camera_num=0, verbose_console=None, tuning=None, allocator=None):
        if _order("state", "") == "busy":
            raise RuntimeError("Camera __init__ sequence did not complete.")
        _record("pid").write_text(str(os.getpid()))
        self._module = MODULES[_order("model", "2")]
        self._gain = 1.0
        self._started = False
        self.controls = {}
        self.scans = 0
        Picamera2.latest = self

    @property
    def sensor_modes(self):
        modes = self._module["modes"]
        return [{"size": size, "bit_depth": bits, "crop_limits": crop} for size, bits, crop in modes]

    @property
    def camera_controls(self):
        return dict.fromkeys(self._module["controls"], (0, 1, 0))

    def create_video_configuration(
        self,
        main=None,
        lores=None,
        raw=None,
        transform=None,
        colour_space=None,
        buffer_count=6,
        controls=None,
        display="main",
        encode="main",
        queue=True,
        sensor=None,
        use_case="video",
    ):
        assert set(main or {}) <= {"format", "size", "stride", "preserve_ar"}
        assert set(sensor or {}) <= {"bit_depth", "output_size"}
        main = {"format": "XBGR8888", "size": (1280, 720), **(main or {})}
        return {"main": main, "sensor": sensor or {}, "controls": controls or {}}

    def configure(self, camera_config="preview"):
        self.config = camera_config
        self.set_controls(camera_config["controls"])
        named = camera_config["sensor"].get("output_size")
        modes = self._module["modes"]
        self._crop = next((crop for size, _, crop in modes if size == named), modes[0][2])

    def start(self, config=None, show_preview=False):
        self._started = True

    def set_controls(self, controls):
        for name in set(controls) - self._module["controls"]:
            raise RuntimeError(f"Control {name} is not advertised by libcamera")
        self.controls.update(controls)
        if "AeFlickerPeriod" in controls:
            _record("flicker").write_text(str(controls["AeFlickerPeriod"]))
        self.scans += "AfTrigger" in controls

    def capture_array(self, name="main", wait=None, signal_function=None):
        state = _order("state", "")
        if state == "hang" or not self._started:
            _hang()
        if state == "crash":
            os._exit(139)
        if state == "timeout":
            raise TimeoutError
        if state == "broken":
            raise OSError("Input/output error")
        time.sleep(float(_order("frame seconds", "0")))
        level = min(255, round(100 * float(_order("lamp", "1")) * self._gain))
        if self._exposes_itself():
            wanted = self._gain * min(100 / max(level, 1), 10)
            self._gain += (wanted - self._gain) * CORRECTION_A_FRAME
        width, height = self.config["main"]["size"]
        channels = 3 if self.config["main"]["format"] in ("RGB888", "BGR888") else 4
        picture = np.full((height, width, channels), level, np.uint8)
        if self._crop == (0, 0, *self._module["sensor"]):
            picture[:8, :8, :3] = (255, 0, 0) if self.config["main"]["format"] == "RGB888" else (0, 0, 255)
        return picture

    def close(self):
        _hang()

    def _exposes_itself(self):
        if "ExposureTimeMode" in self._module["controls"]:
            return not self.controls.get("ExposureTimeMode")
        return self.controls.get("AeEnable", True)
