"""Whether the power stations still to be placed can all fit (M3.3)."""

import math
import random
from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import cached_property, partial
from itertools import count, islice, pairwise, repeat

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from trenchrun.checks.problem import Problem, error, warning
from trenchrun.checks.stations.clearance import required_gap
from trenchrun.checks.stations.legal_region import forbidden_shifts, legal_region
from trenchrun.checks.stations.packing import cannot_hold
from trenchrun.geometry.footprints import polygons
from trenchrun.geometry.lengths import format_length
from trenchrun.geometry.measures import RANGE_BAND
from trenchrun.geometry.pose import Point, heading_to
from trenchrun.geometry.sweeps import Points, outlines
from trenchrun.language import _, ngettext
from trenchrun.scenario.elements import Kind, Piece
from trenchrun.scenario.model import Scenario

Pick = Callable[[Points], int]
"""Chooses one of the free area's corners."""

_SWEEP_DIRECTIONS = (89, 1, 269, 181, 91, 179, 271, 359, 45, 135, 225, 315)
_SWEEPS = len(_SWEEP_DIRECTIONS)
_MOST_SPOILED = 8
"""One station can be too close to no more than this many that are not too close to each other."""
_CROWDED = 500
"""Past this `_burden`, one search takes a second or more, so fewer are made."""


class Floor:
    """The spots still open to a station, at each angle worth trying."""

    def __init__(self, scenario: Scenario, regions: dict[float, BaseGeometry], slack: float) -> None:
        self.scenario, self.regions, self._slack = scenario, regions, slack

    @classmethod
    def of(cls, scenario: Scenario, angles: list[float], *, use_tolerance: bool = False) -> "Floor":
        slack = max(2e-7, 0.9 * scenario.rules.station_clearance.tolerance * use_tolerance)
        station = scenario.new_piece(Kind.POWER_STATION, (0.0, 0.0))
        return cls(
            scenario, {a: legal_region(scenario, replace(station, angle=a), slack) for a in angles}, slack
        )

    @cached_property
    def open_angles(self) -> list[float]:
        return [angle for angle, region in self.regions.items() if not region.is_empty]

    def station(self, center: Point, angle: float) -> Piece:
        size = (self.scenario.rules.emplacements.size,) * 2
        return Piece("", Kind.POWER_STATION, (round(center[0], 6), round(center[1], 6)), size, angle)

    def after(self, placed: Piece) -> "Floor":
        gap = self.scenario.rules.station_clearance.power_station - self._slack
        regions = {
            angle: region.difference(forbidden_shifts(self.station((0, 0), angle), placed, gap))
            for angle, region in self.regions.items()
        }
        return Floor(self.scenario, regions, self._slack)

    def fill(self, wanted: int, pick: Pick) -> list[Piece]:
        """Places stations one by one in the corners of what is left, until there are enough."""
        floor, placed = self, list[Piece]()
        while len(placed) < wanted:
            corners = [shapely.get_coordinates(region) for region in floor.regions.values()]
            spots = np.concatenate(corners)
            if not len(spots):
                break
            choice = pick(spots)
            angle = np.repeat(list(floor.regions), [len(some) for some in corners])[choice]
            placed.append(self.station(tuple(spots[choice].tolist()), float(angle)))
            floor = floor.after(placed[-1])
        return placed

    def search(self, wanted: int, tries: int) -> list[Piece] | None:
        for pick in islice(_picks(), tries):
            placed = self.fill(wanted, pick)
            if len(placed) == wanted:
                return placed
            if not placed:
                break
        return None


def _picks() -> Iterator[Pick]:
    """Sweeps from each side and corner of the board; then corners at random, the same every time."""
    for degrees in _SWEEP_DIRECTIONS:
        yield partial(_farthest, repeat(degrees))
    dice = random.Random(0)
    while True:
        yield partial(_farthest, (dice.uniform(0, 360) for _turn in count()))


def _farthest(directions: Iterator[float], spots: Points) -> int:
    radians = math.radians(next(directions))
    return int(np.argmin(spots @ [math.cos(radians), math.sin(radians)]))


def _useful_angles(scenario: Scenario) -> list[float]:
    """Square to the board first; then square to the longest stretches of trench, and diagonal."""
    lengths: Counter[float] = Counter()
    for trench in scenario.trenches:
        for start, end in pairwise(trench.path):
            lengths[round(heading_to(start, end), 6) % 90] += round(math.dist(start, end))
    return list(dict.fromkeys([0.0, *(angle for angle, _length in lengths.most_common(3)), 45.0]))


def _burden(scenario: Scenario) -> int:
    """What one search costs, in elements. Counting work, not seconds, gives one answer on any machine."""
    bends = sum(len(trench.path) for trench in scenario.trenches) // 4
    return len(scenario.elements) + bends + 10 * scenario.stations_to_place


