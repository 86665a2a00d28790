"""What the laptop tells the Pi. The release that writes it is the one that reads it."""

import secrets

from pydantic import BaseModel, Field

NAME = "order.json"


class Order(BaseModel, frozen=True):
    language: str
    """Of the notes, and of a companion that has no settings yet."""
    code: str = Field(default_factory=lambda: f"{secrets.randbelow(10**6):06}")
    """Pairs one grown-up's phone, which is the only way in to a Pi that has no speaker."""
