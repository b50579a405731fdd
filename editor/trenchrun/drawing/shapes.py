"""The shapes that everything is drawn with: millimetres, y up, angles anticlockwise.

Shapes compare by identity, so that whatever paints them can cache its work cheaply.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from enum import Enum
from functools import cached_property

from shapely.geometry.base import BaseGeometry

from trenchrun.drawing.lettering import CAP_HEIGHT, text_width
from trenchrun.geometry.footprints import polygons, vertices
from trenchrun.geometry.pose import Point, Size, rotated
from trenchrun.pictures.picture import Picture

Colour = str
"""`#rrggbb`, or `#rrggbbaa` for one that lets what is beneath show through."""
Line = Sequence[Point]
Bounds = tuple[float, float, float, float]
"""Left, bottom, right, top."""

NOWHERE: Bounds = (float("inf"), float("inf"), float("-inf"), float("-inf"))


@dataclass(frozen=True)
class Style:
    """Strokes have flat ends and round joins."""

    fill: Colour | None = None
    stroke: Colour | None = None
    width: float = 0.3
    dash: tuple[float, ...] = ()

    @property
    def reach(self) -> float:
        return self.width / 2 if self.stroke else 0.0


@dataclass(frozen=True, eq=False)
class Path:
    """Polygons (one inside another is a hole) or, if not `closed`, open lines."""

    lines: Sequence[Line]
    style: Style
    closed: bool = True

    @cached_property
    def bounds(self) -> Bounds:
        return grown(bounds_of_lines(self.lines), self.style.reach)


@dataclass(frozen=True, eq=False)
class Circle:
    center: Point
    radius: float
    style: Style

    @cached_property
    def bounds(self) -> Bounds:
        return grown((*self.center, *self.center), self.radius + self.style.reach)


class Align(Enum):
    LEFT = 0.0
    CENTER = 0.5
    RIGHT = 1.0


@dataclass(frozen=True, eq=False)
class Text:
    """One line of plain text. `at` is on its baseline or, with `middle`, halfway up its capitals."""

    text: str
    at: Point
    size: float
    """The em: 3.5 mm is about 10 points."""
    colour: Colour = "#000000"
    bold: bool = False
    align: Align = Align.LEFT
    angle: float = 0.0
    middle: bool = False

    @cached_property
    def width(self) -> float:
        return text_width(self.text, self.size, self.bold)

    @cached_property
    def start(self) -> Point:
        """The left end of the baseline."""
        drop = CAP_HEIGHT * self.size / 2 if self.middle else 0.0
        return rotated((self.at[0] - self.align.value * self.width, self.at[1] - drop), self.angle, self.at)

    @cached_property
    def bounds(self) -> Bounds:
        return _placed((0, -0.25 * self.size, self.width, 0.9 * self.size), self.start, self.angle, 1)


@dataclass(frozen=True, eq=False)
class Raster:
    """A picture, stretched to `size` about the origin."""

    picture: Picture
    size: Size
    opacity: float = 1.0

    @cached_property
    def bounds(self) -> Bounds:
        return -self.size[0] / 2, -self.size[1] / 2, self.size[0] / 2, self.size[1] / 2

    @property
    def span(self) -> float:
        """How wide the picture would be if it kept its shape and its pixels were as large as here."""
        return max(self.size[0], self.size[1] * self.picture.aspect)


@dataclass(frozen=True, eq=False)
class Group:
    """Shapes that are clipped, then scaled, turned about their origin, and moved to `at`."""

    shapes: Sequence["Shape"]
    at: Point = (0.0, 0.0)
    angle: float = 0.0
    scale: float = 1.0
    clip: Sequence[Line] | None = None

    @cached_property
    def bounds(self) -> Bounds:
        return _placed(self._inside, self.at, self.angle, self.scale)

    @cached_property
    def _inside(self) -> Bounds:
        return bounds_of(self.shapes) if self.clip is None else bounds_of_lines(self.clip)

    def visible(self, view: Bounds) -> Bounds:
        """What can be seen of it through `view`, in its own coordinates."""
        x, y = self.at
        moved = (view[0] - x, view[1] - y, view[2] - x, view[3] - y)
        seen = _placed(moved, (0, 0), -self.angle, 1 / self.scale)
        if self.clip is None:
            return seen
        left, bottom, right, top = self._inside
        return max(seen[0], left), max(seen[1], bottom), min(seen[2], right), min(seen[3], top)


@dataclass(frozen=True, eq=False)
class Symbol:
    """Shapes that a file stores once, however often this same object is drawn."""

    shapes: Sequence["Shape"]

    @cached_property
    def bounds(self) -> Bounds:
        return bounds_of(self.shapes)


Shape = Path | Circle | Text | Raster | Group | Symbol


def box(left: float, bottom: float, right: float, top: float) -> Line:
    return ((left, bottom), (right, bottom), (right, top), (left, top))


def rectangle(bounds: Bounds, style: Style) -> Path:
    return Path([box(*bounds)], style)


def line(points: Line, colour: Colour, width: float = 0.3, dash: tuple[float, ...] = ()) -> Path:
    return Path([points], Style(None, colour, width, dash), closed=False)


def rings(shape: BaseGeometry) -> list[Line]:
    """The outlines of a shapely area and of its holes."""
    return [
        vertices(ring)[:-1] for polygon in polygons(shape) for ring in (polygon.exterior, *polygon.interiors)
    ]


def area(shape: BaseGeometry, style: Style) -> Path:
    return Path(rings(shape), style)


def channels(colour: Colour) -> tuple[int, int, int, int]:
    """Red, green, blue and opacity, each from 0 to 255."""
    red, green, blue, *opacity = bytes.fromhex(colour[1:])
    return red, green, blue, opacity[0] if opacity else 255


def faded(colour: Colour, opacity: float) -> Colour:
    return f"{colour[:7]}{round(255 * opacity):02x}"


def mixed(colour: Colour, other: Colour, share: float) -> Colour:
    """The opaque colour that lies `share` of the way to `other`."""
    pairs = zip(channels(colour)[:3], channels(other)[:3], strict=True)
    return "#" + bytes(round(one + (two - one) * share) for one, two in pairs).hex()


def bounds_of(shapes: Iterable[Shape]) -> Bounds:
    left, bottom, right, top = zip(NOWHERE, *(shape.bounds for shape in shapes), strict=True)
    return min(left), min(bottom), max(right), max(top)


def bounds_of_lines(lines: Iterable[Line]) -> Bounds:
    points = [point for points in lines for point in points]
    if not points:
        return NOWHERE
    xs, ys = zip(*points, strict=True)
    return min(xs), min(ys), max(xs), max(ys)


def picture_spans(shapes: Iterable[Shape]) -> dict[Picture, float]:
    """The pictures among these shapes, each with the widest that it is drawn."""
    spans: dict[Picture, float] = {}
    seen: set[tuple[Shape, float]] = set()
    waiting = [(shape, 1.0) for shape in shapes]
    while waiting:
        shape, scale = entry = waiting.pop()
        if isinstance(shape, Raster):
            spans[shape.picture] = max(spans.get(shape.picture, 0), scale * shape.span)
        elif isinstance(shape, Group | Symbol) and entry not in seen:
            seen.add(entry)
            scale *= shape.scale if isinstance(shape, Group) else 1
            waiting += [(inner, scale) for inner in shape.shapes]
    return spans


def grown(bounds: Bounds, by: float) -> Bounds:
    return bounds[0] - by, bounds[1] - by, bounds[2] + by, bounds[3] + by


def meet(one: Bounds, other: Bounds) -> bool:
    return one[0] < other[2] and other[0] < one[2] and one[1] < other[3] and other[1] < one[3]


def _placed(bounds: Bounds, at: Point, angle: float, scale: float) -> Bounds:
    if bounds[0] > bounds[2] or bounds[1] > bounds[3]:
        return NOWHERE
    if angle:
        bounds = bounds_of_lines([[rotated(corner, angle) for corner in box(*bounds)]])
    x, y = at
    return x + bounds[0] * scale, y + bounds[1] * scale, x + bounds[2] * scale, y + bounds[3] * scale
