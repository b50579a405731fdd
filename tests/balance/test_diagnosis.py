"""What the tuner says is wrong, given a hundred made-up games."""

from collections import Counter
from dataclasses import replace

import pytest

from tests.balance.bookmaker import LOST, WON
from trenchrun.balance.tally import Deed, Tally
from trenchrun.balance.tuning.changes import Lever
from trenchrun.balance.tuning.diagnosis import diagnose
from trenchrun.cards.squad import Side
from trenchrun.game.state.terms import Ending, Harm
from trenchrun.scenario.elements import Kind, Piece
from trenchrun.scenario.templates import load_template
from trenchrun.scenario.triggers import ElementsDestroyed, Trigger, Win

CLASSIC, REACTOR = load_template("classic"), load_template("reactor")
"""They have five Rebel ships and four. Only the first ends when their torpedoes are gone."""


def games(wins=10, shots=0, ships_lost=0, withstood=(), **endings):
    return Tally(
        WON * wins + LOST * (100 - wins),
        ends=Counter({(Ending(how), 7): count for how, count in endings.items()}),
        deeds=Counter({Deed.TORPEDOES_AT_PORT: shots}),
        losses=Counter({(Side.REBEL, Harm.SHIP): ships_lost}),
        withstood=Counter(dict(withstood)),
    )


@pytest.mark.parametrize(
    ("shots", "wins", "cause"),
    [(80, 10, "too-strong"), (90, 27, "too-strong"), (60, 30, "shot-down"), (30, 10, "shot-down")],
)
def test_the_port_is_blamed_when_most_games_have_a_shot_and_few_shots_win(shots, wins, cause):
    assert diagnose(CLASSIC, games(wins, shots), Side.REBEL).cause == cause


@pytest.mark.parametrize(
    ("scenario", "ships_lost", "cause"),
    [
        (CLASSIC, 100, "round-limit"),
        (CLASSIC, 400, "round-limit"),
        (REACTOR, 250, "round-limit"),
        (REACTOR, 350, "shot-down"),
    ],
)
def test_a_round_limit_that_ends_most_lost_games_is_the_cause_unless_the_rebels_were_beaten_by_then(
    scenario, ships_lost, cause
):
    tally = games(ships_lost=ships_lost, round_limit=55)
    found = diagnose(scenario.with_setting("victory.round_limit", 6), tally, Side.REBEL)
    assert found.cause == cause and Lever.ROUND_LIMIT in found.levers


@pytest.mark.parametrize(
    ("scenario", "timed_out", "cause", "more_time"),
    [(CLASSIC, 60, "countdown", True), (CLASSIC, 30, "shot-down", False), (REACTOR, 90, "shot-down", True)],
)
def test_a_countdown_that_runs_out_on_a_live_carrier_is_the_cause_whatever_else_was_lost_M1_2(
    scenario, timed_out, cause, more_time
):
    found = diagnose(scenario, games(shots=40, ships_lost=300, countdown=timed_out), Side.REBEL)
    assert (found.cause, Lever.COUNTDOWN in found.levers) == (cause, more_time)


@pytest.mark.parametrize(("stood", "blamed"), [(80, True), (40, False)])
def test_a_target_is_named_if_it_stood_under_fire_in_most_lost_games(stood, blamed):
    tally = games(ships_lost=350, withstood={"reactor": stood, "regulator": 5}, countdown=90)
    found = diagnose(REACTOR, tally, Side.REBEL)
    assert found.text.startswith("Main reactor comes under fire") == (found.cause == "too-strong") == blamed


def test_so_is_one_that_the_empire_has_to_destroy():
    base = Piece("base", Kind.TARGET, (200, 300), name="Rebel base", side=Side.REBEL)
    raid = Trigger("raid", ElementsDestroyed(("base",)), (Win(Side.IMPERIAL),))
    scenario = replace(CLASSIC.with_elements(base), triggers=(raid,))
    found = diagnose(scenario, games(90, withstood={"base": 85}), Side.IMPERIAL)
    assert found.text.startswith("Rebel base") and found.levers[0] is Lever.TARGETS


def test_only_the_settings_that_count_against_the_weaker_side_are_named_the_farthest_first():
    scenario = CLASSIC.with_setting("countdown.per_kill", 0).with_setting("surface_turret.attack", 5)
    scenario = scenario.with_setting("countdown.maximum", 12).with_setting("countdown.start", 12)
    rebel, imperial = diagnose(scenario, games(), Side.REBEL), diagnose(scenario, games(90), Side.IMPERIAL)
    assert rebel.text.endswith(
        'against the Rebels. Surface turret, "Attack dice": 5 (standard: 2); '
        'Countdown, "Rises for each Imperial ship destroyed by": 0 (standard: 1).'
    )
    assert imperial.text.endswith('against the Empire. Countdown, "Starts at": 12 (standard: 6).')
    assert {Lever.SETTINGS, Lever.COUNTDOWN} & {*rebel.levers} == {Lever.SETTINGS}
    assert {Lever.SETTINGS, Lever.COUNTDOWN} & {*imperial.levers} == {Lever.COUNTDOWN}


@pytest.mark.parametrize("side", Side)
def test_the_standard_mission_has_no_setting_to_blame(side):
    found = diagnose(CLASSIC, games(), side)
    assert "settings" not in found.text and Lever.SETTINGS not in found.levers
