"""Maneuver templates, and where a base stands on its way along one."""

from collections.abc import Sequence
from functools import lru_cache
from math import acos, asin, atan2, cos, degrees, hypot, pi, radians, sin, sqrt, tan

from trenchrun.geometry.blocks import Block, base_at, depth
from trenchrun.geometry.maneuvers import Bearing, Maneuver
from trenchrun.geometry.measures import SMALL_BASE, TEMPLATE_WIDTH, TOLERANCE
from trenchrun.geometry.pose import Point, Pose

STRAIGHT_STEP = SMALL_BASE
BANK_RADII = (80.0, 130.0, 180.0)
TURN_RADII = (35.0, 62.5, 90.0)

CURVES = {
    Bearing.TURN_LEFT: 90,
    Bearing.BANK_LEFT: 45,
    Bearing.BANK_RIGHT: -45,
    Bearing.TURN_RIGHT: -90,
    Bearing.SEGNOR_LEFT: 45,
    Bearing.SEGNOR_RIGHT: -45,
    Bearing.TALLON_LEFT: 90,
    Bearing.TALLON_RIGHT: -90,
    Bearing.REVERSE_LEFT: -45,
    Bearing.REVERSE_RIGHT: 45,
    Bearing.TIGHT_SEGNOR_LEFT: 90,
    Bearing.TIGHT_SEGNOR_RIGHT: -90,
    Bearing.WIDE_TALLON_LEFT: 45,
    Bearing.WIDE_TALLON_RIGHT: -45,
}
"""Degrees that the template bends, anticlockwise. Backing to the ship's left swings it clockwise."""
REVERSALS = {
    Bearing.KOIOGRAN: 180,
    Bearing.SEGNOR_LEFT: 180,
    Bearing.SEGNOR_RIGHT: 180,
    Bearing.TALLON_LEFT: 90,
    Bearing.TALLON_RIGHT: -90,
    Bearing.TIGHT_SEGNOR_LEFT: 180,
    Bearing.TIGHT_SEGNOR_RIGHT: 180,
    Bearing.WIDE_TALLON_LEFT: 90,
    Bearing.WIDE_TALLON_RIGHT: -90,
}
"""Degrees that the ship spins at the template's end, unless it bumps."""
TALLON_ROLLS = frozenset(bearing for bearing, spin in REVERSALS.items() if abs(spin) == 90)
BACKWARD = frozenset({Bearing.REVERSE_LEFT, Bearing.REVERSE, Bearing.REVERSE_RIGHT})

_HALF = TEMPLATE_WIDTH / 2
_FAR_CORNER = hypot(1, 0.5)
"""From the rear guide to a front corner, in base lengths."""


def widest_shift(size: float) -> float:
    """How far to either side a sideslip's template can sit and still be along the base's front (M11.4)."""
    return size / 2 - _HALF


