"""Bombs and mines."""

from trenchrun.game.state.bombs import Bomb, BombKind
from trenchrun.game.state.events.base import Event, event
from trenchrun.game.state.ship import less_one
from trenchrun.game.state.table import Table
from trenchrun.geometry.laying import Lay
from trenchrun.geometry.pose import Pose

HAS_DROPPED = "bomb"
"""In `Ship.active`, once it has dropped its one bomb of the round."""


@event
class BombDropped(Event):
    """In the ship's own zone. Without a `lay`, it was placed by hand."""

    ship: str
    kind: BombKind
    poses: tuple[Pose, ...]
    lay: Lay | None = None

    def apply(self, table: Table) -> None:
        ship = table.by_id[self.ship]
        table.bombs += tuple(Bomb(self.kind, ship.id, pose, ship.in_trench) for pose in self.poses)
        if table.round:
            ship.active += (HAS_DROPPED,)


@event
class Detonated(Event):
    """The token leaves the table. `target` is the ship that set off a mine."""

    bomb: Bomb
    target: str = ""

    def apply(self, table: Table) -> None:
        table.bombs, table.blast = less_one(table.bombs, self.bomb), self.bomb
