"""One-click mends for problems."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from itertools import product

import shapely
from shapely.geometry.base import BaseGeometry

from trenchrun.cards.squad import Side
from trenchrun.checks.flight import earliest_arrival
from trenchrun.checks.inventory import missing_kinds
from trenchrun.checks.problem import Problem
from trenchrun.checks.pursuit import is_in_time
from trenchrun.checks.shot import can_shoot_from
from trenchrun.checks.stations.clearance import close_gaps
from trenchrun.checks.stations.legal_region import anchor, forbidden_shifts, legal_region
from trenchrun.checks.stations.room import check_room, workable_edge_clearance
from trenchrun.checks.validation import is_legal, quick_problems
from trenchrun.checks.zones import crowded_zones, holds
from trenchrun.design.adding import new_piece
from trenchrun.design.mission_fixes import MISSION_MENDS, Fix
from trenchrun.design.stations import place_remaining_stations
from trenchrun.design.trench.course import course_length, distance_along, set_along
from trenchrun.design.trench.trenches import furnished
from trenchrun.errors import RuleError
from trenchrun.geometry.footprints import nearest_point, polygons
from trenchrun.geometry.lengths import format_length
from trenchrun.geometry.measures import RANGE_BAND
from trenchrun.geometry.sweeps import centres_inside, centres_near, outline
from trenchrun.language import _
from trenchrun.scenario.elements import Element, Ground, Kind, Piece, Trench, display_name
from trenchrun.scenario.model import Scenario
from trenchrun.scenario.references import Sort, Thing, deleted

__all__ = ["Fix", "fixes_for"]

_HAIR = 0.002
_MOST_TRIES = 6
_FLANK_ZONES = ((200.0, 500.0), (200.0, 250.0), (100.0, 300.0))
"""Depth and length, the roomiest first."""
_TOLD_APART_BY_WORDS = ("missing-element", "unknown-name", "idle-effect")


def fixes_for(scenario: Scenario, problem: Problem) -> list[Fix]:
    """The mends that remove the problem. None moves a locked element or newly breaks the distance-2 rule."""
    if not all(name in scenario.by_id for name in problem.elements):
        return []
    breaches = {(gap.station, gap.other) for gap in close_gaps(scenario)}

    def works(fix: Fix) -> bool:
        stays = any(
            (left.code, left.elements, left.severity) == (problem.code, problem.elements, problem.severity)
            and (problem.code not in _TOLD_APART_BY_WORDS or left == problem)
            and (left.trigger, left.group) == (problem.trigger, problem.group)
            for left in quick_problems(fix.scenario)
        )
        return not stays and {(gap.station, gap.other) for gap in close_gaps(fix.scenario)} <= breaches

    mends = (*_MENDS.get(problem.code, ()), *MISSION_MENDS.get(problem.code, ()))
    return [fix for mend in mends for fix in mend(scenario, problem) if works(fix)]


def _move(scenario: Scenario, problem: Problem) -> Iterator[Fix]:
    for element in (scenario.by_id[name] for name in problem.elements[:2]):
        if element.locked or (isinstance(element, Trench) and problem.code != "off-board"):
            continue
        region = _good_ground(scenario, element)
        if not region.is_empty:
            x, y = anchor(element)
            spot = nearest_point(region, (x, y))
            label = _("Move {name} to the nearest legal spot").format(name=display_name(element))
            yield Fix(label, scenario.with_elements(element.moved(spot[0] - x, spot[1] - y)))


def _good_ground(scenario: Scenario, element: Element) -> BaseGeometry:
    """The legal region, less the wrong ground for its kind and what it may not overlap."""
    region = legal_region(scenario, element)
    if isinstance(element, Trench):
        return region
    traits = element.kind.traits
    if traits.ground is Ground.TRENCH or element.in_trench:
        shape = outline((element.size[0] - _HAIR, element.size[1] - _HAIR), element.angle)
        region = region.intersection(centres_inside(scenario.trench_floor, shape))
    elif traits.ground is Ground.SURFACE:
        region = region.difference(centres_near(scenario.trench_floor, outline(element.size, element.angle)))
    if traits.solid:
        at_origin = replace(element, center=(0.0, 0.0))
        sunk = traits.ground is Ground.TRENCH
        others = [piece for piece in scenario.pieces() if piece.id != element.id and piece.kind.traits.solid]
        others += [zone for zone in scenario.pieces(Kind.DEPLOYMENT_ZONE) if zone.in_trench is sunk]
        region = region.difference(shapely.union_all([forbidden_shifts(at_origin, p, 0.0) for p in others]))
    return shapely.MultiPolygon(polygons(region))


def _relax_edge(scenario: Scenario, problem: Problem) -> Iterator[Fix]:
    edge: float | None = None
    if not problem.elements:
        edge = workable_edge_clearance(scenario)
    elif len(problem.elements) == 1 and problem.measured_mm is not None:
        edge = RANGE_BAND if problem.measured_mm >= RANGE_BAND else float(int(problem.measured_mm))
    if edge is not None:
        label = _("Relax the edge clearance to {edge}").format(edge=format_length(edge))
        yield Fix(label, scenario.with_setting("station_clearance.edge", edge))


def _place_stations(scenario: Scenario, problem: Problem) -> Iterator[Fix]:
    try:
        yield Fix(_("Place the remaining stations"), place_remaining_stations(scenario))
    except RuleError:
        return


def _widen(scenario: Scenario, problem: Problem) -> Iterator[Fix]:
    trench, width = scenario.by_id[problem.elements[0]], Kind.TRENCH.traits.size[0]
    if isinstance(trench, Trench) and not trench.locked:
        label = _("Widen {name} to {width}").format(name=display_name(trench), width=format_length(width))
        yield Fix(label, scenario.with_elements(replace(trench, width=width)))


def _bring_into_range(scenario: Scenario, problem: Problem) -> Iterator[Fix]:
    """Moves the firing position that has no shot, or adds one for the port that has none."""
    *given, port = (scenario.by_id[name] for name in problem.elements)
    position = given[0] if given else new_piece(scenario, Kind.FIRING_POSITION, anchor(port))
    if position.locked or not isinstance(position, Piece) or not isinstance(port, Piece):
        return
    trench = min(scenario.trenches, key=lambda trench: trench.footprint.distance(port.footprint))
    along = distance_along(trench, port.center)
    back = 1.5 * RANGE_BAND + (position.size[1] + port.size[1]) / 2
    for distance in (along - back, along + back):
        moved = set_along(position, trench, distance)
        if 0 <= distance <= course_length(trench) and can_shoot_from(scenario, moved, port):
            label = _("Move {name} into torpedo range") if given else _("Add a firing position for it")
            yield Fix(label.format(name=display_name(position)), scenario.with_elements(moved))
            return


def _supply(scenario: Scenario, problem: Problem) -> Iterator[Fix]:
    supplied = scenario
    if scenario.trenches and missing_kinds(scenario):
        supplied = furnished(scenario, max(scenario.trenches, key=course_length))
    depth = Kind.DEPLOYMENT_ZONE.traits.size[1]
    for side, y in ((Side.REBEL, depth / 2), (Side.IMPERIAL, scenario.board.length - depth / 2)):
        if not scenario.zones(side):
            supplied = supplied.with_elements(new_piece(supplied, Kind.DEPLOYMENT_ZONE, (0, y), side))
    yield Fix(_("Add what is missing, in its usual place"), supplied)


def _delete_last(scenario: Scenario, problem: Problem) -> Iterator[Fix]:
    last = scenario.by_id[problem.elements[-1]]
    if not last.locked:
        yield Fix(
            _("Delete {name}").format(name=display_name(last)),
            deleted(scenario, [Thing(Sort.ELEMENT, last.id)]),
        )


def _enlarge(scenario: Scenario, problem: Problem) -> Iterator[Fix]:
    """By the least area that holds the ships and puts nothing else wrong."""
    party, zone = crowded_zones(scenario).get(problem), scenario.by_id[problem.elements[0]]
    if party is None or zone.locked or not isinstance(zone, Piece):
        return
    steps = [number * max(party.bases) for number in range(1, len(party.bases) + 1)]
    sizes = {(max(zone.size[0], across), max(zone.size[1], along)) for across in steps for along in steps}
    roomy = (size for size in sizes if holds((replace(zone, size=size),), party.bases))
    for size in sorted(roomy, key=lambda size: (size[0] * size[1], size))[:_MOST_TRIES]:
        grown = replace(zone, size=size)
        left, bottom, right, top = grown.footprint.bounds
        width, length = scenario.board.width, scenario.board.length
        grown = grown.moved(max(0, -left) + min(0, width - right), max(0, -bottom) + min(0, length - top))
        if _harms_nothing(scenario, after := scenario.with_elements(grown)):
            yield Fix(_("Enlarge {name}").format(name=display_name(zone)), after)
            return


def _flank(scenario: Scenario, problem: Problem) -> Iterator[Fix]:
    """Moves the Empire's zone to the edge beside an entry area."""
    zone, shot = scenario.deployment_zones(Side.IMPERIAL)[0], earliest_arrival(scenario).round
    if zone.locked or shot is None:
        return
    width, length = scenario.board.width, scenario.board.length
    for entry, (depth, reach) in product(scenario.entry_areas(Side.IMPERIAL)[:2], _FLANK_ZONES):
        y = min(max(entry.center[1], reach / 2), length - reach / 2)
        for x in sorted((width - depth / 2, depth / 2), key=lambda x: abs(x - entry.center[0])):
            after = scenario.with_elements(replace(zone, center=(x, y), size=(depth, reach), angle=0.0))
            if is_in_time(after, shot) and _harms_nothing(scenario, after) and is_legal(check_room(after)):
                yield Fix(_("Move {name} beside the entry area").format(name=display_name(zone)), after)
                return


def _harms_nothing(before: Scenario, after: Scenario) -> bool:
    known = {(problem.code, problem.elements) for problem in quick_problems(before)}
    return all((problem.code, problem.elements) in known for problem in quick_problems(after))


_MENDS: dict[str, tuple[Callable[[Scenario, Problem], Iterator[Fix]], ...]] = {
    "station-too-close": (_move, _relax_edge),
    "no-room-for-stations": (_relax_edge,),
    "room-undecided": (_relax_edge,),
    "stations-may-not-fit": (_place_stations,),
    "off-board": (_move,),
    "over-trench": (_move,),
    "not-in-trench": (_move,),
    "past-the-wall": (_move,),
    "overlap": (_move,),
    "trench-too-narrow": (_widen,),
    "no-shot": (_bring_into_range,),
    "port-out-of-reach": (_bring_into_range,),
    "zone-too-small": (_enlarge,),
    "no-pursuit": (_flank,),
    "missing-element": (_supply,),
    "surplus-element": (_delete_last,),
}
