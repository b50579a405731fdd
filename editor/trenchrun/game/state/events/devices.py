"""Mobile arcs, docking, cargo, and a shield that a condition adds."""

from dataclasses import replace

from trenchrun.game.state.bombs import CARGO_SIDE, Cargo
from trenchrun.game.state.events.base import Event, event
from trenchrun.game.state.table import Table
from trenchrun.geometry.blocks import Block
from trenchrun.geometry.laying import Edge
from trenchrun.geometry.pose import Pose


@event
class ArcRotated(Event):
    ship: str
    edge: Edge

    def apply(self, table: Table) -> None:
        table.by_id[self.ship].mobile = self.edge


@event
class Docked(Event):
    """A ship that was waiting to deploy goes aboard `by`, and is out of the game until it leaves."""

    ship: str
    by: str

    def apply(self, table: Table) -> None:
        ship = table.by_id[self.ship]
        ship.carrier = self.by
        table.waiting.remove(ship)


@event
class Undocked(Event):
    ship: str
    by: str

    def apply(self, table: Table) -> None:
        ship = table.by_id[self.ship]
        ship.carrier = ""
        table.waiting.append(ship)


@event
class CargoDropped(Event):
    ship: str
    pose: Pose

    def apply(self, table: Table) -> None:
        block = Block(self.pose[:2], (CARGO_SIDE,) * 2, self.pose.heading, f"cargo {len(table.cargo) + 1}")
        table.cargo += (Cargo(block, table.by_id[self.ship].in_trench),)
        table.clear_ground()


@event
class ShieldAdded(Event):
    """Its shield value rises by 1."""

    ship: str

    def apply(self, table: Table) -> None:
        ship = table.by_id[self.ship]
        ship.stats, ship.shields = replace(ship.stats, shields=ship.stats.shields + 1), ship.shields + 1
