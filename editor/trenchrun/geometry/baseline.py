"""Moves, arcs and range in plain shapely: the game's own geometry is tested and timed against this."""

from collections.abc import Callable, Sequence
from math import cos, radians, sin
from typing import NamedTuple

import shapely
from shapely import LineString, Polygon, affinity
from shapely.geometry.base import BaseGeometry
from shapely.ops import substring

from trenchrun.geometry.blocks import Block
from trenchrun.geometry.footprints import rectangle
from trenchrun.geometry.maneuver_templates import (
    BACKWARD,
    BANK_RADII,
    CURVES,
    REVERSALS,
    STRAIGHT_STEP,
    TURN_RADII,
)
from trenchrun.geometry.maneuvers import Bearing, Maneuver
from trenchrun.geometry.measures import TEMPLATE_WIDTH, TOLERANCE
from trenchrun.geometry.pose import Point, Pose, heading_to, rotated
from trenchrun.geometry.ranges import Arc, wedge_of
from trenchrun.geometry.terrain import Terrain
from trenchrun.geometry.walls import CONTACT, WallHit

_STEP = 2.0
_CURVE_PIECES = 90


class Outcome(NamedTuple):
    """A maneuver within one zone: what follows a climb out of the trench (M9) is left out."""

    pose: Pose
    bumped: bool
    wall: WallHit | None
    obstacles: frozenset[str]
    off_map: bool


def shape(block: Block) -> Polygon:
    return rectangle((block.x, block.y), block.size, block.angle)


class Table:
    """A terrain's shapes, made once."""

    def __init__(self, terrain: Terrain) -> None:
        self.terrain = terrain
        self.board = shapely.box(0, 0, *terrain.size)
        self.floor = terrain.floor
        self.obstacles = [{b.id: shape(b) for b in terrain.obstacles(zone)} for zone in (False, True)]
        self.walls = {wall: LineString(wall.corners[1:3]) for wall in terrain.walls}
        shapely.prepare([self.board, self.floor])


def resolve_move(
    table: Table,
    start: Pose,
    size: float,
    maneuver: Maneuver,
    in_trench: bool,
    others: Sequence[Polygon],
    angle: float = 0.0,
    shift: float = 0.0,
) -> Outcome:
    about = 180 if maneuver.bearing in BACKWARD else 0
    start = start._replace(heading=start.heading + about)
    line = _centre_line(start, size, maneuver, angle, shift)
    full = 0.0 if maneuver.bearing is Bearing.STOP else line.length - 2 * size

    def pose_at(travel: float) -> Pose:
        rear = line.interpolate(travel)
        if travel >= full or travel <= 0:
            front = line.interpolate(travel + size)
        else:
            ahead = substring(line, travel, travel + 2 * size)
            front = ahead.intersection(rear.buffer(size, quad_segs=90).boundary).centroid
        heading = heading_to((rear.x, rear.y), (front.x, front.y))
        # A sideslip slides over to its template while the base leaves its old place.
        back = rotated((shift * max(0.0, 1 - travel / size), 0.0), heading)
        return Pose((rear.x + front.x) / 2 + back[0], (rear.y + front.y) / 2 + back[1], heading)

    def template(travel: float) -> BaseGeometry:
        if travel <= size + 2 * TOLERANCE:
            return Polygon()
        flown = substring(line, size + TOLERANCE, travel - TOLERANCE)
        return flown.buffer(TEMPLATE_WIDTH / 2 - TOLERANCE, cap_style="flat", join_style="mitre")

    def in_wall(pose: Pose) -> bool:
        return in_trench and not table.floor.covers(_base(pose, size))

    def on_ship(pose: Pose) -> bool:
        base = _base(pose, size)
        return any(base.intersects(other) for other in others)

    travel, pose, wall = full, pose_at(full), None
    stopped = in_trench and (in_wall(pose) or (full > 0 and not table.floor.covers(template(full))))
    if stopped:
        travel = _last_before(lambda at: in_wall(pose_at(at)), 0.0, full)
        pose = pose_at(travel)
    if bumped := on_ship(pose):
        travel = _last_before(lambda at: not on_ship(pose_at(at)), travel, 0.0, past=True)
        if in_wall(pose_at(travel)):
            travel = _last_before(
                lambda at: not on_ship(p := pose_at(at)) and not in_wall(p), travel, 0.0, True
            )
        pose = pose_at(travel)
    elif stopped:
        wall, pose = _hit_wall(table, pose, size, lambda swung: not in_wall(swung) and not on_ship(swung))
    base, flown = _base(pose, size), template(travel)
    crossed = {
        name
        for name, rock in table.obstacles[in_trench].items()
        if rock.intersects(base) or rock.intersects(flown)
    }
    crashed = wall in (WallHit.HEAD_ON, WallHit.END)
    spin = 0 if bumped or crashed else REVERSALS.get(maneuver.bearing, 0)
    pose = pose._replace(heading=(pose.heading + spin + about) % 360)
    return Outcome(pose, bumped, wall, frozenset(crossed), not crashed and not table.board.covers(base))


