"""Where the computer players deploy. The straight layout's entry area is from y = 300 to 700."""

from dataclasses import replace

import numpy as np
import pytest

from tests.stage import ACADEMY, MIDDLE, ROOKIE, mission
from trenchrun.ai.levels import Level, computer_player
from trenchrun.ai.missions import plans_for
from trenchrun.ai.strategy.plans import GamePlan
from trenchrun.cards.squad import Side
from trenchrun.game.game import Game
from trenchrun.game.mission.port import torpedoes
from trenchrun.geometry.blocks import base_at
from trenchrun.scenario.elements import Trench
from trenchrun.scenario.templates import load_template

LINES = {Side.REBEL: GamePlan.RUSH_ABREAST, Side.IMPERIAL: GamePlan.HUNT_ABREAST}


def opened(scenario, side, seed=1, level=Level.QUICK, plans=LINES):
    """The game once all of the side's ships are deployed."""
    game = Game(scenario.with_setting("setup.stations", 0), 1)
    players = {one: computer_player(level, game.scenario, one, seed, plans[one]) for one in Side}
    while len(game.table.squad(side)) < len(scenario.squad(side).ships):
        game.answer(players[game.request.side](game.request))
    return game


def poses(game, side):
    return np.array(sorted(tuple(round(figure, 2) for figure in one.pose) for one in game.table.squad(side)))


def opening(scenario, side, *how):
    return poses(opened(scenario, side, *how), side)


def with_zone(scenario, name, center, size):
    return scenario.with_elements(replace(scenario.by_id[name], center=center, size=size))


def test_carriers_line_up_wing_to_wing_on_the_front_edge_of_their_zone():
    scenario = with_zone(mission((ROOKIE,) * 3, stations=False), "rebel-zone", (MIDDLE, 100), (1200, 200))
    x, y, heading = opening(scenario, Side.REBEL).T
    assert np.diff(x) == pytest.approx([42, 42], abs=0.02) and abs(x[1] - MIDDLE) <= 3
    assert set(y) == {180} and set(heading) == {0}


@pytest.mark.parametrize("side", Side)
def test_no_two_games_open_alike(side):
    assert len({opening(mission(stations=False), side, seed).tobytes() for seed in range(5)}) == 5


@pytest.mark.parametrize(
    ("level", "least", "most"), [(Level.BEGINNER, 20, 100), (Level.QUICK, 0, 0), (Level.CAREFUL, 0, 0)]
)
def test_only_a_beginner_hangs_back_from_the_front_edge(level, least, most):
    scenario = with_zone(
        mission((ROOKIE,), (ACADEMY,), stations=False), "imperial-zone", (1050, 500), (300, 800)
    )
    plans = LINES | {Side.IMPERIAL: GamePlan.CHASE}
    starts = (opening(scenario, Side.IMPERIAL, seed, level, plans)[0] for seed in range(5))
    gaps = [min(x for x, _y in base_at(pose, 40).corners) - 900 for pose in starts]
    assert least - 0.02 < max(gaps) < most + 0.02


def test_a_carrier_does_not_line_up_for_a_nearer_way_in_that_leads_nowhere():
    scenario = mission(stations=False)
    decoy = replace(scenario.by_id["entry"], id="decoy", center=(70, 300), size=(130, 200))
    scenario = scenario.with_elements(Trench("dead-end", ((70, 200), (70, 400)), 130), decoy)
    scenario = scenario.with_elements(replace(scenario.by_id["entry"], center=(MIDDLE, 400), size=(130, 200)))
    ((x, _y, _heading),) = opening(scenario, Side.REBEL)
    assert abs(x - MIDDLE) < abs(x - 70)


