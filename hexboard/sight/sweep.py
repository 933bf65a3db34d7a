"""The ground in sight from one point, by an angular sweep over the walls."""

import math

import numpy as np
import shapely
from numpy.typing import NDArray

from hexboard.geometry import Point

Segments = NDArray[np.float64]  # by [segment, end, axis]
_Spots = NDArray[np.complex128]
_Indexes = NDArray[np.int64]

_SECTORS = 512
_HAIRLINE = 1e-9  # radians: a gap this fine between two walls is a rounding error


def split_at_crossings(segments: Segments) -> Segments:
    """The sweep relies on this: between two neighbouring ends, one wall is the nearest all the way."""
    segments = segments[(segments[:, 0] != segments[:, 1]).any(axis=1)]
    return segments_of(shapely.get_parts(shapely.union_all(shapely.linestrings(segments))))


def segments_of(lines: NDArray[np.object_]) -> Segments:
    points, owners = shapely.get_coordinates(lines, return_index=True)
    pieces: Segments = np.stack([points[:-1], points[1:]], axis=1)[owners[:-1] == owners[1:]]
    return pieces


def sweep(segments: Segments, eye: Point, reach: float) -> shapely.Geometry:
    """What can be seen within `reach`, among segments that do not cross."""
    origin = complex(*eye)
    ends = segments[..., 0] + 1j * segments[..., 1] - origin
    # A frame round everything gives each ray something to meet.
    corners = 2 * (max(reach, np.abs(ends).max(initial=0)) + 1) * np.array([1 + 1j, -1 + 1j, -1 - 1j, 1 - 1j])
    starts, stops = np.append(ends[:, 0], corners), np.append(ends[:, 1], np.roll(corners, -1))
    turn = _cross(starts, stops)
    starts, stops = np.where(turn > 0, starts, stops), np.where(turn > 0, stops, starts)
    facing = np.abs(turn) > 1e-12  # one seen edge on hides nothing
    outline = _nearest(*_uncovered(starts[facing], stops[facing])) + origin
    seen = shapely.make_valid(shapely.Polygon(np.column_stack([outline.real, outline.imag])), method="structure")
    return shapely.intersection(seen, shapely.Point(eye).buffer(reach))


def _uncovered(starts: _Spots, stops: _Spots) -> tuple[_Spots, _Spots]:
    """Drop the walls that are plainly behind others, which is nearly all of them."""
    first, last = (np.angle(ends) / math.tau * _SECTORS for ends in (starts, stops))
    last = np.where(last < first, last + _SECTORS, last)
    depth = np.full(_SECTORS, np.inf)
    walls, sectors = _pairs(np.ceil(first).astype(np.int64), np.floor(last).astype(np.int64))
    np.minimum.at(depth, sectors % _SECTORS, np.maximum(np.abs(starts), np.abs(stops))[walls])

    run = stops - starts
    distance = np.abs(starts + run * (-(starts * run.conj()).real / np.abs(run) ** 2).clip(0, 1))
    walls, sectors = _pairs(np.floor(first).astype(np.int64), np.floor(last).astype(np.int64) + 1)
    kept = np.unique(walls[distance[walls] <= depth[sectors % _SECTORS] + 1e-9])
    return starts[kept], stops[kept]


def _nearest(starts: _Spots, stops: _Spots) -> _Spots:
    """The outline of the nearest walls all the way round. Each runs from its lesser bearing to its greater."""
    bearings, ranks = np.unique(np.angle(np.append(starts, stops)), return_inverse=True)
    first, last = np.split(ranks, 2)
    walls, wedges = _pairs(first, np.where(last < first, last + len(bearings), last))
    wedges %= len(bearings)
    widths = np.diff(bearings, append=bearings[0] + math.tau)
    wide = widths[wedges] > _HAIRLINE
    walls, wedges = walls[wide], wedges[wide]

    def hits(which: _Indexes, angles: NDArray[np.float64]) -> _Spots:
        rays, run = np.exp(1j * angles), stops[which] - starts[which]
        return np.asarray(rays * _cross(starts[which], run) / _cross(rays, run), np.complex128)

    order = np.lexsort((np.abs(hits(walls, (bearings + widths / 2)[wedges])), wedges))
    wedges, winners = np.unique(wedges[order], return_index=True)
    walls = walls[order[winners]]
    outline = np.column_stack([hits(walls, bearings[wedges]), hits(walls, (bearings + widths)[wedges])])
    # A wall that is nearest in several wedges running needs only its two ends.
    corners: _Spots = outline[np.column_stack([walls != np.roll(walls, 1), walls != np.roll(walls, -1)])]
    return corners


def _pairs(first: _Indexes, stop: _Indexes) -> tuple[_Indexes, _Indexes]:
    """Every (n, k) with first[n] ≤ k < stop[n]."""
    counts = (stop - first).clip(0)
    owners = np.repeat(np.arange(len(counts)), counts)
    return owners, np.arange(len(owners)) + (first + counts - counts.cumsum())[owners]


def _cross(a: _Spots, b: _Spots) -> NDArray[np.float64]:
    return np.asarray(a.real * b.imag - a.imag * b.real, np.float64)
