"""Taking, spending and losing target locks."""

from trenchrun.game.events import Locked, LockRemoved
from trenchrun.game.hooks import Steps, effects_of
from trenchrun.game.referee import Referee
from trenchrun.game.table import Ship


def take_lock(referee: Referee, ship: Ship, target: Ship, granted_by: str = "") -> Steps[None]:
    """A ship has one lock, so this replaces any other. A card does not answer a lock that it granted."""
    referee.emit(Locked(ship.id, target.id))
    for effect in effects_of(ship):
        if effect.after_locking and effect.card != granted_by:
            yield from effect.after_locking(referee, ship) or ()


def spend_lock(referee: Referee, ship: Ship) -> None:
    referee.emit(LockRemoved(ship.id, ship.lock, spent=True))


def after_spending_lock(referee: Referee, ship: Ship, target: Ship) -> Steps[None]:
    for effect in effects_of(ship):
        if effect.after_spending_lock:
            yield from effect.after_spending_lock(referee, ship, target) or ()


def after_changing_zone(referee: Referee, ship: Ship) -> None:
    """Locks stay (M8.1), unless the scenario says that they do not."""
    if not referee.rules.trench.locks_stay:
        for holder in referee.table.ships:
            if holder.lock and (holder is ship or holder.lock == ship.id):
                referee.emit(LockRemoved(holder.id, holder.lock))
