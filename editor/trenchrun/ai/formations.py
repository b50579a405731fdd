"""Lines and columns for deploying in, and each ship's place in one."""

from collections.abc import Iterable, Iterator
from itertools import product
from math import copysign, dist, inf
from statistics import fmean

from trenchrun.ai.core.records import FREE, RUN
from trenchrun.ai.gunnery import damage_chances, hit_chance
from trenchrun.ai.outlook import Outlook
from trenchrun.ai.strategy.dossiers import Dossier, health
from trenchrun.ai.strategy.plans import RANK
from trenchrun.cards.squad import Side
from trenchrun.game.mechanism.clauses import Trigger
from trenchrun.game.mechanism.effects import Aspect
from trenchrun.game.mechanism.moments import AFTER_MANEUVER, DEFENDER_CHANGES_DEFENCE
from trenchrun.geometry.blocks import Block
from trenchrun.geometry.pose import Point, Pose

Place = tuple[int, int]
"""Ships to the side of a formation's middle, toward the enemy; and ahead of it."""

OUTWARD: list[Place] = sorted(
    product(range(8, -9, -1), (0, -1, 1)), key=lambda step: abs(step[0]) + 4.5 * abs(step[1])
)
_ABREAST = [beside for beside, ahead in OUTWARD if not ahead]
_COLUMN = [(beside, -rank) for rank in range(8) for beside in _ABREAST[:RANK]]
_CHARGE = [(beside, 0) for beside in (2, 3, 4, 1)] + OUTWARD
"""Those that move first cut the runners' path short of where they would land. The best pilots face that."""
_LINE = 0.75
"""The most rounds that a runner gives up for a place in the line that its plan calls for."""
WING_TO_WING, _ROOM_TO_TURN = 2.0, 20.0
"""Between the bases in a line: of runners or an ambush, which must be narrow, and of any other."""
_RUNNERS_SWAY = 1 / 8
"""Of another line's: runners have only a few millimetres to spare between the walls."""
_MOST_DOORS = 8
_COMMITTED = 0.6
"""Runners have chosen a way in once it is at most this share as far as the next."""
_A_DEFENCE = 1.2
"""How much longer a ship lasts for a card that helps its green dice, or for one that mends it."""


def formation_places(outlook: Outlook, own: Dossier, zones: list[Block], aside: float) -> Iterable[Pose]:
    """In the formation that its plan calls for, if any. Its own place is first."""
    stance = outlook.stances[own.side]
    if stance.in_column and own.duty in (RUN, FREE):
        return _column(outlook, own, zones, aside)
    if stance.runners_abreast and own.duty == RUN:
        places = [*_own_place(outlook, own, (RUN,), len(_ABREAST)), *OUTWARD]
        return runners_line(outlook, own, zones, aside, places)
    return _fighters_line(outlook, own, zones, aside) if stance.fighters_abreast and own.duty == FREE else ()


def runners_line(
    outlook: Outlook, own: Dossier, zones: list[Block], aside: float = 0.0, places: list[Place] = OUTWARD
) -> Iterator[Pose]:
    """Wing to wing before the nearest way in, if that costs little time."""
    if not own.chart:
        return
    aloft, starts = own.chart.costs.surface, run_starts(outlook, own, zones)
    latest = starts[0][0] + _LINE if starts else inf
    for middle in _middles(own, zones, _doors(outlook, own.side)):
        if aloft(*middle.pose) <= latest:
            line = _poses(outlook, own, middle.moved(_RUNNERS_SWAY * aside, 0.0), WING_TO_WING, places)
            yield from (pose for pose in line if aloft(*pose) <= latest)
            return


def _column(outlook: Outlook, own: Dossier, zones: list[Block], aside: float) -> Iterator[Pose]:
    if middle := next(_middles(own, zones, _doors(outlook, own.side)), None):
        places = _own_place(outlook, own, (RUN, FREE), RANK) + _COLUMN
        yield from _poses(outlook, own, middle.moved(_RUNNERS_SWAY * aside, 0.0), WING_TO_WING, places)


def _fighters_line(outlook: Outlook, own: Dossier, zones: list[Block], aside: float) -> Iterator[Pose]:
    stance, enemy, places = outlook.stances[own.side], own.side.opponent, OUTWARD
    aims, gap = _doors_to_watch(outlook, enemy), WING_TO_WING if stance.ambushes else _ROOM_TO_TURN
    if stance.sweeps:
        aims = [outlook.table.terrain.middle]
    if stance.ambushes and aims and (runners := runners_aloft(outlook, enemy)):
        aims = [_mean([one.ship.base.point(0.0, one.frame.pace) for one in runners if one.frame])]
        if outlook.charges_in(1):
            places = _CHARGE
    if middle := next(_middles(own, zones, aims), None):
        yield from _poses(outlook, own, middle.moved(aside, 0.0), gap, places)


