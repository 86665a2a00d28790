"""What is thrown: one die or two, a spinner, or a deck."""

import itertools
from collections.abc import Collection, Iterable
from dataclasses import dataclass
from functools import cached_property

from pi_companion.rules.spelling import either

PIPS = ("1", "2", "3", "4", "5", "6")
MOST_DICE = 2


@dataclass(frozen=True)
class Number:
    value: int


@dataclass(frozen=True)
class Sign:
    """A colour or a picture, shown once or twice."""

    word: str
    times: int = 1


@dataclass(frozen=True)
class Jump:
    place: int


Face = Number | Sign | Jump


def read_face(text: str, signs: Collection[str] = ()) -> Face:
    """`4`, `red`, `red red` or `to 9`. A board's own `signs` settle whether `yo yo` is one thing or two."""
    if text.isdecimal():
        return Number(int(text))
    if text.startswith("to ") and (place := text.removeprefix("to ")).isdecimal():
        return Jump(int(place))
    half = text[: len(text) // 2]
    return Sign(half, 2) if text == f"{half} {half}" and text not in signs else Sign(text)


@dataclass(frozen=True)
class Die:
    """A throw is one input: a face such as `4` or `red`, or the faces of two dice as `3+4`."""

    faces: tuple[str, ...] = PIPS
    """Those of one die. A likelier one is listed again."""
    count: int = 1

    @cached_property
    def outcomes(self) -> tuple[str, ...]:
        """Every way in which the dice can fall, each as likely as the next."""
        return tuple(map("+".join, itertools.product(self.faces, repeat=self.count)))

    @cached_property
    def throws(self) -> tuple[str, ...]:
        """Every different input."""
        return tuple(dict.fromkeys(self.outcomes))

    @cached_property
    def different_faces(self) -> tuple[str, ...]:
        """As taps count through them: numbers from the lowest, then the rest as they are listed."""
        numbers = {face for face in self.faces if face.isdecimal()}
        return (*sorted(numbers, key=int), *self.named_faces)

    @cached_property
    def named_faces(self) -> tuple[str, ...]:
        """The faces that are no numbers, which a camera must be shown before it can read them."""
        return tuple(face for face in dict.fromkeys(self.faces) if not face.isdecimal())

    @property
    def is_ordinary(self) -> bool:
        """Whether each die is the usual one, with one to six pips."""
        return sorted(self.faces) == sorted(PIPS)

    @property
    def has_only_pips(self) -> bool:
        """Whether a camera can read it without being shown its faces."""
        return set(self.faces) <= set(PIPS)

    @property
    def faces_to_show(self) -> tuple[str, ...]:
        """Those that a camera must be shown. It reads one such die at a time, so a pair is tapped in."""
        return () if self.has_only_pips or self.count > 1 else tuple(dict.fromkeys(self.faces))

    @property
    def in_words(self) -> str:
        faces = either(dict.fromkeys(self.faces))
        return faces if self.count == 1 else f"two of {faces}, such as {self.throws[len(self.throws) // 2]}"

    def read(self, text: str) -> str | None:
        """The throw that somebody has typed, if these dice can give it."""
        return self.showing(face.strip() for face in text.split("+"))

    def showing(self, faces: Iterable[int | str]) -> str | None:
        """The throw that has these faces up, if these dice can give it."""
        throw = "+".join(map(str, faces))
        return throw if throw in self.throws else None

    @staticmethod
    def number(throw: str) -> int | None:
        """What a throw adds up to. A colour or a picture has no number."""
        faces = throw.split("+")
        return sum(map(int, faces)) if all(face.isdecimal() for face in faces) else None

    @staticmethod
    def in_order(throw: str) -> str:
        """`6+3` as `3+6`."""
        return "+".join(sorted(throw.split("+"), key=lambda face: (len(face), face)))
