"""Positions in which a player would not hesitate, and neither may the computer."""

import math

import pytest

from tests.stage import ACADEMY, MIDDLE, ROOKIE, TORPEDO, At, dial, flown, mission, staged
from trenchrun.ai.habits import QUICK
from trenchrun.ai.judge import Judge
from trenchrun.ai.levels import Level, computer_player
from trenchrun.ai.missions import mission_of
from trenchrun.ai.outlook import Outlook
from trenchrun.ai.staging import Stage
from trenchrun.ai.strategy.plans import GamePlan
from trenchrun.ai.weights import FITTED
from trenchrun.cards.squad import Side, SquadShip
from trenchrun.game.game import Game
from trenchrun.game.state import events as e
from trenchrun.game.state.acts import Act
from trenchrun.game.state.bombs import BombKind
from trenchrun.game.state.terms import DamageCard, Phase, Tick
from trenchrun.geometry.blocks import base_at
from trenchrun.geometry.maneuvers import Bearing
from trenchrun.geometry.pose import Pose
from trenchrun.scenario.mission import Prize

UNARMED = SquadShip("rookiepilot", "xwing")


@pytest.fixture(params=[Level.QUICK, Level.CAREFUL])
def play(request):
    """Plays on for some rounds, and gives a function that lists the new events of a kind."""

    def play(game, rounds=1):
        start = len(game.events)
        flown(game, rounds=rounds, level=request.param)
        return lambda kind: [event for event in game.events[start:] if isinstance(event, kind)]

    return play


def test_a_torpedo_carrier_over_the_entry_area_dives(play):
    game = staged([At(ROOKIE, MIDDLE, 480)])
    play(game)
    assert game.table.by_id["rebel-1"].in_trench


def test_in_the_trench_it_locks_the_port_and_fires_from_the_firing_position(play):
    happened = play(staged([At(ROOKIE, MIDDLE, 1270, in_trench=True)]))
    assert [(one.ship, one.target) for one in happened(e.Locked)] == [("rebel-1", "port")]
    shots = [(one.target, one.weapon) for one in happened(e.AttackDeclared) if one.ship == "rebel-1"]
    assert shots == [("port", "protontorpedoes")]


def test_a_ship_with_nothing_to_shoot_at_puts_out_its_fire(play):
    happened = play(staged(then=[e.DealtFaceUp("rebel-1", DamageCard.CONSOLE_FIRE)]))
    assert [(one.ship, one.card) for one in happened(e.TurnedFaceDown)] == [("rebel-1", "console_fire")]


def test_a_blinded_pilot_keeps_the_torpedo_that_would_roll_no_dice(play):
    blinded = [e.DealtFaceUp("rebel-1", DamageCard.BLINDED_PILOT), e.Locked("rebel-1", "port")]
    game = staged([At(ROOKIE, MIDDLE, 1430, in_trench=True)], phase=Phase.COMBAT, then=blinded)
    assert any(shot and shot.weapon == "protontorpedoes" for shot in game.request.options)
    assert play(game)(e.UpgradeDiscarded) == []


def test_a_ship_with_nothing_to_fire_gets_out_before_the_trench_ends(play):
    game = staged([At(UNARMED, MIDDLE, 1480, in_trench=True), At(ROOKIE, 100, 100)])
    happened = play(game, 3)
    assert not any(one.wall for one in happened(e.Moved))
    assert game.table.by_id["rebel-1"].in_play and not game.table.by_id["rebel-1"].in_trench


def test_a_torpedo_is_not_wasted_on_a_tie_even_with_a_lock(play):
    locked = [e.Locked("rebel-1", "imperial-1")]
    game = staged([At(ROOKIE, 100, 800)], [At(ACADEMY, 100, 1000)], phase=Phase.COMBAT, then=locked)
    assert [(one.target, one.weapon) for one in play(game)(e.AttackDeclared)] == [("imperial-1", "")]


