"""A file of button presses, to go with a recording."""

from pathlib import Path
from typing import Annotated, NamedTuple

from pydantic import BaseModel, BeforeValidator, Field

from pi_companion.devices.protocols import BUTTONS, Button
from pi_companion.errors import MistypedError
from pi_companion.store.files import read_typed
from pi_companion.store.typed_text import typed_json

MAX_BYTES = 1_000_000
TAP_SECONDS, HOLD_SECONDS = 0.06, 1.3


class Edge(NamedTuple):
    at: float
    button: Button
    down: bool


class _Line(BaseModel):
    t: float = Field(ge=0, le=86_400)
    press: Annotated[Button, BeforeValidator(lambda word: str(word).strip().lower())]
    hold: bool = False


def read_presses(path: Path) -> list[Edge]:
    """Each press as its button going down and coming up, in order of time."""
    edges = []
    for number, text in enumerate(read_typed(path, MAX_BYTES).splitlines(), start=1):
        if not text.strip() or text.lstrip().startswith(("//", "#")):
            continue
        try:
            line = _Line.model_validate(typed_json(text.strip().removesuffix(",").lower()))
        except ValueError:
            example = '{"t": 12.3, "press": "left"}'
            raise MistypedError(
                "{path}, line {number}: write it like {example}, with one of {listed}.",
                path=path,
                number=number,
                example=example,
                listed=", ".join(BUTTONS),
            ) from None
        released = line.t + (HOLD_SECONDS if line.hold else TAP_SECONDS)
        edges += [Edge(line.t, line.press, True), Edge(released, line.press, False)]
    return sorted(edges)
