"""What the GM writes and draws on a map. None of it changes a range or a cost."""

from enum import StrEnum

from msgspec import Struct

from hexboard.geometry import Hex, Point
from hexboard.geometry.hexes import twice_dot

LONGEST_TEXT = 2_000  # characters
LARGEST_LABEL = 20  # hex widths


class Label(Struct, frozen=True, omit_defaults=True, tag="label"):
    """Lettering that everyone sees."""

    id: int
    point: Point
    text: str
    size: float = 0.4  # the height of a line, in hex widths


class Note(Struct, frozen=True, omit_defaults=True, tag="note"):
    """A pin that only the GM sees."""

    id: int
    point: Point
    text: str


class Shape(StrEnum):
    RADIUS = "radius"
    CONE = "cone"
    LINE = "line"


class Template(Struct, frozen=True, omit_defaults=True, tag="template"):
    """An area that spreads from `at` as far as `to`."""

    id: int
    shape: Shape
    at: Hex
    to: Hex
    secret: bool = False

    @property
    def yards(self) -> int:
        return self.at.distance(self.to)

    def covers(self, other: Hex) -> bool:
        if self.at.distance(other) > self.yards:
            return False
        if self.shape is Shape.RADIUS or not self.yards:
            return True
        if self.shape is Shape.LINE:
            return other in self.hexes()
        # Within 30° of the aim. Whole numbers throughout, since many hexes lie exactly on the edge.
        aim, bearing = self.to - self.at, other - self.at
        ahead = twice_dot(aim, bearing)
        return ahead > 0 and 4 * ahead * ahead >= 3 * twice_dot(aim, aim) * twice_dot(bearing, bearing)

    def hexes(self) -> list[Hex]:
        """A cone or a line leaves out the hex that it starts from, unless it has no other."""
        if self.shape is Shape.LINE:
            return self.at.line_to(self.to)[1:] or [self.at]
        return [each for each in self.at.within(self.yards) if self.covers(each)]


Annotation = Label | Note | Template


def is_secret(annotation: Annotation) -> bool:
    return isinstance(annotation, Note) or (isinstance(annotation, Template) and annotation.secret)
