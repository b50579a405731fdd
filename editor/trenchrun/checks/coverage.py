"""The ground that the turrets can fire on."""

import shapely
from shapely.geometry.base import BaseGeometry

from trenchrun.checks.ground import block
from trenchrun.checks.shot import torpedo_region
from trenchrun.geometry.measures import RANGE_BAND
from trenchrun.geometry.ranges import Arc, arc_outline
from trenchrun.scenario.elements import Kind
from trenchrun.scenario.model import Scenario

__all__ = ["torpedo_region", "turret_coverage"]


def turret_coverage(scenario: Scenario, in_trench: bool) -> list[tuple[str, BaseGeometry]]:
    """Each turret's id, and the ground in its zone (M8.1) where any part of a base is in its range."""
    rules = scenario.rules
    kind = Kind.TRENCH_TURRET if in_trench else Kind.SURFACE_TURRET
    reach = (rules.trench_turret if in_trench else rules.surface_turret).range * RANGE_BAND
    ground = scenario.trench_floor if in_trench else scenario.board.footprint
    arc = Arc.ALL if rules.turrets.fire_all_round else Arc.FRONT
    return [
        (turret.id, shapely.intersection(arc_outline(block(turret), arc, reach), ground))
        for turret in scenario.pieces(kind)
    ]
