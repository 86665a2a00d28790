"""Runs the camera's frames through vision, and passes what it finds to the game loop."""

import logging
import threading
from collections import deque
from collections.abc import Sequence
from dataclasses import replace

from pi_companion.companion.sight.observation import Focus, Glance
from pi_companion.companion.sight.wrong_sheet import WrongSheet
from pi_companion.devices.protocols import Camera, Frame, Wake
from pi_companion.errors import CompanionError
from pi_companion.rules.catalog import MARKERS
from pi_companion.rules.die import Die
from pi_companion.shelf.tables import Table
from pi_companion.vision.board.recognition import Sign, recognise, sign_of
from pi_companion.vision.calibration import Calibration
from pi_companion.vision.cards import card_in_view
from pi_companion.vision.pixels import use_one_core
from pi_companion.vision.sightings import DieLost, Image, MaybeThrow, Occupancy, Sighting, Throw
from pi_companion.vision.watcher import Watcher

DOUBTS_KEPT = 3
SECONDS_BETWEEN_CARD_LOOKS = 0.25
FIRST_SEARCH_PAUSE, LONGEST_SEARCH_PAUSE = 1.0, 30.0

log = logging.getLogger(__name__)


class CameraSight:
    """Call `look` for each frame, or `keep_looking` to have a thread do so."""

    def __init__(self, camera: Camera, wake: Wake) -> None:
        use_one_core()
        self._camera, self._wake = camera, wake
        self._focus = Focus()
        self._table: Table | None = None
        self._searched_for: Table | None = None
        self._watcher = Watcher(None)
        self._wrong_sheet = WrongSheet(None, None)
        self._strange_die: str | None = None
        self._is_loose = False
        self._signs: dict[tuple[str, int], Sign | None] = {}
        self._glances: deque[Glance] = deque()
        self._latest = Glance()
        self._doubts: deque[tuple[str, Image]] = deque(maxlen=DOUBTS_KEPT)
        self._image: Image | None = None
        self._card: str | None = None
        self._next_card_look = self._searched_at = float("-inf")
        self._search_pause = FIRST_SEARCH_PAUSE
        self._trouble: str | None = None
        self._watching = threading.Lock()
        self._closing = threading.Event()
        self._thread = threading.Thread(target=self._look_until_closed, name="vision", daemon=True)

    @property
    def fault(self) -> str | None:
        return self._camera.fault or self._trouble

    @property
    def has_searched(self) -> bool:
        return self._searched_for == self._focus.table

    def focus(self, focus: Focus) -> None:
        self._focus = focus

    def glances(self) -> list[Glance]:
        return [self._glances.popleft() for _ in range(len(self._glances))]

    def frame(self, annotated: bool = False) -> Image | None:
        """The plain picture never waits for a slow look to end."""
        image = None if self._camera.fault else self._image
        if image is None or not annotated:
            return image
        with self._watching:
            return self._watcher.draw(image)

    def doubts(self) -> Sequence[tuple[str, Image]]:
        return tuple(self._doubts)

    def look(self, timeout: float = 0.0) -> Frame | None:
        """Take in one frame, if the camera has one."""
        frame = self._camera.read(timeout)
        if frame is not None:
            self.take_in(frame)
        return frame

    def take_in(self, frame: Frame) -> None:
        with self._watching:
            before, self._latest = self._latest, self._glance(frame, self._focus)
            self._glances.append(self._latest)
            self._searched_for = self._table if self._watcher.has_searched else None
        # The loop collects the glances at a still table when it next wakes by itself.
        if self._latest.sightings or self._latest != replace(before, at=frame.at):
            self._wake()

    def keep_looking(self) -> None:
        self._thread.start()

    def close(self) -> None:
        self._closing.set()
        if self._thread.is_alive():
            # The first look is slow, and Python crashes if it exits while a thread is inside OpenCV.
            self._thread.join(timeout=15)
        self._camera.close()

    def _look_until_closed(self) -> None:
        while not self._closing.is_set():
            try:
                if self.look(timeout=0.5):
                    self._trouble = None
            except Exception as error:
                # Whatever a frame does to vision, the buttons must go on carrying the game.
                log.exception("A frame could not be read")
                self._trouble = f"A frame could not be read: {error}"
                self._watcher, self._table = Watcher(None), None
                self._wake()
                self._closing.wait(2)

    def _glance(self, frame: Frame, focus: Focus) -> Glance:
        if focus.table != self._table:
            self._turn_to(focus.table)
        self._image = frame.image
        self._watcher.expect(focus.expected)
        sightings = tuple(self._watcher.watch(frame.image, frame.at))
        self._remember_doubts(sightings, frame.image)
        in_view = self._table.key if self._table and self._watcher.board_in_view else None
        if in_view and self._wrong_sheet.is_in(frame.image, frame.at, self._watcher.still_since):
            in_view = None
        is_found = bool(in_view) and not self._is_loose
        if is_found or not focus.among:
            self._signs.clear()
        return Glance(
            at=frame.at,
            table=in_view,
            sightings=sightings,
            occupancy=self._watcher.occupancy if in_view else Occupancy(),
            still_since=self._watcher.still_since,
            is_loose=self._is_loose,
            recognised=None if is_found else self._search(frame, focus.among),
            card=self._new_card(frame, focus.cards),
            strange_die=self._strange_die,
            blind=self._watcher.blind,
        )

    def _turn_to(self, table: Table | None) -> None:
        calibration = _calibration_of(table) if table else None
        self._watcher, self._table = Watcher(calibration, table.board.die.count if table else None), table
        self._is_loose = calibration is not None and calibration.is_loose
        readable = {str(face.name) for face in calibration.faces} if calibration else set()
        is_strange = table and not _can_read(table.board.die, readable)
        self._strange_die = table.key if table and is_strange else None
        self._wrong_sheet = WrongSheet(table, calibration)

    def _sign_of(self, table: Table) -> Sign | None:
        edition = table.key, table.edition
        if edition not in self._signs:
            calibration = _calibration_of(table)
            self._signs[edition] = sign_of(calibration) if calibration else None
        return self._signs[edition]

    def _search(self, frame: Frame, among: Sequence[Table]) -> str | None:
        """Searching is dear, so it happens once the table settles and then more and more seldom."""
        still_since = self._watcher.still_since
        if not among or still_since is None:
            return None
        if still_since > self._searched_at:
            self._search_pause = FIRST_SEARCH_PAUSE
        if frame.at < self._searched_at + self._search_pause:
            return None
        self._searched_at = frame.at
        self._search_pause = min(2 * self._search_pause, LONGEST_SEARCH_PAUSE)
        return recognise(frame.image, {table.key: sign for table in among if (sign := self._sign_of(table))})

    def _new_card(self, frame: Frame, wanted: bool) -> str | None:
        """A card counts once: it must leave the view before it can count again."""
        if not (wanted or self._card) or frame.at < self._next_card_look:
            return None
        self._next_card_look = frame.at + SECONDS_BETWEEN_CARD_LOOKS
        before, self._card = self._card, card_in_view(frame.image, MARKERS, mirrored=self._watcher.mirrored)
        return self._card if self._card != before else None

    def _remember_doubts(self, sightings: Sequence[Sighting], image: Image) -> None:
        for sighting in sightings:
            match sighting:
                case Throw(value=None):
                    self._doubts.append(("the die could not be read", image.copy()))
                case MaybeThrow():
                    self._doubts.append(("the die may only have been set down", image.copy()))
                case DieLost():
                    self._doubts.append(("the die was lost", image.copy()))


def _calibration_of(table: Table) -> Calibration | None:
    try:
        return table.calibration()
    except (CompanionError, OSError) as error:
        log.warning("%s can't be watched: %s", table.name, error)
        return None


def _can_read(die: Die, taught: set[str]) -> bool:
    if taught:
        return die.count == 1 and set(die.faces) <= taught
    return die.has_only_pips
