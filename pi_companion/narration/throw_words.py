"""Lines about a throw itself, whatever it is made with: pips, two dice, colours or pictures."""

from pi_companion.narration.narrator import Line, Narrator
from pi_companion.narration.phrasebook import Phrasebook
from pi_companion.rules.die import PIPS, Die, Jump, Number, Sign, read_face
from pi_companion.rules.model import Facts


def face_in_words(book: Phrasebook, face: str) -> str:
    """Such as `4`, `red`, `red red` or `to 9`."""
    match read_face(face):
        case Number(value):
            return book.word("", value)
        case Jump(place):
            return book.word("leap", place)
        case Sign(word, times):
            return book.word("double", book.word("face", word)) if times == 2 else book.word("face", word)


def pair_of(throw: str) -> Facts:
    first, second = sorted(map(int, throw.split("+")))
    return {"first": first, "second": second}


class ThrowWords:
    def __init__(self, narrator: Narrator, die: Die) -> None:
        self._narrator, self._die = narrator, die

    def about(self, key: str, throw: str, player: str) -> Line:
        """A phrase that names a number. Its twin, which ends in `-face`, is for any other throw."""
        if (roll := Die.number(throw)) is not None:
            return self._narrator.line(key, {"player": player, "roll": roll}, in_full=True)
        facts = {"player": player, "shown": face_in_words(self._narrator.book, throw)}
        return self._narrator.line(f"{key}-face", facts, in_full=True)

    def tapped(self, face: str) -> Line:
        if face.isdecimal():
            return self._narrator.line("table.count", {"count": int(face)})
        return self._narrator.line("table.face", {"shown": face_in_words(self._narrator.book, face)})

    def taken(self, throw: str, player: str, *, unseen: bool) -> list[Line]:
        """Two dice are named. One is named only if it is the companion's, which nobody can see."""
        if self._die.count > 1:
            key = "table.sum-thrown" if unseen else "table.sum"
            return [self._narrator.line(key, {**pair_of(throw), "player": player})]
        key = "any-game.robot-throws" if player == self._narrator.robot else "table.thrown-for-you"
        return [self.about(key, throw, player)] if unseen else []

    def how_to_tap(self, *, only: bool, in_full: bool, first_of_two: bool = False) -> list[Line]:
        """Unless it is the `only` way, it is offered beside another throw."""
        faces = self._die.different_faces
        counts_up = faces == tuple(str(number + 1) for number in range(len(faces)))
        what = "the-face" if not counts_up else "one-die" if first_of_two else "the-pips"
        keys = [f"table.only-tap-{what}" if only else f"table.tap-{what}"]
        if len(faces) > len(PIPS):
            keys.append("table.tap-backwards")
        return [self._narrator.line(key, in_full=in_full) for key in keys]
