"""Distances, range bands, firing arcs and obstruction."""

from collections.abc import Iterable, Sequence
from enum import StrEnum
from functools import lru_cache
from math import ceil, cos, hypot, inf, radians, sin
from typing import NamedTuple

import shapely
from shapely.geometry.base import BaseGeometry

from trenchrun.geometry.blocks import Block, beside, depth, line_between, overlaps_any, shadow
from trenchrun.geometry.measures import MAX_RANGE, RANGE_BAND, TOLERANCE, front_arc_degrees
from trenchrun.geometry.pose import Point
from trenchrun.geometry.terrain import Terrain

RULER = MAX_RANGE * RANGE_BAND
RULER_WIDTH = 14.0


class Arc(StrEnum):
    FRONT = "front"
    REAR = "rear"
    FRONT_HALF = "front_half"
    ALL = "all"


class Wedge(NamedTuple):
    """Any other arc from a base's centre, of at most 180 degrees."""

    facing: float
    """Anticlockwise from the way that the base faces."""
    degrees: float


AnyArc = Arc | Wedge
_ALL, _FRONT = Arc.ALL, Arc.FRONT  # Reading an enum's member costs as much as the arithmetic around it.


def wedges(degrees: float) -> tuple[AnyArc, ...]:
    """An arc of any width, centred on the way that a base faces."""
    if degrees >= 360:
        return (Arc.ALL,)
    if degrees <= 180:
        return (Wedge(0, degrees),)
    return Wedge(degrees / 4, degrees / 2), Wedge(-degrees / 4, degrees / 2)


def wedge_of(arc: AnyArc, base: float) -> Wedge | None:
    """None for all round."""
    if isinstance(arc, Wedge):
        return arc
    if arc is Arc.ALL:
        return None
    return Wedge(0, 180) if arc is Arc.FRONT_HALF else Wedge(180 * (arc is Arc.REAR), front_arc_degrees(base))


def quadrant(facing: float, base: float) -> Wedge:
    """One of the four that the lines of a base's front and rear arcs divide it into."""
    front = front_arc_degrees(base)
    return Wedge(facing, 180 - front if facing % 180 else front)


def in_bullseye(base: Block, target: Block) -> bool:
    """Whether the target is under a range ruler that points straight ahead."""
    return depth(Block(base.point(0, base.along + RULER / 2), (RULER_WIDTH, RULER), base.angle), target) > 0


@lru_cache(maxsize=256)
def _sides(arc: AnyArc, across: float) -> tuple[Point, ...]:
    """The inward normals of the lines that bound the arc, right and ahead of the base's centre."""
    wedge = wedge_of(arc, 2 * across)
    if wedge is None:
        return ()
    turns = dict.fromkeys(wedge.facing + side * (wedge.degrees / 2 - 90) for side in (1, -1))
    return tuple((-sin(radians(turn)), cos(radians(turn))) for turn in turns)


def band(mm: float) -> int:
    """The range band that a distance falls in. A distance on a line belongs to the nearer band."""
    return ceil((mm - TOLERANCE) / RANGE_BAND) or 1 if mm > 0 else 1


def distance(a: Block, b: Block) -> float:
    """Between the closest points."""
    return min(_corner_gap(a, b), _corner_gap(b, a)) if depth(a, b) < 0 else 0.0


def _corner_gap(a: Block, b: Block) -> float:
    """From `a` to the nearest corner of `b`."""
    dx, dy = b.x - a.x, b.y - a.y
    x, y = dx * a.cos + dy * a.sin, dy * a.cos - dx * a.sin
    c, s = a.cos * b.cos + a.sin * b.sin, a.cos * b.sin - a.sin * b.cos
    rx, ry, fx, fy = c * b.across, s * b.across, -s * b.along, c * b.along
    least = inf
    for right, ahead in ((rx + fx, ry + fy), (rx - fx, ry - fy), (fx - rx, fy - ry), (-rx - fx, -ry - fy)):
        right, ahead = abs(x + right) - a.across, abs(y + ahead) - a.along
        gap = ahead if right <= 0 else right if ahead <= 0 else hypot(right, ahead)
        if gap < least:
            least = gap
    return least


