"""A fair surprise, with the real tuner and verdict, against made-up odds."""

import json
from random import Random

import pytest

from trenchrun.ai.strategy.plans import GamePlan
from trenchrun.balance import simulation
from trenchrun.balance.tally import Tally
from trenchrun.balance.tuning import fair_layouts
from trenchrun.balance.tuning.fair_layouts import fair_surprise
from trenchrun.balance.workers import Workers
from trenchrun.cli.main import main
from trenchrun.design.surprise import random_scenario
from trenchrun.errors import Cancelled, RuleError

OWN = random_scenario(7)


@pytest.fixture
def odds(monkeypatch):
    """No game is played: `chance` gives the Rebels' odds in a match."""

    def odds(chance):
        def game(match, seed, maps):
            won = Random(seed).random() < chance(match)
            return Tally(bytes((not won, 6, not won)))

        monkeypatch.setattr(simulation, "tally_game", game)

    return odds


@pytest.fixture
def a_plan_that_the_tuner_misses(odds, monkeypatch):
    """All is even while it searches. In the verdict, `escort` wins 90% on the seed's own layout."""

    def with_it(match):
        return 0.9 if match.scenario.trenches == OWN.trenches and match.rebel_plan is GamePlan.ESCORT else 0.5

    def after(chance, work):
        return lambda *arguments: odds(chance) or work(*arguments)

    monkeypatch.setattr(fair_layouts, "tune", after(lambda match: 0.5, fair_layouts.tune))
    monkeypatch.setattr(fair_layouts, "judge", after(with_it, fair_layouts.judge))


def test_it_is_the_seeds_own_layout_with_the_change_that_evens_it(odds):
    odds(lambda match: min(0.8, 1.4 - 0.3 * match.scenario.rules.exhaust_port.shields))
    assert fair_surprise(7, Workers()).scenario == OWN.with_setting("exhaust_port.shields", 3)


def test_a_layout_that_passes_the_tuner_and_not_the_verdict_gives_way_to_another(
    a_plan_that_the_tuner_misses,
):
    verdict = fair_surprise(7, Workers())
    assert verdict.scenario.trenches != OWN.trenches and verdict.scenario.title == OWN.title
    assert verdict.finished and 0.42 <= verdict.rate.rate <= 0.58


def test_no_unfair_layout_is_given_when_the_attempts_run_out(a_plan_that_the_tuner_misses, monkeypatch):
    monkeypatch.setattr(fair_layouts, "_ATTEMPTS", 1)
    with pytest.raises(RuleError, match="No fair layout was found from the seed 7"):
        fair_surprise(7, Workers())


def test_stopping_during_the_verdict_gives_no_layout(odds):
    odds(lambda match: 0.5)
    workers = Workers()
    with pytest.raises(Cancelled):
        fair_surprise(7, workers, lambda so_far: "whole verdict" in so_far.activity and workers.cancel())


def test_balance_repeats_what_was_said_of_the_file(
    a_plan_that_the_tuner_misses, monkeypatch, tmp_path, capsys
):
    monkeypatch.setattr(Workers, "__enter__", lambda workers: workers)  # Other processes would play.
    file = str(tmp_path / "tonight.trench.json")
    assert main(["new", "--random", "7", "--fair", "-o", file]) == 0
    said = "".join(capsys.readouterr())
    assert main(["balance", file, "--json"]) == 0
    found = json.loads(capsys.readouterr().out)
    assert found["fairness"] == "fair" and found["verdict"] in said
