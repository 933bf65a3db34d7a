"""The colours that painters use."""

from msgspec import Struct

from hexboard.model import Encounter

# Chosen to stay apart under the common kinds of colour blindness. Shapes differ too.
_SIDE_COLOURS = ("#3b7fd4", "#d15e36", "#17937a", "#9064c0", "#a87c0a", "#c4559a")
_NO_SIDE = "#69707c"


class Ink(Struct, frozen=True):
    """The board's own colours. It is the same sheet of paper under either theme."""

    paper: str = "#efe9d8"
    grid: str = "#cbc3ab"
    label: str = "#9c947c"
    wall: str = "#3b372f"
    door: str = "#b5803a"
    window: str = "#8fc3e6"
    tag: str = "#33363c"
    on_tag: str = "#ffffff"
    chosen: str = "#f2b92b"
    dear: str = "#9a4a00"  # a step that costs more than on open ground
    marker: str = "#7d4fb3"
    template: str = "#c8401f"
    note: str = "#fff1a8"
    healthy: str = "#6cb267"
    hurt: str = "#e2554a"
    pattern: str = ""  # of terrain; with none, a shade of the terrain's own colour

    def health(self, share: float) -> str:
        return self.healthy if share > 1 / 2 else self.chosen if share >= 1 / 3 else self.hurt


class Chrome(Struct, frozen=True):
    """The colours of panels and charts."""

    window: str
    panel: str
    well: str  # behind the timeline and the boxes that are typed in
    raised: str
    hover: str
    line: str
    text: str
    muted: str
    accent: str
    notice: str
    danger: str


INK = Ink()
DARK = Chrome(
    "#1f2228",
    "#2b2f37",
    "#22252b",
    "#3d424d",
    "#4a505d",
    "#414652",
    "#e8eaee",
    "#a0a6b2",
    "#3b7fd4",
    "#f2b92b",
    "#ff8a7a",
)
LIGHT = Chrome(
    "#dfe2e7",
    "#f1f2f5",
    "#fbfbfc",
    "#dde1e8",
    "#ccd2dc",
    "#c9ced6",
    "#1e2229",
    "#5d6572",
    "#2f6fc0",
    "#945f00",
    "#b8321f",
)


def side_style(encounter: Encounter, side: str) -> int | None:
    return encounter.sides[side].style if side in encounter.sides else None


def side_colour(encounter: Encounter, side: str) -> str:
    style = side_style(encounter, side)
    return _NO_SIDE if style is None else _SIDE_COLOURS[style % len(_SIDE_COLOURS)]
