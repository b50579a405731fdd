"""What it is worth to a ship to stand in a place, or to end a move there."""

from typing import Any, NamedTuple

from trenchrun.ai.armoury import STRESS
from trenchrun.ai.core import planning
from trenchrun.ai.core.records import REACH, RUN
from trenchrun.ai.core.scoring import GRAZE, LOST
from trenchrun.ai.outlook import Dossier, health
from trenchrun.ai.staging import Stage
from trenchrun.game.queries.flying import as_flown, preview_move, steering_limit
from trenchrun.game.state.choices import Dial
from trenchrun.game.state.ship import Ship
from trenchrun.game.state.table import Table
from trenchrun.game.state.terms import Phase
from trenchrun.geometry.blocks import Block
from trenchrun.geometry.maneuvers import Maneuver
from trenchrun.geometry.movement import Move


def is_to_move(table: Table, ship: Ship) -> bool:
    return not ship.moved and table.phase in (Phase.PLANNING, Phase.ACTIVATION)


def is_nearly_there(own: Dossier) -> bool:
    """Whether it is a runner that may need its attack in this round or the next."""
    return own.runner and own.eta < 2


def keeps_its_action(ship: Ship, maneuver: Maneuver, move: Move) -> bool:
    return not (ship.stress + STRESS[maneuver.colour] > 0 or move.bumped or move.obstacles or move.wall)


def steerings(table: Table, ship: Ship, maneuver: Maneuver, sideslip: bool = False) -> dict[float, Move]:
    """A few ways to fly it, by the amount that each is steered. The plain one is first."""
    limit = steering_limit(table, ship, maneuver, sideslip)
    return {
        amount: preview_move(table, ship, maneuver, *((0.0, amount) if sideslip else (amount, 0.0)))
        for amount in dict.fromkeys((0.0, limit, -limit, limit / 2, -limit / 2))
    }


class Prospect(NamedTuple):
    points: float
    given: float
    taken: float
    """With `given`, the fire there as it would be with a focus token and no cards."""
    apart_from_fire: float
    opening: float
    """More if it still has its action there, to change zone or to lock a port with."""


class Places:
    """For one decision. Its ships may be those of a fork, which have the same ids."""

    def __init__(self, stage: Stage) -> None:
        self._stage, self.outlook = stage, stage.outlook
        pieces: Any = stage.scene.pieces
        self._xs, self._ys = pieces["x"], pieces["y"]
        self._seen: dict[tuple[str, float, float, float, bool], Prospect] = {}

    def knows(self, ship: Ship) -> bool:
        return ship.side is not None and ship.id in self._stage.rows

    def prospect(self, ship: Ship, base: Block, in_trench: bool) -> Prospect:
        key = ship.id, float(base.x), float(base.y), float(base.angle), in_trench
        if key not in self._seen:
            scene, row = self._stage.scene, self._stage.rows[ship.id]
            # The core looks for others round where it has the ship.
            xs, ys = self._xs, self._ys
            old, xs[row], ys[row] = (xs[row], ys[row]), base.x, base.y
            found = planning.weigh(scene, row, *key[1:4], base.cos, base.sin, in_trench, False, True)
            xs[row], ys[row] = old
            points, given, taken, *_moves, opening = found
            own, token = self.outlook.of(self.outlook.table.by_id[ship.id]), self.outlook.weights.token
            if own.duty in (RUN, REACH):
                given *= self.outlook.stances[own.side].runners_fight
            self._seen[key] = Prospect(
                points, given, taken, points - (1 - token) * given + (1 + token) * taken, opening
            )
        return self._seen[key]

    def urgency(self, ship: Ship) -> float:
        """On a run, the points that a round's delay costs."""
        outlook = self.outlook
        return outlook.weights.run * (outlook.of(outlook.table.by_id[ship.id]).duty == RUN)

    def mishap(self, ship: Ship, move: Move) -> float:
        """The points lost to what the move meets."""
        w, worth = self.outlook.weights, self.outlook.of(self.outlook.table.by_id[ship.id]).worth
        if move.lost:
            return worth + LOST
        dice = len(move.obstacles) + bool(move.wall) * self.outlook.table.rules.walls.damage_dice
        loss = self.knocks(ship, dice) + w.bump * bool(move.bumped)
        return loss + (w.wall + self.urgency(ship) + GRAZE * (worth + LOST) if move.wall else 0.0)

    def knocks(self, ship: Ship, dice: int) -> float:
        """The points lost to so many red dice, from obstacles and walls."""
        worth = self.outlook.of(self.outlook.table.by_id[ship.id]).worth
        return dice * (0.5 * worth / max(1, health(ship)) + self.outlook.weights.knock)

    def after(self, ship: Ship, move: Move) -> float:
        return self.prospect(ship, move.base, move.in_trench).points - self.mishap(ship, move)

    def after_dial(self, table: Table, ship: Ship, maneuver: Maneuver, sideslip: bool = False) -> float:
        """For the maneuver that its action follows."""
        move = self.best_move(table, ship, maneuver, sideslip)
        acts = keeps_its_action(ship, maneuver, move)
        return self.after(ship, move) + acts * self.prospect(ship, move.base, move.in_trench).opening

    def best_move(self, table: Table, ship: Ship, maneuver: Maneuver, sideslip: bool = False) -> Move:
        """Steered, if it can be and has to be."""
        move = preview_move(table, ship, maneuver)
        if move.wall and len(moves := steerings(table, ship, maneuver, sideslip)) > 1:
            return max(moves.values(), key=lambda one: self.after(ship, one))
        return move

    def by_way_of(self, table: Table, ship: Ship, base: Block, dial: Dial | None) -> float:
        """For a fork's ship: the points for being put there, and then flying any dial that it has yet to."""
        if dial is None or not is_to_move(table, ship):
            return self.prospect(ship, base, ship.in_trench).points
        start, ship.base = ship.base, base
        maneuver, _why, sideslip = as_flown(table, ship, dial)
        points = self.after_dial(table, ship, maneuver, sideslip)
        ship.base = start
        return points
