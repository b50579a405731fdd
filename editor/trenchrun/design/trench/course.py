"""Places pieces by how far along a trench they are."""

from collections.abc import Iterable
from dataclasses import replace

from shapely import LineString
from shapely import Point as Spot

from trenchrun.design.trench.segments import segments
from trenchrun.geometry.pose import Point, Pose, rotated
from trenchrun.scenario.elements import Piece, Trench


def course_length(trench: Trench) -> float:
    return sum(stretch.length for stretch in segments(trench.path))


def pose_along(trench: Trench, distance: float) -> Pose:
    """On the centre line, facing down the trench. A negative distance counts back from its far end."""
    left = distance if distance >= 0 else course_length(trench) + distance
    stretches = segments(trench.path)
    for stretch in stretches:
        if left <= stretch.length or stretch is stretches[-1]:
            break
        left -= stretch.length
    return Pose(*stretch.at(left), stretch.heading)


def nearest_course(trenches: Iterable[Trench], point: Point) -> Trench:
    return min(trenches, key=lambda trench: LineString(trench.path).distance(Spot(point)))


def distance_along(trench: Trench, point: Point) -> float:
    return float(LineString(trench.path).project(Spot(point)))


def slid_along(piece: Piece, trench: Trench, distance: float) -> Piece | None:
    """Round the bends, at the same angle to the centre line and distance from it. None past an end."""
    start = distance_along(trench, piece.center)
    if not 0 <= start + distance <= course_length(trench):
        return None
    old, new = pose_along(trench, start), pose_along(trench, start + distance)
    return piece.moved(new.x - old.x, new.y - old.y).turned(new.heading - old.heading, (new.x, new.y))


def set_along(piece: Piece, trench: Trench, distance: float, right: float = 0.0) -> Piece:
    """The piece, square to the trench, at that distance along it and that far right of its centre line."""
    x, y, heading = pose_along(trench, distance)
    center = rotated((x + right, y), heading, (x, y))
    return replace(piece, center=(round(center[0], 2), round(center[1], 2)), angle=round(heading, 3) % 360)
