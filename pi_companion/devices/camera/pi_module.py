"""A Raspberry Pi camera module, through picamera2."""

import math
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from pi_companion.devices.camera.exposure import ExposureHold
from pi_companion.devices.camera.slot import Picture
from pi_companion.errors import DeviceError

MOST_PIXELS = 1640 * 1232
"""About 2.5 pixels a millimetre across a board. More would only cost time."""
LEAST_SENSOR_WIDTH = 1200
CAPTURE_SECONDS = 2.0

# libcamera 0.5.0 ignores AeEnable, and earlier releases lack the two modes, so both ways are asked for.
HOLD = {"AeEnable": False, "ExposureTimeMode": 1, "AnalogueGainMode": 1, "AwbEnable": False}
FOLLOW = {"AeEnable": True, "ExposureTimeMode": 0, "AnalogueGainMode": 0, "AwbEnable": True}
FOCUS_ONCE = {"AfMode": 1, "AfTrigger": 0}
"""Scan, then leave the lens there. It is done for each new scene, since the arm may have been moved."""
MANUAL_FLICKER = 1
"""The Pi can't detect flicker by itself."""

CHECK_THE_RIBBON = "Switch off, reseat both ends of the camera's ribbon, and use the official power supply."


def pictures(frame_rate: int, mains_hertz: int = 50) -> Iterator[Picture]:
    """The camera is never closed: closing can hang, and the end of the process frees it."""
    camera = _open()
    mode = _widest_mode(camera.sensor_modes)
    frame_micros = 1_000_000 // frame_rate
    camera.configure(
        camera.create_video_configuration(
            # RGB888 lies in memory as blue, green, red.
            main={"size": _shrunk(*mode["size"]), "format": "RGB888"},
            # Unless the mode is named, a small picture picks one that crops the board.
            sensor={"output_size": mode["size"], "bit_depth": mode["bit_depth"]},
            controls={"FrameDurationLimits": (frame_micros, frame_micros)},
            buffer_count=3,
        )
    )
    # A lamp flickers twice in each cycle of the mains.
    _set_controls(camera, {"AeFlickerMode": MANUAL_FLICKER, "AeFlickerPeriod": 500_000 // mains_hertz})
    camera.start()
    exposure = ExposureHold()
    while True:
        try:
            picture = camera.capture_array("main", wait=CAPTURE_SECONDS)
        except TimeoutError as error:
            raise DeviceError("The camera stopped sending pictures.", CHECK_THE_RIBBON) from error
        yield picture
        if exposure.watch(picture):
            _set_controls(camera, HOLD | FOCUS_ONCE if exposure.held else FOLLOW)


def _set_controls(camera: Any, wanted: Mapping[str, int]) -> None:
    """Module 2 has no focus, and a control that a camera lacks is an error."""
    camera.set_controls({name: wanted[name] for name in wanted if name in camera.camera_controls})


def _open() -> Any:
    try:
        from picamera2 import Picamera2
    except Exception as error:  # The wrong NumPy gives a ValueError, or an ImportError that names it.
        if "numpy" in str(error).lower():
            fix = "pip has replaced the system's NumPy. Run the installer again."
        else:
            fix = "Run the installer again: it takes picamera2 from apt."
        raise DeviceError("picamera2 can't be loaded ({error}).", fix, error=error) from error
    # libcamera lists webcams too, after the modules.
    if all("/usb" in camera["Id"] for camera in Picamera2.global_camera_info()):
        raise DeviceError("No camera module was found.", CHECK_THE_RIBBON)
    try:
        return Picamera2()
    except RuntimeError as error:
        raise DeviceError("The camera is busy.", "Stop the other program that is using it.") from error


def _widest_mode(modes: Sequence[Mapping[str, Any]]) -> Mapping[str, Any]:
    """The smallest mode that sees the whole sensor in enough detail."""

    def view(mode: Mapping[str, Any]) -> int:
        _left, _top, width, height = mode["crop_limits"]
        return int(width * height)

    whole = [mode for mode in modes if view(mode) >= 0.97 * max(map(view, modes))]
    detailed = [mode for mode in whole if mode["size"][0] >= LEAST_SENSOR_WIDTH] or whole
    return min(detailed, key=lambda mode: (mode["size"], -mode["bit_depth"]))


def _shrunk(width: int, height: int) -> tuple[int, int]:
    scale = min(1.0, math.sqrt(MOST_PIXELS / (width * height)))
    return 2 * round(width * scale / 2), 2 * round(height * scale / 2)
