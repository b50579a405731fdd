"""The things on the board, and the table of their kinds."""

import re
from dataclasses import dataclass, replace
from enum import Enum, StrEnum, auto
from functools import cached_property
from typing import ClassVar, Self

from shapely import Polygon

from trenchrun.cards.squad import Side
from trenchrun.geometry.footprints import corridor, rectangle
from trenchrun.geometry.pose import Point, Size, rotated
from trenchrun.language import N_, _


class Kind(StrEnum):
    """In drawing order, the lowest first."""

    DEPLOYMENT_ZONE = "deployment_zone"
    TRENCH = "trench"
    ENTRY_AREA = "entry_area"
    FIRING_POSITION = "firing_position"
    OBSTACLE = "obstacle"
    EXHAUST_PORT = "exhaust_port"
    TRENCH_TURRET = "trench_turret"
    SURFACE_TURRET = "surface_turret"
    POWER_STATION = "power_station"
    LABEL = "label"

    @property
    def traits(self) -> "Traits":
        return TRAITS[self]

    @property
    def label(self) -> str:
        return _(self.traits.noun)


KIND_ORDER = {kind: number for number, kind in enumerate(Kind)}
"""From the bottom of the map's picture to its top."""
TURRETS = (Kind.SURFACE_TURRET, Kind.TRENCH_TURRET)


class Ground(Enum):
    """Where a kind may stand."""

    SURFACE = auto()
    TRENCH = auto()
    ANY = auto()


@dataclass(frozen=True)
class Traits:
    noun: str
    id_stem: str
    size: Size
    """Of a new one."""
    ground: Ground
    emplacement: bool = False
    """A stationary ship (M5): it has stats, and the scenario's settings fix its size."""
    solid: bool = False
    """Nothing else solid may overlap it."""
    in_play: bool = True
    """Power stations keep their distance from it (M3.1)."""


TRAITS = {
    Kind.DEPLOYMENT_ZONE: Traits(N_("Deployment zone"), "zone", (600, 100), Ground.ANY),
    Kind.TRENCH: Traits(N_("Trench"), "trench", (130, 600), Ground.ANY),
    Kind.ENTRY_AREA: Traits(N_("Entry area"), "entry", (130, 300), Ground.TRENCH),
    Kind.FIRING_POSITION: Traits(N_("Firing position"), "firing", (130, 120), Ground.TRENCH),
    Kind.OBSTACLE: Traits(N_("Obstacle"), "obstacle", (60, 40), Ground.ANY, solid=True),
    Kind.EXHAUST_PORT: Traits(N_("Exhaust port"), "port", (40, 40), Ground.TRENCH, True, True),
    Kind.TRENCH_TURRET: Traits(N_("Trench turret"), "trench-turret", (40, 40), Ground.TRENCH, True, True),
    Kind.SURFACE_TURRET: Traits(N_("Surface turret"), "turret", (40, 40), Ground.SURFACE, True, True),
    Kind.POWER_STATION: Traits(N_("Power station"), "station", (40, 40), Ground.SURFACE, True, True),
    Kind.LABEL: Traits(N_("Label"), "label", (160, 30), Ground.ANY, in_play=False),
}


@dataclass(frozen=True)
class Stats:
    """An emplacement's figures. `attack` and `skill` matter only to turrets."""

    agility: int
    hull: int
    shields: int
    attack: int = 0
    skill: int = 0


@dataclass(frozen=True)
class StatChanges:
    """Where one emplacement differs from the others of its kind."""

    agility: int | None = None
    hull: int | None = None
    shields: int | None = None
    attack: int | None = None
    skill: int | None = None


@dataclass(frozen=True)
class Piece:
    """Any element but a trench: a rectangle with a centre and an angle."""

    id: str
    kind: Kind
    center: Point
    size: Size = (40, 40)
    angle: float = 0.0
    side: Side | None = None
    """Of a deployment zone."""
    text: str = ""
    """Of a label."""
    stats: StatChanges = StatChanges()
    locked: bool = False

    @cached_property
    def footprint(self) -> Polygon:
        return rectangle(self.center, self.size, self.angle)

    def moved(self, dx: float, dy: float) -> Self:
        return replace(self, center=_tidy((self.center[0] + dx, self.center[1] + dy)))

    def turned(self, degrees: float, about: Point) -> Self:
        angle = round(self.angle + degrees, 6) % 360
        return replace(self, center=_tidy(rotated(self.center, degrees, about)), angle=angle)


@dataclass(frozen=True)
class Trench:
    id: str
    path: tuple[Point, ...]
    """The centre line."""
    width: float
    locked: bool = False

    kind: ClassVar[Kind] = Kind.TRENCH

    @cached_property
    def footprint(self) -> Polygon:
        return corridor(self.path, self.width)

    def moved(self, dx: float, dy: float) -> Self:
        return replace(self, path=tuple(_tidy((x + dx, y + dy)) for x, y in self.path))

    def turned(self, degrees: float, about: Point) -> Self:
        return replace(self, path=tuple(_tidy(rotated(point, degrees, about)) for point in self.path))


Element = Piece | Trench


def display_name(element: Element) -> str:
    """What messages and printed pages call it: "Power station 2", or 'Power station "north"'."""
    noun = element.kind.label
    if isinstance(element, Piece) and element.side:
        noun = _("Rebel deployment zone") if element.side is Side.REBEL else _("Imperial deployment zone")
        if element.id == f"{element.side}-zone":
            return noun
    stem = element.kind.traits.id_stem
    if element.id == stem:
        return noun
    if numbered := re.fullmatch(rf"{stem}-([0-9]+)", element.id):
        return f"{noun} {numbered[1]}"
    return f'{noun} "{element.id}"'


def _tidy(point: Point) -> Point:
    """Drops floating-point dust, far below any tolerance, so that files stay readable."""
    return round(point[0], 6), round(point[1], 6)
