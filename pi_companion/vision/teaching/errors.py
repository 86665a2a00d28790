"""Why a board, a piece or a die could not be taught."""

from collections.abc import Sequence
from typing import Literal

from pi_companion.errors import UserError
from pi_companion.vision.sightings import Face


class TeachingError(UserError):
    """The photos won't do. The message says what to change, and `pieces` and `faces` what to show again."""

    def __init__(
        self,
        wording: str,
        /,
        pieces: Sequence[str] = (),
        kind: Literal["alike", "missing", "occupied", "unreadable", "other"] = "other",
        faces: Sequence[Face] = (),
        **facts: object,
    ) -> None:
        super().__init__(wording, **facts)
        self.pieces, self.kind, self.faces = tuple(pieces), kind, tuple(faces)
