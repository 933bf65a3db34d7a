"""Arrays and indexes derived from the model. They are caches: none is ever saved."""

from hexboard.spatial.terrain import OFF_MAP, terrain_block, terrain_under
from hexboard.spatial.walls import WallIndex, Walls, walls_of

__all__ = ["OFF_MAP", "WallIndex", "Walls", "terrain_block", "terrain_under", "walls_of"]
