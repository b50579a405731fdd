"""What each ship is trying to do this round, as a cost for every place that it might be."""

from collections.abc import Callable
from math import hypot
from typing import NamedTuple

from trenchrun.cards.squad import Side
from trenchrun.game.table import Ship
from trenchrun.geometry.pose import Point
from trenchrun.pilots.outlook import Dossier, Outlook, health
from trenchrun.scenario.elements import Kind

Cost = Callable[[float, float, float, float, float], float]
"""Points lost by standing at x and y with a heading, whose forward direction is given too."""

_FAR = 80.0
"""Rounds that stand for no way at all, so that other things still count."""
_RUN, _CHASE, _HUNT = 3.0, 1.2, 0.7
"""Points for a round of progress."""
_GUN_RANGE = 130.0
_TURN_ROUND = 1.8
"""Rounds to face about."""


class Task(NamedTuple):
    surface: Cost
    trench: Cost
    aim: Point
    """Where it is going, roughly."""
    urgency: float = 0.0
    """For a torpedo run, the points that a round's delay costs."""
    wants_trench: bool = False


def assign_tasks(outlook: Outlook, side: Side) -> dict[Ship, Task]:
    table = outlook.table
    limits = table.rules.trench
    room = limits.rebel_limit - len(outlook.runners) if side is Side.REBEL else limits.imperial_limit
    targets = [outlook.of(ship) for ship in table.ships if ship.side is not side]
    if side is Side.REBEL:
        targets += [outlook.of(one) for one in table.emplacements if one.kind is Kind.POWER_STATION]
    tasks = {}
    # Those already in the trench have the first claim on its room.
    for ship in sorted(table.squad(side), key=lambda ship: not ship.in_trench):
        own = outlook.of(ship)
        tasks[ship] = task = _run(own) if own.runner else _attack(outlook, own, targets, room > 0)
        room -= task.wants_trench and not own.runner
    return tasks


def _run(own: Dossier) -> Task:
    assert own.chart
    aloft, below = own.chart.costs

    def surface(x: float, y: float, heading: float, fx: float, fy: float) -> float:
        return _RUN * min(_FAR, aloft(x, y, heading))

    def trench(x: float, y: float, heading: float, fx: float, fy: float) -> float:
        rounds = below(x, y, heading)
        return _RUN * (rounds if rounds < _FAR else min(_FAR, aloft(x, y, heading) + 1.5))

    return Task(surface, trench, (own.ship.base.x, own.ship.base.y), _RUN, True)


def _attack(outlook: Outlook, own: Dossier, targets: list[Dossier], may_enter: bool) -> Task:
    """Goes for the target that offers the most for the time that it takes to reach."""
    assert own.chart
    base, pace = own.ship.base, own.chart.pace
    best, quarry, chase = 0.0, None, False
    for target in targets:
        other = target.ship.base
        dx, dy = other.x - base.x, other.y - base.y
        apart = hypot(dx, dy) or 1.0
        closing = pace
        if target.chart:
            closing += 0.7 * target.chart.pace * (dx * other.sin - dy * other.cos) / apart
        rounds = max(0.0, apart - 300) / max(40.0, closing) + 0.5 * (
            1 + (dx * base.sin - dy * base.cos) / apart
        )
        below = target.ship.in_trench or (target.runner and rounds + 0.5 > outlook.rounds_to_entry(target))
        if below:
            if not may_enter:
                continue
            theirs = min(target.eta, own.chart.rounds_from(other, target.ship.in_trench))
            behind = own.chart.rounds_from(base, own.ship.in_trench) - theirs
            if theirs >= _FAR or behind > 1.5 or (own.ship.in_trench and behind < -1.5):
                continue
            rounds = 0.0 if own.ship.in_trench else 1.0 + max(0.0, behind)
        promise = target.worth / (2 + health(target.ship)) / (1.0 + rounds)
        if promise > best:
            best, quarry, chase = promise, target, below
    if quarry is None:
        return _hunt(_post(outlook), pace)
    other = quarry.ship.base
    if chase:
        return _chase(own, quarry)
    lead = 1.2 * quarry.chart.pace if quarry.chart else 0.0
    return _hunt(other.point(0.0, min(lead, 0.6 * hypot(other.x - base.x, other.y - base.y))), pace)


def _post(outlook: Outlook) -> Point:
    """Where to wait with nothing to attack: by the way in, which any later run must take."""
    areas, (width, length) = outlook.charts.mission.entry_areas, outlook.table.terrain.size
    return (areas[0].x, areas[0].y) if areas else (width / 2, length / 2)


def _hunt(aim: Point, pace: float) -> Task:
    aim_x, aim_y = aim

    def surface(x: float, y: float, heading: float, fx: float, fy: float) -> float:
        dx, dy = aim_x - x, aim_y - y
        apart = hypot(dx, dy) + 1.0
        flying = (apart - _GUN_RANGE) / pace if apart > _GUN_RANGE else 0.0
        return _HUNT * (flying + _TURN_ROUND / 2 * (1 - (dx * fx + dy * fy) / apart))

    def trench(x: float, y: float, heading: float, fx: float, fy: float) -> float:
        return surface(x, y, heading, fx, fy) + 1.0

    return Task(surface, trench, aim)


def _chase(own: Dossier, quarry: Dossier) -> Task:
    """Flies the Rebels' own run, and keeps a little behind the quarry."""
    assert own.chart
    aloft, below = own.chart.costs
    other = quarry.ship.base
    station = min(quarry.eta, own.chart.rounds_from(other, quarry.ship.in_trench)) - 1

    def surface(x: float, y: float, heading: float, fx: float, fy: float) -> float:
        return _CHASE * (abs(min(_FAR, aloft(x, y, heading)) - station) + 0.6)

    def trench(x: float, y: float, heading: float, fx: float, fy: float) -> float:
        rounds = below(x, y, heading)
        if rounds > _FAR:
            return surface(x, y, heading, fx, fy) + 1.0
        return _CHASE * (rounds - station if rounds > station else 0.7 * (station - rounds))

    return Task(surface, trench, (other.x, other.y), wants_trench=True)
