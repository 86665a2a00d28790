"""Searches wherever a die may have come or gone, and has those that come to rest judged."""

import math
from dataclasses import replace

from pi_companion.vision.dice import Die
from pi_companion.vision.dice.bare_table import BareTable
from pi_companion.vision.dice.on_table import Surroundings
from pi_companion.vision.patch import Patch
from pi_companion.vision.sightings import DieLost, Image, Sighting, Throw
from pi_companion.vision.throws.earlier_frames import EarlierFrames
from pi_companion.vision.throws.evidence import EvidenceGatherer
from pi_companion.vision.throws.flights import Flights
from pi_companion.vision.throws.journey import Arrival, arrival_of
from pi_companion.vision.throws.places import Place, Places, Reason
from pi_companion.vision.throws.reader import DieReader
from pi_companion.vision.throws.sights import AFIELD, MIDDLE, NEAR, OUT_OF_SIGHT, unexplained
from pi_companion.vision.throws.track import LAST_LOOKS, Track
from pi_companion.vision.throws.tracks import FLICKER, Tracks
from pi_companion.vision.throws.verdict import Journey, Verdict, sighting_of, verdicts_on
from pi_companion.vision.tracking.motion import Activity, Motion

# In die sides.
_CREEP = 0.25  # Between two looks. A die that moves less is about to stop.
_THINNEST, _HUDDLE = 0.7, 5.0  # Of a change that could be a die, and of one that could be several or a hand.
_WIDEST = 10.0  # Of the view that is searched at once.
# In seconds.
_STRAGGLERS = 1.1  # The longest that dice wait for others of their throw.
_COUNTING = 0.6  # For which several are searched for, if it isn't known how many there are.
_ATTEMPTS = 5


