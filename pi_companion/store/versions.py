"""Reading a JSON file that says which version of its format it holds."""

from typing import TypeVar

from pydantic import BaseModel

from pi_companion.storage import NewerFormatError


class Versioned(BaseModel):
    """A format's present version is this field's default."""

    version: int = 1


V = TypeVar("V", bound=Versioned)


def parse_versioned(model: type[V], what: str, data: bytes) -> V:
    """Raises ValueError for damage. A later version may have any shape, so it is refused first."""
    if Versioned.model_validate_json(data).version > model.model_fields["version"].default:
        raise NewerFormatError(f"{what} comes from a later release of pi-companion. Upgrade it.")
    return model.model_validate_json(data)
