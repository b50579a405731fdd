"""Missions that are decided on the surface: a race against the clock, a chase, and a wait."""

from dataclasses import replace
from math import dist

import pytest

from tests.stage import ACADEMY, At, flown, mission, staged
from trenchrun.ai.missions import plans_for
from trenchrun.ai.strategy.plans import GamePlan as Plan
from trenchrun.cards.squad import Side, SquadShip
from trenchrun.game.game import Game
from trenchrun.game.state import events as e
from trenchrun.geometry.maneuvers import Bearing
from trenchrun.scenario import triggers as t
from trenchrun.scenario.elements import Kind, Piece, StatChanges
from trenchrun.scenario.templates import load_template

REBEL, IMPERIAL = Side
LUKE, ROOKIE = SquadShip("lukeskywalker", "xwing"), SquadShip("rookiepilot", "xwing")
LUKE_FALLS = t.PilotDestroyed(LUKE.pilot)


def decided_by(rebels_win, empire_wins, *pieces):
    def design(scenario):
        stations = [one.id for one in scenario.pieces(Kind.POWER_STATION)]
        scenario = scenario.without(stations).with_elements(*pieces).with_setting("victory.ports", "none")
        scenario = scenario.with_setting("countdown.drop", 0).with_setting("setup.stations", 0)
        ends = zip(Side, (rebels_win, empire_wins), strict=True)
        return replace(scenario, triggers=tuple(t.Trigger(side, when, (t.Win(side),)) for side, when in ends))

    return design


def breakout(y, last_round):
    """Luke must reach an area 200 mm square."""
    sky = Piece("sky", Kind.AREA, (250, y), (200, 200))
    return decided_by(t.Enters("sky", REBEL, LUKE.pilot), t.RoundEnds(last_round), sky)


def raid(last_round):
    base = Piece("base", Kind.TARGET, (250, 1300), side=REBEL, stats=StatChanges(hull=12))
    return decided_by(t.RoundEnds(last_round), t.ElementsDestroyed(("base",)), base)


def moves(game, name):
    return [one.maneuver for one in game.events if isinstance(one, e.Moved) and one.ship == name]


def starts(scenario, side, **plans):
    game = Game(scenario, 1)
    flown(game, plans.get("rebel"), 3, imperial_plan=plans.get("imperial"))
    ships = (one for one in game.events if isinstance(one, e.Deployed) and one.ship.startswith(side))
    return {game.table.by_id[one.ship].pilot: one.pose for one in ships}


def with_the_empire_at(x, design):
    scenario = design(mission((ROOKIE, LUKE), (ACADEMY,), stations=False))
    (zone,) = scenario.zones(IMPERIAL)
    return scenario.with_elements(replace(zone, center=(x, 700), size=(100, 400)))


def test_with_no_round_to_spare_a_hero_flies_flat_out_into_the_guns():
    """Three straight 4s take an X-wing 600 mm, and the area is 590 from its nose."""

    def first_move(last_round):
        guns = [At(ACADEMY, 250 + beside, 950, 180) for beside in (-130, -70, 70, 130)]
        game = staged([At(LUKE, 250, 300)], guns, design=breakout(1010, last_round))
        flown(game, Plan.RUSH)
        return moves(game, "rebel-1")[0][:2]

    assert first_move(5) == (4, Bearing.STRAIGHT) != first_move(20)


def test_in_a_rush_at_a_target_a_fighter_does_not_slow_down_for_a_shot():
    game = staged([At(ROOKIE, 380, 400)], [At(ACADEMY, 250, 400)], design=raid(6))
    flown(game, imperial_plan=Plan.RUSH)
    assert moves(game, "imperial-1")[0][:2] == (5, Bearing.STRAIGHT)


def test_a_fighter_goes_after_the_hero_that_is_getting_away_and_leaves_an_easy_shot():
    rebels = [At(LUKE, 250, 950), At(ROOKIE, 300, 430)]
    game = staged(rebels, [At(ACADEMY, 250, 330)], design=breakout(1700, 9))
    flown(game, Plan.RUSH, imperial_plan=Plan.HUNT)
    assert moves(game, "imperial-1")[0][:2] == (5, Bearing.STRAIGHT)


@pytest.mark.parametrize("x", [410, 450, 490])
def test_a_fighter_that_moves_first_stands_where_a_hurried_hero_must_land(x):
    """A straight 3, 4 or 5 takes it to (250, 500), where Luke's straight 4 ends."""
    game = staged([At(LUKE, 250, 300)], [At(ACADEMY, x, 500, 90)], design=breakout(1010, 5))
    flown(game, Plan.RUSH)
    (move,) = (one for one in game.events if isinstance(one, e.Moved) and one.ship == "rebel-1")
    assert move.bumped or move.maneuver[:2] != (4, Bearing.STRAIGHT)


