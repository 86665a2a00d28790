"""Slow work, written as a generator that pauses between stages, so that no frame has to bear all of it."""

from collections.abc import Generator
from typing import TypeVar

Result = TypeVar("Result")
Stages = Generator[None, None, Result]


def finish(stages: Stages[Result]) -> Result:
    """Do all of it now."""
    while True:
        try:
            next(stages)
        except StopIteration as end:
            result: Result = end.value
            return result
