"""Live cameras. Each runs in a process of its own, because their libraries can hang beyond recall.

A phone is the exception: it brings its pictures to `phone.py` itself.
"""

from pi_companion.devices.camera.discovery import find_camera
from pi_companion.devices.camera.supervisor import LiveCamera, open_camera

__all__ = ["LiveCamera", "find_camera", "open_camera"]
