"""One record for each piece: where it belongs, and what is remembered of its being elsewhere."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from typing import Any

from pi_companion.rules.model import Piece, Place


@dataclass(frozen=True)
class PieceRecord:
    belongs: Place
    """As far as the voice has told. The rules may be further on."""
    sent_from: Place | None = None
    """Where it stood when it was last given directions."""
    directed: bool = False
    """Those directions need no repeating."""
    hinted: bool = False
    """The family has been told that it is astray."""
    blameless: bool = False
    """It is elsewhere because the game changed, as after an undo. That lasts until the next input."""
    at_last_input: Place | None = None
    """Where it stood astray as the last input was taken."""
    overruled: Place | None = None
    """A reading that the family has said is wrong."""

    @property
    def is_news(self) -> bool:
        """If it is astray, it has gone since the last input, and nothing is known of why."""
        return not (self.hinted or self.blameless or self.at_last_input is not None)

    @property
    def is_clean(self) -> bool:
        return self.is_news and self.sent_from is None

    def is_let_be(self, stands: Place) -> bool:
        """Play has gone on over a hint, or once already with the piece standing there."""
        return self.hinted or self.at_last_input == stands

    def needs_directions(self, stands: Place) -> bool:
        return not self.directed or self.sent_from != stands

    def believed(self, reading: Place | None) -> Place | None:
        return None if reading == self.overruled else reading


class Pieces(Mapping[Piece, PieceRecord]):
    """Those in play. `records` is replaced at each change, and never altered."""

    def __init__(self, places: Mapping[Piece, Place]) -> None:
        self.records: Mapping[Piece, PieceRecord] = {
            piece: PieceRecord(place) for piece, place in places.items()
        }

    def __getitem__(self, piece: Piece) -> PieceRecord:
        return self.records[piece]

    def __iter__(self) -> Iterator[Piece]:
        return iter(self.records)

    def __len__(self) -> int:
        return len(self.records)

    @property
    def hinted(self) -> list[Piece]:
        return [piece for piece, record in self.records.items() if record.hinted]

    def change(self, piece: Piece, **changes: Any) -> None:
        self._keep(piece, replace(self[piece], **changes))

    def belong(self, places: Mapping[Piece, Place]) -> None:
        """These are now all the pieces, and their places."""
        self.records = {
            piece: replace(self.records.get(piece, PieceRecord(place)), belongs=place)
            for piece, place in places.items()
        }

    def put(self, piece: Piece, place: Place) -> None:
        """It belongs there, and nothing is held against it."""
        overruled = self.records[piece].overruled if piece in self.records else None
        self._keep(piece, PieceRecord(place, overruled=overruled))

    def drop(self, piece: Piece) -> None:
        self.records = {other: record for other, record in self.records.items() if other != piece}

    def excuse(self, pieces: Iterable[Piece], *, blameless: bool = True) -> None:
        for piece in pieces:
            self.change(piece, blameless=blameless)

    def overrule(self, piece: Piece, reading: Place | None) -> None:
        """Disbelieve this reading. Any other is believed again."""
        self.put(piece, self[piece].belongs)
        if reading is not None:
            self.change(piece, overruled=reading)

    def note_directions(self, piece: Piece, stands: Place) -> None:
        record = self[piece]
        self.change(piece, sent_from=stands, directed=True, hinted=record.hinted or not record.blameless)

    def note_input(self, astray: Mapping[Piece, Place]) -> None:
        for piece, record in self.records.items():
            directed = record.directed and not record.blameless
            self.change(piece, at_last_input=astray.get(piece), directed=directed, blameless=False)

    def review(self, readings: Mapping[Piece, Place | None]) -> bool:
        """Clear the records of the pieces that are in their places. Has one just been put right?"""
        put_right = False
        for piece, record in self.records.items():
            reading = readings.get(piece)
            if record.overruled is not None and reading not in (None, record.overruled):
                self.change(piece, overruled=None)
            if reading == record.belongs and not record.is_clean:
                put_right |= record.sent_from is not None
                self.put(piece, record.belongs)
        for piece, record in self.records.items() if put_right else ():
            self.change(piece, directed=record.directed and record.blameless)  # The next one's turn has come.
        return put_right

    def _keep(self, piece: Piece, record: PieceRecord) -> None:
        self.records = {**self.records, piece: record}
