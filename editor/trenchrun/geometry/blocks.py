"""Rectangles in plain floats, for the game's inner loop: bases, obstacles and areas."""

from collections.abc import Iterable
from math import cos, hypot, inf, radians, sin

from trenchrun.geometry.measures import TOLERANCE
from trenchrun.geometry.pose import Point, Pose, Size, heading_to

_blank, _tuple = object.__new__, tuple.__new__
"""Each skips a constructor that is written in Python."""


class Block:
    """A rectangle, never changed once made. Not a frozen dataclass, which is five times slower to make."""

    __slots__ = ("across", "along", "angle", "cos", "id", "inner", "place", "radius", "sin", "x", "y")

    def __init__(self, center: Point, size: Size, angle: float = 0.0, id: str = "") -> None:
        self.x, self.y = center
        self.place = complex(*center)
        """For measuring between centres, which `abs` does in one step."""
        self.angle = angle
        self.id = id
        self.across = size[0] / 2
        self.along = size[1] / 2
        self.radius = hypot(self.across, self.along)
        self.inner = min(self.across, self.along)
        """With `radius`, of the circles inside and around it."""
        turn = radians(angle)
        self.cos = cos(turn)
        self.sin = sin(turn)

    @property
    def pose(self) -> Pose:
        return _tuple(Pose, (self.x, self.y, self.angle))

    @property
    def size(self) -> Size:
        return 2 * self.across, 2 * self.along

    @property
    def corners(self) -> tuple[Point, Point, Point, Point]:
        """Anticlockwise, from the rear left."""
        x, y = self.x, self.y
        rx, ry = self.cos * self.across, self.sin * self.across
        fx, fy = -self.sin * self.along, self.cos * self.along
        return (
            (x - rx - fx, y - ry - fy),
            (x + rx - fx, y + ry - fy),
            (x + rx + fx, y + ry + fy),
            (x - rx + fx, y - ry + fy),
        )

    def local(self, x: float, y: float) -> Point:
        """How far a point of the board lies to its right, and ahead of it."""
        x -= self.x
        y -= self.y
        return x * self.cos + y * self.sin, y * self.cos - x * self.sin

    def point(self, right: float, ahead: float) -> Point:
        """The inverse of `local`."""
        return self.x + right * self.cos - ahead * self.sin, self.y + right * self.sin + ahead * self.cos

    def nearest(self, x: float, y: float, margin: float = 0.0) -> Point:
        """Of the points at least so far inside it, the nearest to this one, as `local` gives it."""
        right, ahead = self.local(x, y)
        wide, deep = max(0.0, self.across - margin), max(0.0, self.along - margin)
        return max(-wide, min(wide, right)), max(-deep, min(deep, ahead))

    def distance_to(self, x: float, y: float) -> float:
        """0 for a point inside it."""
        right, ahead = self.local(x, y)
        return hypot(max(0.0, abs(right) - self.across), max(0.0, abs(ahead) - self.along))

    def moved(self, right: float, ahead: float, turn: float = 0.0) -> "Block":
        # The game's commonest call, so it skips the work in `__init__` that would give the same figures.
        new, c, s = _blank(Block), self.cos, self.sin
        new.x = x = self.x + right * c - ahead * s
        new.y = y = self.y + right * s + ahead * c
        new.place = x + y * 1j
        new.across, new.along, new.id = self.across, self.along, self.id
        new.inner, new.radius = self.inner, self.radius
        new.angle = angle = (self.angle + turn) % 360
        if turn:
            turn = radians(angle)
            c, s = cos(turn), sin(turn)
        new.cos, new.sin = c, s
        return new

    def at(self, x: float, y: float, angle: float) -> "Block":
        new, turn = _blank(Block), radians(angle)
        new.x, new.y, new.place = x, y, x + y * 1j
        new.angle, new.cos, new.sin = angle, cos(turn), sin(turn)
        new.across, new.along, new.id = self.across, self.along, ""
        new.inner, new.radius = self.inner, self.radius
        return new

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Block) and self._value() == other._value()

    def __hash__(self) -> int:
        return hash(self._value())

    def __repr__(self) -> str:
        return f"Block{self._value()}"

    def _value(self) -> tuple[Point, Size, float, str]:
        return (self.x, self.y), (2 * self.across, 2 * self.along), self.angle, self.id


def base_at(pose: Pose, size: float) -> Block:
    return Block((pose[0], pose[1]), (size, size), pose[2])


