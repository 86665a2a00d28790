"""What watches the table: that which the flags name, or else that which was chosen in the guided start."""

import sys
from dataclasses import dataclass

from pi_companion.cli.play_options import PHONE, PlayOptions
from pi_companion.devices.camera.discovery import find_webcams
from pi_companion.store.start import MOST_WEBCAMS, Choices, Watcher


@dataclass(frozen=True)
class Watching:
    """All that can be changed only by opening the devices and the page afresh."""

    watcher: Watcher
    takes_phones: bool
    webcam: int | None = None
    """Which of the computer's, unless a flag names the camera or a Pi finds its own."""

    @classmethod
    def of(cls, order: PlayOptions, choices: Choices, *, on_pi: bool) -> "Watching":
        on_offer = watchers_on_offer(order, on_pi=on_pi)
        watcher = _by_the_flags(order) or (choices.watcher if choices.watcher in on_offer else None)
        watcher = watcher or ("webcam" if on_pi else "virtual")
        is_appliance = on_pi and watcher != "virtual"
        return cls(
            watcher,
            takes_phones=is_appliance
            or watcher == "phone"
            or bool(order.phone_roles)
            or choices.takes_phones,
            webcam=choices.webcam if watcher == "webcam" and on_offer and not on_pi else None,
        )

    def source(self, order: PlayOptions) -> str:
        """Of a real table, as `--camera` would name it."""
        if self.watcher == "phone":
            return PHONE
        if self.webcam is None:
            return order.arguments.camera or "auto"
        found = webcams() or ["0"]  # The first that is plugged in will have that number.
        return found[min(self.webcam, len(found) - 1)]


def watchers_on_offer(order: PlayOptions, *, on_pi: bool) -> tuple[Watcher, ...]:
    if _by_the_flags(order):
        return ()
    return ("phone", "webcam") if on_pi or order.arguments.table else ("phone", "webcam", "virtual")


def webcams() -> list[str]:
    """Only Linux lists them without opening each. Elsewhere they are numbered from 0."""
    found = find_webcams() if sys.platform == "linux" else [str(n) for n in range(MOST_WEBCAMS)]
    return found[:MOST_WEBCAMS]


def _by_the_flags(order: PlayOptions) -> Watcher | None:
    if order.arguments.virtual or order.rough:
        return "virtual"
    if order.arguments.camera:
        return "phone" if order.arguments.camera == PHONE else "webcam"
    return None
