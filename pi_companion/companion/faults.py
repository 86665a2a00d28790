"""Tells the family when a part fails and when it is back, without nagging about one that flickers."""

import logging
from collections.abc import Mapping

from pi_companion.companion.context import Context

GRACE_SECONDS = {"camera": 4.0, "speaker": 2.0, "panel": 1.0, "storage": 0.0}
SECONDS_BEFORE_REPEATING = 120.0

log = logging.getLogger(__name__)


class FaultReporter:
    def __init__(self, context: Context) -> None:
        self._context = context
        self._since: dict[str, float] = {}
        self._announced: set[str] = set()
        self._last_announced: dict[str, float] = {}
        self._asked_for_a_phone = False

    def current(self) -> Mapping[str, str]:
        parts = self._context.parts
        faults = {
            "camera": parts.sight.fault,
            "speaker": parts.voice.fault,
            "panel": parts.panel.fault,
            "storage": parts.journal.fault or self._context.keeper.fault,
        }
        return {part: fault for part, fault in faults.items() if fault}

    def check(self) -> None:
        now, faults = self._context.activity.now, self.current()
        self._since = {part: self._since.get(part, now) for part in faults}
        for part, since in self._since.items():
            rested = now - self._last_announced.get(part, float("-inf")) >= SECONDS_BEFORE_REPEATING
            if part not in self._announced and now - since >= GRACE_SECONDS[part] and rested:
                self._announce(part)
        for part in sorted(self._announced - faults.keys()):
            self._announced.remove(part)
            first_sight = part == "camera" and self._asked_for_a_phone
            self._context.say("mended.phone" if first_sight else f"mended.{part}")
            if part in ("camera", "speaker"):
                self._context.scenes.top.ask()

    def _announce(self, part: str) -> None:
        self._announced.add(part)
        self._last_announced[part] = self._context.activity.now
        if part == "speaker":  # It can't say so, so it shows it.
            log.warning("%s", self._context.parts.voice.fault)
            self._context.parts.panel.flourish("miss")
            return
        if part == "camera":
            self._asked_for_a_phone = self._context.activity.awaits_a_phone
            if self._asked_for_a_phone:
                del self._last_announced[part]  # It hasn't failed yet, and must be mentioned if it does.
                self._context.say("fault.no-phone")
                self._context.say_address()
                return
        self._context.say(f"fault.{part}")
        if part == "panel":
            self._context.say_address()
        elif part == "camera":
            self._context.scenes.top.ask()
