"""Turns a scenario into the geometry that ships fly on."""

from functools import lru_cache

from trenchrun.geometry.blocks import Block
from trenchrun.geometry.terrain import Terrain, WallRules
from trenchrun.scenario.elements import Kind, Piece
from trenchrun.scenario.model import Scenario


def block(piece: Piece) -> Block:
    return Block(piece.center, piece.size, piece.angle, piece.id)


def obstacles(scenario: Scenario, in_trench: bool) -> list[Piece]:
    """A trench turret is one (M14.2); the other emplacements are not."""
    kinds = [Kind.OBSTACLE, *([Kind.TRENCH_TURRET] if scenario.rules.trench_turret.obstacle else [])]
    return [piece for piece in scenario.pieces(*kinds) if scenario.in_trench(piece) == in_trench]


@lru_cache(maxsize=8)
def terrain(scenario: Scenario) -> Terrain:
    rules = scenario.rules
    return Terrain(
        (scenario.board.width, scenario.board.length),
        [(trench.path, trench.width) for trench in scenario.trenches],
        scenario.trench_floor,
        [block(piece) for piece in obstacles(scenario, in_trench=False)],
        [block(piece) for piece in obstacles(scenario, in_trench=True)],
        WallRules(rules.walls.head_on_angle, rules.walls.always_destroy, rules.trench.all_reversals_exit),
    )
