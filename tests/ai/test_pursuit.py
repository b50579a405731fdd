"""Flight and pursuit on open ground."""

from dataclasses import replace
from math import dist

import pytest

from tests.ai.test_surface_missions import (
    IMPERIAL,
    LUKE,
    REBEL,
    ROOKIE,
    breakout,
    decided_by,
    raid,
    with_the_empire_at,
)
from tests.stage import ACADEMY, At, flown, mission, staged
from trenchrun.ai.missions import plans_for
from trenchrun.ai.strategy.plans import GamePlan as Plan
from trenchrun.game.game import Game
from trenchrun.game.state import events as e
from trenchrun.scenario import triggers as t


def holding_out(rounds):
    return decided_by(t.RoundEnds(rounds), t.ShipsDestroyed(REBEL, 1))


@pytest.mark.parametrize("away", [-1, 1])
def test_a_ship_that_scatters_turns_from_the_enemy_beside_it(away):
    """The enemy is out of range, and flies the same way."""
    game = staged([At(ROOKIE, 610, 500)], [At(ACADEMY, 610 - 500 * away, 500)], design=holding_out(8))
    x, _y, _heading = flown(game, Plan.SCATTER).by_id["rebel-1"].pose
    assert (x - 610) * away > 50


def test_a_squad_that_scatters_sets_out_in_two_directions():
    """The Empire's zone is 400 mm long, up the board's left edge. The Rebels come from below."""
    hunt = with_the_empire_at(50, decided_by(t.ShipsDestroyed(IMPERIAL, 3), t.RoundEnds(8)))
    game = Game(hunt.with_squad(IMPERIAL, replace(hunt.squad(IMPERIAL), ships=(ACADEMY,) * 6)), 1)
    flown(game, Plan.FIGHT, 3, imperial_plan=Plan.SCATTER)
    poses = [one.pose for one in game.events if isinstance(one, e.Deployed) and one.ship.startswith(IMPERIAL)]
    spread, huddle = poses[0:6:2], poses[1:6:2]
    assert [pose.heading for pose in spread] == [270] * 3
    assert [pose.y for pose in spread] == pytest.approx([880, 700, 520], abs=1)
    assert all(pose.y > 750 and pose.heading != 270 for pose in huddle)


def test_a_hunter_cuts_across_the_way_of_a_ship_that_flees():
    """The quarry lies dead ahead, and runs up the board. They can first meet about 45 degrees that way."""
    game = staged([At(ROOKIE, 150, 300)], [At(ACADEMY, 1100, 300, 90)], design=holding_out(8))
    assert flown(game, Plan.EVADE).by_id["imperial-1"].pose.heading == pytest.approx(45)


def test_a_hunter_flies_straight_at_a_ship_that_could_flee_but_comes_at_it():
    game = staged([At(ROOKIE, 610, 300)], [At(ACADEMY, 610, 1500, 180)], design=holding_out(8))
    x, y, heading = flown(game, Plan.FIGHT).by_id["imperial-1"].pose
    assert (x, heading) == pytest.approx((610, 180)) and y < 1350


def test_fighters_that_head_a_runner_off_make_for_where_it_is_going():
    def apart(plan):
        game = staged([At(LUKE, 250, 200)], [At(ACADEMY, 1150, 700, 90)], design=breakout(1600, 8))
        return dist(flown(game, Plan.RUSH, 2, imperial_plan=plan).by_id["imperial-1"].pose[:2], (250, 1200))

    assert apart(Plan.INTERCEPT) < apart(Plan.HUNT) - 50


def test_each_of_these_plans_is_offered_where_it_can_matter():
    def offered(design):
        scenario = design(mission((LUKE, ROOKIE), (ACADEMY,) * 2))
        return [
            {Plan.SCATTER, Plan.INTERCEPT, Plan.PINCER} & set(plans_for(scenario, side))
            for side in (REBEL, IMPERIAL)
        ]

    assert offered(holding_out(8)) == [{Plan.SCATTER}, {Plan.PINCER}]
    assert offered(holding_out(11))[0] == set(), "too long a flight"
    assert offered(breakout(1600, 8)) == [set(), {Plan.INTERCEPT, Plan.PINCER}]
    assert offered(raid(8)) == [{Plan.PINCER}, set()]
    assert offered(lambda trench_run: trench_run) == [set(), set()]