@pytest.mark.parametrize(("x", "y", "heading"), [(130, 900, 90), (600, 130, 180), (1000, 1610, 315)])
def test_a_ship_that_faces_the_edge_turns_away(play, x, y, heading):
    game = staged([At(ROOKIE, x, y, heading)], [At(ACADEMY, 1219.2 - x, 1828.8 - y, heading + 180)])
    assert not [one for one in play(game, 3)(e.Destroyed) if one.cause == "map_edge"]


def test_a_tie_follows_a_runner_into_the_trench(play):
    game = staged([At(ROOKIE, MIDDLE, 640, in_trench=True)], [At(ACADEMY, MIDDLE, 420)])
    assert [(one.ship, one.act) for one in play(game)(e.Repositioned)] == [("imperial-1", Act.ENTER)]


@pytest.mark.parametrize(("rebel_y", "fired"), [(950, True), (400, False)])
def test_m14_2_the_volley_is_fired_only_if_it_costs_the_rebels_more(play, rebel_y, fired):
    """The TIE is in range of the second trench turret, and has its back to the X-wing."""
    ships = [At(ROOKIE, MIDDLE + 20, rebel_y, 180, True)], [At(ACADEMY, MIDDLE - 20, 1230, 0, True)]
    assert play(staged(*ships, phase=Phase.COMBAT))(e.VolleyDecided) == [e.VolleyDecided(fired)]


def test_m12_time_is_never_taken_as_a_reward_when_the_countdown_is_full(play):
    prizes = []
    for seed in range(12):
        then = [e.Damaged("station-1", "ship", hull=2), e.CountdownSet(6, Tick.START)]
        game = staged([At(ROOKIE, 250, 500)], phase=Phase.COMBAT, then=then, seed=seed)
        prizes += [one.prize for one in play(game)(e.RewardTaken)]
    assert len(prizes) >= 6 and Prize.COUNTDOWN not in prizes


def test_m2_3_the_empire_puts_its_stations_farther_from_the_rebels_than_they_put_theirs(play):
    game = Game(mission([ROOKIE, UNARMED], stations=False))
    happened = play(game)
    escort = next(one.pose for one in happened(e.Deployed) if one.ship == "rebel-2")
    away = {side: [] for side in Side}
    for one in happened(e.StationPlaced):
        away[one.side].append(math.dist(one.pose[:2], escort[:2]))
    assert len(away[Side.REBEL]) == 2 and max(away[Side.REBEL]) < min(away[Side.IMPERIAL])


def test_a_torpedo_that_the_port_does_not_need_is_fired_at_a_tie(play):
    runners = [At(ROOKIE, MIDDLE + aside, 1100, in_trench=True) for aside in (-42, 0, 42)]
    then = [e.Locked("rebel-1", "imperial-1"), e.CountdownSet(2, Tick.START)]
    game = staged([At(ROOKIE, 100, 100), *runners], [At(ACADEMY, 100, 400)], phase=Phase.COMBAT, then=then)
    assert ("rebel-1", "protontorpedoes") in [(one.ship, one.weapon) for one in play(game)(e.AttackDeclared)]


@pytest.mark.parametrize(("torpedoes", "weapon"), [(1, ""), (2, "protontorpedoes")])
def test_a_carrier_that_could_yet_take_a_runners_place_keeps_one_torpedo(play, torpedoes, weapon):
    """The trench is full (M8.2), there is time, and it has a lock on the station ahead."""
    spare = SquadShip("goldsquadronpilot", "ywing", (TORPEDO,) * torpedoes)
    runners = [At(ROOKIE, MIDDLE + aside, 1100, in_trench=True) for aside in (-42, 0, 42)]
    then = [e.Locked("rebel-1", "station-1"), e.CountdownSet(12, Tick.START)]
    game = staged([At(spare, 250, 350), *runners], phase=Phase.COMBAT, then=then)
    assert [one.weapon for one in play(game)(e.AttackDeclared) if one.ship == "rebel-1"] == [weapon]


def test_a_ship_with_a_missile_locks_a_carrier_and_fires_it(play):
    vader = SquadShip("darthvader", "tieadvanced", (("missile", "concussionmissiles"),))
    happened = play(staged([At(ROOKIE, 150, 300)], [At(vader, 250, 1000, 180)]), 2)
    assert "concussionmissiles" in [one.weapon for one in happened(e.AttackDeclared)]


