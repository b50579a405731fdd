"""Deploys ships and places power stations. No two games open alike."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import chain, product
from math import dist, hypot
from random import Random

import numpy as np
from numpy.typing import NDArray

from trenchrun.ai.core.records import RUN, SHUN
from trenchrun.ai.outlook import Outlook
from trenchrun.ai.strategy.aims import Feat
from trenchrun.ai.strategy.dossiers import Dossier
from trenchrun.ai.strategy.duties import place_of
from trenchrun.cards.squad import Side
from trenchrun.checks.stations.room import Floor, sample_spots
from trenchrun.game.requests import Deploy, PlaceStation
from trenchrun.geometry.blocks import Block
from trenchrun.geometry.pose import Point, Pose, heading_to
from trenchrun.navigation.lattice import NEVER
from trenchrun.scenario.elements import Kind

_FORMATION = sorted(product(range(-8, 9), (0, -1, 1)), key=lambda step: abs(step[0]) + 4.5 * abs(step[1]))
"""Steps along a zone and across it, in the order that they are tried."""
_WORTH_A_DETOUR = 700.0
"""Escorts set out for a station only if it is this near to the way in."""
_WING = 0.2
"""Rounds that a runner gives up to fly beside another."""
_CLEAR_OF_THE_RUN = 110.0
"""An escort deploys at least this far to one side, to leave the runners their lane."""
_ROOM_AHEAD = 3.0
"""Base lengths that a ship needs between itself and the edge that it faces."""
_LIKELY_STARTS = 60
_STATION_SPOTS = 30


def deploy(outlook: Outlook, request: Deploy, chance: Random, slack: float) -> Pose:
    """`slack` is how many millimetres it does not trouble to measure."""
    own = outlook.of(request.ship)
    below = list(filter(request.is_sunk, request.zones))
    above = [zone for zone in request.zones if not request.is_sunk(zone)]
    poses = chain(
        _in_the_trench(outlook, own, below, chance) if below else (),
        _run_starts(outlook, own, above, chance, slack) if own.duty == RUN and above else (),
        _surface_starts(outlook, own, above, chance, slack),
    )
    return next(filter(request.allows, poses), None) or request.default


def _in_the_trench(outlook: Outlook, own: Dossier, zones: list[Block], chance: Random) -> Iterator[Pose]:
    """Facing down the run; or up it, to meet an enemy who has yet to pass."""
    chart, half = own.chart, own.ship.size / 2
    runners = [one for one in outlook.runners[own.side.opponent] if one.duty == RUN and one.ship.in_play]
    for zone in zones if chart else ():
        assert chart
        heading = chart.downstream(zone.x, zone.y)
        ours = NEVER if heading is None else chart.costs.trench(zone.x, zone.y, heading)
        coming = [one for one in runners if one.eta > ours + 1 or heading is None]
        if own.duty != RUN and coming and len(coming) == len(runners):
            base = coming[0].ship.base
            toward = heading_to((zone.x, zone.y), (base.x, base.y))
            heading = (
                heading + 180 if heading is not None else zone.angle + 90 * round((toward - zone.angle) / 90)
            )
        if heading is not None:
            steps = (0.0, 0.5, -0.5, 1.0, -1.0)
            spots = [
                zone.point(x * max(0, zone.across - half - 3), y * max(0, zone.along - half))
                for x in steps
                for y in steps
            ]
            poses = [Pose(*spot, heading % 360) for spot in spots]
            yield from sorted(
                poses, key=lambda pose: min(9, chart.costs.trench(*pose)) + 0.1 * chance.random()
            )


def _run_starts(
    outlook: Outlook, own: Dossier, zones: list[Block], chance: Random, slack: float
) -> Iterator[Pose]:
    """The best places for a run, among them those wing to wing with a runner that is already there."""
    assert own.chart and own.frame
    every = outlook.mission.charts.starts(own.chart, tuple(zones), own.ship.size)
    starts, aloft, gap = every[:_LIKELY_STARTS], own.chart.costs.surface, own.ship.size + 2
    for other in outlook.runners[own.side]:
        if other.duty == RUN and other.ship.in_play and not other.ship.in_trench:
            for offset in ((gap, 0.0), (-gap, 0.0), (0.0, -gap)):
                pose = other.ship.base.moved(*offset).pose
                starts.append((aloft(*pose) - _WING, pose))
    doubt = 0.5 * slack / own.frame.pace
    for _cost, pose in sorted([(cost + doubt * chance.random(), pose) for cost, pose in starts]):
        yield pose
    yield from (pose for _cost, pose in every[_LIKELY_STARTS:])


def _surface_starts(
    outlook: Outlook, own: Dossier, zones: list[Block], chance: Random, slack: float
) -> Iterator[Pose]:
    table, size = outlook.table, own.ship.size
    x, y = _first_aim(outlook, own, chance)
    aim = x + chance.uniform(-slack, slack), y + chance.uniform(-slack, slack)
    waiting = [
        one
        for one in outlook.runners[own.side]
        if one.duty == RUN and not one.ship.in_play and one is not own
    ]
    lanes = [
        best[0][1]
        for one in waiting
        if one.chart and (best := outlook.mission.charts.starts(one.chart, tuple(zones), one.ship.size))
    ]
    width, length = table.terrain.size
    taken = [one.place for one in table.bases_in_the_way(own.ship, False)]
    for pose in _toward(zones, aim, size, 0.0 if own.runner else slack * chance.random(), taken):
        x, y = own.ship.base.at(*pose).point(0.0, _ROOM_AHEAD * size)
        in_a_lane = lanes and any(hypot(pose.x - one.x, pose.y - one.y) <= _CLEAR_OF_THE_RUN for one in lanes)
        if 0 < x < width and 0 < y < length and not in_a_lane:
            yield pose


def _first_aim(outlook: Outlook, own: Dossier, chance: Random) -> Point:
    table, stance = outlook.table, outlook.stances[own.side]
    width, length = table.terrain.size
    if own.aim and own.aim.feat in (Feat.STRIKE, Feat.REACH):
        return place_of(table, own.aim).point(0.0, 0.0)
    enemies = [one for one in outlook.flying if one.side is not own.side and one.ship.in_play]
    doors = table.scenario.entry_areas(Side.REBEL)
    post = chance.choice(doors).center if doors else (width / 2, length / 2)
    if own.duty == SHUN:
        theirs = [zone.center for zone in table.scenario.zones(own.side.opponent)]
        corners = product((0.2 * width, 0.8 * width), (0.2 * length, 0.8 * length))
        return max(corners, key=lambda at: min((dist(at, zone) for zone in theirs), default=0))
    if own.side is Side.REBEL and (stance.stations >= 1 or not enemies):
        stations = [one.base for one in table.standing(Kind.POWER_STATION)]
        stations.sort(key=lambda one: hypot(one.x - post[0], one.y - post[1]))
        near = [one for one in stations[:2] if hypot(one.x - post[0], one.y - post[1]) < _WORTH_A_DETOUR]
        if near or not enemies:
            return chance.choice(near).point(0.0, 0.0) if near else post
    aloft = [one for one in enemies if not one.ship.in_trench]
    if not aloft:
        return post
    quarry = chance.choices(aloft, [one.appeal**2 for one in aloft])[0]
    base = quarry.ship.base
    if quarry.duty == RUN and stance.guarding > 1 and doors:
        return min((door.center for door in doors), key=lambda at: hypot(at[0] - base.x, at[1] - base.y))
    # Aiming where a runner is, not where it will be, brings a ship in behind it.
    return base.point(
        0.0, outlook.weights.opening_lead * (1 if quarry.runner and stance.chasing > 1 else 2.5)
    )


def _toward(
    zones: list[Block], aim: Point, size: float, hanging_back: float, taken: list[complex]
) -> Iterator[Pose]:
    """Places near to the aim and facing it, spreading out from the nearest, but for those plainly `taken`."""

    def nearest(zone: Block, reach: float, back: float = 0.0) -> Point:
        right, ahead = zone.local(*aim)
        wide, deep = max(0.0, zone.across - reach - back), max(0.0, zone.along - reach - back)
        return max(-wide, min(wide, right)), max(-deep, min(deep, ahead))

    def distance(zone: Block) -> float:
        x, y = zone.point(*nearest(zone, 0))
        return hypot(x - aim[0], y - aim[1])

    for zone in sorted(zones, key=distance)[:4] if len(zones) > 1 else zones:
        bearing = heading_to(zone.point(*nearest(zone, size)), aim) - zone.angle
        for step in (15, 90):
            turned = Block((0.0, 0.0), (size, size), round(bearing / step) * step)
            reach = turned.across * (abs(turned.cos) + abs(turned.sin))
            right, ahead = nearest(zone, reach, hanging_back)
            gap = max(size + 10, 2 * reach + 2)
            for beside, behind in _FORMATION:
                across, along = (beside, behind) if zone.across >= zone.along else (behind, beside)
                x, y = right + gap * across, ahead + gap * along
                if abs(x) + reach <= zone.across + 1e-6 and abs(y) + reach <= zone.along + 1e-6:
                    x, y = zone.point(x, y)
                    if min(map(abs, map(complex(x, y).__sub__, taken)), default=size) >= size - 1:
                        yield Pose(x, y, (zone.angle + turned.angle) % 360)


@lru_cache(maxsize=512)
def _station_spots(
    floor: Floor, angle: float, turrets: tuple[Point, ...]
) -> tuple[NDArray[np.complex128], NDArray[np.float64]]:
    """Each as x + iy; and how much safer the turrets make it, as millimetres more from the enemy."""
    x, y = sample_spots(floor.regions[angle], _STATION_SPOTS).T
    spots = x + 1j * y
    return spots, 25.0 * (_distances(spots, turrets) < 400).sum(axis=1)


def _distances(spots: NDArray[np.complex128], points: Sequence[Point]) -> NDArray[np.float64]:
    apart: NDArray[np.float64] = np.abs(spots[:, None] - np.array([complex(*one) for one in points], complex))
    return apart


def place_station(outlook: Outlook, request: PlaceStation, chance: Random) -> Pose:
    """The Rebels want one just ahead of their guns. The Empire wants it far from them, among its turrets."""
    table, angle = outlook.table, request.angle
    rebels = [own.ship.base for own in map(outlook.of, table.squad(Side.REBEL)) if not own.runner]
    ahead: list[Point] = [base.point(0.0, 450.0) for base in rebels] or [
        zone.center for zone in table.scenario.zones(Side.REBEL)
    ]
    turrets = tuple([(one.base.x, one.base.y) for one in table.standing(Kind.SURFACE_TURRET)[:30]])
    spots, cover = _station_spots(request.floor, angle, turrets)
    whims = 60 * np.fromiter(iter(chance.random, None), float, len(spots))
    exposure = _distances(spots, ahead).min(axis=1, initial=1e6) + cover + whims
    order = (exposure if request.side is Side.REBEL else -exposure).argsort()
    poses = (Pose(spot.real, spot.imag, angle) for spot in spots[order[:5]].tolist())
    return next((pose for pose in poses if not request.refusal(pose)), None) or request.default
