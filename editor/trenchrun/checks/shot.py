"""From where a torpedo can be fired at the exhaust port (M13)."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import pairwise

import numpy as np
import shapely
from shapely import Polygon
from shapely.geometry.base import BaseGeometry

from trenchrun.cards.catalogue import PROTON_TORPEDOES, upgrades
from trenchrun.checks.problem import Problem, error
from trenchrun.checks.squads import torpedo_base
from trenchrun.geometry.footprints import polygons
from trenchrun.geometry.lengths import format_length
from trenchrun.geometry.measures import FRONT_ARC_DEGREES, RANGE_BAND, TOLERANCE
from trenchrun.geometry.pose import heading_to, rotated
from trenchrun.geometry.sweeps import centres_inside, convex_sum, outline, outlines
from trenchrun.language import _
from trenchrun.scenario.elements import Kind, Piece, display_name
from trenchrun.scenario.model import Scenario

_HEADING_STEP = 5
_MOST_WALL_HEADINGS = 8


def torpedo_bands() -> tuple[int, int]:
    weapon = upgrades()[PROTON_TORPEDOES].weapon
    assert weapon is not None
    return weapon.range


def torpedo_region(scenario: Scenario) -> BaseGeometry:
    """Where the centre of a ship can be, facing some way, with a shot at the port."""
    return shapely.union_all(
        [
            area
            for port in scenario.pieces(Kind.EXHAUST_PORT)[:1]
            for position in scenario.pieces(Kind.FIRING_POSITION)
            for area in _shots(*_setting(scenario, position, port))
        ]
    )


def can_shoot_from(scenario: Scenario, position: Piece, port: Piece) -> bool:
    return _any_shot(*_setting(scenario, position, port))


def check_shot(scenario: Scenario) -> Iterator[Problem]:
    nearest, farthest = torpedo_bands()
    floor, base = scenario.trench_floor, torpedo_base(scenario)
    if any(trench.width < base - TOLERANCE for trench in scenario.trenches):
        return  # Reported as that.
    for port in scenario.pieces(Kind.EXHAUST_PORT)[:1]:
        for position in scenario.pieces(Kind.FIRING_POSITION):
            if floor.intersects(position.footprint) and not can_shoot_from(scenario, position, port):
                message = _(
                    "{name} is {gap} from the port, and no ship on it has a torpedo shot (Range {nearest} to "
                    "{farthest}). Move it along the trench until it is {low} to {high} from the port."
                ).format(
                    name=display_name(position),
                    gap=format_length(position.footprint.distance(port.footprint)),
                    nearest=nearest,
                    farthest=farthest,
                    low=format_length((nearest - 1) * RANGE_BAND),
                    high=format_length(farthest * RANGE_BAND),
                )
                yield error("no-shot", [position.id, port.id], message)


def _setting(
    scenario: Scenario, position: Piece, port: Piece
) -> tuple[BaseGeometry, Piece, Piece | None, float]:
    aimed_at = port if scenario.rules.exhaust_port.arc_and_range else None
    return scenario.trench_floor, position, aimed_at, torpedo_base(scenario)


@lru_cache(maxsize=64)
def _any_shot(floor: BaseGeometry, position: Piece, port: Piece | None, base: float) -> bool:
    return any(_shots(floor, position, port, base))


def _shots(floor: BaseGeometry, position: Piece, port: Piece | None, base: float) -> Iterator[BaseGeometry]:
    """For each heading that has any, the centres with a shot. With no port, arc and range do not matter."""
    nearest, farthest = torpedo_bands()
    around: BaseGeometry = position.footprint.buffer(3 * base, join_style="mitre")
    if port is not None:
        if position.footprint.distance(port.footprint) > farthest * RANGE_BAND + base * 2**0.5:
            return
        around = around.intersection(
            port.footprint.buffer(farthest * RANGE_BAND + 3 * base, join_style="mitre")
        )
    near = shapely.MultiPolygon(polygons(floor.intersection(around)))
    for heading in _headings(near, heading_to(position.center, port.center) if port else 0.0):
        ship = outline((base - 2 * TOLERANCE,) * 2, heading)
        centres: BaseGeometry = Polygon(convex_sum(shapely.get_coordinates(position.footprint), ship))
        if port is not None:
            target = shapely.get_coordinates(port.footprint)
            centres = (
                centres.intersection(Polygon(convex_sum(target, -_arc(heading, 4 * farthest * RANGE_BAND))))
                .intersection(Polygon(convex_sum(target, ship, farthest * RANGE_BAND)))
                .difference(Polygon(convex_sum(target, ship, (nearest - 1) * RANGE_BAND + 2 * TOLERANCE)))
            )
        if centres.area and (centres := centres.intersection(centres_inside(near, ship))).area:
            yield shapely.MultiPolygon(polygons(centres))


def _arc(heading: float, reach: float) -> np.ndarray:
    edges = [rotated((0.0, reach), heading + side * FRONT_ARC_DEGREES / 2) for side in (-1, 1)]
    return np.array([(0.0, 0.0), *edges])


def _headings(floor: BaseGeometry, aim: float) -> list[float]:
    """Along the longest walls first, since only that fits a tight trench; then all round from the aim."""
    walls = sorted(
        (pair for ring in outlines(floor) for pair in pairwise(ring.tolist())),
        key=lambda pair: -np.hypot(*np.subtract(*pair)),
    )
    along = [round(heading_to(*wall), 6) for wall in walls[:_MOST_WALL_HEADINGS]]
    around = sorted(range(-180, 180, _HEADING_STEP), key=abs)
    return list(dict.fromkeys([*along, *(aim + turn for turn in around)]))
