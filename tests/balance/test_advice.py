"""What a lopsided report says about its cause."""

import pytest

from tests.layouts import straight
from trenchrun.balance.games import Match
from trenchrun.balance.simulation import simulate
from trenchrun.balance.wording import advice
from trenchrun.export.balance_report import report_text
from trenchrun.scenario.templates import load_template

FAR_HANGAR = straight(turrets=False).with_setting("exhaust_port.shields", 0)
NO_TIME = load_template("classic").with_setting("countdown.start", 1).with_setting("countdown.maximum", 1)


@pytest.mark.parametrize(
    ("scenario", "cause"),
    [(FAR_HANGAR, "seldom get into the trench"), (NO_TIME, "runs out before the Rebels can get there")],
    ids=["the TIEs launch 1000 mm from the entry area", "two rounds for a run of six"],
)
def test_a_side_that_is_kept_out_of_the_game_is_pointed_out(scenario, cause):
    assert cause in report_text(simulate(Match(scenario), 10))


def test_a_port_that_is_merely_too_strong_is_named_and_not_the_layout():
    (remark,) = advice(simulate(Match(load_template("quick").with_setting("exhaust_port.shields", 30)), 10))
    assert "shields of 30" in remark and "countdown mostly" not in remark


def test_a_mission_with_no_port_to_torpedo_is_told_nothing_about_one():
    short = load_template("reactor").with_setting("countdown.start", 2).with_setting("countdown.maximum", 2)
    (remark,) = advice(simulate(Match(short), 10))
    assert "countdown mostly runs out" in remark and "port" not in remark


def test_too_few_games_to_call_it_lopsided_give_no_cause():
    assert advice(simulate(Match(NO_TIME), 2)) == []
