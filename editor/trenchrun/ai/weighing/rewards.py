"""What a ship's cards would give it for flying a green maneuver, told from their clauses."""

from functools import lru_cache

from trenchrun.ai.strategy.dossiers import Dossier, health
from trenchrun.ai.weighing import prices
from trenchrun.game.mechanism.clauses import Trigger
from trenchrun.game.mechanism.effects import Aspect
from trenchrun.game.mechanism.moments import AFTER_MANEUVER
from trenchrun.game.mechanism.values import Flight
from trenchrun.game.queries.triggers import cue_if_due
from trenchrun.game.state.events import Moved
from trenchrun.game.state.ship import Ship
from trenchrun.game.state.table import Table
from trenchrun.geometry.maneuvers import Bearing, Colour, Maneuver
from trenchrun.geometry.pose import Pose

_GREEN, _WHITE = (Maneuver(1, Bearing.STRAIGHT, colour) for colour in (Colour.GREEN, Colour.WHITE))


def green_reward(table: Table, own: Dossier) -> float:
    """In points, over a white one. Friends are taken to stay as near as they are."""
    ship = own.ship
    if not (green := _due_after(table, ship, _GREEN)):
        return 0.0
    plain = _due_after(table, ship, _WHITE)
    mending = prices.MENDING * own.worth / max(1, health(ship))
    return sum(
        mending if trigger.changes == {Aspect.HEALTH} else prices.FAVOUR
        for trigger in green
        if trigger not in plain
    )


def _due_after(table: Table, ship: Ship, maneuver: Maneuver) -> list[Trigger]:
    flight = _flight(ship.id, maneuver, ship.in_trench)
    return [one.clause for one in ship.heard.get(AFTER_MANEUVER, ()) if cue_if_due(one, table, ship, flight)]


@lru_cache(maxsize=256)
def _flight(ship: str, maneuver: Maneuver, in_trench: bool) -> Flight:
    """One that goes nowhere and meets nothing."""
    nowhere = Pose(0.0, 0.0, 0.0)
    return Flight(Moved(ship, maneuver, nowhere, nowhere, 0.0, in_trench), in_trench)