@pytest.mark.parametrize("x", [450, 550])
@pytest.mark.parametrize("y", [450, 500, 550])
def test_a_large_ship_stands_in_the_way_of_a_fighter_that_crosses_its_bows(x, y):
    freighter, vader = SquadShip("outerrimsmuggler", "yt1300"), SquadShip("darthvader", "tieadvanced")
    design = decided_by(t.RoundEnds(8), t.ShipsDestroyed(REBEL, 5))
    game = staged([At(freighter, 250, 300)], [At(vader, x, y, 90)], design=design)
    flown(game, Plan.FIGHT)
    assert [one.bumped for one in game.events if isinstance(one, e.Moved)] == [False, True]


@pytest.mark.parametrize("plan", [Plan.DEFEND, Plan.STALL])
def test_a_side_that_waits_creeps_while_the_enemy_is_far_and_fights_once_it_is_near(plan):
    def played(enemy_y, plan):
        design = decided_by(t.RoundEnds(8), t.ShipsDestroyed(REBEL, 5))
        game = staged([At(ROOKIE, 250, 200)], [At(ACADEMY, 250, enemy_y, 180)], design=design)
        flown(game, plan)
        shots = [one for one in game.events if isinstance(one, e.AttackDeclared) and one.ship == "rebel-1"]
        return moves(game, "rebel-1")[0].speed, len(shots)

    assert played(1700, plan) == (1, 0)
    assert played(1700, Plan.FIGHT) == (4, 0)
    assert played(600, plan)[1] == 1


def test_defenders_fly_to_what_the_enemy_is_after_and_not_at_the_enemy():
    def apart(plan):
        game = staged([At(ROOKIE, 700, 700)], [At(ACADEMY, 1150, 60, 90)], design=raid(9))
        return dist(flown(game, plan, imperial_plan=Plan.EVADE).by_id["rebel-1"].pose[:2], (250, 1300))

    assert apart(Plan.DEFEND) < dist((700, 700), (250, 1300)) - 150 < apart(Plan.FIGHT)


@pytest.mark.parametrize("enemy_x", [50, 1169])
def test_ships_that_keep_clear_deploy_at_the_far_end_of_their_zone(enemy_x):
    far = 1219.2 - enemy_x
    flight = with_the_empire_at(enemy_x, breakout(1600, 12))
    sky = replace(flight.by_id["sky"], center=(609.6, 1600))
    wide, direct = (starts(flight.with_elements(sky), REBEL, rebel=plan) for plan in (Plan.FLANK, Plan.RUSH))
    assert abs(wide[LUKE.pilot].x - far) < 100
    assert abs(direct[LUKE.pilot].x - 609.6) < 30, "the escort, which deploys first, leaves him this place"
    siege = with_the_empire_at(enemy_x, decided_by(t.RoundEnds(8), LUKE_FALLS))
    assert abs(starts(siege, REBEL, rebel=Plan.FIGHT)[LUKE.pilot].x - far) < 100
    assert abs(starts(siege, REBEL, rebel=Plan.STALL)[ROOKIE.pilot].x - far) < 100


def test_in_a_pincer_half_the_squad_deploys_at_the_back_of_each_end_of_the_zone():
    game = Game(raid(8)(mission((ROOKIE,) * 4, stations=False)), 1)
    flown(game, Plan.PINCER)
    poses = [one.pose for one in game.events if isinstance(one, e.Deployed) and one.ship.startswith(REBEL)]
    assert sorted((pose.x < 100) - (pose.x > 1119) for pose in poses) == [-1, -1, 1, 1]
    assert all(pose.y == pytest.approx(20, abs=1) and pose.heading == 0 for pose in poses)


@pytest.mark.parametrize("enemy_x", [50, 1169])
def test_a_sweep_lines_up_before_the_middle_of_the_board_wherever_the_enemy_is(enemy_x):
    hunt = with_the_empire_at(enemy_x, decided_by(t.ShipsDestroyed(IMPERIAL, 1), t.RoundEnds(8)))
    hunt = hunt.without([door.id for door in hunt.pieces(Kind.ENTRY_AREA)])
    poses = starts(hunt, REBEL, rebel=Plan.SWEEP).values()
    front = hunt.zones(REBEL)[0].footprint.bounds[3]
    assert [(pose.y, pose.heading) for pose in poses] == [(pytest.approx(front - 20, abs=1), 0)] * 2
    assert all(abs(pose.x - 609.6) <= 60 + 20 for pose in poses), "a place in the line, and its sway"
    assert [Plan.SWEEP in plans_for(hunt, side) for side in Side] == [True, False]


