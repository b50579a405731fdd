"""Points and poses on the board: millimetres from its bottom left corner, angles anticlockwise."""

import math
from typing import NamedTuple

Point = tuple[float, float]
Size = tuple[float, float]
"""Across and along: x and y at angle 0."""


class Pose(NamedTuple):
    """The centre of a base and the way it faces: heading 0 is up the board (+y), 90 is left (-x)."""

    x: float
    y: float
    heading: float


def rotated(point: Point, degrees: float, about: Point = (0.0, 0.0)) -> Point:
    cos, sin = math.cos(math.radians(degrees)), math.sin(math.radians(degrees))
    x, y = point[0] - about[0], point[1] - about[1]
    return about[0] + x * cos - y * sin, about[1] + x * sin + y * cos


def heading_to(start: Point, end: Point) -> float:
    """The heading, from 0 up to 360, that faces `end` from `start`."""
    return math.degrees(math.atan2(start[0] - end[0], end[1] - start[1])) % 360
