"""The one check of a format's version."""

from pi_companion.errors import MistypedError, NewerFormatError


def check_version(found: object, known: int, what: str) -> None:
    """Call this before anything else is read, because a later version may have any shape."""
    digits = str(found).strip().removesuffix(".0")
    if not digits.isdecimal() or int(digits) < 1:
        raise MistypedError(f"{what} has no version {digits[:20]}. The version must be {known}.")
    if int(digits) > known:
        raise NewerFormatError(
            f"{what} is version {digits[:20]}, from a later release of pi-companion. Upgrade it."
        )
