"""What a phone can be paired as."""

from typing import Final, Literal, get_args

Role = Literal["grown-up", "panel", "camera"]
ROLES: tuple[Role, ...] = get_args(Role)

GROWN_UP: Final = "grown-up"
PANEL: Final = "panel"
CAMERA: Final = "camera"
UNPAIRED: Final = "unpaired"
OWN_SCREEN: Final = "own-screen"
"""A browser on the laptop that runs the companion. It needs no pairing, and may play every part."""

Visitor = Role | Literal["unpaired", "own-screen"]
ANYONE: tuple[Visitor, ...] = (*ROLES, UNPAIRED)
