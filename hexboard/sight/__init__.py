"""Who can see whom, and how much of the map the players know."""

from hexboard.sight.charts import charted
from hexboard.sight.ground import Area, hexes_area, patches_of, polygons, rings_of
from hexboard.sight.lines import in_sight
from hexboard.sight.looks import look_from
from hexboard.sight.players import Veil, eyes_of, figures_seen, hexes_seen, veil_of

__all__ = [
    "Area", "Veil", "charted", "eyes_of", "figures_seen", "hexes_area", "hexes_seen", "in_sight", "look_from",
    "patches_of", "polygons", "rings_of", "veil_of",
]  # fmt: skip
