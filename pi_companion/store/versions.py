"""The one check of a format's version."""

from pi_companion.errors import MistypedError, NewerFormatError


def check_version(found: object, known: int, what: str) -> None:
    """Call this before anything else is read, because a later version may have any shape."""
    digits = str(found).strip().removesuffix(".0")
    if not digits.isdecimal() or int(digits) < 1:
        raise MistypedError(
            "{what} has no version {digits}. The version must be {known}.",
            what=what,
            digits=digits[:20],
            known=known,
        )
    if int(digits) > known:
        raise NewerFormatError(
            "{what} is version {digits}, from a later release of pi-companion. Upgrade it.",
            what=what,
            digits=digits[:20],
        )
