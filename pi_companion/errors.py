"""The errors that pi-companion raises on purpose."""


def as_unicode(text: str) -> str:
    """A file's name may have bytes that are no letters, which JSON can't hold. They are spelt out."""
    return text.encode(errors="backslashreplace").decode()


class CompanionError(Exception):
    """The root of them all. Its message is fit to show to a parent."""

    def __str__(self) -> str:
        return as_unicode(super().__str__())


class UserError(CompanionError):
    """Something given to us can't be used. The message names the cause."""


class NewerFormatError(UserError):
    """The file is sound but comes from a later release, so it must be left where it is."""


class UnreadableError(UserError):
    """The file can't be read just now. It may well be sound, so it is left alone and tried again."""


class MistypedError(UserError):
    """The file is as somebody wrote it, mistake and all. It is left for them to mend."""


class DamagedError(UserError):
    """The file is not as it was saved, and no good copy is left."""


class DeviceError(CompanionError):
    """A part has failed. `fix` says what to try."""

    def __init__(self, problem: str, fix: str = "") -> None:
        super().__init__(problem)
        self.fix = fix
