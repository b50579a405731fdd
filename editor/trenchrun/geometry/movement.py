"""One whole maneuver: walls, bumps, obstacles, the map's edge, and the climb out of a trench."""

from collections.abc import Sequence
from typing import NamedTuple

from trenchrun.geometry.blocks import Block, depth, near, overlap, overlaps_any, touch
from trenchrun.geometry.contact import backed_off, backed_straight, first_contact
from trenchrun.geometry.maneuver_templates import Template, leading, template_for, widest_shift
from trenchrun.geometry.maneuvers import Bearing, Maneuver
from trenchrun.geometry.measures import TOLERANCE
from trenchrun.geometry.pose import Pose
from trenchrun.geometry.repositioning import displace
from trenchrun.geometry.terrain import Terrain
from trenchrun.geometry.walls import WallHit, meet_wall


class Move(NamedTuple):
    start: Block
    template: Template
    travel: float
    base: Block
    in_trench: bool
    off_map: bool
    obstacles: tuple[str, ...] = ()
    """Those under the base, or under the part of the template that was flown."""
    bumped: tuple[int, ...] = ()
    """If it bumped, the other ships that it now touches, by their place in the list."""
    wall: WallHit | None = None
    crashed: bool = False
    """Destroyed by the wall (M10.4, M10.5)."""
    places: tuple[Block, ...] = ()
    """If it surfaced under a ship, every place that M9 allows. `base` is the first."""

    @property
    def pose(self) -> Pose:
        return self.base.pose

    @property
    def lost(self) -> bool:
        return self.crashed or self.off_map

    @property
    def displaced(self) -> bool:
        return bool(self.places)

    def route(self, steps: int = 12) -> list[Pose]:
        """Poses on the way, from the start to where it ended."""
        template, start = self.template, leading(self.start, self.template)
        passed = (start.moved(*template.offset(self.travel * step / steps)) for step in range(steps + 1))
        return [*(leading(base, template).pose for base in passed), self.pose]


def resolve_move(
    terrain: Terrain,
    base: Block,
    maneuver: Maneuver,
    in_trench: bool = False,
    others: Sequence[Block] = (),
    *,
    angle: float = 0.0,
    shift: float = 0.0,
    above: Sequence[Block] = (),
    forward: float = 0.0,
) -> Move:
    """Flies a maneuver among the `others` in its zone; `above` are the ships that it may surface under.

    `angle` (M11.1) and `shift` (M11.4) turn and slide a straight's template to the left.
    `forward` is one of a Tallon roll's `tallon_ends`.
    """
    template = template_for(maneuver, 2 * base.across, angle, shift)
    start = leading(base, template) if template.backward else base
    travel = template.travel
    end = _tallon_end(start, template, forward) if forward else start.moved(*template.end)
    x, y = (start.x + end.x) / 2, (start.y + end.y) / 2
    walls = terrain.walls_around(x, y, template.reach) if in_trench else ()
    hit = None
    bumped: tuple[int, ...] = ()
    blocked = bool(walls) and _wall_in_the_way(terrain, start, end, template, walls)
    if blocked or overlaps_any(end, others):
        travel, end, hit, bumped = _cut_short(terrain, start, template, walls, blocked, others)

    close = terrain.obstacles_around(x, y, template.reach, in_trench)
    obstacles: tuple[str, ...] = ()
    if close and (close := near(close, x, y, template.reach)):
        crossed = template.covered(start, close, travel - template.size)
        obstacles = tuple([block.id for block in close if overlap(end, block) or block in crossed])

    crashed = hit is not None and (hit is not WallHit.GLANCING or terrain.rules.always_destroy)
    places: tuple[Block, ...] = ()
    if template.backward:
        end = leading(end, template)
    elif template.spin and not crashed:
        heading = end.angle
        if not bumped:
            end = end.moved(0.0, 0.0, template.spin)
        if in_trench and (maneuver.bearing is Bearing.KOIOGRAN or terrain.rules.all_reversals_exit):
            free = displace(terrain, end, False, above, heading)
            if free:
                places = () if free[0] is end else free
                end, in_trench = free[0], False
                obstacles += terrain.obstacles_under(end, False)
    off_map = not crashed and not terrain.on_map(end)
    return Move(base, template, travel, end, in_trench, off_map, obstacles, bumped, hit, crashed, places)


