"""Sets a ship's dial by what the core does not know: a move that comes first, red under stress, a charge."""

from collections.abc import Sequence
from typing import Any, NamedTuple, cast

from trenchrun.ai.charging import charging_way, is_charging
from trenchrun.ai.core import planning
from trenchrun.ai.core.records import KEPT, NONE, OUTCOME
from trenchrun.ai.staging import Stage
from trenchrun.ai.weighing.places import Places, steerings
from trenchrun.game.abilities.devices.cloaking import decloaks
from trenchrun.game.abilities.words.flying import maneuvers_before_dial
from trenchrun.game.queries.flying import may_fly_red
from trenchrun.game.state.choices import Dial
from trenchrun.game.state.ship import Ship
from trenchrun.game.state.tokens import Token
from trenchrun.geometry.blocks import Block
from trenchrun.geometry.laying import laid


class _Start(NamedTuple):
    base: Block
    loss: float = 0.0
    """The points that the core's score from there leaves out."""
    way: int | None = None
    """The row of the one way to be flown, which the core then does not rule out."""


def dials_for(stage: Stage, ships: Sequence[Ship]) -> tuple[Dial, ...]:
    """Once the stage has planned. Each is the best from any place that its ship can start it from."""
    starts = {ship: some for ship in ships if (some := _starts(stage, ship))}
    if starts:
        outlook, scene = stage.outlook, cast(Any, stage.scene)
        stands = scene.minds["stands"]
        # As in the core's own planning, each keeps clear of where the friends that move before it will be.
        for own in sorted(outlook.flying, key=lambda own: own.order):
            if own.ship in starts:
                _choose_start(stage, own.ship, starts[own.ship])
            stands[stage.rows[own.ship.id]] = 1 if own.side is outlook.side else NONE
        stands[:] = 0
    return tuple([stage.chosen(ship).dial for ship in ships])


def _choose_start(stage: Stage, ship: Ship, starts: list[_Start]) -> None:
    """Leaves the best dial from the best of them as the ship's outcome."""
    scene: Any = stage.scene
    row = stage.rows[ship.id]
    piece = scene.pieces[row]

    def best_from(start: _Start) -> float:
        base = start.base
        piece["x"], piece["y"], piece["heading"] = base.x, base.y, base.angle
        piece["cos"], piece["sin"] = base.cos, base.sin
        first, count = (piece["first_way"], piece["ways"]) if start.way is None else (start.way, 1)
        planning.steer(scene, row, int(first), int(count))
        return float(scene.spots[(row * 3 + OUTCOME) * KEPT]["score"]) - start.loss

    best_from(max(starts, key=best_from))
    stage.show(ship, False)


def _red_ways(stage: Stage, ship: Ship) -> list[int]:
    rows, ways = stage.flights(ship), cast(Any, stage.scene).ways
    return [row for row in rows if ways["stress"][row] > 0 and (ship.in_trench or not ways["steered"][row])]


def _starts(stage: Stage, ship: Ship) -> list[_Start]:
    """None, if the core's own choice stands."""
    starts = _starts_by_cards(stage, ship) if ship.abilities or ship.stress else []
    if not is_charging(stage.outlook, ship):
        return starts
    ways = ((one, charging_way(stage, ship, one.base)) for one in starts or [_Start(ship.base)])
    return [one._replace(way=way) for one, way in ways if way is not None] or starts


def _starts_by_cards(stage: Stage, ship: Ship) -> list[_Start]:
    table = stage.outlook.table
    if ship.tokens[Token.CLOAK]:
        return [_Start(laid(ship.base, one.lay).end) for one in decloaks(table, ship)]
    if ship.stress and may_fly_red(table, ship):
        return [_Start(ship.base, way=way) for way in (None, *_red_ways(stage, ship))]
    if not (maneuvers := maneuvers_before_dial(table, ship)):
        return []
    places = Places(stage)
    moves = [move for one in maneuvers for move in steerings(table, ship, one).values()]
    return [_Start(move.base, places.mishap(ship, move)) for move in moves]
