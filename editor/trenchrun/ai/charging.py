"""The first move of a charge."""

from trenchrun.ai.core.records import FREE
from trenchrun.ai.outlook import Outlook
from trenchrun.ai.placing import has_room_ahead
from trenchrun.ai.staging import Stage
from trenchrun.game.state.ship import Ship
from trenchrun.geometry.blocks import Block
from trenchrun.geometry.maneuvers import Bearing, Colour, Maneuver
from trenchrun.geometry.movement import resolve_move
from trenchrun.geometry.terrain import Terrain


def is_charging(outlook: Outlook, ship: Ship) -> bool:
    """One by one the ships would choose a shot. What a whole line gains by blocking shows only later."""
    return outlook.charges_in(0) and not ship.in_trench and outlook.of(ship).duty == FREE


def charging_way(stage: Stage, ship: Ship, start: Block) -> int | None:
    """The row of its fastest straight that is safe from there."""
    terrain, flights = stage.outlook.table.terrain, stage.flights(ship)
    plain = (row for row, flight in flights.items() if not (flight.angle or flight.dial.sideslip))
    safe = (row for row in plain if _is_a_safe_straight(terrain, start, flights[row].maneuver))
    return max(safe, key=lambda row: flights[row].maneuver.speed, default=None)


def _is_a_safe_straight(terrain: Terrain, start: Block, maneuver: Maneuver) -> bool:
    if maneuver.bearing is not Bearing.STRAIGHT or maneuver.colour is Colour.RED:
        return False
    move = resolve_move(terrain, start, maneuver)  # Ships that stand in the way now may have moved on.
    return not move.obstacles and has_room_ahead(terrain, move.base)
