"""The distance-2 rule (M3): how far each power station is from everything else."""

import math
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import islice

import shapely
from shapely import STRtree

from trenchrun.checks.problem import Problem, error
from trenchrun.geometry.footprints import nearest_points, vertices
from trenchrun.geometry.lengths import format_length
from trenchrun.geometry.measures import RANGE_BAND
from trenchrun.geometry.pose import Point
from trenchrun.language import _
from trenchrun.scenario.elements import Element, Kind, display_name
from trenchrun.scenario.model import Scenario
from trenchrun.scenario.rules import StationClearance

_MOST_BREACHES_EACH = 24
"""So that a heap of stations gives a list as long as the heap, not as its square."""
_ROUNDING = 1e-5
"""Coordinates are kept to six decimals, which must not break a rule even with no tolerance."""


@dataclass(frozen=True)
class Gap:
    """The shortest line from a station to another element, or to the map's edge if `other` is None."""

    station: str
    other: str | None
    measured: float
    required: float
    start: Point
    end: Point
    too_close: bool


def required_gap(clearance: StationClearance, one: Kind, other: Kind) -> float | None:
    """How far apart two kinds must stand, or None if the rule does not concern them."""
    if other is Kind.POWER_STATION:
        one, other = other, one
    if one is not Kind.POWER_STATION or not other.traits.in_play:
        return None
    required: float = getattr(clearance, other)
    return required


class Surroundings:
    """Elements that stand still, indexed so that measuring against them stays quick."""

    def __init__(self, scenario: Scenario, leaving_out: Iterable[str] = ()) -> None:
        gone = set(leaving_out)
        self._board = scenario.board
        self._clearance = scenario.rules.station_clearance
        in_play = [e for e in scenario.elements if e.id not in gone and e.kind.traits.in_play]
        self._all = _Index(in_play)
        self._stations = _Index([e for e in in_play if e.kind is Kind.POWER_STATION])
        self._reach = max(getattr(self._clearance, kind) for kind in Kind if kind.traits.in_play)

    def close_gaps(self, element: Element) -> list[Gap]:
        measured = self._measure(element, self._index_for(element).near(element, self._reach))
        breaches = (pair for pair in measured if self._falls_short(*pair[1:]))
        gaps = [self._gap(element, *breach) for breach in islice(breaches, _MOST_BREACHES_EACH)]
        return gaps + [gap for gap in self._edge_gap(element) if gap.too_close]

    def limiting_gap(self, element: Element) -> Gap | None:
        """The gap with the least to spare."""
        index = self._index_for(element)
        others = index.near(element, self._reach + RANGE_BAND) or index.nearest(element)
        tightest = min(self._measure(element, others), key=lambda pair: pair[1] - pair[2], default=None)
        return tightest_gap(
            [*self._edge_gap(element), *([self._gap(element, *tightest)] if tightest else [])]
        )

    def _index_for(self, element: Element) -> "_Index":
        return self._all if element.kind is Kind.POWER_STATION else self._stations

    def _measure(self, element: Element, others: Sequence[Element]) -> Iterator[tuple[Element, float, float]]:
        for other in others:
            required = required_gap(self._clearance, element.kind, other.kind)
            if required is not None and other.id != element.id:
                yield other, element.footprint.distance(other.footprint), required

    def _falls_short(self, measured: float, required: float) -> bool:
        return measured < required - max(self._clearance.tolerance, _ROUNDING) - 1e-9

    def _gap(self, element: Element, other: Element, measured: float, required: float) -> Gap:
        station, other = (element, other) if element.kind is Kind.POWER_STATION else (other, element)
        start, end = nearest_points(station.footprint, other.footprint)
        too_close = self._falls_short(measured, required)
        return Gap(station.id, other.id, measured, required, start, end, too_close)

    def _edge_gap(self, element: Element) -> list[Gap]:
        if element.kind is not Kind.POWER_STATION:
            return []
        width, length = self._board.width, self._board.length
        measured, start, end = min(
            (distance, (x, y), foot)
            for x, y in vertices(element.footprint)
            for distance, foot in [
                (x, (0.0, y)),
                (y, (x, 0.0)),
                (width - x, (width, y)),
                (length - y, (x, length)),
            ]
        )
        measured, required = max(measured, 0.0), self._clearance.edge
        return [Gap(element.id, None, measured, required, start, end, self._falls_short(measured, required))]


class _Index:
    def __init__(self, elements: Sequence[Element]) -> None:
        self._elements = elements
        self._tree = STRtree([element.footprint for element in elements])

    def near(self, element: Element, reach: float) -> list[Element]:
        left, bottom, right, top = element.footprint.bounds
        found = self._tree.query(shapely.box(left - reach, bottom - reach, right + reach, top + reach))
        return [self._elements[number] for number in sorted(found.tolist())]

    def nearest(self, element: Element) -> list[Element]:
        return [self._elements[int(self._tree.nearest(element.footprint))]] if self._elements else []


def tightest_gap(gaps: Iterable[Gap | None]) -> Gap | None:
    return min(filter(None, gaps), key=lambda gap: gap.measured - gap.required, default=None)


def close_gaps(scenario: Scenario, ids: Iterable[str] | None = None) -> list[Gap]:
    """Every breach of the rule, or those that involve one of `ids`."""
    around = Surroundings(scenario)
    chosen = scenario.pieces(Kind.POWER_STATION) if ids is None else [scenario.by_id[name] for name in ids]
    once: dict[frozenset[str | None], Gap] = {}
    for element in chosen:
        for gap in around.close_gaps(element):
            once.setdefault(frozenset((gap.station, gap.other)), gap)
    return list(once.values())


def limiting_gap(scenario: Scenario, ids: Iterable[str]) -> Gap | None:
    """The gap with the least to spare between these elements and the rest."""
    chosen = list(ids)
    around = Surroundings(scenario, chosen)
    return tightest_gap(around.limiting_gap(scenario.by_id[name]) for name in chosen)


def gap_problem(scenario: Scenario, gap: Gap) -> Problem:
    shortfall = gap.required - gap.measured
    decimals = 1 if shortfall >= 0.1 else 4
    required = format_length(gap.required, decimals=decimals)
    if gap.required % RANGE_BAND == 0:
        required = _("{length} (distance {bands:g})").format(length=required, bands=gap.required / RANGE_BAND)
    other = _("the edge of the map") if gap.other is None else display_name(scenario.by_id[gap.other])
    # Rounded up, so that following the advice is enough.
    advice = math.ceil(round(shortfall * 10**decimals, 6)) / 10**decimals
    if gap.measured:
        message = _("{station} is {measured} from {other} and needs {required}. Move it {more} further away.")
    else:  # How deep it lies is not measured, so no figure would be enough.
        message = _(
            "{station} is not clear of {other} and needs {required}. Move it clear, then that much further."
        )
    message = message.format(
        station=display_name(scenario.by_id[gap.station]),
        measured=format_length(gap.required - advice, decimals=decimals),
        other=other,
        required=required,
        more=format_length(advice, decimals=decimals),
    )
    problem = error("station-too-close", filter(None, (gap.station, gap.other)), message)
    return replace(problem, measured_mm=round(gap.measured, 6), required_mm=gap.required)


def check_clearance(scenario: Scenario) -> Iterator[Problem]:
    for gap in close_gaps(scenario):
        yield gap_problem(scenario, gap)