class DiceFollower:
    """For one unbroken stretch of film. Tell it of each look, let it `work`, and then `conclude`."""

    def __init__(self, reader: DieReader, motion: Motion, dice_in_play: int | None) -> None:
        self._reader, self._motion, self._dice_in_play = reader, motion, dice_in_play
        self._tracks, self._flights, self._places = Tracks(motion, self._arrival_of), Flights(), Places()
        self._earlier_frames = EarlierFrames(motion)
        self._gatherer = EvidenceGatherer(reader, motion, self._tracks, self._earlier_frames)
        self._has_been_thrown = False
        self._attempt_that_worked = 0
        self._counting_since = math.inf
        self._spent_at = motion.looked_at
        """What flew before this has been played, or was cut short by a gap."""
        self._tells_repeats = False
        self._flew_with_a_die_away = False
        """Of the latest thing to fly. What crossed the table while every die lay still was none of them."""
        for tile in motion.view.tiles(motion.view.width / 3):
            self._places.add(Place(tile, Reason.STOCKTAKING, motion.looked_at))

    @property
    def dice(self) -> list[Die]:
        """Those that lie on the table, the latest first."""
        return self._tracks.lying

    @property
    def under_way(self) -> bool:
        """Whether a die has turned up and is still being read."""
        return bool(self._tracks.newcomers)

    @property
    def _side(self) -> float:
        return self._reader.likely_side(self._motion.view)

    @property
    def _a_die_is_away(self) -> bool:
        return not self._has_been_thrown or any(map(self._tracks.may_have_gone, self._tracks))

    # Where to look

    def note(self, activity: Activity, *, tells_repeats: bool) -> None:
        self._tells_repeats, side = tells_repeats, self._side
        if activity.drift is not None:
            self._flights.carry(activity.drift)
            self._places.carry(activity.drift)
            for track in self._tracks:
                track.carry(activity.drift)
        for glimpse in activity.flying:
            # A hand-held camera may never show a die quite still.
            if self._flights.was_in(
                Patch.around(glimpse.centre, _CREEP * side), self._motion.looks[-2].at, side
            ):
                self._consider(Patch.around(glimpse.centre, glimpse.width / 2), Reason.SLOWING)
        for patch in (*activity.settled, *self._where_flights_faded(activity)):
            self._consider(patch, Reason.SMALL_CHANGE)
        self._flights.note(activity.flying, self._motion.looked_at)
        if activity.flying:
            self._flew_with_a_die_away = any(map(self._tracks.may_have_gone, self._tracks))

    def _where_flights_faded(self, activity: Activity) -> list[Patch]:
        """A die of the table's own colour shows while it tumbles, and hardly at all once it lies flat."""
        side = self._side
        return [
            Patch.around(glimpse.centre, NEAR / 2 * side)
            for glimpse in (() if activity.flying else self._flights.since(self._flights.noted_at, side))
            if not any(patch.holds(glimpse.centre) for patch in activity.settled)
            and self._flights.distance_flown(glimpse.centre, glimpse.at, side) > AFIELD
        ]

    def note_gap(self) -> None:
        """Anything may have happened since the last look."""
        self._spend_flights()
        self._earlier_frames.forget()
        for track in self._tracks.newcomers:
            track.arrival = Arrival(self._motion.looked_at, Journey.UNSEEN)

    def note_board(self, board: Surroundings | BareTable | None, image: Image) -> None:
        """Say where the board is now, if it is in view."""
        if isinstance(board, Surroundings) and not self._reader.board:
            self._tracks.forget_what_belongs_to(board, image)
            self._reader.note_seen(self.dice, afresh=True)
        self._reader.board = board

    def _consider(self, patch: Patch, reason: Reason) -> None:
        side, motion = self._side, self._motion
        if patch.width > _HUDDLE * side:
            in_the_air = not self._has_been_thrown or any(track.gone_at for track in self._tracks)
            reason, worth_it = Reason.LARGE_CHANGE, in_the_air or patch not in motion.hands
        elif patch.width < NEAR * side and any(
            patch.holds(each.die.centre) for each in self._tracks.newcomers
        ):
            worth_it = False
        elif reason is Reason.SMALL_CHANGE and self._flights.was_in(
            patch, motion.looks[-2].at - FLICKER, side
        ):
            reason, worth_it = Reason.LANDING, True
        else:
            too_thin = self._reader.side and patch.thickness < _THINNEST * side
            worth_it = not too_thin and (self._a_die_is_away or not motion.is_restless(patch.centre))
        for tile in patch.tiles(_WIDEST * side) if worth_it else ():
            self._places.add(Place(tile, reason, motion.looked_at))

    # Looking

    @property
    def due(self) -> bool:
        return bool(self._tracks.next_to_read() or self._places.next(self._motion.looked_at))

    @property
    def urgent(self) -> bool:
        place = self._places.next(self._motion.looked_at)
        unread = any(track.looked_at < self._motion.looked_at for track in self._tracks.newcomers)
        return unread or bool(place and place.reason >= Reason.COMPANY)

    @property
    def behind(self) -> bool:
        return self._places.any_for(Reason.STOCKTAKING)

    def work(self, image: Image) -> int:
        track, place = self._tracks.next_to_read(), self._places.next(self._motion.looked_at)
        if track and not (track.judged and place and place.reason >= Reason.COMPANY):
            self._read_again(image, track)
            return int(len(self._tracks.newcomers) < 2)  # Dice that are thrown together are read together.
        if place:
            self._search(image, place)
        return 2 if place and place.reason is Reason.STOCKTAKING else 1

    def _read_again(self, image: Image, track: Track) -> None:
        die, at = track.die, self._motion.looked_at
        self._tracks.take_in(
            self._reader.read_again(image, die, checked=track.is_checked), Patch.around(die.centre, 1)
        )
        track.looked_at = at
        if not track.judged and track.seen_at < at:  # It has rolled on, or is blurred.
            reason = Reason.LANDING if self._attempt_that_worked else Reason.SMALL_CHANGE
            self._places.add(Place(Patch.around(die.centre, die.side), reason, at, self._attempt_that_worked))

    def _search(self, image: Image, place: Place) -> None:
        self._places.remove(place)
        found = self._reader.search(image, place)
        self._tracks.take_in(found, place.patch)
        if found and place.reason is not Reason.COMPANY:
            self._attempt_that_worked = place.attempt
        if place.reason is Reason.LANDING and not found and place.attempt + 1 < self._attempts_for(place):
            self._places.add(replace(place, attempt=place.attempt + 1, tried_at=self._motion.looked_at))

    def _attempts_for(self, landing: Place) -> int:
        """The likelier it is that a die has landed there, the more ways are tried."""
        if not self._a_die_is_away:
            return 1
        far = self._flights.distance_flown(landing.patch.centre, landing.since, self._side) > NEAR / 2
        return _ATTEMPTS if far else 2

    def _arrival_of(self, die: Die, at: float) -> Arrival:
        return arrival_of(
            die,
            at,
            self._motion,
            self._spent_at,
            one_colour=self._reader.one_colour,
            tells_repeats=self._tells_repeats,
        )

    # What it amounts to

    def conclude(self, image: Image) -> Sighting | None:
        newcomers = self._tracks.newcomers
        if not newcomers:
            self._earlier_frames.note(image)  # Not while a newcomer may need the older ones.
            return self._give_up()
        if self._awaits_more(newcomers) or not all(track.is_read for track in newcomers):
            return None
        return self._judge(newcomers, image)

    def _judge(self, newcomers: list[Track], image: Image) -> Sighting | None:
        self._tracks.rule_out_bystanders(newcomers)
        evidence = [self._gatherer.evidence_of(track, image, searched=not self.behind) for track in newcomers]
        verdicts = dict(zip(newcomers, verdicts_on(evidence), strict=True))
        thrown = [track for track in newcomers if verdicts[track] is Verdict.THROW]
        number_thrown = self._number_thrown(thrown) if thrown else 0
        usual = self._dice_in_play or self._reader.usual_number
        self._tracks.settle(newcomers)
        if thrown:
            counted = [track.die for track in newcomers if verdicts[track] is not Verdict.NOTHING]
            self._reader.note_thrown(counted, image)
            self._has_been_thrown = True
            self._tracks.forget_the_gone()
            self._spend_flights()
        self._counting_since = math.inf
        faces = [(track.die.value, verdict) for track, verdict in verdicts.items()]
        return sighting_of(faces, number_thrown, usual)

    def _awaits_more(self, newcomers: list[Track]) -> bool:
        """Whether one may still be in the fingers, or others of the same throw are still to come."""
        at, side = self._motion.looked_at, self._side
        flown = [track for track in newcomers if track.arrival.journey is Journey.BY_ITSELF]
        if not flown and any(map(self._tracks.is_covered, newcomers)):
            return True
        if at - max(track.arrival.at + track.arrival.patience for track in flown or newcomers) > _STRAGGLERS:
            return False
        if flown and self._is_counting(flown, len(newcomers)):
            return True
        rolling = any(
            all(math.dist(glimpse.centre, track.die.centre) > NEAR / 2 * side for track in newcomers)
            and self._flights.distance_flown(glimpse.centre, glimpse.at, side) > 1
            for glimpse in self._flights.since(at - FLICKER, side)
        )
        return rolling or self._places.any_untried(Reason.LANDING)

    def _is_counting(self, flown: list[Track], found: int) -> bool:
        """Whether more dice of this throw are being searched for."""
        began = min(track.arrival.began for track in flown)
        if flown[0].is_read and self._number_thrown(flown) > found:
            self._search_for_company(began)
            return True
        if self._dice_in_play is not None or (found == 1 and self._reader.usual_number):
            return False
        # Nothing says how many there are. The first throw gets one look round, and several dice get longer.
        longest = _COUNTING if found > 1 else 0
        return self._motion.looked_at - self._counting_since < longest and self._search_for_company(began)

    def _search_for_company(self, since: float) -> bool:
        """The rest of a throw may be faint, or lie in a huddle. Gives whether there is anywhere to search."""
        at, side = self._motion.looked_at, self._side
        self._counting_since = min(self._counting_since, at)
        attempt = sum(look.at > self._counting_since for look in self._motion.looks)
        # One that was not found again has rolled on, and no longer explains what lies there.
        newcomers = self._tracks.newcomers
        latest = max(track.seen_at for track in newcomers)
        patches = unexplained(self._motion, [each.die for each in newcomers if each.seen_at == latest], since)
        for patch in patches:
            for tile in patch.grown(side / 2).tiles(_WIDEST * side):
                self._places.add(Place(tile, Reason.COMPANY, at, attempt))
        self._places.promote(Reason.SMALL_CHANGE, to=Reason.COMPANY)
        return self._places.any_for(Reason.COMPANY)

    def _number_thrown(self, thrown: list[Track]) -> int:
        """The most that anything suggests."""
        picked_up = self._number_picked_up if self._dice_in_play is None else 0
        early = self._tracks.judged_since(min(track.arrival.began for track in thrown) - OUT_OF_SIGHT)
        return max(picked_up, len(thrown) + early, *(track.arrival.company for track in thrown))

    @property
    def _number_picked_up(self) -> int:
        usual = self._reader.usual_number
        if not usual:
            return sum(track.is_plain and track.gone_at is not None for track in self._tracks)
        if not self._has_been_thrown:  # Since a break, any may have been in a hand all along.
            return usual
        judged = [track for track in self._tracks if track.judged]
        gone = sum(map(self._tracks.may_have_gone, judged))
        return min(usual, gone + max(0, usual - len(judged)))  # One that was never found may be among them.

    def _spend_flights(self) -> None:
        self._spent_at = self._motion.looked_at
        self._flights.forget()

    def _give_up(self) -> Sighting | None:
        """A die has gone, something has crossed the table, and no die has turned up where it stopped."""
        motion, side = self._motion, self._side
        last = next(reversed(self._flights.since(-math.inf, side)), None)
        if not last or motion.looked_at - last.at < LAST_LOOKS or self._places.any_untried(Reason.SLOWING):
            return None
        flown = self._flights.distance_flown(last.centre, last.at, side)
        self._flights.forget()
        accounted_for = any(math.dist(die.centre, last.centre) < NEAR * side for die in self.dice)
        met_a_hand = motion.touched.near(last.centre, 2 * side) >= last.at
        may_be_a_die = self._flew_with_a_die_away and any(track.gone_at for track in self._tracks)
        if flown < NEAR or accounted_for or met_a_hand or not may_be_a_die:
            return None
        something_lies_there = motion.changed.near(last.centre, MIDDLE * side) > last.at
        return Throw(None) if something_lies_there else DieLost()
