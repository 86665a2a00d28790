"""What the page may do at the table: only what a pair of hands could, and spoil the camera."""

from typing import Annotated, Literal

from pydantic import BaseModel, ConfigDict, Field, TypeAdapter

from pi_companion.devices.protocols import Button
from pi_companion.virtual.table import VirtualTable


class _Action(BaseModel):
    model_config = ConfigDict(extra="forbid", strict=True)


class LayBoard(_Action):
    action: Literal["lay-board"]
    board: str

    def do(self, table: VirtualTable) -> None:
        table.lay_board(self.board)


class ThrowDie(_Action):
    action: Literal["throw"]

    def do(self, table: VirtualTable) -> None:
        table.throw()


class Put(_Action):
    action: Literal["put"]
    name: str
    space: int | None

    def do(self, table: VirtualTable) -> None:
        table.put(self.name, self.space)


class TurnOver(_Action):
    action: Literal["turn-over"]
    spot: int

    def do(self, table: VirtualTable) -> None:
        table.turn_over(self.spot)


class Swap(_Action):
    action: Literal["swap"]
    spots: tuple[int, int]

    def do(self, table: VirtualTable) -> None:
        table.swap(*self.spots)


class Roughen(_Action):
    action: Literal["roughen"]
    faults: list[str]

    def do(self, table: VirtualTable) -> None:
        table.roughen(self.faults)


class Finger(_Action):
    action: Literal["down", "up"]
    button: Button

    def do(self, table: VirtualTable) -> None:
        (table.pins.down if self.action == "down" else table.pins.up)(self.button)


Action = LayBoard | ThrowDie | Put | TurnOver | Swap | Roughen | Finger
read_action = TypeAdapter[Action](Annotated[Action, Field(discriminator="action")]).validate_json
