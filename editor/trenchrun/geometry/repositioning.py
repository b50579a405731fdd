"""Moves that are not maneuvers: barrel rolls, boosts, and making room on a change of zone (M9)."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from trenchrun.geometry.blocks import Block, overlap, overlaps_any, way_out
from trenchrun.geometry.maneuver_templates import CURVES, STRAIGHT_STEP, Template, template_for
from trenchrun.geometry.maneuvers import Bearing, Colour, Maneuver
from trenchrun.geometry.measures import SMALL_BASE, TEMPLATE_WIDTH
from trenchrun.geometry.terrain import Terrain

STRAIGHT_1 = Maneuver(1, Bearing.STRAIGHT, Colour.WHITE)


class Slide(NamedTuple):
    """A barrel roll or a boost on an empty table: its template lies against the front of `start`."""

    start: Block
    template: Template
    end: Block
    crosswise: bool = False
    """A large ship's barrel roll lays the straight 1's long side against its base."""

    def under_template(self, blocks: Sequence[Block]) -> list[Block]:
        start = self.start
        if not self.crosswise:
            return self.template.covered(start, blocks, self.template.length)
        middle = start.point(0.0, start.along + TEMPLATE_WIDTH / 2)
        strip = Block(middle, (STRAIGHT_STEP, TEMPLATE_WIDTH), start.angle)
        return [block for block in blocks if overlap(strip, block)]

    def obstacles(self, terrain: Terrain, in_trench: bool) -> tuple[str, ...]:
        """Those under the template, or under the base where it ends."""
        near = terrain.obstacles_around(self.start.x, self.start.y, 2 * self.template.reach, in_trench)
        crossed = self.under_template(near) if near else []
        return tuple([block.id for block in near if block in crossed or overlap(self.end, block)])

    def is_open(
        self, terrain: Terrain, in_trench: bool, others: Sequence[Block], over_obstacles: bool = False
    ) -> bool:
        """Whether no ship, obstacle, wall or edge of the map forbids it."""
        if not terrain.fits(self.end, in_trench, others):
            return False
        if not over_obstacles and self.obstacles(terrain, in_trench):
            return False
        return not (in_trench and self.crosses_wall(terrain))

    def crosses_wall(self, terrain: Terrain) -> bool:
        near = terrain.walls_around(self.start.x, self.start.y, 2 * self.template.reach)
        return bool(self.under_template(near))


def _lies_crosswise(size: float, template: Maneuver) -> bool:
    return size > SMALL_BASE and template == STRAIGHT_1


def roll_play(size: float, template: Maneuver = STRAIGHT_1) -> float:
    """How far forward or back a barrel roll can end."""
    return size - (STRAIGHT_STEP if _lies_crosswise(size, template) else TEMPLATE_WIDTH)


def _roll_width(size: float, straight: Maneuver) -> float:
    return size + (TEMPLATE_WIDTH if _lies_crosswise(size, straight) else STRAIGHT_STEP * straight.speed)


def roll_slide(
    base: Block, left: bool, forward: float = 0.0, template: Maneuver = STRAIGHT_1, lean: float = 0.0
) -> Slide:
    """The template slides half of `forward` along the base's side, and the base the rest along the template.

    `lean` is added to the first share and taken from the second. A bank bends as seen from the ship.
    """
    size, side = 2 * base.across, 1 if left else -1
    start, laid = base.moved(0.0, forward / 2 + lean, 90.0 * side), template_for(template, size)
    if not laid.bend:
        end = base.moved(-side * _roll_width(size, template), forward)
        return Slide(start, laid, end, _lies_crosswise(size, template))
    right, ahead, turn = laid.end
    return Slide(start, laid, start.moved(right, ahead, turn - 90.0 * side).moved(0.0, forward / 2 - lean))


def open_rolls(
    terrain: Terrain, base: Block, in_trench: bool, others: Sequence[Block], template: Maneuver, over: bool
) -> Iterator[tuple[bool, float]]:
    """The legal ones among five places on each side, from fully back to fully forward: left, and how far.

    They may go `over` obstacles.
    """
    size = 2 * base.across
    play, width = roll_play(size, template), _roll_width(size, template)
    straight = template.bearing not in CURVES
    bare = not in_trench and (over or not terrain.has_obstacles(False))
    for share in (0.0, 1.0, -1.0, 0.5, -0.5):
        for left in (True, False):
            forward = share * play
            if straight and not terrain.fits(
                base.moved(-width if left else width, forward), in_trench, others
            ):
                continue
            if (straight and bare) or roll_slide(base, left, forward, template).is_open(
                terrain, in_trench, others, over
            ):
                yield left, forward


def boost_slide(base: Block, bearing: Bearing) -> Slide:
    template = template_for(Maneuver(1, bearing, Colour.WHITE), 2 * base.across)
    return Slide(base, template, base.moved(*template.end))


def barrel_roll(
    terrain: Terrain, base: Block, in_trench: bool, others: Sequence[Block], left: bool, forward: float = 0.0
) -> Block | None:
    """Where an ordinary barrel roll ends, or None if it is forbidden."""
    slide = roll_slide(base, left, forward)
    return slide.end if slide.is_open(terrain, in_trench, others) else None


def boost(
    terrain: Terrain, base: Block, in_trench: bool, others: Sequence[Block], bearing: Bearing
) -> Block | None:
    """Where a boost along a speed 1 template ends, or None if it is forbidden."""
    slide = boost_slide(base, bearing)
    return slide.end if slide.is_open(terrain, in_trench, others) else None


def displace(
    terrain: Terrain, base: Block, into_trench: bool, others: Sequence[Block], travel: float | None = None
) -> tuple[Block, ...]:
    """M9.1: the places open to a ship that changes zone among `others`; just `base` if that is free.

    `travel` is the heading of its line of movement, if it does not face that way.
    """
    if not overlaps_any(base, others):
        return (base,)
    under = [other for other in others if overlap(base, other)]
    line = base if travel is None else base.at(base.x, base.y, travel)
    first = min(under, key=lambda other: (other.x - base.x) ** 2 + (other.y - base.y) ** 2)

    def slid_clear(other: Block, center: Block, right: float, ahead: float) -> Block:
        """The base, slid from `center` in this direction until it only touches `other`."""
        start = base.at(center.x, center.y, base.angle)
        dx, dy = right * center.cos - ahead * center.sin, right * center.sin + ahead * center.cos
        far = way_out(start, other, dx, dy)
        return base.at(start.x + far * dx, start.y + far * dy, base.angle)

    backed = slid_clear(first, line, 0.0, -1.0)
    if terrain.fits(backed, into_trench, others):
        return (backed,)
    blockers = [first, *(other for other in others if other is not first and overlap(backed, other))]
    for blocker in blockers:
        abreast = base.at(blocker.x, blocker.y, line.angle)
        sides = [slid_clear(blocker, abreast, side, 0.0) for side in (-1.0, 1.0)]
        if free := tuple(place for place in sides if terrain.fits(place, into_trench, others)):
            return free
        blockers += [
            other for other in others if other not in blockers and any(overlap(side, other) for side in sides)
        ]
    return ()
