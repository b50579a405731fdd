"""A ship's opinion of the places that it could be, once it has moved."""

from trenchrun.ai.core import planning
from trenchrun.ai.core.records import ROLLS, RUN
from trenchrun.ai.staging import Stage
from trenchrun.game.state.choices import BarrelRoll
from trenchrun.game.state.ship import Ship
from trenchrun.geometry.blocks import Block
from trenchrun.geometry.repositioning import roll_play


class Judge:
    """Scores are points for the ship's side, and only their differences mean anything."""

    def __init__(self, stage: Stage, ship: Ship, repositioning: bool = False) -> None:
        self._stage, self._row = stage, stage.rows[ship.id]
        self.outlook, self.ship = stage.outlook, ship
        self.weights, self.own = self.outlook.weights, self.outlook.of(ship)
        self.urgency = self.weights.run if self.own.duty == RUN else 0.0
        """On a run, the points that a round's delay costs."""
        self.here, self.given, self.taken, self.gain, self._move, self.gain_above = self._weigh(
            ship.base, ship.in_trench, repositioning
        )
        """Its standing here; the fire given and taken; what a roll or boost, or leaving, seems to add."""

    @property
    def wants_trench(self) -> bool:
        return self._stage.wants_trench(self.ship)

    @property
    def roll(self) -> BarrelRoll | None:
        """The one that gives `gain`, if that is not a boost. It may yet prove illegal."""
        if not 0 <= self._move < ROLLS:
            return None
        return BarrelRoll(self._move % 2 == 0, roll_play(self.ship.size) * (self._move // 2 - 1))

    def standing(self, base: Block, in_trench: bool) -> float:
        """For being there with its action spent."""
        return self._weigh(base, in_trench, False)[0]

    def _weigh(
        self, base: Block, in_trench: bool, repositioning: bool
    ) -> tuple[float, float, float, float, int, float]:
        x, y, heading = float(base.x), float(base.y), float(base.angle)
        return planning.weigh(
            self._stage.scene, self._row, x, y, heading, base.cos, base.sin, in_trench, repositioning, False
        )[:-1]