def _base(pose: Pose, size: float) -> Polygon:
    """A hair smaller than it is, so that touching is not overlapping."""
    return rectangle((pose.x, pose.y), (size - 2 * TOLERANCE,) * 2, pose.heading)


def _centre_line(start: Pose, size: float, maneuver: Maneuver, angle: float, shift: float) -> LineString:
    """From the base's rear guide, along the template, and on for two base lengths."""
    bend = CURVES.get(maneuver.bearing, 0)
    points: list[Point] = [(0.0, -size), (0.0, 0.0)]
    if bend:
        radius = (BANK_RADII if abs(bend) == 45 else TURN_RADII)[maneuver.speed - 1]
        hub = (-radius if bend > 0 else radius, 0.0)
        points += [rotated((0.0, 0.0), bend * (n + 1) / _CURVE_PIECES, hub) for n in range(_CURVE_PIECES)]
    else:
        points.append(rotated((0.0, STRAIGHT_STEP * maneuver.speed), angle))
    onward = rotated((0.0, 2 * size), bend or angle)
    points.append((points[-1][0] + onward[0], points[-1][1] + onward[1]))
    line = affinity.translate(LineString(points), -shift, size / 2)
    return affinity.translate(affinity.rotate(line, start.heading, (0, 0)), start.x, start.y)


def _last_before(happens: Callable[[float], bool], start: float, end: float, past: bool = False) -> float:
    """Steps from `start` toward `end` until it happens, then halves. `past` gives the point just after."""
    before = after = start
    while after != end and not happens(after):
        before, after = after, min(end, after + _STEP) if end > start else max(end, after - _STEP)
    while abs(after - before) > TOLERANCE:
        middle = (before + after) / 2
        before, after = (before, middle) if happens(middle) else (middle, after)
    return after if past else before


def _hit_wall(table: Table, pose: Pose, size: float, free: Callable[[Pose], bool]) -> tuple[WallHit, Pose]:
    base = rectangle((pose.x, pose.y), (size, size), pose.heading)
    corners = [(x, y) for x, y in base.exterior.coords[:4]]
    touched = {wall: line for wall, line in table.walls.items() if line.distance(base) <= CONTACT}
    if table.terrain.ends & touched.keys():
        return WallHit.END, pose
    front = LineString(corners[2:])
    into = {
        wall: sin(radians(wall.angle - pose.heading))
        for wall, line in touched.items()
        if line.distance(front) <= CONTACT
    }
    wall = max(into, key=into.__getitem__, default=None)
    if wall is None or into[wall] <= 1e-6:
        return WallHit.GLANCING, pose
    if into[wall] >= cos(radians(table.terrain.rules.head_on_angle)) - 1e-9:
        return WallHit.HEAD_ON, pose
    turn = (wall.angle - pose.heading + 90) % 180 - 90
    for corner in sorted(corners, key=lambda corner: -wall.local(*corner)[0]):
        swung = Pose(*rotated((pose.x, pose.y), turn, corner), pose.heading + turn)
        # The base was found a hair inside the wall, so it is tried a hair away from it.
        nudge = rotated((-2 * TOLERANCE, 0.0), wall.angle)
        if free(Pose(swung.x + nudge[0], swung.y + nudge[1], swung.heading)):
            return WallHit.GLANCING, swung
    return WallHit.GLANCING, pose


def arc_distance(attacker: Polygon, pose: Pose, target: Polygon, arc: Arc) -> float | None:
    part: BaseGeometry = target
    if wedge := wedge_of(arc, attacker.length / 4):
        middle, spread = wedge
        far, centre = (pose.x, pose.y + 50_000), (pose.x, pose.y)
        rim = [rotated(far, pose.heading + middle + share * spread, centre) for share in (-0.5, 0, 0.5)]
        part = target.intersection(Polygon([centre, *rim]))
    return None if part.is_empty else float(attacker.distance(part))


def attack_range(attacker: Polygon, pose: Pose, target: Polygon, arc: Arc) -> int:
    gap = arc_distance(attacker, pose, target, arc)
    return next((band for band in (1, 2, 3) if gap is not None and gap <= 100 * band + TOLERANCE), 0)
