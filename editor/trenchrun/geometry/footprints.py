"""The ground that things cover, as shapely polygons."""

from collections.abc import Iterable, Sequence
from typing import cast

import shapely
from shapely import LineString, Polygon
from shapely.geometry.base import BaseGeometry

from trenchrun.geometry.pose import Point, Size, rotated


def corners(center: Point, size: Size, angle: float) -> list[Point]:
    """Anticlockwise, from the rear left."""
    x, y = center
    across, along = size[0] / 2, size[1] / 2
    upright = [
        (x - across, y - along),
        (x + across, y - along),
        (x + across, y + along),
        (x - across, y + along),
    ]
    return [rotated(corner, angle, center) for corner in upright] if angle else upright


def rectangle(center: Point, size: Size, angle: float = 0.0) -> Polygon:
    return Polygon(corners(center, size, angle))


def corridor(path: Sequence[Point], width: float) -> Polygon:
    """A trench's floor: flat ends and mitred bends."""
    # One line widens into one area.
    return cast(Polygon, LineString(path).buffer(width / 2, cap_style="flat", join_style="mitre"))


def polygons(shape: BaseGeometry) -> list[Polygon]:
    """The separate areas in any shape, leaving out its stray lines and points."""
    parts: Iterable[BaseGeometry] = shapely.get_parts(shapely.get_parts(shape))
    return [part for part in parts if isinstance(part, Polygon) and not part.is_empty]


def nearest_point(region: BaseGeometry, point: Point) -> Point:
    """The point itself, if it is inside. The region must not be empty."""
    return nearest_points(region, shapely.Point(point))[0]


def nearest_points(one: shapely.Geometry, other: shapely.Geometry) -> tuple[Point, Point]:
    """The ends of the shortest line from one shape to the other."""
    start, end = vertices(shapely.shortest_line(one, other))
    return start, end


def vertices(shape: shapely.Geometry) -> list[Point]:
    return [(x, y) for x, y in shapely.get_coordinates(shape).tolist()]
