"""What the game remembers or puts off, to be quick, never shows in play."""

import gc
import weakref
from dataclasses import replace

from tests.game.position import ACADEMY, ROOKIE
from trenchrun.ai.missions import mission_of
from trenchrun.ai.strategy.charts import ATLASES
from trenchrun.balance.verdict.nudges import nudged_layouts
from trenchrun.game.game import Game, play_game, random_player
from trenchrun.game.queries.acting import action_menu
from trenchrun.game.queries.aiming import weapons_of
from trenchrun.game.queries.flying import maneuvers
from trenchrun.game.state import events as e
from trenchrun.game.state.acts import Act
from trenchrun.game.state.choices import Action
from trenchrun.game.state.deck import FULL_DECK
from trenchrun.game.state.terms import DamageCard
from trenchrun.scenario.remembering import VERSIONS, remembered
from trenchrun.scenario.templates import load_template


def test_a_ships_weapons_and_dial_follow_its_cards_and_leave_its_copies_alone(at):
    def facts(table, ship):
        return weapons_of(table, ship)[0].dice, "3TW" in [one.code for one in maneuvers(table, ship)]

    ship = at.ship(ROOKIE, 0, 0)
    assert facts(at.table, ship) == (3, True)
    twin = at.table.copy()
    for card in (DamageCard.WEAPON_MALFUNCTION, DamageCard.DAMAGED_ENGINE):
        at.referee.emit(e.DealtFaceUp(ship.id, card))
    assert facts(at.table, ship) == (2, False) and facts(twin, twin.by_id[ship.id]) == (3, True)
    at.referee.emit(e.TurnedFaceDown(ship.id, DamageCard.WEAPON_MALFUNCTION))
    assert facts(at.table, ship) == (3, False)


def test_a_roll_with_no_room_is_refused_though_nobody_has_read_the_menu(at):
    tie, roll = at.ship(ACADEMY, 0, 0), Action(Act.BARREL_ROLL)
    for side in (-80, 80):
        at.ship(ACADEMY, side, 0)
    assert roll in action_menu(at.table, tie).likely
    assert "no room to barrel roll" in at.refusal(tie, roll)
    assert list(action_menu(at.table, tie)) == [Action(Act.FOCUS), Action(Act.EVADE), None]


def test_a_checkpoint_keeps_the_deck_as_it_was(at):
    referee = at.referee
    referee.set_checkpoint()
    referee.deck.draw(referee.dice)
    assert (len(referee.checkpoint.deck.pile), len(referee.deck.pile)) == (len(FULL_DECK), len(FULL_DECK) - 1)


def test_a_game_leaves_nothing_behind_for_the_next_one_of_its_scenario():
    def events(scenario, seed):
        return play_game(scenario, seed, random_player(seed), random_player(-seed)).events

    used = load_template("quick")
    opening = list(Game(used).events)
    for seed in range(1, 6):
        assert events(used, seed) == events(used.with_elements(), seed)
    assert Game(used).events == opening


def test_only_the_latest_scenarios_are_remembered():
    first, worked = load_template("quick"), []
    recall = remembered(worked.append)
    for scenario in (first, first, *(first.with_elements() for _other in range(VERSIONS)), first):
        recall(scenario)
    assert len(worked) == VERSIONS + 2


def test_all_the_layouts_of_a_verdict_are_worked_out_once():
    layouts = [layout.scenario for layout in nudged_layouts(load_template("quick"))]
    missions = list(map(mission_of, layouts))
    assert all(mission_of(layout) is mission for layout, mission in zip(layouts, missions, strict=True))


def test_the_charts_of_an_old_ground_are_freed():
    quick = load_template("quick")
    grounds = [
        replace(quick, board=replace(quick.board, width=quick.board.width + 0.5 + more))
        for more in range(ATLASES + 1)
    ]
    first, *others = (weakref.ref(mission_of(one).charts.atlas) for one in grounds)
    gc.collect()
    assert first() is None and all(other() for other in others)
