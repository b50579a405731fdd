"""Where one shape can and cannot be put, given another: Minkowski sums, which shapely lacks."""

import math
from functools import lru_cache

import numpy as np
import shapely
from numpy.typing import NDArray
from shapely import Polygon
from shapely.geometry.base import BaseGeometry

from trenchrun.geometry.footprints import corners, polygons
from trenchrun.geometry.pose import Size

Points = NDArray[np.float64]

_MOST_WALLS = 500
_ARC_STEP = math.radians(2.5)
"""At 200 mm, a rounded corner stands at most 0.05 mm outside the true arc."""


def outline(size: Size, angle: float) -> Points:
    """The corners of a rectangle centred on the origin."""
    return np.array(corners((0.0, 0.0), size, angle))


def convex_sum(one: Points, other: Points, margin: float = 0.0) -> Points:
    """The outline of all sums of a point from each convex shape, grown by `margin`.

    The margin is exact along straight sides, and never less round corners (shapely's buffer cuts
    them), so a point outside the result truly keeps its distance.
    """
    hull = shapely.convex_hull(shapely.multipoints((one[:, None] + other[None]).reshape(-1, 2)))
    ring: Points = shapely.get_coordinates(hull)[:0:-1]  # GEOS gives hulls clockwise.
    ring = np.compress(np.hypot(*(ring - np.roll(ring, 1, axis=0)).T) > 1e-7, ring, axis=0)
    if margin <= 0:
        return ring
    sides = ring - np.roll(ring, 1, axis=0)
    normals = np.arctan2(-sides[:, 0], sides[:, 1])
    turns = (np.roll(normals, -1) - normals + 0.5) % math.tau - 0.5
    steps = np.maximum(1, np.ceil(turns / _ARC_STEP - 1e-6)).astype(int)
    corner = np.repeat(np.arange(len(ring)), steps)
    step = (turns / steps)[corner]
    angles = normals[corner] + step * (np.arange(len(corner)) - (np.cumsum(steps) - steps)[corner] + 0.5)
    reach = margin / np.cos(step / 2)
    grown: Points = ring[corner] + np.column_stack([reach * np.cos(angles), reach * np.sin(angles)])
    return grown


@lru_cache(maxsize=4096)
def rectangle_sum(size: Size, angle: float, other_size: Size, other_angle: float, margin: float) -> Points:
    """The offsets between two rectangles' centres at which they are closer than `margin`."""
    return convex_sum(outline(size, angle), outline(other_size, other_angle), margin)


def outlines(area: BaseGeometry) -> list[Points]:
    """The closed outlines of an area and of its holes."""
    points, rings = shapely.get_coordinates(shapely.get_rings(polygons(area)), return_index=True)
    return np.split(points, np.flatnonzero(np.diff(rings)) + 1) if len(points) else []


def edge_sums(area: BaseGeometry, shape: Points, margin: float = 0.0) -> list[Polygon]:
    """Where the centre of a centred rectangle brings it within `margin` of the area's boundary."""
    return [
        Polygon(convex_sum(points[start : start + 2], shape, margin))
        for points in outlines(area)
        for start in range(len(points) - 1)
    ]


def centres_near(area: BaseGeometry, shape: Points, margin: float = 0.0) -> BaseGeometry:
    """Where the centre of a centred rectangle brings it within `margin` of any part of the area."""
    return shapely.union_all([area, *edge_sums(area, shape, margin)])


def centres_inside(area: BaseGeometry, shape: Points) -> BaseGeometry:
    """Where the centre of a centred rectangle keeps all of it inside the area."""
    return area.difference(shapely.union_all(edge_sums(area, shape)))


def disc_centres_inside(area: BaseGeometry, radius: float) -> BaseGeometry:
    """Where the centre of a disc keeps all of it inside the area.

    GEOS drops the sliver that a negative buffer leaves where the disc only just fits, so each wall is grown
    on its own, unless there are too many for that.
    """
    if area.is_empty or shapely.get_num_coordinates(area) > _MOST_WALLS:
        return area.buffer(-radius)
    walls = np.concatenate([np.stack([ring[:-1], ring[1:]], axis=1) for ring in outlines(area)])
    return area.difference(
        shapely.union_all(shapely.buffer(shapely.linestrings(walls), radius, quad_segs=16))
    )