@pytest.mark.parametrize("enemy_x", [50, 1169])
def test_a_squad_that_keeps_away_starts_in_a_huddle(enemy_x):
    """In a row, the last of four would stand 170 mm from the edge."""
    siege = with_the_empire_at(enemy_x, decided_by(t.RoundEnds(8), t.ShipsDestroyed(REBEL, 2)))
    game = Game(siege.with_squad(REBEL, replace(siege.squad(REBEL), ships=(ROOKIE,) * 4)), 1)
    flown(game, Plan.EVADE)
    poses = [one.pose for one in game.events if isinstance(one, e.Deployed) and one.ship.startswith(REBEL)]
    assert all(abs(pose.x - (1219.2 - enemy_x)) < 80 for pose in poses)


@pytest.mark.parametrize("enemy_x", [50, 1169])
def test_a_hero_who_flees_alone_starts_at_the_back_with_a_base_between_itself_and_the_edge(enemy_x):
    siege = with_the_empire_at(enemy_x, decided_by(t.RoundEnds(8), LUKE_FALLS))
    x, y, _heading = starts(siege, REBEL, rebel=Plan.FIGHT)[LUKE.pilot]
    assert 60 <= round(abs(x - (1219.2 if enemy_x < 600 else 0))) < 100
    assert y < 30


def test_a_hero_does_not_flee_to_a_far_corner_by_way_of_the_enemy():
    design = decided_by(t.RoundEnds(8), LUKE_FALLS)
    game = staged([At(LUKE, 200, 200, 270)], [At(ACADEMY, 400, 700, 180)], design=design)
    assert flown(game, rounds=2).by_id["rebel-1"].pose.y < 350


def test_a_power_station_is_worth_a_detour_only_where_time_or_a_ports_shield_is():
    def turns(drop):
        station = Piece("station", Kind.POWER_STATION, (30, 420))
        design = decided_by(t.RoundEnds(8), t.ShipsDestroyed(REBEL, 5), station)
        ships = [At(ROOKIE, 400, 200)], [At(ACADEMY, 400, 1700, 180)]
        game = staged(*ships, design=lambda one: design(one).with_setting("countdown.drop", drop))
        flown(game, Plan.HUNT)
        return moves(game, "rebel-1")[0].bearing is not Bearing.STRAIGHT, Plan.STATIONS in plans_for(
            game.scenario, REBEL
        )

    assert turns(1) == (True, True)
    assert turns(0) == (False, False)


def test_a_side_hunts_only_where_some_enemy_ship_matters_more_than_the_rest():
    def offered(design):
        return {Plan.HUNT, Plan.ADVANCE} & set(plans_for(design(mission((LUKE, ROOKIE))), IMPERIAL))

    assert offered(breakout(1600, 8)) == offered(decided_by(t.RoundEnds(8), LUKE_FALLS)) == {Plan.HUNT}
    assert offered(raid(8)) == {Plan.ADVANCE}
    assert offered(decided_by(t.RoundEnds(8), t.ShipsDestroyed(REBEL, 2))) == set()


def test_on_open_ground_fighters_open_in_many_places_and_a_runner_in_its_best():
    flight = with_the_empire_at(50, breakout(1600, 12))
    games = [Game(flight, seed) for seed in range(12)]
    for seed, game in enumerate(games):
        flown(game, Plan.FLANK, 3, imperial_plan=Plan.DEFEND, seed=seed)

    def spread(name):
        poses = [
            one.pose
            for game in games
            for one in game.events
            if isinstance(one, e.Deployed) and one.ship == name
        ]
        return max(dist(one[:2], other[:2]) for one in poses for other in poses)

    assert spread("rebel-1") > 100, "the escort, which deploys up to 100 mm to either side"
    assert spread("imperial-1") > 50, "at its zone's end, where it has only one side to go to"
    assert spread("rebel-2") < 10


def test_the_plans_for_the_surface_are_offered_only_there():
    def offered(scenario, side):
        return {Plan.FLANK, Plan.DEFEND, Plan.PINCER, Plan.STALL} & set(plans_for(scenario, side))

    assert [offered(breakout(1600, 8)(mission((LUKE,), (ACADEMY,) * 2)), side) for side in Side] == [
        {Plan.FLANK},
        {Plan.DEFEND, Plan.PINCER},
    ]
    assert [offered(raid(8)(mission((ROOKIE,) * 2)), side) for side in Side] == [
        {Plan.DEFEND, Plan.PINCER},
        {Plan.FLANK},
    ]
    siege = decided_by(t.RoundEnds(8), LUKE_FALLS)(mission((LUKE,)))
    assert [offered(siege, side) for side in Side] == [{Plan.STALL}, set()]
    assert plans_for(siege, REBEL)[0] is Plan.FIGHT, "a squad that only flees is cut off"
    assert Plan.GUARD not in plans_for(breakout(1600, 8)(mission((LUKE,))), IMPERIAL)
    assert not any(offered(load_template(name), side) for name in ("classic", "reactor") for side in Side)