def tallon_ends(
    terrain: Terrain, base: Block, maneuver: Maneuver, in_trench: bool, others: Sequence[Block]
) -> list[float]:
    """How far forward a Tallon roll may end: with the template at the middle, back or front of its side.

    It must miss ships and walls if it can, so only those ends are given. With none, it is cut short.
    """
    template, play = template_for(maneuver, 2 * base.across), widest_shift(2 * base.across)
    ends = {forward: _tallon_end(base, template, forward) for forward in (0.0, play, -play)}
    return [
        forward
        for forward, end in ends.items()
        if not overlaps_any(end, others) and (not in_trench or clears_walls(terrain, base, end, template))
    ]


def _tallon_end(start: Block, template: Template, forward: float) -> Block:
    """Before the ship spins."""
    return start.moved(*template.end).moved(-forward if template.spin > 0 else forward, 0.0)


def clears_walls(terrain: Terrain, start: Block, end: Block, template: Template) -> bool:
    """Whether a forward maneuver from `start` to `end` misses every wall: the cheap part of resolving it."""
    walls = terrain.walls_around((start.x + end.x) / 2, (start.y + end.y) / 2, template.reach)
    return not _wall_in_the_way(terrain, start, end, template, walls)


def _wall_in_the_way(
    terrain: Terrain, start: Block, end: Block, template: Template, walls: Sequence[Block]
) -> bool:
    """A wall is hit if the base would end on it, or the template lies over it."""
    close = []
    x0, y0, x1, y1, bulge = start.x, start.y, end.x, end.y, template.bulge
    for wall in walls:
        before = (x0 - wall.x) * wall.cos + (y0 - wall.y) * wall.sin
        after = (x1 - wall.x) * wall.cos + (y1 - wall.y) * wall.sin
        if -end.radius < after < end.radius and depth(end, wall) > TOLERANCE:
            return True
        if not ((before < -bulge and after < -bulge) or (before > bulge and after > bulge)):
            close.append(wall)
    if not close:
        return False
    # A wall exactly at either end of the template lies under neither it nor the base.
    return bool(template.covered(start, close, template.length)) or not terrain.on_floor(x1, y1)


def _cut_short(
    terrain: Terrain,
    start: Block,
    template: Template,
    walls: Sequence[Block],
    blocked: bool,
    others: Sequence[Block],
) -> tuple[float, Block, WallHit | None, tuple[int, ...]]:
    """A ship that is stopped by another before it reaches the wall has bumped, and has not hit the wall."""

    def way(travel: float) -> Block:
        return start.moved(*template.offset(travel))

    pace = template.pace
    travel, met = first_contact(way, template.travel, walls, pace) if blocked else (template.travel, [])
    end = way(travel)
    if overlaps_any(end, others):
        close = near(others, (start.x + end.x) / 2, (start.y + end.y) / 2, travel / 2 + 2 * template.size)
        straight = not (template.bend or template.angle or template.shift)
        travel = backed_straight(end, travel, close) if straight else backed_off(way, travel, close, pace)
        end = way(travel)
        bumped = tuple([index for index, other in enumerate(others) if touch(end, other)])
        if not any(depth(end, wall) > TOLERANCE for wall in walls):
            return travel, end, None, bumped
        # Backing up has put it on a corner of the trench that it would have flown past.
        travel = backed_off(way, travel, [*close, *walls], pace)
        end = way(travel)
        return travel, end, None, tuple(i for i, other in enumerate(others) if touch(end, other)) or bumped
    if not met:
        return travel, end, None, ()
    hit, end = meet_wall(terrain, end, walls, others, start.angle)
    return travel, end, hit, ()