def arc_distance(attacker: Block, target: Block, arc: AnyArc) -> float | None:
    """From the attacker's base to the closest point of the target inside the arc; None if there is none."""
    lines = _shortest_lines(attacker, target, arc)
    return min(lines)[0] if lines else None


def attack_range(attacker: Block, target: Block, arc: AnyArc = Arc.ALL) -> int:
    """Range 1 to 3, or 0 if the target is farther or outside the arc."""
    dx, dy, radius = target.x - attacker.x, target.y - attacker.y, target.radius
    apart = hypot(dx, dy)
    nearest = apart - TOLERANCE - attacker.radius - radius
    if nearest > RULER:
        return 0
    whole = True
    if arc is not _ALL:
        c, s = attacker.cos, attacker.sin
        right, ahead = dx * c + dy * s, dy * c - dx * s
        if ahead < -radius and arc is _FRONT:
            return 0
        centred = True
        for nx, ny in _sides(arc, attacker.across):
            if (inside := nx * right + ny * ahead) < radius:
                if inside < -radius:
                    return 0
                whole, centred = False, centred and inside > 0
        if not centred:
            return _measured(attacker, target, arc)
    # The circles inside and around the two bases often settle it.
    found = int((apart - TOLERANCE - attacker.across - target.inner) / RANGE_BAND) + 1
    if found < 1 or nearest <= (found - 1) * RANGE_BAND:
        if found == 1:
            return 1
        # So do their shadows on the line between the centres.
        dx, dy = dx / (apart or 1), dy / (apart or 1)
        nearest = apart - TOLERANCE - shadow(attacker, dx, dy) - shadow(target, dx, dy)
        if found < 1 or nearest <= (found - 1) * RANGE_BAND:
            if not whole:
                return _measured(attacker, target, arc)
            found = band(distance(attacker, target))
    return found if found <= MAX_RANGE else 0


def within_ruler(a: Block, b: Block) -> bool:
    return abs(b.place - a.place) <= RULER or attack_range(a, b) > 0


def _measured(attacker: Block, target: Block, arc: AnyArc) -> int:
    lines = _shortest_lines(attacker, target, arc)
    found = band(min(lines)[0]) if lines else 0
    return found if found <= MAX_RANGE else 0


def obstructed(
    terrain: Terrain,
    attacker: Block,
    target: Block,
    in_trench: bool,
    arc: AnyArc = Arc.ALL,
    more: Sequence[Block] = (),
) -> bool:
    """Whether the shortest line crosses an obstacle, one of `more` or, in a trench, a wall.

    Where parallel edges give many shortest lines, the attacker takes a clear one if there is one.
    """
    if not (in_trench or more or terrain.has_obstacles(False)):
        return False
    start, end = attacker.place, target.place
    middle, width = (start + end) / 2, max(attacker.radius, target.radius)
    x, y, radius = middle.real, middle.imag, abs(start - middle) + width
    near = [block for block in more if not beside(block, attacker, target)] if more else []
    for block in terrain.obstacles_around(x, y, radius, in_trench):
        close = abs(block.place - middle) < radius + block.radius
        if close and start != block.place != end and not beside(block, attacker, target):
            near.append(block)
    for block in terrain.walls_around(x, y, radius) if in_trench else ():
        if not beside(block, attacker, target):
            near.append(block)
    return bool(near) and _every_line_meets(terrain, attacker, target, in_trench, arc, near)


def _every_line_meets(
    terrain: Terrain, attacker: Block, target: Block, in_trench: bool, arc: AnyArc, near: list[Block]
) -> bool:
    lines = _shortest_lines(attacker, target, arc)
    least = min(lines)[0] if lines else 0.0
    if least <= TOLERANCE:
        return False
    for gap, start, end in dict.fromkeys(lines):
        if gap <= least + TOLERANCE / 1000:
            line = line_between(attacker.point(*start), attacker.point(*end))
            # From wall to wall across the inside of a bend, a line is in the ground but crosses neither.
            if not overlaps_any(line, near) and not (in_trench and _in_the_ground(terrain, line.x, line.y)):
                return False
    return True