def find_placement(scenario: Scenario) -> list[Piece] | None:
    """Legal spots for all the stations still to be placed, as pieces without ids, if any are found."""
    wanted = scenario.stations_to_place
    if not wanted:
        return []
    tries = max(2, min(_SWEEPS, _SWEEPS * _CROWDED // _burden(scenario)))
    if placed := Floor.of(scenario, [0.0]).search(wanted, tries):
        return placed
    if _burden(scenario) > _CROWDED or proved_no_room(scenario):
        return None
    floor = Floor.of(scenario, _useful_angles(scenario), use_tolerance=True)
    return floor.search(wanted, max(4, min(40, 240 // wanted)))


def proved_no_room(scenario: Scenario) -> bool:
    """A proof for stations at any angle: each covers at least the disc inside its square."""
    clearance, size = scenario.rules.station_clearance, scenario.rules.emplacements.size
    slack = clearance.tolerance + 2e-5
    margin = clearance.edge + size / 2 - slack
    board = scenario.board
    if 2 * margin >= min(board.width, board.length):
        return True
    # A shapely buffer lies inside the true one, so this area holds every legal centre.
    reaches = [
        element.footprint.buffer(gap + size / 2 - slack, quad_segs=16)
        for element in scenario.elements
        if (gap := required_gap(clearance, Kind.POWER_STATION, element.kind)) is not None
    ]
    inner = shapely.box(margin, margin, board.width - margin, board.length - margin)
    centres = inner.difference(shapely.union_all(reaches))
    return cannot_hold(centres, scenario.stations_to_place, max(clearance.power_station + size - slack, 1e-6))


def spoiling_placement(scenario: Scenario) -> Piece | None:
    """A legal first station after which no placement of the rest is found."""
    wanted = scenario.stations_to_place
    if not 2 <= wanted <= 24:
        return None
    floor = Floor.of(scenario, [0.0])
    if floor.search(wanted - 1 + _MOST_SPOILED, 2):
        return None
    known: list[list[Piece]] = []
    gap = scenario.rules.station_clearance.power_station
    for first in _first_placements(Floor.of(scenario, [0.0, 45.0])):
        if any(all(first.footprint.distance(one.footprint) >= gap for one in rest) for rest in known):
            continue
        rest = floor.after(first).search(wanted - 1, _SWEEPS) or find_placement(
            with_stations(scenario, [first])
        )
        if rest is None:
            return first
        known.append(rest)
        if len(known) * _burden(scenario) > 16 * _CROWDED:
            break
    return None


def _first_placements(floor: Floor) -> Iterator[Piece]:
    """The middle of each open area is the likeliest to spoil it; then spots all over it."""
    for angle, region in floor.regions.items():
        for part in polygons(region)[:20]:
            yield floor.station(shapely.get_coordinates(part.representative_point())[0].tolist(), angle)
        for spot in sample_spots(region, 60).tolist():
            yield floor.station(spot, angle)


def sample_spots(region: BaseGeometry, about: int) -> Points:
    """About this many points spread through an area, and as many round its boundary."""
    if region.is_empty:
        return np.empty((0, 2))
    left, bottom, right, top = region.bounds
    step = max(math.sqrt(region.area / about), max(right - left, top - bottom) / 200)
    grid = np.mgrid[left + step / 2 : right : step, bottom + step / 2 : top : step].reshape(2, -1).T
    return np.concatenate([grid[shapely.contains_xy(region, *grid.T)], _along_outlines(region, about)])


def _along_outlines(region: BaseGeometry, wanted: int) -> Points:
    """Evenly spaced. shapely's `line_interpolate_point` walks the whole boundary again for each point."""
    rings = outlines(region)
    sides = np.concatenate([np.hypot(*np.diff(ring, axis=0, prepend=ring[:1]).T) for ring in rings])
    walked, points = np.cumsum(sides), np.concatenate(rings)
    marks = np.linspace(0, walked[-1], wanted, endpoint=False)
    return np.column_stack([np.interp(marks, walked, axis) for axis in points.T])


def with_stations(scenario: Scenario, stations: list[Piece]) -> Scenario:
    """Adds them, each under an unused id."""
    for station in stations:
        scenario = scenario.with_elements(replace(station, id=scenario.free_id(Kind.POWER_STATION)))
    return scenario


def workable_edge_clearance(scenario: Scenario) -> float | None:
    """The largest of the usual smaller edge clearances with which the stations are seen to fit."""
    if _burden(scenario) > _CROWDED:
        return None
    for edge in (RANGE_BAND, RANGE_BAND / 2, 0.0):
        if edge < scenario.rules.station_clearance.edge and find_placement(
            scenario.with_setting("station_clearance.edge", edge)
        ):
            return edge
    return None


def check_room(scenario: Scenario) -> Iterator[Problem]:
    wanted = scenario.stations_to_place
    if not wanted:
        return
    if find_placement(scenario):
        if first := spoiling_placement(scenario):
            message = _(
                "The power stations fit, but a first one at x = {x}, y = {y} could leave no room for the "
                "rest. Place some of them in advance, or make more room."
            )
            x, y = (format_length(value, decimals=0) for value in first.center)
            yield warning("stations-may-not-fit", [], message.format(x=x, y=y))
    elif proved_no_room(scenario):
        message = ngettext(
            "There is no room for the {count} power station still to be placed (M3.3).",
            "There is no room for all {count} power stations still to be placed (M3.3).",
            wanted,
        )
        yield error("no-room-for-stations", [], message.format(count=wanted) + " " + _ways_out(scenario))
    else:
        message = _(
            "No placement was found for the power stations still to be placed, but none is ruled out. "
            "Place them in advance to be sure, or make more room."
        )
        yield warning("room-undecided", [], message + " " + _ways_out(scenario))


def _ways_out(scenario: Scenario) -> str:
    edge = workable_edge_clearance(scenario)
    if edge is None:
        return _(
            "Use a larger board, move the trench and turrets to one side, lower the clearances "
            "(rules.station_clearance, such as its edge), or play with fewer stations (rules.setup.stations)."
        )
    return _(
        "Lowering the clearance from the map's edge to {edge} (rules.station_clearance.edge) makes room. "
        "Or use a wider board, move the trench and turrets to one side, or play with fewer stations "
        "(rules.setup.stations)."
    ).format(edge=format_length(edge))
