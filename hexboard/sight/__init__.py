"""Who can see whom, and how much of the map the players know."""

from hexboard.sight.charting import charted
from hexboard.sight.ground import Area, area_of, field_of_view, hexes_area, patches_of, polygons
from hexboard.sight.lines import in_sight
from hexboard.sight.players import Veil, eyes_of, figures_seen, hexes_seen, veil_of

__all__ = [
    "Area", "Veil", "area_of", "charted", "eyes_of", "field_of_view", "figures_seen", "hexes_area", "hexes_seen",
    "in_sight", "patches_of", "polygons", "veil_of",
]  # fmt: skip
