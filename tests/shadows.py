"""The judge of the sweep: sight as a disc, less the union of every wall's shadow."""

import numpy as np
import shapely

from hexboard.sight.looks import frame_round
from hexboard.sight.sweep import sweep


def scattered_walls(count, side, seed, longest=4):
    """They cross one another freely."""
    random = np.random.default_rng(seed)
    starts = random.uniform(0, side, (count, 2))
    return np.stack([starts, starts + random.uniform(-longest, longest, (count, 2))], axis=1)


def swept(segments, eye, reach, bounds=(-1e6, -1e6, 1e6, 1e6)):
    return shapely.Polygon(sweep(segments, eye, frame_round(eye, reach, bounds)) + eye)


def unshadowed(segments, eye, reach):
    def unit(vectors):
        return vectors / np.linalg.norm(vectors, axis=1, keepdims=True)

    start, end = segments[:, 0] - eye, segments[:, 1] - eye
    far = 2 * max(reach, np.abs(segments - eye).max() * 2)
    rays = unit(end), unit(unit(start) + unit(end)), unit(start)
    shadows = shapely.polygons(np.stack([start, end, *(far * ray for ray in rays)], axis=1) + eye)
    return shapely.Point(eye).buffer(reach).difference(shapely.union_all(shadows[shapely.is_valid(shadows)]))
