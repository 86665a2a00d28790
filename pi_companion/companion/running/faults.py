"""Tells the family when a part fails and when it is back, without nagging about one that flickers."""

import logging
from collections import defaultdict
from collections.abc import Mapping

from pi_companion.companion.scenes.playing import Playing
from pi_companion.companion.services.context import Context

GRACE_SECONDS = {"camera": 4.0, "speaker": 2.0, "panel": 1.0, "storage": 0.0}
MOST_UNHEEDED, UNHEEDED_SECONDS = 2, 120.0
"""A part's failures are mentioned only so often in so long, while nobody does anything."""
SECONDS_TO_LOOK_ROUND = 2.5
"""Once sight is back, the question waits for what the table may have to say."""

log = logging.getLogger(__name__)


class FaultReporter:
    """A camera that has stopped, one in the dark and one that has lost the board are all the one trouble."""

    def __init__(self, context: Context) -> None:
        self._context = context
        self._since: dict[str, float] = {}
        self._announced: dict[str, str] = {}
        """Each part that the family knows to be in trouble, with the phrasebook's name for that."""
        self._announced_at: defaultdict[str, list[float]] = defaultdict(list)
        self._sight_back_at: float | None = None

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
        now, troubles = self._context.activity.now, self._troubles()
        self._since = {part: self._since.get(part, now) for part in troubles}
        for part, trouble in troubles.items():
            if part not in self._announced and self._is_worth_saying(part, trouble):
                self._announce(part, trouble)
        for part in sorted(self._announced.keys() - troubles.keys()):
            self._announce_return(self._announced.pop(part))
        self._ask_after_looking_round()

    def _troubles(self) -> dict[str, str]:
        activity, troubles = self._context.activity, {part: part for part in self.current()}
        if self._context.parts.panel.jammed:
            troubles["panel"] = "stuck"
        if activity.awaits_a_phone:
            troubles["camera"] = "no-phone"
        elif activity.cannot_see:
            troubles.setdefault("camera", "dark" if activity.blind else "no-board")
        return troubles

    def _matters(self, trouble: str) -> bool:
        """The light goes off and the board is put away every evening. That is news only in mid-game."""
        top = self._context.scenes.top
        return not top.is_resting and (trouble not in ("dark", "no-board") or isinstance(top, Playing))

    def _is_worth_saying(self, part: str, trouble: str) -> bool:
        activity = self._context.activity
        has_lasted = trouble == "no-board" or activity.now - self._since[part] >= GRACE_SECONDS[part]
        heeded_at = max(activity.acted_at, activity.now - UNHEEDED_SECONDS)
        self._announced_at[part] = [at for at in self._announced_at[part] if at >= heeded_at]
        return has_lasted and self._matters(trouble) and len(self._announced_at[part]) < MOST_UNHEEDED

    def _announce(self, part: str, trouble: str) -> None:
        context = self._context
        self._announced[part] = trouble
        self._announced_at[part].append(context.activity.now)
        if part == "speaker":  # It can't say so, so it shows it.
            log.warning("%s", context.parts.voice.fault)
            context.parts.panel.flourish("miss")
            return
        context.say(f"fault.{trouble}")
        if trouble in ("panel", "no-phone"):
            if trouble == "panel" or not ((address := context.parts.address()) and address.is_on_screen):
                context.say_address()
        elif trouble == "stuck" and (address := context.parts.address()):
            context.announcer.say([context.narrator.address(address.spoken)])  # No code: a child can do this.
        elif part == "camera":
            context.scenes.top.ask()

    def _announce_return(self, trouble: str) -> None:
        if not self._matters(trouble):
            return
        self._context.say(f"mended.{trouble}")
        if trouble == "speaker":
            self._context.scenes.top.ask()
        elif trouble not in ("panel", "stuck", "storage"):
            self._sight_back_at = self._context.activity.now

    def _ask_after_looking_round(self) -> None:
        activity, back_at = self._context.activity, self._sight_back_at
        if back_at is not None and activity.now >= back_at + SECONDS_TO_LOOK_ROUND:
            self._sight_back_at = None
            if activity.acted_at < back_at and not activity.cannot_see:
                self._context.scenes.top.ask()