def two_ways_in(start):
    scenario = mission((ROOKIE,), (ACADEMY,) * 3, stations=False)
    for number, x in enumerate((200, 1019.2)):
        scenario = scenario.with_elements(
            Trench(f"branch-{number}", ((x, 400), (x, 800), (MIDDLE, 1209.6)), 130),
            replace(scenario.by_id["entry"], id=f"entry-{number}" if number else "entry", center=(x, 600)),
        )
    scenario = with_zone(scenario, "rebel-zone", (start, 50), (200, 100))
    return with_zone(scenario, "imperial-zone", (MIDDLE, 600), (200, 300))


@pytest.mark.parametrize(("start", "heading"), [(200, 90), (1019.2, 270)])
def test_the_empires_line_faces_the_way_in_that_the_runners_are_making_for(start, heading):
    x, y, headings = opening(two_ways_in(start), Side.IMPERIAL).T
    edge = 529.6 if start < MIDDLE else 689.6
    assert set(headings) == {heading} and len(set(x)) == 1 and x[0] == pytest.approx(edge)
    assert np.diff(y) == pytest.approx([60, 60], abs=0.02) and abs(y[1] - 600) <= 20


def test_there_is_no_line_while_the_runners_could_still_take_either_way_in():
    x, _y, headings = opening(two_ways_in(MIDDLE), Side.IMPERIAL).T
    assert len(x) == 3 and not {90, 270} & set(headings)


def beside_the_run(empire):
    scenario = mission((ROOKIE,), empire, stations=False)
    scenario = scenario.with_elements(replace(scenario.by_id["entry"], center=(MIDDLE, 900), size=(130, 200)))
    scenario = with_zone(scenario, "rebel-zone", (MIDDLE, 50), (1200, 100))
    return with_zone(scenario, "imperial-zone", (1050, 600), (300, 1000))


def test_a_charge_puts_its_first_movers_short_of_where_the_runner_will_land_and_its_best_pilot_opposite():
    ace = replace(ACADEMY, pilot="maulermithel")
    game = opened(
        beside_the_run((ace, *(ACADEMY,) * 4)), Side.IMPERIAL, plans=LINES | {Side.IMPERIAL: GamePlan.CHARGE}
    )
    line = sorted(game.table.squad(Side.IMPERIAL), key=lambda one: one.pose.y)
    (runner,) = game.table.squad(Side.REBEL)
    assert np.diff([one.pose.y for one in line]) == pytest.approx([42] * 4, abs=0.02)
    assert line[-1].pilot == ace.pilot and abs(line[-1].pose.y - runner.base.point(0, 200)[1]) <= 20


@pytest.mark.parametrize(("gap", "plan"), [(230, GamePlan.AMBUSH), (250, GamePlan.CHARGE)])
def test_left_to_itself_the_empire_charges_unless_that_would_take_it_across_the_run(gap, plan):
    """A straight 5 takes a fighter 240 mm."""
    scenario = with_zone(beside_the_run((ACADEMY,)), "imperial-zone", (MIDDLE + gap + 50, 800), (100, 400))
    assert plans_for(scenario, Side.IMPERIAL)[0] is plan


def test_an_ambush_stands_wing_to_wing_opposite_where_the_runner_will_next_land():
    scenario = beside_the_run((ACADEMY,) * 3)
    game = opened(scenario, Side.IMPERIAL, plans=LINES | {Side.IMPERIAL: GamePlan.AMBUSH})
    x, y, headings = poses(game, Side.IMPERIAL).T
    (runner,) = game.table.squad(Side.REBEL)
    # An X-wing's straight 4 takes it 200 mm.
    assert abs(y[1] - runner.base.point(0, 200)[1]) <= 20 and y[1] < 700
    assert np.diff(y) == pytest.approx([42, 42], abs=0.02) and set(x) == {920} and set(headings) == {90}


@pytest.mark.parametrize("name", ["dogleg", "reactor"])
def test_a_rush_is_not_tied_to_a_few_starting_places(name):
    scenario, plans = load_template(name), LINES | {Side.REBEL: GamePlan.RUSH}
    first = []
    for seed in range(12):
        ships = opened(scenario, Side.REBEL, seed, plans=plans).table.squad(Side.REBEL)
        first += [ship.pose for ship in ships if torpedoes(ship)][:1]
    assert len(set(first)) == 12


