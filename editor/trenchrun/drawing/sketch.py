"""Gathers many small marks into a few shapes, and makes the regular figures that the art is built from."""

import math
from collections import defaultdict

from trenchrun.drawing.shapes import Circle, Colour, Line, Path, Shape, Style, Symbol
from trenchrun.geometry.pose import Point, rotated


class Sketch:
    """Marks of one layer and style become one path, so they must not overlap. Low layers go first."""

    def __init__(self) -> None:
        self._lines: dict[tuple[int, Style, bool], list[Line]] = defaultdict(list)
        self._circles: list[tuple[int, Shape]] = []

    def polygon(self, layer: int, style: Style, *polygons: Line) -> None:
        self._lines[layer, style, True].extend(polygons)

    def fill(self, layer: int, colour: Colour, *polygons: Line) -> None:
        self.polygon(layer, Style(colour), *polygons)

    def stroke(self, layer: int, colour: Colour, width: float, *lines: Line) -> None:
        self._lines[layer, Style(None, colour, width), False].extend(lines)

    def circle(self, layer: int, center: Point, radius: float, style: Style) -> None:
        self._circles.append((layer, Circle(center, radius, style)))

    def symbol(self) -> Symbol:
        paths = [(layer, Path(lines, style, closed)) for (layer, style, closed), lines in self._lines.items()]
        return Symbol([shape for _layer, shape in sorted(paths + self._circles, key=lambda pair: pair[0])])


def polar(radius: float, degrees: float, center: Point = (0, 0)) -> Point:
    turn = math.radians(degrees)
    return center[0] + radius * math.cos(turn), center[1] + radius * math.sin(turn)


def regular(sides: int, radius: float, start: float = 0, center: Point = (0, 0)) -> Line:
    return [polar(radius, start + 360 * corner / sides, center) for corner in range(sides)]


def sector(inner: float, outer: float, start: float, end: float, center: Point = (0, 0)) -> Line:
    """A stretch of a ring."""
    steps = max(1, round((end - start) / 6))
    angles = [start + (end - start) * step / steps for step in range(steps + 1)]
    return [polar(outer, a, center) for a in angles] + [polar(inner, a, center) for a in reversed(angles)]


def repeated(figure: Line, times: int, start: float = 0) -> list[Line]:
    """Copies turned evenly about the origin."""
    return [[rotated(point, start + 360 * copy / times) for point in figure] for copy in range(times)]


def spread(start: float, end: float, pitch: float) -> list[float]:
    """The middles of equal stretches, each about `pitch` long."""
    count = max(1, round((end - start) / pitch))
    return [start + (end - start) * (index + 0.5) / count for index in range(count)]


def bearing(start: Point, end: Point) -> float:
    """The angle that turns the x axis to run from `start` to `end`."""
    return math.degrees(math.atan2(end[1] - start[1], end[0] - start[0]))
