"""The earliest round in which a ship can have a torpedo shot on the port, and a route that proves it."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from enum import StrEnum
from functools import lru_cache
from itertools import starmap
from math import ceil
from typing import NamedTuple

from trenchrun.geometry.blocks import Block, base_at, touch, within
from trenchrun.geometry.maneuver_templates import REVERSALS, final_pose, widest_shift
from trenchrun.geometry.maneuvers import Bearing, Colour, Maneuver
from trenchrun.geometry.movement import resolve_move
from trenchrun.geometry.pose import Pose
from trenchrun.geometry.ranges import attack_range
from trenchrun.geometry.terrain import Terrain
from trenchrun.navigation.approach import Approach, Caution, Costs
from trenchrun.navigation.lattice import NEVER
from trenchrun.navigation.torpedo_run import TorpedoRun

__all__ = ["Flight", "Leg", "TorpedoRun", "Verdict", "earliest_shot", "starting_places"]

_BEAMS = (16, 48)
"""How many routes are kept each round, at the first try and at the second."""
_MOST_CHOICES = 80_000
"""Maneuvers that one try may weigh. Counting these, not seconds, gives the same answer on any machine."""
_MOST_A_ROUND = 1.3
"""A round's cost on the grid, with its fractions for distance and for some red maneuvers."""
_MOST_STARTS = 300


class Verdict(StrEnum):
    FOUND = "found"
    NONE = "none"
    """There is no route even on a fine grid that gives each move the benefit of the doubt."""
    UNDECIDED = "undecided"


class Leg(NamedTuple):
    """One round. A sideslip's maneuver has the speed that is flown, not the one dialled."""

    maneuver: Maneuver
    angle: float
    shift: float
    pose: Pose
    in_trench: bool
    """At the end of the round, so after any action to enter."""


@dataclass(frozen=True)
class Flight:
    verdict: Verdict
    start: Pose | None = None
    legs: tuple[Leg, ...] = ()

    @property
    def round(self) -> int | None:
        return len(self.legs) if self.verdict is Verdict.FOUND else None


class _Route(NamedTuple):
    cost: float
    base: Block
    in_trench: bool
    stressed: bool
    lock: Block | None
    start: Pose
    legs: tuple[Leg, ...]


def earliest_shot(terrain: Terrain, run: TorpedoRun, dial: Sequence[Maneuver], size: float) -> Flight:
    """The fastest route found for a ship alone on the table that touches no wall.

    It flies its dial under the rules for stress, and spends actions only to enter the trench and to lock.
    """
    if all(maneuver.colour is not Colour.GREEN for maneuver in dial):
        # Its stress would never go, and it could not act again.
        dial = [maneuver for maneuver in dial if maneuver.colour is not Colour.RED]
    approach = _approach(terrain, run, size)
    costs = approach.costs(dial)
    starts = [
        _Route(cost, base, sunk, False, None, base.pose, ())
        for sunk in (False, True)
        for cost, base in starting_places(terrain, _from_level(run, sunk), size, costs.at)
    ]
    if not starts:
        return Flight(Verdict.NONE if approach.is_fine else Verdict.UNDECIDED)
    best = Flight(Verdict.UNDECIDED)
    hoped = min(start.cost for start in starts)
    for beam in _BEAMS:
        found = _search(terrain, run, dial, costs, starts, beam, (best.round or ceil(2 * hoped) + 8) - 1)
        best = found or best
        if best.round and best.round <= hoped:
            break
    return best


def _from_level(run: TorpedoRun, sunk: bool) -> TorpedoRun:
    return replace(run, zones=tuple(zone for zone in run.zones if (zone.id in run.sunk_zones) is sunk))


@lru_cache(maxsize=2)
def _approach(terrain: Terrain, run: TorpedoRun, size: float) -> Approach:
    return Approach(terrain, run, size, Caution())


