"""What is drawn under the grid. It is only for the eye: no range or cost depends on it."""

from msgspec import Struct


class Artwork(Struct, frozen=True, omit_defaults=True):
    picture: str
    # Takes the picture's pixels to hex widths: x' = a·x + c·y + e, and y' = b·x + d·y + f.
    placing: tuple[float, float, float, float, float, float]
