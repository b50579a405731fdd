"""The requests of setup and of reinforcement."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from math import ceil
from random import Random

import shapely
from shapely.geometry.base import BaseGeometry

from trenchrun.cards.catalogue import find_pilot
from trenchrun.cards.squad import Side
from trenchrun.checks.stations.clearance import close_gaps, gap_problem
from trenchrun.checks.stations.room import Floor, sample_spots
from trenchrun.game.mechanism.values import BY_A_CARD, DEPLOYMENT_ZONES, DEPLOYS_THERE
from trenchrun.game.requests.base import Choose, IllegalAnswer, Request, is_number
from trenchrun.game.state.ship import Ship
from trenchrun.geometry.blocks import Block, base_at, overlap, within
from trenchrun.geometry.footprints import nearest_point
from trenchrun.geometry.pose import Pose, heading_to
from trenchrun.language import _
from trenchrun.scenario.elements import Piece, display_name

_MOST_STEPS = 60
"""Along one side of a deployment zone, in the search for a free spot."""


@dataclass(eq=False, repr=False)
class ChooseInitiative(Choose[Side]):
    answer_type = Side

    @property
    def prompt(self) -> str:
        return _("Who has the initiative? At equal skill, that side moves first and fires first.")

    def label(self, option: Side) -> str:
        return option.label


@dataclass(eq=False, repr=False)
class ChoosePilot(Choose[str]):
    ship: Ship
    """The one that is being replaced."""

    answer_type = str

    @property
    def prompt(self) -> str:
        return _("Choose the pilot who replaces {ship}.").format(ship=self.ship.name)

    def label(self, option: str) -> str:
        pilot = find_pilot(option, self.ship.ship_type, self.side)
        assert pilot
        return _("{pilot} (skill {skill})").format(pilot=pilot.name, skill=pilot.skill)


@dataclass(eq=False, repr=False)
class Deploy(Request[Pose]):
    """Anywhere wholly inside one of the ship's zones, facing any way."""

    ship: Ship

    answer_type = Pose

    @property
    def prompt(self) -> str:
        return _("Deploy {ship} in its zone.").format(ship=self.ship.name)

    def __post_init__(self) -> None:
        self.zones: list[Block] = DEPLOYMENT_ZONES.of(self.table, self.ship, [], None)
        self._others: dict[bool, list[Block]] = {}
        self._levels: dict[Pose, bool | None] = {}

    def is_sunk(self, zone: Block) -> bool:
        """Whether ships deploy down in the trench there."""
        piece = self.table.scenario.by_id.get(zone.id)
        return isinstance(piece, Piece) and piece.in_trench

    def _holds(self, zone: Block, base: Block) -> bool:
        inside = within(base, zone)
        return inside and (zone.id != BY_A_CARD or DEPLOYS_THERE.of(self.table, self.ship, False, base))

    def needs_a_card(self, pose: Pose) -> bool:
        own = [zone for zone in self.zones if zone.id != BY_A_CARD]
        return len(own) < len(self.zones) and not any(within(self.ship.base.at(*pose), zone) for zone in own)

    def level(self, pose: Pose) -> bool | None:
        """Whether the ship would be in the trench; None if it cannot deploy there."""
        if pose not in self._levels:
            self._levels[pose] = self._level(self.ship.base.at(*pose))
        return self._levels[pose]

    def _level(self, base: Block) -> bool | None:
        terrain = self.table.terrain
        for zone in self.zones:
            sunk = self.is_sunk(zone)
            if sunk not in self._others:
                self._others[sunk] = self.table.bases_in_the_way(self.ship, sunk)
            free = terrain.fits(base, sunk, self._others[sunk]) and not terrain.obstacles_under(base, sunk)
            if free and self._holds(zone, base):
                return sunk
        return None

    def allows(self, pose: Pose) -> bool:
        return self.level(pose) is not None

    def spots(self) -> Iterator[Pose]:
        """Free spots, square to the zone and facing into the board: the front row first, from its middle."""
        size = self.ship.size
        for zone in map(self._facing_inward, self.zones):
            # Ships set a little apart can all turn; when room is short they are packed closer.
            for step in (size + 20, size / 4):
                for ahead in sorted(_steps(zone.along - size / 2, step), reverse=True):
                    for right in _steps(zone.across - size / 2, step):
                        if self.allows(pose := Pose(*zone.point(right, ahead), zone.angle)):
                            yield pose

    def _free_corner(self) -> Pose | None:
        half = self.ship.size / 2
        for zone in self.zones:
            for side in (1, -1):
                corner = zone.point(side * (zone.across - half), side * (zone.along - half))
                if self.allows(pose := Pose(*corner, zone.angle % 360)):
                    return pose
        return None

    def has_room(self) -> bool:
        return bool(self._free_corner() or next(self.spots(), None))

    @cached_property
    def default(self) -> Pose:
        pose = next(self.spots(), None) or self._free_corner()
        assert pose  # The request is not made if there is no room.
        return pose

    def random_answer(self, chance: Random) -> Pose:
        for _try in range(20):
            zone = self._facing_inward(chance.choice(self.zones))
            right = chance.uniform(-1, 1) * (zone.across - self.ship.size / 2)
            ahead = chance.uniform(-1, 1) * (zone.along - self.ship.size / 2)
            pose = Pose(*zone.point(right, ahead), (zone.angle + chance.uniform(-45, 45)) % 360)
            if self.allows(pose):
                return pose
        return self.default

    def accept(self, answer: object) -> Pose:
        pose = as_pose(answer)
        if self.allows(pose):
            return pose
        base = base_at(pose, self.ship.size)
        if any(within(base, zone) for zone in self.zones) and not any(
            self._holds(z, base) for z in self.zones
        ):
            raise IllegalAnswer(_("No card lets {ship} deploy there.").format(ship=self.ship.name))
        if not any(within(base, zone) for zone in self.zones) or not self.table.terrain.on_map(base):
            text = _("The whole base of {ship} must be inside its deployment zone (M2).")
            raise IllegalAnswer(text.format(ship=self.ship.name))
        sunk = self.is_sunk(next(zone for zone in self.zones if within(base, zone)))
        if sunk and not self.table.terrain.between_walls(base):
            raise IllegalAnswer(
                _("{ship} must deploy between the trench's walls.").format(ship=self.ship.name)
            )
        for other in self.table.in_the_way(self.ship, sunk):
            if overlap(base, other.base):
                text = _("{ship} would overlap {other}.")
                raise IllegalAnswer(text.format(ship=self.ship.name, other=other.name))
        raise IllegalAnswer(_("{ship} cannot deploy on an obstacle.").format(ship=self.ship.name))

    def _facing_inward(self, zone: Block) -> Block:
        board = self.table.scenario.board
        inward = heading_to((zone.x, zone.y), (board.width / 2, board.length / 2))
        quarters = round((inward - zone.angle) / 90)
        if self.is_sunk(zone):
            quarters = max(range(quarters, quarters + 4), key=lambda turn: self._floor_ahead(zone, turn))
        across, along = zone.size
        size = (along, across) if quarters % 2 else (across, along)
        return Block((zone.x, zone.y), size, (zone.angle + 90 * quarters) % 360)

    def _floor_ahead(self, zone: Block, quarters: int) -> int:
        facing = Block((zone.x, zone.y), zone.size, zone.angle + 90 * quarters)
        return sum(self.table.terrain.on_floor(*facing.point(0, ahead)) for ahead in range(50, 1000, 50))


