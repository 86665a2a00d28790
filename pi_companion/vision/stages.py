"""Slow work, written as a generator that pauses between stages, so that no frame has to bear all of it."""

from collections.abc import Generator
from typing import TypeVar

Result = TypeVar("Result")
Stages = Generator[int | None, None, Result]
"""A stage takes one of a look's turns, unless its pause gives another number."""
HEAVY = 3


def finish(stages: Stages[Result]) -> Result:
    """Do all of it now."""
    while True:
        try:
            next(stages)
        except StopIteration as end:
            result: Result = end.value
            return result
