"""JSON that the companion wrote, which says what version of its format it holds."""

from typing import TypeVar

from pydantic import BaseModel, ConfigDict, PositiveInt

from pi_companion.store.versions import check_version


class Versioned(BaseModel):
    """A format's present version is this field's default."""

    # Errors are logged, and these files hold names and codes.
    model_config = ConfigDict(hide_input_in_errors=True)

    version: PositiveInt = 1


V = TypeVar("V", bound=Versioned)


def parse_versioned(model: type[V], what: str, data: bytes) -> V:
    """Raises NewerFormatError, or ValueError for damage."""
    check_version(Versioned.model_validate_json(data).version, model.model_fields["version"].default, what)
    return model.model_validate_json(data)