@dataclass(eq=False, repr=False)
class PlaceStation(Request[Pose]):
    """Anywhere that M3 allows, at any angle."""

    floor: Floor
    left: int
    """Still to be placed, with this one."""

    answer_type = Pose

    @property
    def prompt(self) -> str:
        return _("Place a power station. Still to place: {count}.").format(count=self.left)

    @property
    def angle(self) -> float:
        """0, unless a station fits only when turned."""
        return self.floor.open_angles[0]

    @property
    def region(self) -> BaseGeometry:
        """Where the centre of a station at `angle` may be."""
        return self.floor.regions[self.angle]

    def spots(self, about: int = 30) -> list[Pose]:
        """Poses spread through the region and round its edge. `refusal` has the last word on each."""
        return [Pose(x, y, self.angle) for x, y in sample_spots(self.region, about).tolist()]

    def piece(self, pose: Pose) -> Piece:
        return self.floor.station((pose.x, pose.y), pose.heading)

    @cached_property
    def default(self) -> Pose:
        """One that leaves room for the rest, if one is found."""
        found = self.floor.search(self.left, 4) or self.floor.search(1, 1)
        assert found  # The request is not made if there is no room.
        return Pose(*found[0].center, found[0].angle)

    def random_answer(self, chance: Random) -> Pose:
        left, bottom, right, top = self.region.bounds
        aim = chance.uniform(left, right), chance.uniform(bottom, top)
        pose = Pose(*nearest_point(self.region, aim), self.angle)
        return self.default if self.refusal(pose) else pose

    def accept(self, answer: object) -> Pose:
        station = self.piece(as_pose(answer))
        pose = Pose(*station.center, station.angle)
        if _is_open(self.floor, pose):
            return pose
        layout = self.table.layout()
        station = replace(station, id=self.table.free_id(station.kind.traits.id_stem))
        layout = layout.with_elements(station)
        if gaps := close_gaps(layout, [station.id]):
            raise IllegalAnswer(gap_problem(layout, gaps[0]).message)
        # With a clearance of nothing, the rule of distance lets these through.
        if not self.table.terrain.on_map(base_at(pose, station.size[0])):
            raise IllegalAnswer(_("A power station must stand wholly on the map."))
        for other in layout.elements[:-1]:
            if other.kind.traits.in_play and station.footprint.intersection(other.footprint).area > 1e-3:
                text = _("{ship} would overlap {other}.")
                raise IllegalAnswer(text.format(ship=display_name(station), other=display_name(other)))
        return pose


@lru_cache(maxsize=1024)
def _is_open(floor: Floor, pose: Pose) -> bool:
    region = floor.regions.get(pose.heading)
    return region is not None and bool(shapely.dwithin(region, shapely.Point(pose.x, pose.y), 2e-6))


def _steps(reach: float, step: float) -> list[float]:
    """From the middle out to both ends."""
    if reach <= 0:
        return [0.0]
    step = max(step, 2 * reach / _MOST_STEPS)
    outward = [min(reach, step * number) for number in range(1, ceil(reach / step) + 1)]
    return [0.0, *(side * offset for offset in outward for side in (-1, 1))]


def as_pose(answer: object) -> Pose:
    if not (isinstance(answer, tuple) and len(answer) == 3 and all(map(is_number, answer))):
        raise IllegalAnswer(_("The answer must be a place on the board: x, y and a heading."))
    return Pose(float(answer[0]), float(answer[1]), float(answer[2]) % 360)
