"""Where a ship that is in no formation would best start on the surface, and what it faces from there."""

from itertools import product
from math import copysign, dist
from typing import NamedTuple

from trenchrun.ai.core.records import WAIT
from trenchrun.ai.formations import enemy_place, facing
from trenchrun.ai.outlook import Outlook
from trenchrun.ai.strategy.dossiers import Dossier
from trenchrun.ai.strategy.posts import threats_from, way_out
from trenchrun.geometry.blocks import Block, base_at
from trenchrun.geometry.pose import Point, Pose, heading_to

_DETOUR = 0.9
"""What a millimetre more to fly counts for, to a runner on the flank, against one more from the enemy."""
_LOOSE_LINE, _LOOSE_AIM = 100.0, 200.0
"""How far a fighter's place and its aim may lie from the plain ones, on open ground."""
_INSET = 60.0
"""How far in from the end of its zone a hero starts."""
_CORNERS = tuple(product((-1, 1), repeat=2))


class Leaning(NamedTuple):
    """One game's opening, within what the player does not measure. Each is from -1 to 1."""

    sway: float = 0.0
    """Where its line stands."""
    veer: float = 0.0
    """Which way it faces, on open ground."""


class Start(NamedTuple):
    spot: Point
    """The ship stands as near to this as its zone and the other ships allow."""
    aim: Point
    huddles: bool = False
    """It would as soon stand behind a friend as beside it."""


def start_for(outlook: Outlook, own: Dossier, zones: list[Block], aim: Point, leaning: Leaning) -> Start:
    """In one of these zones, given the point that it will first make for."""
    stance = outlook.stances[own.side]
    if stance.scatters and (start := _breaking_away(outlook, own, zones)):
        return start
    if stance.keeps_wide if own.runner else own.duty == WAIT and not stance.defends:
        return _keeping_clear(outlook, own, zones, aim)
    if own.runner or not outlook.mission.is_open:
        return Start(aim, aim)
    zone = min(zones, key=lambda one: one.distance_to(*aim))
    if stance.splits:
        before = sum(not outlook.of(ship).runner for ship in outlook.table.squad(own.side))
        return _at_an_end(zone, aim, copysign(1, leaning.sway) * (-1) ** before)
    return _loosely(zone, aim, own.ship.size, leaning)


def _keeping_clear(outlook: Outlook, own: Dossier, zones: list[Block], aim: Point) -> Start:
    """In a corner. A squad that is to flee takes the corner that starts its way out.

    A hero who flees alone takes the one farthest from the enemy, whose first moves toward the others
    would cross any way that starts nearer.
    """
    stance = outlook.stances[own.side]
    corners = [zone.point(x * zone.across, y * zone.along) for zone in zones for x, y in _CORNERS]
    if not (own.runner or stance.waits):
        threats = threats_from(outlook.table, own.side.opponent)
        if not stance.hides:
            far = max(corners, key=lambda one: min(dist(one, threat) for threat in threats))
            corners = [_with_room_to_turn(min(zones, key=lambda one: one.distance_to(*far)), far)]
        return Start(*way_out(outlook.table, corners, threats), huddles=True)
    enemy = enemy_place(outlook, own.side)
    corner = max(corners, key=lambda one: dist(one, enemy) - _DETOUR * own.runner * dist(one, aim))
    return Start(corner, aim if own.runner else enemy)


def _with_room_to_turn(zone: Block, corner: Point) -> Point:
    """A little way in from that end of the zone, which is often the board's edge."""
    place, axis = list(zone.local(*corner)), long_axis(zone)
    place[axis] = copysign(max(0.0, abs(place[axis]) - _INSET), place[axis])
    return zone.point(*place)


def _breaking_away(outlook: Outlook, own: Dossier, zones: list[Block]) -> Start | None:
    """Every other ship leaves the huddle, so that the hunters cannot follow them all.

    Those stand spread along the zone, from the end that is far from the enemy, and face across the board.
    """
    table, enemy = outlook.table, enemy_place(outlook, own.side)
    before = len(table.squad(own.side))
    if before % 2:
        return None
    after = sum(one.side is own.side and one is not own.ship for one in table.waiting)
    zone = max(zones, key=lambda one: one.distance_to(*enemy))
    place, axis, share = [0.0, 0.0], long_axis(zone), (before // 2) / max(1, (before + after) // 2)
    place[axis] = copysign(max(zone.across, zone.along), zone.local(*enemy)[axis]) * (2 * share - 1)
    spot = zone.point(*place)
    return Start(spot, _square_to(zone, spot, table.terrain.middle), huddles=True)


def _at_an_end(zone: Block, aim: Point, end: float) -> Start:
    """At the back of that end of the zone, square to it."""
    back = [-one for one in zone.nearest(*aim, 0.0)]
    back[long_axis(zone)] = end * max(zone.across, zone.along)
    spot = zone.point(*back)
    return Start(spot, _square_to(zone, spot, aim))


def _square_to(zone: Block, spot: Point, aim: Point) -> Point:
    """What a ship there faces, if it faces straight out of the zone on the aim's side."""
    return base_at(Pose(*spot, facing(zone, aim)), 0.0).point(0.0, dist(spot, aim))


def _loosely(zone: Block, aim: Point, size: float, leaning: Leaning) -> Start:
    """Some way along the zone from the place nearest to the aim, and facing some way beside that."""
    place, axis = list(zone.nearest(*aim, size / 2)), long_axis(zone)
    end, slid = max(zone.across, zone.along) - size / 2, place[axis] + _LOOSE_LINE * leaning.sway
    place[axis] = copysign(end - abs(end - abs(slid)), slid)  # It turns back at the zone's end.
    spot = zone.point(*place)
    return Start(spot, base_at(Pose(*aim, heading_to(spot, aim)), 0.0).point(_LOOSE_AIM * leaning.veer, 0.0))


def long_axis(zone: Block) -> int:
    """0 across it, or 1 along it."""
    return int(zone.along > zone.across)
