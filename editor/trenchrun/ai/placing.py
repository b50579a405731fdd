"""Deploys ships. No two games open alike."""

from collections.abc import Iterator
from itertools import chain
from math import copysign, dist, hypot
from random import Random

from trenchrun.ai.core.records import REACH, RUN, WAIT
from trenchrun.ai.formations import (
    OUTWARD,
    WING_TO_WING,
    enemy_place,
    facing,
    formation_places,
    is_free,
    places_taken,
    run_starts,
    runners_aloft,
    runners_line,
)
from trenchrun.ai.habits import Habits
from trenchrun.ai.outlook import Outlook
from trenchrun.ai.starts import Leaning, Start, long_axis, start_for
from trenchrun.ai.strategy.aims import Feat
from trenchrun.ai.strategy.dossiers import Dossier
from trenchrun.ai.strategy.duties import place_of
from trenchrun.ai.trench_starts import trench_starts
from trenchrun.cards.squad import Side
from trenchrun.game.requests import Deploy
from trenchrun.geometry.blocks import Block, base_at
from trenchrun.geometry.measures import RANGE_BAND
from trenchrun.geometry.pose import Point, Pose, heading_to
from trenchrun.geometry.terrain import Terrain
from trenchrun.scenario.elements import Kind

_WORTH_A_DETOUR = 700.0
"""Escorts set out for a station only if it is this near to the way in."""
_WING = 0.2
"""Rounds that a runner gives up to fly beside another."""
_CLEAR_OF_THE_RUN = 110.0
"""An escort deploys at least this far to one side, to leave the runners their lane."""
_ROOM_AHEAD = 3.0
"""Base lengths that a ship needs between itself and the edge that it faces."""
_HUDDLE = sorted(OUTWARD, key=lambda step: abs(step[0]) + 0.9 * abs(step[1]))
_LIKELY_STARTS = 60
_MOST_ZONES = 4


def deploy(outlook: Outlook, request: Deploy, habits: Habits, chance: Random, leaning: Leaning) -> Pose:
    own, aside = outlook.of(request.ship), habits.opening * leaning.sway
    below = list(filter(request.is_sunk, request.zones))
    above = [zone for zone in request.zones if not request.is_sunk(zone)]
    aloft = chain(
        formation_places(outlook, own, above, aside),
        _single_starts(outlook, own, above, chance, habits.opening, aside) if own.duty == RUN else (),
        _surface_starts(outlook, own, above, habits, chance, leaning),
    )
    sunk = trench_starts(outlook, own, below, chance)
    # The trench holds few ships, so it is left to those that have a run to make or to chase.
    poses = chain(sunk, aloft) if own.chart else chain(aloft, sunk)
    return next(filter(request.allows, poses), None) or request.default


def _single_starts(
    outlook: Outlook, own: Dossier, zones: list[Block], chance: Random, slack: float, aside: float
) -> Iterator[Pose]:
    """The best places for a run, among them those wing to wing with a runner that is already there."""
    assert own.chart and own.frame
    every = [pose for _rounds, pose in run_starts(outlook, own, zones)]
    aloft, gap = own.chart.costs.surface, own.ship.size + WING_TO_WING
    starts = [(aloft(*pose), pose) for pose in _slid(every[:_LIKELY_STARTS], zones, aside)]
    for other in runners_aloft(outlook, own.side):
        for offset in ((gap, 0.0), (-gap, 0.0), (0.0, -gap)):
            pose = other.ship.base.moved(*offset).pose
            starts.append((aloft(*pose) - _WING, pose))
    doubt = 0.5 * slack / own.frame.pace
    for _cost, pose in sorted([(cost + doubt * chance.random(), pose) for cost, pose in starts]):
        yield pose
    yield from every


def _slid(poses: list[Pose], zones: list[Block], aside: float) -> list[Pose]:
    """Along the edge that the first one faces. Left on their grid, they would give a layout one opening."""
    if not poses:
        return []
    zone = min(zones, key=lambda one: one.distance_to(*poses[0][:2]))
    ahead = base_at(poses[0], 0.0).point(0.0, RANGE_BAND)
    dx, dy = Block((0.0, 0.0), (0.0, 0.0), facing(zone, ahead)).point(aside, 0.0)
    return [Pose(x + dx, y + dy, heading) for x, y, heading in poses]


