"""What a ship's cards would give it for flying a green maneuver, told from their clauses."""

from trenchrun.ai.strategy.dossiers import Dossier, health
from trenchrun.ai.weighing import prices
from trenchrun.game.mechanism.clauses import Trigger
from trenchrun.game.mechanism.cue import cue_for
from trenchrun.game.mechanism.effects import Aspect
from trenchrun.game.mechanism.moments import AFTER_MANEUVER
from trenchrun.game.mechanism.values import Flight
from trenchrun.game.state.events import Moved
from trenchrun.game.state.ship import Ship
from trenchrun.game.state.table import Table
from trenchrun.geometry.maneuvers import Bearing, Colour, Maneuver


def green_reward(table: Table, own: Dossier) -> float:
    """In points, over a white one. Friends are taken to stay as near as they are."""
    ship = own.ship
    if not (green := _due_after(table, ship, Colour.GREEN)):
        return 0.0
    plain = _due_after(table, ship, Colour.WHITE)
    mending = prices.MENDING * own.worth / max(1, health(ship))
    return sum(
        mending if trigger.changes == {Aspect.HEALTH} else prices.FAVOUR
        for trigger in green
        if trigger not in plain
    )


def _due_after(table: Table, ship: Ship, colour: Colour) -> list[Trigger]:
    moved = Moved(ship.id, Maneuver(1, Bearing.STRAIGHT, colour), ship.pose, ship.pose, 0.0, ship.in_trench)
    due = []
    for listener in ship.heard.get(AFTER_MANEUVER, ()):
        trigger, cue = listener.clause, cue_for(listener, table, ship, Flight(moved, ship.in_trench))
        if cue and (trigger.among(cue) if trigger.among else all(e.possible(cue) for e in trigger.effects)):
            due.append(trigger)
    return due