def test_a_rush_spares_no_ship_to_wait_at_an_exit_while_there_is_a_target_to_shoot():
    scenario = load_template("reactor")
    door = scenario.by_id["entry-1"].center[0]
    x, _y, _heading = opening(scenario, Side.REBEL).T
    # Four ships wing to wing span three bases and gaps, and one of them stands before the middle.
    assert len(x) == 4 and x.max() - x.min() == pytest.approx(3 * 42) and abs(x - door).min() <= 3
    assert abs(x - door).max() <= 2 * 42 + 3


def carrier(pilot):
    return replace(ROOKIE, pilot=pilot, ship="ywing" if pilot.startswith("gold") else "xwing")


def beside_the_empire(rebels, enemy_x):
    scenario = with_zone(mission(rebels, stations=False), "rebel-zone", (MIDDLE, 100), (1200, 200))
    return with_zone(scenario, "imperial-zone", (enemy_x, 500), (200, 300))


def places(scenario, plan, toward):
    """By pilot: ships toward the enemy from the middle, and ranks behind the front edge."""
    game = opened(scenario, Side.REBEL, plans=LINES | {Side.REBEL: plan})
    return {
        one.pilot: (round((one.pose.x - MIDDLE) * toward / 42), round((180 - one.pose.y) / 42))
        for one in game.table.squad(Side.REBEL)
    }


@pytest.mark.parametrize(("enemy_x", "toward"), [(150, -1), (1069.2, 1)])
@pytest.mark.parametrize("sturdy", ["goldsquadronpilot", "lukeskywalker"])
def test_the_sturdiest_runner_takes_the_end_of_the_line_nearest_to_the_enemy(enemy_x, toward, sturdy):
    """A Y-wing's 8 points outlast an X-wing's 5, for all its second green die. Luke mends his dice."""
    squad = tuple(map(carrier, ("redsquadronpilot", "wedgeantilles", sturdy)))
    found = places(beside_the_empire(squad, enemy_x), GamePlan.RUSH_ABREAST, toward)
    assert found == {sturdy: (1, 0), "redsquadronpilot": (0, 0), "wedgeantilles": (-1, 0)}


@pytest.mark.parametrize(("enemy_x", "toward"), [(150, -1), (1069.2, 1)])
def test_a_column_has_those_that_move_first_in_front_and_its_escorts_on_the_enemys_side(enemy_x, toward):
    carriers = map(carrier, ("lukeskywalker", "redsquadronpilot", "goldsquadronpilot"))
    escorts = (replace(carrier(pilot), upgrades=()) for pilot in ("wedgeantilles", "rookiepilot"))
    assert places(beside_the_empire((*carriers, *escorts), enemy_x), GamePlan.RUSH_COLUMN, toward) == {
        "rookiepilot": (1, 0),
        "goldsquadronpilot": (0, 0),
        "redsquadronpilot": (-1, 0),
        "wedgeantilles": (1, 1),
        "lukeskywalker": (0, 1),
    }


@pytest.mark.parametrize("plan", [GamePlan.AMBUSH, GamePlan.HUNT_ABREAST, GamePlan.CHARGE])
def test_the_empires_odd_ship_stands_on_the_same_side_of_a_mirrored_table(plan):
    def offset(enemy_x):
        scenario = with_zone(
            mission((ROOKIE,), (ACADEMY,) * 2, stations=False), "imperial-zone", (enemy_x, 500), (200, 700)
        )
        first, second = opened(scenario, Side.IMPERIAL, plans=LINES | {Side.IMPERIAL: plan}).table.squad(
            Side.IMPERIAL
        )
        return second.pose.y - first.pose.y

    assert offset(150) * offset(1069.2) > 0