def _surface_starts(
    outlook: Outlook, own: Dossier, zones: list[Block], habits: Habits, chance: Random, leaning: Leaning
) -> Iterator[Pose]:
    ship = own.ship
    x, y = _first_aim(outlook, own, chance)
    aim = x + habits.opening * chance.uniform(-1, 1), y + habits.opening * chance.uniform(-1, 1)
    start = start_for(outlook, own, zones, aim, leaning) if zones else Start(aim, aim)
    nearest = sorted(zones, key=lambda zone: zone.distance_to(*start.spot))[:_MOST_ZONES]
    lanes = _lanes(outlook, own, zones)
    hanging_back = 0.0 if own.runner else habits.hangs_back * chance.random()
    enemy, taken = enemy_place(outlook, own.side), places_taken(outlook, own)
    for pose in _toward(nearest, start, enemy, ship.size, hanging_back, taken):
        in_a_lane = lanes and any(dist(pose[:2], one) <= _CLEAR_OF_THE_RUN for one in lanes)
        if has_room_ahead(outlook.table.terrain, ship.base.at(*pose)) and not in_a_lane:
            yield pose


def has_room_ahead(terrain: Terrain, base: Block) -> bool:
    return terrain.on_map(base.moved(0.0, _ROOM_AHEAD * 2 * base.along))


def _lanes(outlook: Outlook, own: Dossier, zones: list[Block]) -> list[Point]:
    """Where the other runners that have yet to deploy would like to start. Those of one chart agree."""
    waiting = [one for one in outlook.runners[own.side] if one is not own and not one.ship.in_play]
    lanes: list[Point] = []
    for runner in {one.chart: one for one in waiting if one.duty == RUN}.values():
        alone = (pose for _rounds, pose in run_starts(outlook, runner, zones))
        line = runners_line(outlook, runner, zones) if outlook.stances[own.side].runners_abreast else ()
        if lane := next(chain(line, alone), None):
            lanes.append(lane[:2])
    for runner in waiting if zones and not own.runner else ():
        if runner.duty == REACH and runner.aim:
            goal = place_of(outlook.table, runner.aim).point(0.0, 0.0)
            spot = start_for(outlook, runner, zones, goal, Leaning()).spot
            zone = min(zones, key=lambda one: one.distance_to(*spot))
            lanes.append(zone.point(*zone.nearest(*spot, runner.ship.size / 2)))
    return lanes


def _first_aim(outlook: Outlook, own: Dossier, chance: Random) -> Point:
    table, stance = outlook.table, outlook.stances[own.side]
    if own.aim and own.aim.feat in (Feat.STRIKE, Feat.REACH):
        return place_of(table, own.aim).point(0.0, 0.0)
    enemies = [one for one in outlook.flying if one.side is not own.side and one.ship.in_play]
    doors = table.scenario.entry_areas(Side.REBEL)
    post = chance.choice(doors).center if doors else table.terrain.middle
    if own.duty == WAIT:
        return own.post.x, own.post.y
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
    zones: list[Block], start: Start, enemy: Point, size: float, hanging_back: float, taken: list[complex]
) -> Iterator[Pose]:
    """Places that face the aim, spreading out from the nearest to the spot, but for those plainly `taken`."""
    spot, aim, huddles = start
    for zone in zones:
        bearing = heading_to(zone.point(*zone.nearest(*spot, size)), aim) - zone.angle
        lengthwise = long_axis(zone)
        for step in (15, 90):
            turned = Block((0.0, 0.0), (size, size), round(bearing / step) * step)
            reach = turned.across * (abs(turned.cos) + abs(turned.sin))
            right, ahead = zone.nearest(*spot, reach + hanging_back)
            gap = max(size + 10, 2 * reach + 2)
            to_x, to_y = zone.local(*enemy)
            dx, dy = copysign(gap, to_x - right), copysign(gap, to_y - ahead)
            for beside, behind in _HUDDLE if huddles else OUTWARD:
                across, along = (behind, beside) if lengthwise else (beside, behind)
                x, y = right + dx * across, ahead + dy * along
                if abs(x) + reach <= zone.across + 1e-6 and abs(y) + reach <= zone.along + 1e-6:
                    at = zone.point(x, y)
                    if is_free(at, size, taken):
                        yield Pose(*at, (zone.angle + turned.angle) % 360)