class Template:
    """A template laid against a base of one size, measured right and ahead of that base's centre.

    A base moves along it with the middles of its front and rear edges, where the guides are, on the
    centre line. Travel is the distance covered by the rear guide, from 0 to `travel`.
    """

    def __init__(self, speed: int, bearing: Bearing, size: float, angle: float, shift: float) -> None:
        self.size = size
        self.bend = CURVES.get(bearing, 0)
        self.spin = REVERSALS.get(bearing, 0)
        self.backward = bearing in BACKWARD
        straight = bearing is Bearing.STRAIGHT
        self.angle, self.shift = (angle, shift) if straight else (0.0, 0.0)
        radii = BANK_RADII if abs(self.bend) == 45 else TURN_RADII
        self.radius = radii[min(max(speed, 1), 3) - 1] if self.bend else 0.0
        self.length = self.radius * radians(abs(self.bend)) if self.bend else STRAIGHT_STEP * speed
        self.travel = 0.0 if bearing is Bearing.STOP else self.length + size
        s, c = sin(radians(abs(self.bend))), cos(radians(abs(self.bend)))
        self._far_end = self.radius * (1 - c), self.radius * s, s, c
        self.end = self.offset(self.travel)
        chord = hypot(self.end[0], self.end[1])
        self.reach = chord / 2 + size * (1.0 if self.bend else 0.75)
        """A circle this big, half way between start and end, holds the whole move."""
        self.bulge = _HALF + abs(self.shift) + chord / 2 * tan(radians(abs(self.bend or self.angle)) / 2)
        """No part of it is farther than this from the line between the base's two centres."""
        swing = size / self.radius if self.bend else tan(radians(abs(self.angle)))
        self.pace = 1 + _FAR_CORNER * swing + abs(self.shift) / size
        """No corner of the base moves more than this many times as fast as its rear guide."""

    def offset(self, travel: float) -> tuple[float, float, float]:
        """Right, ahead and degrees turned, after this much travel."""
        size = self.size
        if self.bend:
            (x0, y0), (x1, y1) = self._guides_on_curve(travel - size)
            left, ahead, turn = (x0 + x1) / 2, (y0 + y1 + size) / 2, degrees(atan2(x1 - x0, y1 - y0))
            if travel >= self.travel:
                turn = abs(self.bend)
            return (-left, ahead, turn) if self.bend > 0 else (left, ahead, -turn)
        aside = -self.shift * min(1.0, travel / size)
        if not self.angle:
            return aside, travel, 0.0
        kink, rear = radians(self.angle), travel - size
        if rear >= 0:
            middle = rear + size / 2
            return aside - middle * sin(kink), size / 2 + middle * cos(kink), self.angle
        turn = kink - asin(-rear * sin(kink) / size)
        return aside - size / 2 * sin(turn), size / 2 + rear + size / 2 * cos(turn), degrees(turn)

    def centre_line(self, distance: float) -> Point:
        """Right and ahead, of the point this far along it."""
        if self.bend:
            aside, ahead = self._on_curve(distance)
            return -aside if self.bend > 0 else aside, self.size / 2 + ahead
        kink = radians(self.angle)
        return -self.shift - distance * sin(kink), self.size / 2 + distance * cos(kink)

    def _guides_on_curve(self, rear: float) -> tuple[Point, Point]:
        """The rear and front guides, on a curve that starts up the y axis and bends toward +x."""
        radius, size, (end_x, end_y, s, c) = self.radius, self.size, self._far_end
        x, y = self._on_curve(rear)
        if rear < self.length and hypot(end_x - x, end_y - y) > size:
            gap = hypot(radius - x, y)
            spanned = acos(min(1.0, (radius * radius + gap * gap - size * size) / (2 * radius * gap)))
            return (x, y), self._on_curve(radius * max(0.0, atan2(y, radius - x) + spanned))
        past, aside = (x - end_x) * s + (y - end_y) * c, (x - end_x) * c - (y - end_y) * s
        return (x, y), self._on_curve(self.length + past + sqrt(max(0.0, size * size - aside * aside)))

    def _on_curve(self, distance: float) -> Point:
        if distance <= 0:
            return 0.0, distance
        if (past := distance - self.length) >= 0:
            x, y, s, c = self._far_end
            return x + past * s, y + past * c
        turn = distance / self.radius
        return self.radius * (1 - cos(turn)), self.radius * sin(turn)

    def covered(self, start: Block, blocks: Sequence[Block], length: float) -> list[Block]:
        """The blocks that lie under its first `length` millimetres, when it is laid against `start`."""
        if length <= TOLERANCE:
            return []
        if not self.bend:
            center = start.point(*self.centre_line(length / 2))
            strip = Block(center, (TEMPLATE_WIDTH, length), start.angle + self.angle)
            return [block for block in blocks if depth(strip, block) > TOLERANCE]
        side = -1.0 if self.bend > 0 else 1.0
        hub_x, hub_y = start.point(side * self.radius, start.along)
        sweep = length / self.radius
        s, c = sin(sweep), cos(sweep)
        found = []
        for block in blocks:
            right, ahead = block.local(hub_x, hub_y)
            beside, beyond = abs(right) - block.across, abs(ahead) - block.along
            if hypot(max(beside, 0.0), max(beyond, 0.0)) >= self.radius + _HALF:
                continue
            # Seen from the hub, the template starts on the x axis and sweeps anticlockwise.
            corners = block.corners if block.across else block.corners[1:3]
            points = [
                (self.radius - side * x, y - start.along) for x, y in (start.local(*p) for p in corners)
            ]
            edges = zip(points, points[1:] + points[:1] if block.across else points[1:], strict=False)
            if any(_crosses_curve(a, b, self.radius, s, c) for a, b in edges):
                found.append(block)
            elif block.across:
                right, ahead = block.local(*start.point(0.0, start.along + 2 * TOLERANCE))
                if abs(right) < block.across - TOLERANCE and abs(ahead) < block.along - TOLERANCE:
                    found.append(block)
        return found

    def outline(self, start: Block) -> list[Point]:
        if not self.bend:
            kink = radians(self.angle)
            s, c = sin(kink), cos(kink)
            corners = (-_HALF, 0.0), (_HALF, 0.0), (_HALF, self.length), (-_HALF, self.length)
            return [start.point(x * c - y * s - self.shift, start.along + x * s + y * c) for x, y in corners]
        side = -1 if self.bend > 0 else 1
        turns = [step * pi / 60 for step in range(abs(self.bend) // 3 + 1)]
        return [
            start.point(side * (self.radius - edge * cos(turn)), start.along + edge * sin(turn))
            for edge, way in ((self.radius + _HALF, turns), (self.radius - _HALF, turns[::-1]))
            for turn in way
        ]


def _crosses_curve(a: Point, b: Point, radius: float, s: float, c: float) -> bool:
    """Whether a line enters a curved template that sweeps from the x axis to the direction (c, s)."""
    x, y, dx, dy = a[0], a[1], b[0] - a[0], b[1] - a[1]
    low, high = 0.0, 1.0
    for inside, rate in ((y - TOLERANCE, dy), (x * s - y * c - TOLERANCE, dx * s - dy * c)):
        if rate > 0:
            low = max(low, -inside / rate)
        elif rate < 0:
            high = min(high, -inside / rate)
        elif inside < 0:
            return False
    if low >= high:
        return False
    nearest = min(high, max(low, -(x * dx + y * dy) / (dx * dx + dy * dy)))
    if hypot(x + nearest * dx, y + nearest * dy) >= radius + _HALF - TOLERANCE:
        return False
    farthest = max(hypot(x + low * dx, y + low * dy), hypot(x + high * dx, y + high * dy))
    return farthest > radius - _HALF + TOLERANCE


@lru_cache(maxsize=4096)
def template_for(maneuver: Maneuver, size: float, angle: float = 0.0, shift: float = 0.0) -> Template:
    """`angle` (M11.1) and `shift` (M11.4) are to the left, and apply only to a straight."""
    return Template(maneuver.speed, maneuver.bearing, size, angle, shift)


def leading(base: Block, template: Template) -> Block:
    """The base as it faces along the template: turned round, if the maneuver is flown backward."""
    return base.moved(0.0, 0.0, 180.0) if template.backward else base


def final_pose(pose: Pose, maneuver: Maneuver, size: float, angle: float = 0.0, shift: float = 0.0) -> Pose:
    """Where the maneuver ends on an empty table."""
    template = template_for(maneuver, size, angle, shift)
    right, ahead, turn = template.end
    start = leading(base_at(pose, size), template)
    return leading(start.moved(right, ahead, turn + template.spin), template).pose


def outline(
    pose: Pose, maneuver: Maneuver, size: float, angle: float = 0.0, shift: float = 0.0
) -> list[Point]:
    """The template as it lies on the table."""
    template = template_for(maneuver, size, angle, shift)
    return template.outline(leading(base_at(pose, size), template))