def depth(a: Block, b: Block) -> float:
    """How deep they overlap. When negative, they are at least that far apart."""
    dx, dy = b.x - a.x, b.y - a.y
    a_cos, a_sin, b_cos, b_sin = a.cos, a.sin, b.cos, b.sin
    a_across, a_along, b_across, b_along = a.across, a.along, b.across, b.along
    c = abs(a_cos * b_cos + a_sin * b_sin)
    s = abs(a_cos * b_sin - a_sin * b_cos)
    # Three comparisons take less time than one call of `min`.
    least = a_across + b_across * c + b_along * s - abs(dx * a_cos + dy * a_sin)
    deep = a_along + b_across * s + b_along * c - abs(dy * a_cos - dx * a_sin)
    if deep < least:
        least = deep
    deep = b_across + a_across * c + a_along * s - abs(dx * b_cos + dy * b_sin)
    if deep < least:
        least = deep
    deep = b_along + a_across * s + a_along * c - abs(dy * b_cos - dx * b_sin)
    return deep if deep < least else least


def overlap(a: Block, b: Block) -> bool:
    return abs(b.place - a.place) < a.radius + b.radius and depth(a, b) > TOLERANCE


def overlaps_any(base: Block, others: Iterable[Block]) -> bool:
    place, radius = base.place, base.radius
    for other in others:
        if (apart := abs(other.place - place)) - other.radius < radius and (
            apart < base.inner + other.inner - 2 * TOLERANCE or depth(base, other) > TOLERANCE
        ):
            return True
    return False


def near(blocks: Iterable[Block], x: float, y: float, radius: float) -> list[Block]:
    """Those that may reach into this circle."""
    place = x + y * 1j
    return [one for one in blocks if abs(one.place - place) - one.radius < radius]


def way_out(a: Block, b: Block, dx: float, dy: float) -> float:
    """How far `a`, which overlaps `b`, must slide along this unit vector until it only touches it."""
    c, s = abs(a.cos * b.cos + a.sin * b.sin), abs(a.cos * b.sin - a.sin * b.cos)
    right, up, least = b.x - a.x, b.y - a.y, inf
    for x, y, both in (
        (a.cos, a.sin, a.across + b.across * c + b.along * s),
        (-a.sin, a.cos, a.along + b.across * s + b.along * c),
        (b.cos, b.sin, b.across + a.across * c + a.along * s),
        (-b.sin, b.cos, b.along + a.across * s + a.along * c),
    ):
        if (speed := dx * x + dy * y) and (far := both / abs(speed) + (right * x + up * y) / speed) < least:
            least = far
    return least


def beside(block: Block, a: Block, b: Block) -> bool:
    """Whether `a` and `b` lie wholly past the same edge of `block`, so that it is not between them."""
    return _past(block, a, b, block.cos, block.sin, block.across) or _past(
        block, a, b, -block.sin, block.cos, block.along
    )


def _past(block: Block, a: Block, b: Block, x: float, y: float, half: float) -> bool:
    middle = block.x * x + block.y * y
    one, two = a.x * x + a.y * y - middle, b.x * x + b.y * y - middle
    one, two = (one - half, two - half) if one > 0 else (-one - half, -two - half)
    return (one > a.radius or (one > 0 and one > shadow(a, x, y))) and (
        two > b.radius or (two > 0 and two > shadow(b, x, y))
    )


def shadow(block: Block, x: float, y: float) -> float:
    """How far it reaches from its centre, in the direction of this unit vector."""
    return block.across * abs(block.cos * x + block.sin * y) + block.along * abs(
        block.cos * y - block.sin * x
    )


def touch(a: Block, b: Block) -> bool:
    """Touching or overlapping."""
    return abs(b.place - a.place) <= a.radius + b.radius + TOLERANCE and depth(a, b) >= -TOLERANCE


def within(inner: Block, outer: Block) -> bool:
    right, ahead = outer.local(inner.x, inner.y)
    c = abs(inner.cos * outer.cos + inner.sin * outer.sin)
    s = abs(inner.cos * outer.sin - inner.sin * outer.cos)
    return (
        abs(right) + inner.across * c + inner.along * s <= outer.across + TOLERANCE
        and abs(ahead) + inner.across * s + inner.along * c <= outer.along + TOLERANCE
    )


def line_between(start: Point, end: Point) -> Block:
    """A line as a block of no width that faces from `start` to `end`."""
    center = (start[0] + end[0]) / 2, (start[1] + end[1]) / 2
    return Block(center, (0.0, hypot(end[0] - start[0], end[1] - start[1])), heading_to(start, end))
