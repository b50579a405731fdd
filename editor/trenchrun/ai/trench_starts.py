"""Where a ship deploys in a zone that is down in the trench, and which way it faces."""

from collections.abc import Iterator
from itertools import product, takewhile
from random import Random

from trenchrun.ai.core.records import RUN
from trenchrun.ai.formations import WING_TO_WING
from trenchrun.ai.outlook import Outlook
from trenchrun.ai.strategy.dossiers import Dossier
from trenchrun.geometry.blocks import Block
from trenchrun.geometry.pose import Point, Pose

_OFF_THE_WALL = 3.0
_ROOM_AHEAD, _PLENTY = 3, 8
"""Base lengths: for a straight 2, as some ships have no straight 1; and beyond which more does not matter."""
_FAR = 9.0
"""Rounds, beyond which places count alike."""


def trench_starts(outlook: Outlook, own: Dossier, zones: list[Block], chance: Random) -> Iterator[Pose]:
    """Parallel to the walls, in lanes that leave room for the next ship, and never nose to a wall."""

    def drawback(pose: Pose) -> tuple[bool, float]:
        return _room(outlook, own, pose) < _ROOM_AHEAD, _rounds(own, pose) + 0.1 * chance.random()

    for zone in zones:
        across, along = _lanes(zone.across - _OFF_THE_WALL, own.ship.size), _lanes(zone.along, own.ship.size)
        spots = [zone.point(x, y) for x, y in product(across, along)]
        for heading in _headings(outlook, own, (zone.x, zone.y)):
            poses = sorted((Pose(*spot, heading) for spot in spots), key=drawback)
            if _room(outlook, own, poses[0]) >= _ROOM_AHEAD:
                yield from poses
                break


def _lanes(reach: float, size: float) -> list[float]:
    """As many as fit within that reach of the middle. A single lane may lie to either side."""
    room, gap = max(0.0, reach - size / 2), size + WING_TO_WING
    more = int(2 * room // gap)
    return [(lane - more / 2) * gap for lane in range(more + 1)] if more else [0.0, room, -room]


def _headings(outlook: Outlook, own: Dossier, place: Point) -> list[float]:
    """Down the run first, to fall in behind it; or else the way with most room.

    Facing up it wins fewer games in most places, so only the plan that meets a run head-on does that.
    """
    poses = sorted(
        _along_the_trench(outlook, place), key=lambda pose: (_rounds(own, pose), -_room(outlook, own, pose))
    )
    headings = [pose.heading for pose in poses]
    meets = own.duty != RUN and outlook.stances[own.side].meeting > 1
    if meets and poses and _is_run_coming(outlook, own, _rounds(own, poses[0])):
        headings.insert(0, (headings[0] + 180) % 360)
    return headings


def _is_run_coming(outlook: Outlook, own: Dossier, rounds: float) -> bool:
    """Past a place that is so many rounds from its goal. Runners on the surface must dive in above it."""
    enemy = own.side.opponent
    dives_above = any(
        min((_rounds(own, pose) for pose in _along_the_trench(outlook, door.center)), default=0) > rounds
        for door in outlook.table.scenario.entry_areas(enemy)
    )
    runners = [one for one in outlook.runners[enemy] if one.duty == RUN and one.ship.in_play]
    coming = (one.eta > rounds + 1 and (one.ship.in_trench or dives_above) for one in runners)
    return bool(runners) and all(coming)


def _along_the_trench(outlook: Outlook, place: Point) -> list[Pose]:
    return [Pose(*place, heading) for heading in outlook.table.terrain.trench_headings(*place)]


def _rounds(own: Dossier, pose: Pose) -> float:
    return min(_FAR, own.chart.costs.trench(*pose)) if own.chart else _FAR


def _room(outlook: Outlook, own: Dossier, pose: Pose) -> int:
    """Base lengths before a wall."""
    base = own.ship.base.at(*pose)
    ahead = (base.moved(0.0, lengths * own.ship.size) for lengths in range(1, _PLENTY + 1))
    return len(list(takewhile(outlook.table.terrain.between_walls, ahead)))