def _own_place(outlook: Outlook, own: Dossier, duties: tuple[int, ...], width: int) -> list[Place]:
    """Those that move first stand in front. An escort, or else the sturdiest, shields each rank's flank."""
    table = outlook.table
    ships = table.waiting if table.round else [*table.ships, *table.waiting]
    members = [one for one in map(outlook.of, ships) if one.side is own.side and one.duty in duties]
    members.sort(key=lambda one: one.order)
    if own not in members:
        return []
    number = members.index(own) // width
    rank = members[number * width :][:width]
    *others, exposed = sorted(_ABREAST[: len(rank)], key=lambda beside: beside == len(rank) // 2)
    shield = max(rank, key=lambda one: (not one.runner, _staying_power(one)))
    rank.remove(shield)
    return [(exposed if own is shield else others[rank.index(own)], -number)]


def _staying_power(own: Dossier) -> float:
    """The attacks of a plain, focused TIE fighter that it would take to destroy it."""
    ship, chances = own.ship, damage_chances(2, hit_chance(True, False), own.agility, False, False)
    clauses = (one.clause for one in ship.heard.get(AFTER_MANEUVER, ()))
    mends = any(isinstance(one, Trigger) and one.changes == {Aspect.HEALTH} for one in clauses)
    defences = mends + (DEFENDER_CHANGES_DEFENCE in ship.heard_by_cards)
    return health(ship) * _A_DEFENCE**defences / sum(damage * odds for damage, odds in enumerate(chances))


def _middles(own: Dossier, zones: list[Block], aims: list[Point]) -> Iterator[Block]:
    """Of lines that stand square to a zone and face one of the aims, the nearest first."""
    for zone, aim in sorted(product(zones, aims), key=lambda pair: pair[0].distance_to(*pair[1])):
        yield own.ship.base.at(*zone.point(*zone.nearest(*aim, own.ship.size / 2)), facing(zone, aim))


def _poses(outlook: Outlook, own: Dossier, middle: Block, gap: float, places: list[Place]) -> Iterator[Pose]:
    """Left and right count for nothing, so a mirrored table gets the mirrored formation."""
    size, taken = own.ship.size, places_taken(outlook, own)
    sideways = copysign(size + gap, middle.local(*enemy_place(outlook, own.side))[0])
    spots = (middle.point(sideways * beside, (size + gap) * ahead) for beside, ahead in places)
    return (Pose(*at, middle.angle) for at in spots if is_free(at, size, taken))


def enemy_place(outlook: Outlook, side: Side) -> Point:
    """The middle of the other side's ships on the surface; or, with none there, of its zones."""
    table = outlook.table
    aloft = [one.pose[:2] for one in table.squad(side.opponent) if not one.in_trench]
    return _mean(
        aloft or [zone.center for zone in table.scenario.deployment_zones(side.opponent)] or [(0, 0)]
    )


def _mean(points: list[Point]) -> Point:
    x, y = zip(*points, strict=True)
    return fmean(x), fmean(y)


def facing(zone: Block, aim: Point) -> float:
    """The heading out over the edge that is nearest to the aim."""
    x, y = zone.local(*aim)
    sideways = abs(x) - zone.across > abs(y) - zone.along
    return (zone.angle + (-copysign(90, x) if sideways else 180 * (y < 0))) % 360


def run_starts(outlook: Outlook, runner: Dossier, zones: list[Block]) -> list[tuple[float, Pose]]:
    """With the rounds that its run takes from each, the best first."""
    chart = runner.chart
    return outlook.mission.charts.starts(chart, tuple(zones), runner.ship.size) if chart and zones else []


def _doors(outlook: Outlook, side: Side) -> list[Point]:
    return [door.center for door in outlook.table.scenario.entry_areas(side)[:_MOST_DOORS]]


def runners_aloft(outlook: Outlook, side: Side) -> list[Dossier]:
    return [
        one
        for one in outlook.runners[side]
        if one.duty == RUN and one.ship.in_play and not one.ship.in_trench
    ]


def _doors_to_watch(outlook: Outlook, enemy: Side) -> list[Point]:
    """The one that its runners make for; all, if none is on the surface; none, if they could take either."""
    doors, aloft = _doors(outlook, enemy), [one.ship.pose[:2] for one in runners_aloft(outlook, enemy)]
    if not aloft or len(doors) < 2:
        return doors
    (near, door), (far, _other) = sorted((sum(dist(one, at) for at in aloft), one) for one in doors)[:2]
    return [door] if near < _COMMITTED * far else []


def places_taken(outlook: Outlook, own: Dossier) -> list[complex]:
    return [one.place for one in outlook.table.bases_in_the_way(own.ship, False)]


def is_free(spot: Point, size: float, taken: list[complex]) -> bool:
    """A quick first look, which saves asking the rules about most places that are not."""
    return min(map(abs, map(complex(*spot).__sub__, taken)), default=size) >= size - 1