def range_lines(attacker: Block, target: Block, arcs: Iterable[AnyArc]) -> list[shapely.LineString]:
    """The lines that an attack's range may be measured along: several, where two edges are parallel."""
    lines = [line for arc in arcs for line in _shortest_lines(attacker, target, arc)]
    least = min(lines)[0] + TOLERANCE if lines else 0.0
    return [
        shapely.LineString([attacker.point(*a), attacker.point(*b)]) for gap, a, b in lines if gap <= least
    ]


def _in_the_ground(terrain: Terrain, x: float, y: float) -> bool:
    """A point on a wall is not."""
    return not terrain.on_floor(x, y) and not terrain.crosses_wall(Block((x, y), (10 * TOLERANCE,) * 2))


def _shortest_lines(attacker: Block, target: Block, arc: AnyArc) -> list[tuple[float, Point, Point]]:
    """Lines from the attacker to the target's part in the arc, among them the shortest, in its own frame."""
    x, y = attacker.local(target.x, target.y)
    c = attacker.cos * target.cos + attacker.sin * target.sin
    s = attacker.cos * target.sin - attacker.sin * target.cos
    rx, ry, fx, fy = c * target.across, s * target.across, -s * target.along, c * target.along
    points = [
        (x - rx - fx, y - ry - fy),
        (x + rx - fx, y + ry - fy),
        (x + rx + fx, y + ry + fy),
        (x - rx + fx, y - ry + fy),
    ]
    for nx, ny in _sides(arc, attacker.across):
        if x * nx + y * ny < target.radius and not (points := _clipped(points, nx, ny)):
            return []
    across, along = attacker.across, attacker.along
    lines = []
    px, py = points[-1]
    holds_centre = True
    for x, y in points:
        near_x = across if x > across else -across if x < -across else x
        near_y = along if y > along else -along if y < -along else y
        lines.append((hypot(x - near_x, y - near_y), (near_x, near_y), (x, y)))
        dx, dy = x - px, y - py
        if px * dy - py * dx < 0:
            # This edge faces the attacker, whose closest corner is the one that reaches farthest toward it.
            holds_centre = False
            cx, cy = across if dy < 0 else -across, along if dx > 0 else -along
            share = ((cx - px) * dx + (cy - py) * dy) / (dx * dx + dy * dy)
            if 0 < share < 1:
                gap = ((cx - px) * dy - (cy - py) * dx) / hypot(dx, dy)
                lines.append((max(gap, 0.0), (cx, cy), (px + share * dx, py + share * dy)))
        px, py = x, y
    if holds_centre and depth(attacker, target) > 0:
        lines.append((0.0, (0.0, 0.0), (0.0, 0.0)))
    return lines


def _clipped(points: list[Point], nx: float, ny: float) -> list[Point]:
    """The part of a convex outline on the inner side of a line through the origin."""
    kept = []
    px, py = points[-1]
    before = px * nx + py * ny
    for x, y in points:
        inside = x * nx + y * ny
        if (inside >= 0) != (before >= 0):
            share = before / (before - inside)
            kept.append((px + share * (x - px), py + share * (y - py)))
        if inside >= 0:
            kept.append((x, y))
        px, py, before = x, y, inside
    return kept


def arc_outline(base: Block, arc: AnyArc, reach: float = RULER) -> BaseGeometry:
    """The ground inside the arc and within `reach` of the base."""
    area: BaseGeometry = shapely.Polygon(base.corners).buffer(reach)
    far = 2 * (reach + base.radius)
    for nx, ny in _sides(arc, base.across):
        half = [(ny, -nx), (ny + nx, ny - nx), (nx - ny, ny + nx), (-ny, nx)]
        area = area.intersection(shapely.Polygon([base.point(x * far, y * far) for x, y in half]))
    return area
