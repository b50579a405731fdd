"""The players read what to do from a mission's data. In each mission here there is one plain thing to do."""

from dataclasses import replace

import pytest

from tests.layouts import straight
from tests.missions import raid, random_mission
from tests.stage import ACADEMY, MIDDLE, ROOKIE, mission
from trenchrun.ai.levels import Level
from trenchrun.ai.missions import plans_for
from trenchrun.ai.strategy.plans import GamePlan as Plan
from trenchrun.balance.documents import report_document
from trenchrun.balance.games import Match, play
from trenchrun.balance.simulation import simulate
from trenchrun.balance.tally import Deed
from trenchrun.cards.squad import Side, SquadShip
from trenchrun.game.state import events as e
from trenchrun.scenario import triggers as t
from trenchrun.scenario.elements import Kind, Piece, StatChanges, Trench
from trenchrun.scenario.templates import load_template

REBEL, IMPERIAL = Side
LUKE, UNARMED = SquadShip("lukeskywalker", "xwing"), SquadShip("rookiepilot", "xwing")
SKY = Piece("sky", Kind.AREA, (150, 1300), (200, 200))


def unhurried(rebels=(ROOKIE,) * 3, empire=(ACADEMY,), *elements, triggers=(), ports="any"):
    scenario = mission(rebels, empire, stations=False).with_elements(*elements)
    for key, value in {
        "setup.stations": 0,
        "countdown.start": 12,
        "countdown.maximum": 12,
        "countdown.per_kill": 0,
        "exhaust_port.shields": 0,
        "victory.ports": ports,
    }.items():
        scenario = scenario.with_setting(key, value)
    return replace(scenario, triggers=tuple(triggers))


def wins(scenario, side=REBEL, **plans):
    """Of five games against an enemy who does not try."""
    levels = (Level.QUICK, Level.RANDOM) if side is REBEL else (Level.RANDOM, Level.QUICK)
    return simulate(Match(scenario, *levels, **plans), 5).tally.wins(side)


def shielded_port(*shields):
    return replace(straight().by_id["port"], shielded_by=shields)


def test_a_generator_that_shields_the_port_falls_first_even_if_every_ship_is_a_carrier():
    generator = Piece("generator", Kind.TARGET, (250, 600))
    assert wins(unhurried((ROOKIE,) * 3, (ACADEMY,), generator, shielded_port("generator"))) >= 4


def test_a_shield_that_no_gun_could_break_is_removed_by_the_trigger_that_does_so():
    generator = Piece("generator", Kind.TARGET, (1000, 600), stats=StatChanges(agility=9, hull=30))
    switch = Piece("switch", Kind.AREA, (200, 800), (150, 150))
    off = t.Trigger("off", t.Enters("switch", REBEL), (t.Remove("generator"),))
    pieces = generator, switch, shielded_port("generator")
    assert wins(unhurried((ROOKIE, ROOKIE, UNARMED), (ACADEMY,), *pieces, triggers=[off])) >= 4


def test_both_of_two_ports_are_taken():
    first = [straight().by_id[name] for name in ("entry", "firing", "port")]
    second = [replace(piece.moved(-400, 0), id=piece.id + "-2") for piece in first]
    trench = Trench("trench-2", ((MIDDLE - 400, 300), (MIDDLE - 400, 1700)), 130)
    scenario = unhurried((ROOKIE,) * 4, (ACADEMY,), trench, *second, ports="all")
    assert wins(scenario.with_setting("trench.rebel_limit", 4)) >= 4


def test_a_reactor_in_the_trench_is_shot_with_plain_guns():
    reactor = Piece("reactor", Kind.TARGET, (MIDDLE, 1560), stats=StatChanges(hull=5))
    won = t.Trigger("won", t.ElementsDestroyed(("reactor",)), (t.Win(REBEL),))
    assert wins(unhurried((UNARMED,) * 3, (ACADEMY,), reactor, triggers=[won], ports="none")) >= 4


def test_the_named_pilot_flies_for_the_escape_area_once_the_port_has_fallen():
    triggers = [
        t.Trigger("hit", t.ElementsDestroyed(("port",)), (t.MoveCountdown(1),)),
        t.Trigger("away", t.Enters("sky", REBEL, LUKE.pilot), (t.Escape(), t.Win(REBEL)), after="hit"),
    ]
    scenario = unhurried((ROOKIE, ROOKIE, LUKE), (ACADEMY,), SKY, triggers=triggers, ports="none")
    document = report_document(simulate(Match(scenario, Level.QUICK, Level.RANDOM), 5))
    assert document["endings"]["trigger"] == document["triggers"]["away"] == document["rebel_wins"] >= 4
    assert document["triggers"]["hit"] >= document["triggers"]["away"]


