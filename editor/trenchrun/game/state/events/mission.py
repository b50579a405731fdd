"""What happens only in a trench run."""

import json

from trenchrun.cards.squad import Side
from trenchrun.game.state.events.base import Event, Signed, event
from trenchrun.game.state.table import Table
from trenchrun.game.state.terms import Face, Tick
from trenchrun.geometry.pose import Pose
from trenchrun.scenario.elements import Kind, Piece
from trenchrun.scenario.mission import Prize
from trenchrun.scenario.settings import SETTINGS


@event
class StationPlaced(Event):
    ship: str
    side: Side
    pose: Pose

    def apply(self, table: Table) -> None:
        x, y, angle = self.pose
        size = table.rules.emplacements.size
        table.add_emplacement(Piece(self.ship, Kind.POWER_STATION, (x, y), (size, size), angle))


@event
class StationsLeftOut(Event):
    count: int


@event
class VolleyDecided(Event):
    fired: bool


@event
class RewardTaken(Event):
    side: Side
    prize: Prize
    target: str = ""


@event
class CountdownSet(Event):
    value: Signed
    reason: Tick

    def apply(self, table: Table) -> None:
        table.countdown = self.value


@event
class TriggerRolled(Event):
    trigger: str
    face: Face


@event
class TriggerFired(Event):
    """One of the scenario's triggers. Its effects follow as events of their own."""

    trigger: str

    def apply(self, table: Table) -> None:
        if self.trigger not in table.fired:
            table.fired += (self.trigger,)


@event
class SettingChanged(Event):
    """`value` is JSON text."""

    setting: str
    value: str

    @classmethod
    def to(cls, setting: str, value: object) -> "SettingChanged":
        return cls(setting, json.dumps(value))

    def apply(self, table: Table) -> None:
        value = SETTINGS[self.setting].typed(json.loads(self.value))
        table.play_by(table.scenario.with_setting(self.setting, value))
        if self.setting == "setup.initiative":
            table.initiative = table.rules.setup.initiative.side or table.initiative


@event
class ObstacleRemoved(Event):
    obstacle: str

    def apply(self, table: Table) -> None:
        table.cleared += (self.obstacle,)
        table.clear_ground()


@event
class Escaped(Event):
    """The ship leaves the table unharmed."""

    ship: str

    def apply(self, table: Table) -> None:
        ship = table.by_id[self.ship]
        ship.escaped = True
        table.take_off(ship)
