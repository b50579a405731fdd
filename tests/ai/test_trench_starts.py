"""Deploying down in the trench. The straight layout's runs from y = 300 to 1700, with its entry up to 700."""

from dataclasses import replace

import numpy as np
import pytest

from tests.ai.test_openings import opened
from tests.stage import ACADEMY, MIDDLE, ROOKIE, mission
from trenchrun.ai.strategy.plans import GamePlan
from trenchrun.cards.squad import Side
from trenchrun.design.trench.course import set_along
from trenchrun.scenario.elements import Kind, Piece
from trenchrun.scenario.templates import load_template


def sunk(scenario, side, along, depth=100, plan=GamePlan.CHASE, seed=1):
    """The poses of the ships that take a zone as wide as the trench, so far along it."""
    trench = scenario.trenches[0]
    zone = Piece("hangar", Kind.DEPLOYMENT_ZONE, (0, 0), (trench.width, depth), side=side, in_trench=True)
    plans = {Side.REBEL: GamePlan.RUSH, Side.IMPERIAL: plan}
    game = opened(scenario.with_elements(set_along(zone, trench, along)), side, seed, plans=plans)
    return np.array(sorted(tuple(one.pose) for one in game.table.squad(side) if one.in_trench))


def straight(width=130):
    scenario = mission((ROOKIE,), (ACADEMY,) * 4, stations=False)
    return scenario.with_elements(replace(scenario.trenches[0], width=width))


@pytest.mark.parametrize("along", range(30, 111, 10))
def test_a_wide_corridor_is_filled_with_ships_that_face_along_it_wherever_the_zone_stands(along):
    """`reactor`'s is 220 mm wide, runs up the board, and holds four Imperial ships."""
    reactor = load_template("reactor").without(["hangar"])
    assert sunk(reactor, Side.IMPERIAL, along, 60)[:, 2].tolist() == [0] * 4


@pytest.mark.parametrize("side", Side)
@pytest.mark.parametrize(("template", "heading"), [("dogleg", 0), ("fork", 0), ("quick", 315)])
def test_three_ships_start_parallel_to_the_walls(template, heading, side):
    assert sunk(load_template(template), side, 95)[:, 2].tolist() == pytest.approx([heading] * 3)


@pytest.mark.parametrize("seed", range(4))
def test_the_first_ship_leaves_room_for_the_others_in_a_zone_one_row_deep(seed):
    x, _y, _heading = sunk(straight(), Side.IMPERIAL, 100, 50, seed=seed).T
    assert x - MIDDLE == pytest.approx([-42, 0, 42])


@pytest.mark.parametrize("plan", [GamePlan.CHASE, GamePlan.GUARD, GamePlan.HUNT])
@pytest.mark.parametrize(("along", "heading"), [(50, 0), (1300, 180)])
def test_no_ship_starts_with_its_nose_to_an_end_of_the_trench(along, heading, plan):
    scenario = straight().without(["port"]).with_elements(Piece("port", Kind.EXHAUST_PORT, (MIDDLE, 1680)))
    assert set(sunk(scenario, Side.IMPERIAL, along, plan=plan)[:, 2]) == {heading}


@pytest.mark.parametrize(
    ("plan", "along", "heading"),
    [(GamePlan.GUARD, 750, 180), (GamePlan.CHASE, 750, 0), (GamePlan.GUARD, 170, 0)],
)
def test_only_a_guard_below_the_way_in_faces_the_run(plan, along, heading):
    scenario = straight()
    scenario = scenario.with_elements(replace(scenario.by_id["entry"], center=(MIDDLE, 650), size=(130, 200)))
    assert set(sunk(scenario, Side.IMPERIAL, along, plan=plan)[:, 2]) == {heading}
