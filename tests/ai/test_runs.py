"""A run across the surface: the runners keep their line, and in an escorted run the others keep with them."""

import pytest

from tests.ai.test_weighing import round_of, ship
from tests.stage import ACADEMY, MIDDLE, ROOKIE, At, flown, staged
from trenchrun.ai.strategy.plans import GamePlan
from trenchrun.cards.squad import Side, Squad
from trenchrun.game.game import Game
from trenchrun.game.state import events as e
from trenchrun.game.state.acts import Act
from trenchrun.geometry.maneuvers import Bearing
from trenchrun.geometry.ranges import attack_range
from trenchrun.scenario.templates import load_template

ESCORT = ship("rookiepilot")
B_WING = ship("bluesquadronpilot", "protontorpedoes")


@pytest.mark.parametrize("flank", [-1, 1])
def test_an_escort_keeps_with_the_runner_where_in_a_rush_it_would_make_for_the_enemy(flank):
    def band(plan):
        rebels = [At(ROOKIE, MIDDLE, 40), At(ESCORT, MIDDLE + 90 * flank, 40)]
        runner, escort = flown(staged(rebels, [At(ACADEMY, MIDDLE + 550 * flank, 200)]), plan, 1).ships[:2]
        return attack_range(escort.base, runner.base)

    assert band(GamePlan.ESCORT) == 1 != band(GamePlan.RUSH)


@pytest.mark.parametrize(
    ("plan", "follows"), [(GamePlan.ESCORT, True), (GamePlan.RUSH_COLUMN, True), (GamePlan.RUSH, False)]
)
def test_an_escort_follows_the_runner_into_the_trench(plan, follows):
    table = flown(staged([At(ROOKIE, MIDDLE, 700, in_trench=True), At(ESCORT, MIDDLE, 450)]), plan, 1)
    assert table.by_id["rebel-2"].in_trench is follows


def test_escorts_leave_a_runner_its_room_in_the_trench():
    """It holds three (M8.2). Two escorts could enter now, before the second runner can."""
    runners = [At(ROOKIE, MIDDLE, 800, in_trench=True), At(ROOKIE, MIDDLE, 100)]
    escorts = [At(ESCORT, MIDDLE + beside, 450) for beside in (-30, 30)]
    game = staged(runners[:1] + escorts)
    assert [one.in_trench for one in flown(game, GamePlan.ESCORT, 1).squad(Side.REBEL)] == [True] * 3
    table = flown(staged(runners + escorts), GamePlan.ESCORT, 3)
    assert table.by_id["rebel-2"].in_trench


def test_with_no_runner_left_an_escort_fights():
    game = staged([At(ESCORT, MIDDLE, 200)], [At(ACADEMY, MIDDLE + 250, 620, 180)])
    flown(game, GamePlan.ESCORT, 1)
    assert any(isinstance(one, e.AttackDeclared) and one.ship == "rebel-1" for one in game.events)


@pytest.mark.parametrize("seed", range(3))
def test_runners_that_face_the_way_in_do_not_roll_aside_for_the_step_ahead(seed):
    """No enemy is near in the first round, and a roll takes a ship 80 mm off its line to gain 20."""
    game = Game(load_template("classic").with_squad(Side.REBEL, Squad("rebel", (B_WING,) * 3)), seed)
    flown(game, GamePlan.RUSH_ABREAST, 2)
    acts = [one.act for one in game.events if isinstance(one, e.ActionTaken) and one.ship.startswith("rebel")]
    assert len(acts) == 3 and Act.BARREL_ROLL not in acts


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize(
    "speeds",
    [
        {"goldsquadronpilot": 3, "graysquadronpilot": 3, "hortonsalm": 3},
        {"bluesquadronpilot": 3, "goldsquadronpilot": 3, "corranhorn": 5},
        {"bluesquadronpilot": 3, "graysquadronpilot": 3, "lukeskywalker": 4},
    ],
)
def test_runners_that_face_the_way_in_fly_their_fastest_white_straight(speeds, seed):
    """A bank 3 goes hardly farther than a straight 3, and ends in the lane of a wingman, who must brake."""
    squad = Squad("rebel", tuple(ship(pilot, "protontorpedoes") for pilot in speeds))
    game = Game(load_template("classic").with_squad(Side.REBEL, squad), seed)
    flown(game, GamePlan.RUSH_ABREAST, 2)
    moves = [one.maneuver[:2] for one in game.events if isinstance(one, e.Moved)]
    assert moves == [(speed, Bearing.STRAIGHT) for speed in speeds.values()]


def test_a_runner_that_lands_wide_of_the_trench_still_rolls_toward_it():
    happened = round_of(staged([At(B_WING, MIDDLE + 150, 400)]), {"rebel-1": 2})
    assert [round(one.pose.x - MIDDLE) for one in happened(e.Repositioned, "rebel-1")] == [150 - 80]
