"""What stands still on the table: the map's edge, the trench walls and the obstacles."""

from collections.abc import Iterable, Sequence
from copy import copy
from dataclasses import dataclass
from itertools import pairwise
from math import hypot

import shapely
from shapely import LineString
from shapely.geometry.base import BaseGeometry

from trenchrun.geometry.blocks import Block, depth, line_between, overlap, overlaps_any
from trenchrun.geometry.footprints import corridor, polygons, vertices
from trenchrun.geometry.measures import TOLERANCE
from trenchrun.geometry.pose import Point, Size

Course = tuple[Sequence[Point], float]
"""A trench's centre line and width."""

_CELL = 100.0
_SEAM = 10 * TOLERANCE
"""Joining trenches moves their outlines by less than this."""


@dataclass(frozen=True)
class WallRules:
    head_on_angle: float = 22.5
    always_destroy: bool = False
    all_reversals_exit: bool = True


class Nearby:
    """Finds the blocks that may reach a circle, at a cost that does not grow with those far away."""

    def __init__(self, blocks: Iterable[Block]) -> None:
        self.blocks = tuple(blocks)
        self._cells: dict[tuple[float, float, float], tuple[Block, ...]] = {}

    def around(self, x: float, y: float, radius: float) -> tuple[Block, ...]:
        key = x // _CELL, y // _CELL, radius // 50
        found = self._cells.get(key)
        if found is None:
            side = _CELL + 100 * (key[2] + 1)
            cell = Block(((key[0] + 0.5) * _CELL, (key[1] + 0.5) * _CELL), (side, side))
            found = self._cells[key] = tuple(block for block in self.blocks if depth(block, cell) >= 0)
        return found


class Terrain:
    """Each wall is a block of no width, with the trench floor on its left."""

    __slots__ = (
        "_floor_cells", "_gone", "_names", "_obstacles", "ends", "floor", "rules", "size", "trenches",
        "walls", "walls_around",
    )  # fmt: skip

    def __init__(
        self,
        size: Size,
        trenches: Sequence[Course],
        floor: BaseGeometry,
        surface_obstacles: Sequence[Block] = (),
        trench_obstacles: Sequence[Block] = (),
        rules: WallRules = WallRules(),
    ) -> None:
        self.size = size
        self.trenches = tuple(trenches)
        self.floor = floor
        self.rules = rules
        self.walls = tuple(_walls(floor))
        self.ends = _ends(self.walls, self.trenches)
        self.walls_around = Nearby(self.walls).around
        self._obstacles = Nearby(surface_obstacles), Nearby(trench_obstacles)
        self._names = frozenset(block.id for block in (*surface_obstacles, *trench_obstacles))
        self._gone: frozenset[str] = frozenset()
        self._floor_cells: dict[Point, bool | None] = {}

    @property
    def middle(self) -> Point:
        return self.size[0] / 2, self.size[1] / 2

    def without(self, ids: Iterable[str]) -> "Terrain":
        """The same ground once these obstacles have been destroyed."""
        gone = self._gone | self._names.intersection(ids)
        if gone == self._gone:
            return self
        cleared = copy(self)
        cleared._gone = gone
        return cleared

    def with_obstacle(self, block: Block, in_trench: bool) -> "Terrain":
        more, (above, below) = copy(self), self._obstacles
        added = Nearby((*self._obstacles[in_trench].blocks, block))
        more._obstacles = (above, added) if in_trench else (added, below)
        more._names |= {block.id}
        return more

    def obstacles(self, in_trench: bool) -> list[Block]:
        return [block for block in self._obstacles[in_trench].blocks if block.id not in self._gone]

    def obstacles_around(self, x: float, y: float, radius: float, in_trench: bool) -> Sequence[Block]:
        level = self._obstacles[in_trench]
        near = level.blocks and level.around(x, y, radius)
        return [block for block in near if block.id not in self._gone] if near and self._gone else near

    def has_obstacles(self, in_trench: bool) -> bool:
        """Or ever had."""
        return bool(self._obstacles[in_trench].blocks)

    def obstacles_under(self, base: Block, in_trench: bool) -> tuple[str, ...]:
        if not self._obstacles[in_trench].blocks:
            return ()
        near = self.obstacles_around(base.x, base.y, base.radius, in_trench)
        return tuple([block.id for block in near if overlap(base, block)]) if near else ()

    def on_map(self, base: Block) -> bool:
        reach = base.across * (abs(base.cos) + abs(base.sin)) - TOLERANCE
        return reach <= base.x <= self.size[0] - reach and reach <= base.y <= self.size[1] - reach

    def on_floor(self, x: float, y: float) -> bool:
        key = x // 20, y // 20
        if key not in self._floor_cells:
            cell = Block((key[0] * 20 + 10, key[1] * 20 + 10), (21, 21))
            whole = not self.crosses_wall(cell)
            self._floor_cells[key] = bool(shapely.intersects_xy(self.floor, x, y)) if whole else None
        known = self._floor_cells[key]
        return bool(shapely.intersects_xy(self.floor, x, y)) if known is None else known

    def trench_headings(self, x: float, y: float) -> list[float]:
        """Both ways along each stretch of trench that holds the point, or else along the nearest."""
        stretches = sorted(
            ((line := line_between(start, end)).distance_to(x, y) - width / 2, line.angle)
            for path, width in self.trenches
            for start, end in pairwise(path)
            if start != end
        )
        ways = [angle for outside, angle in stretches if outside <= max(0.0, stretches[0][0])]
        return [(way + turn) % 360 for way in ways for turn in (0, 180)]

    def crosses_wall(self, block: Block) -> bool:
        x, y, radius = block.x, block.y, block.radius
        for wall in self.walls_around(x, y, radius):
            close = abs((x - wall.x) * wall.cos + (y - wall.y) * wall.sin) < radius
            if close and depth(block, wall) > TOLERANCE:
                return True
        return False

    def between_walls(self, base: Block) -> bool:
        return not self.crosses_wall(base) and self.on_floor(base.x, base.y)

    def fits(self, base: Block, in_trench: bool, others: Iterable[Block] = ()) -> bool:
        """Whether a ship may stand there: on the map, clear of other ships and, in a trench, of the walls."""
        return (
            self.on_map(base)
            and not overlaps_any(base, others)
            and (not in_trench or self.between_walls(base))
        )


def _walls(floor: BaseGeometry) -> Iterable[Block]:
    for area in polygons(floor):
        outline = shapely.orient_polygons(area.simplify(TOLERANCE / 10))
        for ring in shapely.get_rings(outline):
            for start, end in pairwise(vertices(ring)):
                if start != end:
                    yield line_between(start, end)


def _ends(walls: Sequence[Block], trenches: Sequence[Course]) -> frozenset[Block]:
    """The walls that close a trench (M10.4). An end that opens into another trench is no end."""
    if not walls:
        return frozenset()
    floors = shapely.STRtree([corridor(path, width) for path, width in trenches])
    middles = shapely.STRtree(shapely.points([(wall.x, wall.y) for wall in walls]))
    ends: set[Block] = set()
    for path, width in trenches:
        for tip, *rest in (path, path[::-1]):
            inward = next((point for point in rest if hypot(point[0] - tip[0], point[1] - tip[1])), None)
            if inward is None or len(floors.query(shapely.Point(tip), "dwithin", _SEAM)) > 1:
                continue
            last = line_between(inward, tip)
            cap = LineString([last.point(-width / 2, last.along), last.point(width / 2, last.along)])
            ends.update(walls[index] for index in middles.query(cap, "dwithin", _SEAM))
    return frozenset(ends)
