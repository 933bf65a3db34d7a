"""Who can see whom, and how much of the map the players know."""

from hexboard.sight.charts import charted
from hexboard.sight.ground import Area, hexes_area, patches_of, polygons, rings_of
from hexboard.sight.looks import look_from
from hexboard.sight.players import Veil, eyes_of, figures_seen, hexes_seen, veil_of
from hexboard.sight.vision import hexes_in_view, in_sight, in_view, sees_ahead, side_has_in_view, side_sees

__all__ = [
    "Area", "Veil", "charted", "eyes_of", "figures_seen", "hexes_area", "hexes_in_view", "hexes_seen", "in_sight",
    "in_view", "look_from", "patches_of", "polygons", "rings_of", "sees_ahead", "side_has_in_view", "side_sees",
    "veil_of",
]  # fmt: skip
