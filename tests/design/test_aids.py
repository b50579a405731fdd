"""Surprise me, placing the remaining stations, and one-click fixes."""

import math
from dataclasses import replace
from itertools import combinations

import pytest

from tests.layouts import straight
from trenchrun.checks.validation import find_problems, quick_problems
from trenchrun.design.fixes import fixes_for
from trenchrun.design.stations import place_remaining_stations
from trenchrun.design.surprise import random_scenario
from trenchrun.errors import RuleError
from trenchrun.scenario.elements import Kind


@pytest.mark.parametrize("seed", range(6))
def test_a_surprise_is_whole_legal_and_repeatable(seed):
    scenario = random_scenario(seed)
    assert find_problems(scenario) == []
    assert len(scenario.pieces(Kind.POWER_STATION)) == 4
    assert scenario == random_scenario(seed)
    assert scenario.elements != random_scenario(seed + 1).elements


def test_the_remaining_stations_are_spread_over_both_sides():
    scenario = place_remaining_stations(straight().without(["station-2", "station-3", "station-4"]))
    centres = [station.center for station in scenario.pieces(Kind.POWER_STATION)]
    assert quick_problems(scenario) == []
    assert centres[0] == (250, 600)
    assert sorted(x < 609.6 for x, _y in centres) == [False, False, True, True]
    assert min(math.dist(*pair) for pair in combinations(centres, 2)) > 400


def test_placing_stations_with_no_room_gives_the_ways_out():
    with pytest.raises(RuleError, match=r"no room.*edge to 100 mm"):
        place_remaining_stations(straight(914.4, stations=False))


def shifted(name, dx, dy):
    return straight().with_elements(straight().by_id[name].moved(dx, dy))


def test_a_station_by_the_edge_can_be_moved_or_the_edge_relaxed():
    scenario = shifted("station-1", -100, 0)
    move, relax = fixes_for(scenario, quick_problems(scenario)[0])
    assert move.scenario.by_id["station-1"].center == (220, 600)
    assert relax.scenario == scenario.with_setting("station_clearance.edge", 100.0)


def test_a_locked_element_is_not_moved():
    scenario = shifted("station-1", -100, 0)
    scenario = scenario.with_elements(replace(scenario.by_id["station-1"], locked=True))
    assert [fix.label for fix in fixes_for(scenario, quick_problems(scenario)[0])] == [
        "Relax the edge clearance to 100 mm"
    ]


@pytest.mark.parametrize(
    "scenario",
    [
        shifted("port", 100, 0),
        shifted("entry", 60, 0),
        shifted("turret-7", 30, 0),
        shifted("turret-7", -600, 0),
        shifted("firing", 0, -400),
        shifted("trench-turret-2", -70, -190),
        straight(914.4, stations=False),
        straight().with_setting("setup.stations", 3),
    ],
)
def test_the_first_fix_makes_the_scenario_legal(scenario):
    fix = fixes_for(scenario, find_problems(scenario)[0])[0]
    assert [problem for problem in find_problems(fix.scenario) if problem.severity == "error"] == []
