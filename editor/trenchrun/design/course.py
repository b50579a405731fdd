"""Places pieces by how far along a trench they are."""

import math
from dataclasses import replace
from itertools import pairwise

from trenchrun.geometry.pose import Pose, heading_to, rotated
from trenchrun.scenario.elements import Piece, Trench


def course_length(trench: Trench) -> float:
    return sum(math.dist(start, end) for start, end in pairwise(trench.path))


def pose_along(trench: Trench, distance: float) -> Pose:
    """On the centre line, facing down the trench. A negative distance counts back from its far end."""
    left = distance if distance >= 0 else course_length(trench) + distance
    for start, end in pairwise(trench.path):
        stretch = math.dist(start, end)
        if left <= stretch or end is trench.path[-1]:
            break
        left -= stretch
    share = left / stretch
    return Pose(
        start[0] + share * (end[0] - start[0]), start[1] + share * (end[1] - start[1]), heading_to(start, end)
    )


def set_along(piece: Piece, trench: Trench, distance: float, right: float = 0.0) -> Piece:
    """The piece, square to the trench, at that distance along it and that far right of its centre line."""
    x, y, heading = pose_along(trench, distance)
    center = rotated((x + right, y), heading, (x, y))
    return replace(piece, center=(round(center[0], 2), round(center[1], 2)), angle=round(heading, 3) % 360)
