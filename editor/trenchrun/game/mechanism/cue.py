"""What an ability is told when it is asked for a value or hears a moment."""

from collections.abc import Callable
from typing import Any, Generic, TypeVar

from trenchrun.game.state.attack import Attack
from trenchrun.game.state.roster import Ability, Hook, Listener, in_order
from trenchrun.game.state.ship import Ship
from trenchrun.game.state.table import Table

F = TypeVar("F")


class Cue(Generic[F]):
    """`me` holds the ability, `ship` is the one that the hook is about, and `it` has the hook's own facts."""

    __slots__ = ("ability", "chosen", "commit", "it", "me", "ship", "table")

    chosen: Ship
    """The ship that the player picked, in a trigger or an action that has one to pick."""
    commit: Callable[[], None] | None
    """Records the ability's use. It is set while an effect's own question can still decline the ability."""

    def __init__(self, table: Table, me: Ship, ability: Ability, ship: Ship, it: F) -> None:
        self.table = table
        self.me = me
        self.ability = ability
        self.ship = ship
        self.it = it
        self.commit = None

    @property
    def key(self) -> str:
        return self.ability.key

    @property
    def ongoing(self) -> Attack | None:
        """The attack that is being made or considered, if there is one."""
        it, attack = self.it, self.table.attack
        if isinstance(it, Attack):
            return it
        return getattr(it, "attack", None) or (attack if attack and attack.under_way else None)

    @property
    def attack(self) -> Attack:
        attack = self.ongoing
        assert attack, f"{self.key} expects an attack"
        return attack


def go_ahead(cue: Cue[Any]) -> None:
    """Called by an effect that does its own asking, once the player has said yes."""
    if cue.commit:
        cue.commit()
        cue.commit = None


Condition = Callable[[Cue[Any]], object]
"""It holds if what it gives is true, so a list of ships holds if there are any."""


def listeners(hook: Hook, table: Table, ship: Ship) -> tuple[Listener, ...]:
    """All that hear this hook about this ship. Nothing reaches between the trench and the surface (M8.1)."""
    found = ship.heard.get(hook, ())
    if hook in table.roster.overheard:
        own = bool(found)
        for one in table.roster.overheard[hook]:
            if one.holder.in_trench is ship.in_trench:
                found += (one,)
        return in_order(found) if own else found
    return found


def open_listeners(hook: Hook, table: Table, ship: Ship) -> list[Listener]:
    """Those of them whose gates let this ship through."""
    found = []
    for one in listeners(hook, table, ship):
        gate = one.clause.gate
        if gate is None or gate(ship):
            found.append(one)
    return found


def cards_hear(hooks: frozenset[Hook], table: Table, ship: Ship) -> bool:
    """Whether any but a rule might listen to one of these about this ship."""
    return not (hooks.isdisjoint(ship.heard_by_cards) and hooks.isdisjoint(table.roster.overheard))


def cue_for(listener: Listener, table: Table, ship: Ship, it: F) -> Cue[F] | None:
    """None if one of the clause's conditions does not hold."""
    clause = listener.clause
    if clause.gate is not None and not clause.gate(ship):
        return None
    cue = Cue(table, listener.holder or ship, listener.ability, ship, it)
    for condition in clause.conditions:
        if not condition(cue):
            return None
    return cue
