"""The first release's name for a stepped companion."""

from pi_companion.companion.facade import Companion
from pi_companion.companion.stepped import Stepped
from pi_companion.companion.vision_thread import CameraSight
from pi_companion.released.aliasing import Alias


class Rig(Stepped, metaclass=Alias):
    def __init__(self, companion: Companion, eyes: CameraSight) -> None:
        super().__init__(companion, eyes)