def starting_places(
    terrain: Terrain, run: TorpedoRun, size: float, cost: Callable[[float, float, float, bool], float]
) -> Iterator[tuple[float, Block]]:
    """Bases all over the deployment zones, some in line with each entry area; the cheapest first.

    `cost` is of an x, a y and a heading, and whether they are in the trench. Those at NEVER are left out.
    """
    entries = (*run.entry_areas, *(zone for zone in run.zones if zone.id in run.sunk_zones))[:8]
    lanes = [wall for e in entries for wall in terrain.walls_around(e.x, e.y, e.radius)[:8]]
    turns = sorted({0.0, 15.0, 30.0, *(round(wall.angle, 6) % 45 for wall in lanes)})
    headings = [turn + 45 * eighth for turn in turns for eighth in range(8)]
    zones, places = run.zones[:_MOST_STARTS], []
    for number, zone in enumerate(zones):
        sunk = zone.id in run.sunk_zones
        for heading in headings:
            turned = Block((0.0, 0.0), (size, size), heading - zone.angle)
            reach = turned.across * (abs(turned.cos) + abs(turned.sin))
            wide, deep = zone.across - reach, zone.along - reach
            if min(wide, deep) < -1e-9:
                continue
            spots = list(_spread(max(wide, 0.0), max(deep, 0.0), _MOST_STARTS // len(zones)))
            # Flying straight on from one of these brings the ship to the middle of an entry area.
            for right, ahead in (zone.local(entry.x, entry.y) for entry in entries):
                if abs(turned.cos) > 0.1:
                    spots += [(right + (ahead - y) * turned.sin / turned.cos, y) for y in (-deep, 0, deep)]
                if abs(turned.sin) > 0.1:
                    spots += [(x, ahead + (right - x) * turned.cos / turned.sin) for x in (-wide, 0, wide)]
            points = starmap(zone.point, spots)
            places += [(cost(x, y, heading, sunk), x, y, heading, number) for x, y in points]
    for rounds, x, y, heading, number in sorted(places):
        if rounds >= NEVER:
            return
        base, zone = Block((x, y), (size, size), heading), zones[number]
        if within(base, zone) and terrain.fits(base, zone.id in run.sunk_zones):
            yield rounds, base


@lru_cache(maxsize=64)
def _spread(wide: float, deep: float, most: int) -> Sequence[tuple[float, float]]:
    """At most about `most` points over a rectangle, its edges included."""
    gap = 25.0
    while (2 * wide // gap + 2) * (2 * deep // gap + 2) > max(most, 4):
        gap *= 1.25
    across, along = int(2 * wide // gap) + 1, int(2 * deep // gap) + 1
    return [
        (wide * (2 * i / across - 1), deep * (2 * j / along - 1))
        for i in range(across + 1)
        for j in range(along + 1)
    ]


def _search(
    terrain: Terrain,
    run: TorpedoRun,
    dial: Sequence[Maneuver],
    costs: Costs,
    routes: list[_Route],
    beam: int,
    rounds: int,
) -> Flight | None:
    """Flies the most promising routes round by round, exactly as the game would."""
    budget = _MOST_CHOICES
    for left in range(rounds, 0, -1):
        choices = [
            (_hope(run, costs, route, *choice), route, choice)
            for route in _best_unlike(routes, beam)
            for choice in _choices(terrain, run, dial, route)
        ]
        choices.sort(key=lambda choice: choice[0])
        routes = []
        for hope, route, choice in choices[: 8 * beam]:
            # The grid is hopeful, so what it says cannot be done in time is not tried.
            if hope > (left - 1) * _MOST_A_ROUND or len(routes) >= 3 * beam:
                break
            for onward in _flown(terrain, run, costs, route, *choice):
                if onward.cost == 0:
                    return Flight(Verdict.FOUND, onward.start, onward.legs)
                if onward.cost < NEVER:
                    routes.append(onward)
        budget -= len(choices)
        if budget < 0:
            break
    return None


def _hope(
    run: TorpedoRun, costs: Costs, route: _Route, maneuver: Maneuver, angle: float, shift: float
) -> float:
    """The least that can be left after this maneuver, found without flying it."""
    base = route.base
    pose = final_pose(base.pose, maneuver, 2 * base.across, angle, shift)
    if not route.in_trench or maneuver.bearing in REVERSALS:
        aloft, below = costs.surface(*pose), costs.trench(*pose)
        enters = below < aloft and any(touch(base_at(pose, 2 * base.across), a) for a in run.entry_areas)
        return below if enters else aloft
    below = costs.trench(*pose)
    return 0.0 if route.cost < 4 and run.has_shot(base_at(pose, 2 * base.across)) else below


def _best_unlike(routes: list[_Route], count: int) -> list[_Route]:
    kept: dict[tuple[float, ...], _Route] = {}
    for route in sorted(routes, key=lambda route: route.cost):
        base, fine = route.base, 8 if route.in_trench else 12
        like = (
            base.x // fine,
            base.y // fine,
            base.angle // 4,
            route.in_trench,
            route.stressed,
            not route.lock,
        )
        kept.setdefault(like, route)
        if len(kept) == count:
            break
    return list(kept.values())


def _choices(
    terrain: Terrain, run: TorpedoRun, dial: Sequence[Maneuver], route: _Route
) -> Iterator[tuple[Maneuver, float, float]]:
    base, most = route.base, run.straight_angle
    angles = {0.0, most, -most, most / 2, -most / 2}
    for wall in terrain.walls_around(base.x, base.y, base.radius)[:4] if route.in_trench else ():
        if abs(parallel := round((wall.angle - base.angle + 90) % 180 - 90, 6)) < most:
            angles.add(parallel)
    for maneuver in dial:
        if route.stressed and maneuver.colour is Colour.RED:
            continue
        if not route.in_trench or maneuver.bearing is not Bearing.STRAIGHT:
            yield maneuver, 0.0, 0.0
            continue
        yield from ((maneuver, angle, 0.0) for angle in sorted(angles, key=lambda a: (abs(a), a)))
        slowest, speed = run.sideslip_minimum_speed, maneuver.speed - run.sideslip_speed_loss
        if slowest is not None and maneuver.speed >= slowest:
            shift = widest_shift(2 * base.across)
            yield from ((maneuver._replace(speed=speed), 0.0, side) for side in (shift, -shift))


def _flown(
    terrain: Terrain,
    run: TorpedoRun,
    costs: Costs,
    route: _Route,
    maneuver: Maneuver,
    angle: float,
    shift: float,
) -> Iterator[_Route]:
    """The route one round later, for each worthwhile action. Its cost is 0 once it has a shot."""
    move = resolve_move(terrain, route.base, maneuver, route.in_trench, angle=angle, shift=shift)
    if move.wall or move.off_map:
        return
    base, lock = move.base, route.lock
    stressed = maneuver.colour is Colour.RED or (route.stressed and maneuver.colour is Colour.WHITE)
    can_act = not stressed and not move.obstacles

    def then(in_trench: bool, cost: float) -> _Route:
        legs = (*route.legs, Leg(maneuver, angle, shift, base.pose, in_trench))
        return _Route(
            cost + 0.6 * stressed if cost else 0.0, base, in_trench, stressed, lock, route.start, legs
        )

    if not move.in_trench:
        yield then(False, costs.surface(base.x, base.y, base.angle))
        if can_act and run.can_enter(terrain, base):
            yield then(True, costs.trench(base.x, base.y, base.angle))
        return
    in_sight = list(run.ports_in_sight(base))
    if can_act and lock not in in_sight:
        lock = next((port for port in (*in_sight, *run.ports[:8]) if attack_range(base, port)), lock)
    fires = lock in in_sight and not terrain.obstacles_under(base, True)
    yield then(True, 0.0 if fires else costs.trench(base.x, base.y, base.angle))
