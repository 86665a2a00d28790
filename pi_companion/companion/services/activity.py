"""What the camera last saw, and how long ago anybody moved, acted or spoke."""

import math

from pi_companion.companion.services.announcer import Announcer
from pi_companion.companion.sight.observation import Glance, Sight
from pi_companion.devices.protocols import NO_PHONE_YET, Clock
from pi_companion.shelf.tables import Table
from pi_companion.vision.sightings import Occupancy

REMINDER_SECONDS = (8.0, 25.0)
BOARD_MISSED_SECONDS = 4.0
"""A bump or a leaning child hides the board for less than this."""


class Activity:
    def __init__(self, clock: Clock, sight: Sight, announcer: Announcer) -> None:
        self._clock, self._sight, self._announcer = clock, sight, announcer
        self.glance = Glance()
        self.acted_at = self.now
        self.reminders = 0
        """How many have been given since anybody acted."""
        self.could_not_see_at = -math.inf
        """The last moment at which `cannot_see` held."""
        self._table: Table | None = None
        self.last_board_seen: str | None = None
        self._in_view_at = self.now

    def notice(self, glance: Glance) -> None:
        self.glance = glance
        if glance.table:
            self.last_board_seen, self._in_view_at = glance.table, self.now

    def look_for(self, table: Table | None) -> None:
        """Call this at every step, with the board that the camera is told to watch."""
        if self.cannot_see:
            self.could_not_see_at = self.now
        is_another = (table and table.key) != (self._table and self._table.key)
        if is_another or self.blind or not self._sight.has_searched:  # Nothing is known of the board yet.
            self._in_view_at = self.now
        self._table = table

    @property
    def now(self) -> float:
        return self._clock.now()

    @property
    def blind(self) -> bool:
        """There is no picture, or it shows nothing."""
        return self._sight.fault is not None or self.glance.blind

    @property
    def board_gone_for(self) -> float:
        return self.now - self._in_view_at

    @property
    def misses_the_board(self) -> bool:
        """A taught board that has never been in view may have no picture, and is played by the die alone."""
        table = self._table
        is_watched = table is not None and (table.printed or table.key == self.last_board_seen)
        return is_watched and self.board_gone_for >= BOARD_MISSED_SECONDS

    @property
    def cannot_see(self) -> bool:
        return self.blind or self.misses_the_board

    @property
    def awaits_a_phone(self) -> bool:
        """It is blind only because no phone has yet offered to be its camera."""
        return self._sight.fault == NO_PHONE_YET

    def occupancy_of(self, table: Table | None) -> Occupancy | None:
        """None unless this table is in view."""
        in_view = table is not None and self.glance.table == table.key and not self.blind
        return self.glance.occupancy if in_view else None

    @property
    def quiet_for(self) -> float:
        """Seconds since anybody acted or anything was said."""
        return 0.0 if self._announcer.busy else self.now - max(self.acted_at, self._announcer.quiet_since)

    @property
    def still_for(self) -> float:
        """Seconds since anything moved on the table."""
        if self.blind:
            return math.inf
        return 0.0 if self.glance.still_since is None else self.now - self.glance.still_since

    @property
    def idle_for(self) -> float:
        return min(self.quiet_for, self.still_for)

    def somebody_acted(self) -> None:
        self.acted_at, self.reminders = self.now, 0

    def take_reminder(self) -> bool:
        """Whether a reminder is due. Each is due once, and after the last there is silence."""
        due = self.reminders < len(REMINDER_SECONDS) and self.idle_for >= REMINDER_SECONDS[self.reminders]
        self.reminders += due
        return due
