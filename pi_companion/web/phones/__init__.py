"""A phone as the camera, the panel or the speaker.

Start at `routes.py`. The pages are in `static/phone/`. See docs/phones.md.
"""

from collections.abc import Callable
from dataclasses import dataclass
from typing import TYPE_CHECKING

from pi_companion.devices.audio.phone_speaker import PhoneSpeaker
from pi_companion.web.auth.pairing import Pairing
from pi_companion.web.auth.roles import CAMERA, GROWN_UP, PANEL, Role

if TYPE_CHECKING:
    from pi_companion.devices.camera.phone import PhoneCamera

PARTS: tuple[Role, ...] = (CAMERA, PANEL)
"""Each is an option of `play`, and the path of a page."""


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
        """Opens the role's page, and pairs one phone. None if no phone can have the role."""
        origin = self.origin()
        if origin is None or (role == CAMERA and self.camera is None):
            return None
        # A browser keeps what follows the # out of its requests, and so out of any log.
        return f"{origin}/{'pair' if role == GROWN_UP else role}#{pairing.invite(role)}"
