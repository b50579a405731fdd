"""The first move of a charge."""

from trenchrun.ai.core.records import FREE
from trenchrun.ai.outlook import Outlook
from trenchrun.ai.placing import ROOM_AHEAD
from trenchrun.game import requests
from trenchrun.game.queries.flying import preview_move
from trenchrun.game.state.choices import Dial
from trenchrun.game.state.ship import Ship
from trenchrun.geometry.maneuvers import Bearing, Colour


def with_the_charge(outlook: Outlook, request: requests.Plan, dials: tuple[Dial, ...]) -> tuple[Dial, ...]:
    """In the first round that both sides fly, each fighter takes its fastest straight that is safe.

    One by one the ships would choose a shot. What a whole line gains by blocking shows only in later rounds.
    """
    table = request.table
    if not outlook.stances[request.side].charges or table.round != table.rules.setup.lone_rounds + 1:
        return dials

    def charge(ship: Ship, otherwise: Dial) -> Dial:
        if ship.in_trench or outlook.of(ship).duty != FREE:
            return otherwise
        safe = (dial for dial in request.options(ship) if _is_a_safe_straight(outlook, ship, dial))
        return max(safe, key=lambda dial: dial.maneuver.speed, default=otherwise)

    return tuple(map(charge, request.ships, dials))


def _is_a_safe_straight(outlook: Outlook, ship: Ship, dial: Dial) -> bool:
    if dial.maneuver.bearing is not Bearing.STRAIGHT or dial.maneuver.colour is Colour.RED:
        return False
    move = preview_move(outlook.table, ship, dial.maneuver)
    # Ships that stand in the way now may have moved on.
    beyond = move.start.moved(*move.template.end).moved(0.0, ROOM_AHEAD * ship.size)
    return not move.obstacles and outlook.table.terrain.on_map(beyond)
