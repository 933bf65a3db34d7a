"""The orders that a figure gives a door."""

from typing import Annotated

from hexboard.geometry import Hex
from hexboard.systems.actions import Param
from hexboard.systems.kit.params import Points

OPEN, SHUT, LOCK, UNLOCK, FORCE = DEEDS = ("open", "shut", "lock", "unlock", "force")


class DoorParams(Points, frozen=True, tag="kit.door"):
    to: Annotated[Hex | None, Param("The hex beyond the door", hex=True)] = None
