"""A phone as the camera, the panel or the speaker.

Start at `routes.py`. The pages are in `static/phone/`. See docs/phones.md.
"""

from collections.abc import Callable
from dataclasses import dataclass
from typing import TYPE_CHECKING, Literal

from pi_companion.devices.audio.phone_speaker import PhoneSpeaker
from pi_companion.web.auth.pairing import Pairing

if TYPE_CHECKING:
    from pi_companion.devices.camera.phone import PhoneCamera

Role = Literal["camera", "panel"]
"""Each is an option of `play`, and the path of a page."""
ROLES: tuple[Role, ...] = ("camera", "panel")


@dataclass
class Phones:
    """The parts that a phone may stand in for, and where it finds the companion."""

    camera: "PhoneCamera | None" = None
    speaker: PhoneSpeaker | None = None
    invited: bool = False
    """The family has chosen to let phones in from the home network."""
    origin: Callable[[], str | None] = lambda: None
    """Such as `https://192.168.1.23:8081`, once that is listening."""

    def link(self, role: Role, pairing: Pairing) -> str | None:
        """Opens that page, and pairs the phone. None if no phone can have the role."""
        origin = self.origin()
        if origin is None or (role == "camera" and self.camera is None):
            return None
        # A browser keeps what follows the # out of its requests, and so out of any log.
        return f"{origin}/{role}#{pairing.invite()}"
