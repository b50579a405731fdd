"""Damage, repairs and losses."""

from trenchrun.game.state.events.base import Event, event
from trenchrun.game.state.ship import less_one
from trenchrun.game.state.table import Table
from trenchrun.game.state.terms import DamageCard, Harm


@event
class Damaged(Event):
    """Shields lost, and damage dealt as face-down cards."""

    ship: str
    cause: Harm
    shields: int = 0
    hull: int = 0

    def apply(self, table: Table) -> None:
        ship = table.by_id[self.ship]
        ship.shields = max(0, ship.shields - self.shields)
        ship.damage += self.hull
        ship.face_down += self.hull


@event
class DealtFaceUp(Event):
    ship: str
    card: DamageCard
    damage: int = 1
    """What it counts for against the hull; 0 if it was discarded at once."""
    turned: bool = False
    """It is one of the ship's face-down cards, turned over."""

    def apply(self, table: Table) -> None:
        ship = table.by_id[self.ship]
        ship.face_down = max(0, ship.face_down - self.turned)
        ship.damage += self.damage - self.turned
        if self.damage:
            ship.face_up += (self.card,)
            ship.fresh_damage += (self.card,)


@event
class TurnedFaceDown(Event):
    ship: str
    card: DamageCard
    relief: int = 0
    """The damage that it no longer counts for."""

    def apply(self, table: Table) -> None:
        ship = table.by_id[self.ship]
        ship.face_up = less_one(ship.face_up, self.card)
        ship.done = less_one(ship.done, self.card)  # A second copy has an action of its own.
        ship.face_down += 1
        ship.damage -= self.relief


@event
class Repaired(Event):
    """Shields recovered, and face-down cards discarded."""

    ship: str
    shields: int = 0
    hull: int = 0

    def apply(self, table: Table) -> None:
        ship = table.by_id[self.ship]
        ship.shields += self.shields
        ship.damage -= self.hull
        ship.face_down = max(0, ship.face_down - self.hull)


@event
class Doomed(Event):
    """Destroyed by an attacker of its own skill: it stays until all of that skill have fired."""

    ship: str
    by: str

    def apply(self, table: Table) -> None:
        table.by_id[self.ship].doomed_by = self.by


@event
class Destroyed(Event):
    """It leaves the table, and the locks on it go."""

    ship: str
    cause: Harm
    by: str = ""

    def apply(self, table: Table) -> None:
        ship = table.by_id[self.ship]
        ship.lost_to = self.cause
        table.take_off(ship)
        if ship.side:
            table.fallen.append(ship)