def test_a_guard_over_the_far_end_of_the_entry_area_dives_to_meet_the_run_head_on():
    game = staged([At(ROOKIE, MIDDLE, 330, in_trench=True)], [At(ACADEMY, MIDDLE, 940, 180)])
    players = {side: computer_player(Level.QUICK, game.scenario, side, 1) for side in Side}
    players[Side.IMPERIAL] = computer_player(Level.QUICK, game.scenario, Side.IMPERIAL, 1, GamePlan.GUARD)
    while game.table.round == 3:
        game.answer(players[game.request.side](game.request))
    tie = game.table.by_id["imperial-1"]
    assert tie.in_trench and abs(tie.pose.heading - 180) <= 45


def test_it_does_not_lock_a_friend_merely_because_it_may(play):
    droid = SquadShip("rookiepilot", "xwing", (("samd", "r5tk"), ("torpedo", "protontorpedoes")))
    happened = play(staged([At(droid, 200, 150), At(droid, 200, 300)]))
    assert happened(e.ActionTaken) and not [
        one for one in happened(e.Locked) if one.target.startswith("rebel")
    ]


@pytest.mark.parametrize("mined", [False, True])
def test_a_runner_goes_round_a_mine_that_lies_on_its_straight(play, mined):
    mine = e.BombDropped("imperial-1", BombKind.PROXIMITY, (Pose(MIDDLE, 200, 0),))
    game = staged([At(ROOKIE, MIDDLE, 40)], then=[mine] * mined)
    happened = play(game)
    move = next(one for one in happened(e.Moved) if one.ship == "rebel-1")
    assert (move.maneuver[:2] != (4, Bearing.STRAIGHT)) is mined and not happened(e.Detonated)


def imperial_stage(game):
    """Once it has set its dials."""
    outlook = Outlook(game.table, mission_of(game.scenario), Side.IMPERIAL, GamePlan.HUNT, FITTED)
    stage = Stage(outlook, QUICK, 1)
    stage.plan(set_dials=True)
    return stage


@pytest.mark.parametrize(("bearing", "x"), [(Bearing.TURN_LEFT, -1), (Bearing.TURN_RIGHT, 1)])
def test_a_dial_that_has_been_seen_is_believed(bearing, x):
    """The TIE has moved, and the X-wing that faces it will turn off to the side that its dial shows."""
    game = staged([At(UNARMED, 250, 900), At(ROOKIE, 1100, 100)], [At(ACADEMY, 250, 1150, 180)])
    table = game.table
    stage, tie = imperial_stage(game), table.by_id["imperial-1"]
    e.DialSeen(tie.id, "rebel-1", dial(game.request, 3, bearing)).apply(table)
    stage.catch_up(False)

    def fire_given(aside):
        tie.base = base_at(Pose(250 + 300 * aside, 1200, 180 - 45 * aside), tie.size)
        stage.show(tie, True)
        return Judge(stage, tie).given

    assert fire_given(x) > 0 and fire_given(-x) == 0


@pytest.mark.parametrize(("friend_in_trench", "is_needed"), [(False, False), (True, True)])
def test_m8_3_one_tie_in_a_runners_way_is_enough(friend_in_trench, is_needed):
    """The X-wing will fly a straight 4 and dive. Two TIEs have moved first, onto the front of that spot."""
    game = staged([At(ROOKIE, MIDDLE, 300)], [At(ACADEMY, x, 1750, 180) for x in (100, 1100)])
    table = game.table
    stage, (first, second) = imperial_stage(game), table.squad(Side.IMPERIAL)
    second.base = base_at(Pose(MIDDLE + 21, 520, 0), second.size)
    stage.show(second, True)
    alone = Judge(stage, second).here
    first.base, first.in_trench = base_at(Pose(MIDDLE - 21, 520, 0), first.size), friend_in_trench
    stage.show(first, True)
    lost = alone - Judge(stage, second).here
    assert lost == 0 if is_needed else FITTED.shut_out / 2 < lost <= FITTED.shut_out
