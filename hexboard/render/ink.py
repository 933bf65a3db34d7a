"""The colours that painters use."""

from msgspec import Struct

from hexboard.model import Encounter

# Dark enough for white letters, and apart under the common kinds of colour blindness. Shapes differ too.
SIDE_COLOURS = ("#3273c6", "#c44d24", "#2c665a", "#773ae2", "#625b38", "#b24991")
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
    healthy: str = "#55bda0"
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
    faint: str  # for outlines, and for what cannot be used
    accent: str
    notice: str
    danger: str


INK = Ink()
DARK = Chrome(
    window="#1f2228",
    panel="#2b2f37",
    well="#22252b",
    raised="#3a3f4a",
    hover="#454b57",
    line="#414652",
    text="#e8eaee",
    muted="#b5bbc6",
    faint="#878f9d",
    accent="#3273c6",
    notice="#f2b92b",
    danger="#ff8f80",
)
LIGHT = Chrome(
    window="#dfe2e7",
    panel="#f1f2f5",
    well="#fbfbfc",
    raised="#dde1e8",
    hover="#ccd2dc",
    line="#c9ced6",
    text="#1e2229",
    muted="#515966",
    faint="#6b7381",
    accent="#2f6fc0",
    notice="#855500",
    danger="#b42f1c",
)


def side_style(encounter: Encounter, side: str) -> int | None:
    return encounter.sides[side].style if side in encounter.sides else None


def side_colour(encounter: Encounter, side: str) -> str:
    style = side_style(encounter, side)
    return _NO_SIDE if style is None else SIDE_COLOURS[style % len(SIDE_COLOURS)]
