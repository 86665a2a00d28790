"""The errors that pi-companion raises on purpose. Each is a kind, a wording and its facts."""

from collections.abc import Mapping
from typing import Self


def as_unicode(text: str) -> str:
    """A file's name may have bytes that are no letters, which JSON can't hold. They are spelt out."""
    return text.encode(errors="backslashreplace").decode()


class Message(str):
    """English that remembers its wording and its facts, so that a page can say it in another language.

    The wording names each fact in braces. A fact may be a `Message` too.
    """

    wording: str
    facts: Mapping[str, str]

    def __new__(cls, wording: str, /, **facts: object) -> Self:
        if isinstance(wording, cls) and not facts:
            return wording
        told = {name: Message(str(fact)) for name, fact in facts.items()}
        message = super().__new__(cls, as_unicode(wording.format_map(told) if facts else wording))
        message.wording, message.facts = as_unicode(wording), told
        return message

    def __str__(self) -> str:
        return self


def to_be_worded(text: str) -> object:
    """A message as `worded` in language.js takes it."""
    message = Message(text)
    facts = {name: to_be_worded(fact) for name, fact in message.facts.items()}
    return {"wording": message.wording, "facts": facts}


class CompanionError(Exception):
    """The root of them all. Its message is fit to show to a parent."""

    def __init__(self, wording: str = "", /, **facts: object) -> None:
        super().__init__(Message(wording, **facts))

    def __str__(self) -> str:
        message: Message = self.args[0]
        return message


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

    def __init__(self, problem: str, /, fix: str = "", **facts: object) -> None:
        super().__init__(problem, **facts)
        self.fix = fix