def test_the_empire_attacks_a_rebel_target_whose_fall_wins():
    base = Piece("base", Kind.TARGET, (1000, 1000), side=REBEL)
    won = t.Trigger("won", t.ElementsDestroyed(("base",)), (t.Win(IMPERIAL),))
    scenario = unhurried((ROOKIE,), (ACADEMY,) * 3, base, triggers=[won], ports="none")
    assert simulate(Match(scenario, Level.RANDOM, Level.QUICK), 5).tally.triggers["won"] >= 4


def test_a_pilot_whose_loss_ends_the_game_draws_the_enemys_fire_and_keeps_out_of_fights():
    def attacks(scenario, *levels):
        """The attacker's pilot and the target's, in six games."""
        games = [play(Match(scenario, *levels), seed) for seed in range(6)]
        return [
            (game.table.by_id[one.ship].pilot, game.table.by_id[one.target].pilot)
            for game in games
            for one in game.events
            if isinstance(one, e.AttackDeclared)
        ]

    def share_at_luke(scenario):
        targets = [
            at for by, at in attacks(scenario, Level.RANDOM, Level.QUICK) if at in (LUKE.pilot, UNARMED.pilot)
        ]
        return targets.count(LUKE.pilot) / len(targets)

    def lukes_fights(scenario):
        return [by for by, at in attacks(scenario, Level.QUICK, Level.RANDOM)].count(LUKE.pilot)

    plain = unhurried((UNARMED, UNARMED, LUKE), (ACADEMY,) * 3, ports="none")
    vital = replace(plain, triggers=(t.Trigger("lost", t.PilotDestroyed(LUKE.pilot), (t.Win(IMPERIAL),)),))
    assert share_at_luke(vital) > share_at_luke(plain)
    assert lukes_fights(vital) < lukes_fights(plain) / 2


def test_the_plans_on_offer_follow_from_the_mission():
    runs = Plan.RUSH_ABREAST, Plan.RUSH, Plan.RUSH_COLUMN, Plan.ESCORT
    assert Plan.RUSH_COLUMN not in plans_for(mission((ROOKIE,) * 3), REBEL)
    assert Plan.RUSH_COLUMN in plans_for(mission((ROOKIE, SquadShip("outerrimsmuggler", "yt1300"))), REBEL)
    assert plans_for(straight(), REBEL) == (*runs, Plan.STATIONS, Plan.FIGHT)
    for_the_trench = {Plan.AMBUSH, Plan.CHASE, Plan.HUNT_ABREAST, Plan.CHARGE}
    assert set(plans_for(straight(), IMPERIAL)) == {Plan.GUARD, Plan.HUNT} | for_the_trench
    flight = t.Trigger("away", t.Enters("sky", REBEL), (t.Win(REBEL),))
    assert Plan.OTHER_WAY in plans_for(unhurried((ROOKIE,), (ACADEMY,), SKY, triggers=[flight]), REBEL)
    siege = unhurried(triggers=[t.Trigger("relief", t.RoundEnds(8), (t.Win(REBEL),))], ports="none")
    assert plans_for(siege, REBEL) == (Plan.FIGHT, Plan.EVADE)
    assert not for_the_trench & set(plans_for(siege, IMPERIAL))


def test_a_chain_of_shields_a_port_and_an_escape_are_flown_in_order():
    tally = simulate(
        Match(
            raid().with_setting("countdown.start", 16).with_setting("countdown.maximum", 16),
            Level.QUICK,
            Level.RANDOM,
        ),
        4,
    ).tally
    assert tally.triggers["away"] >= 2


@pytest.mark.parametrize("seed", range(len(Plan)))
def test_any_plan_and_level_flies_a_random_mission_to_its_end(seed):
    plans, levels = list(Plan), [Level.BEGINNER, Level.QUICK, Level.CAREFUL]
    match = Match(random_mission(seed), levels[seed % 3], levels[seed // 3 % 3], plans[seed], plans[-seed])
    assert play(match, seed).result


def test_the_carrier_of_an_escorted_run_leaves_a_generator_beside_its_way_to_the_escort():
    generator = Piece("generator", Kind.TARGET, (380, 560))
    rebels = SquadShip("corranhorn", "ewing", ROOKIE.upgrades), UNARMED
    scenario = load_template("classic").with_elements(generator)
    scenario = scenario.with_elements(replace(scenario.by_id["port"], shielded_by=("generator",)))
    scenario = scenario.with_squad(REBEL, replace(scenario.squad(REBEL), ships=rebels))
    short = scenario.with_setting("victory.round_limit", 3)
    tally = simulate(Match(short, Level.QUICK, Level.RANDOM, Plan.ESCORT), 8).tally
    assert tally.deeds[Deed.REBEL_TRENCH_ENTRIES] >= 6
