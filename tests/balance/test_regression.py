"""The logistic fit, against figures worked by hand and against its own definition."""

from math import log

import numpy as np
import pytest

from trenchrun.balance.tuning.regression import Record


@pytest.mark.parametrize("expected", [0.0, 40.0, -40.0])
def test_with_no_prior_to_speak_of_it_finds_the_log_odds_from_any_start(expected):
    """30 wins in 40 are 3 to 1, and the variance of that is 1/30 + 1/10."""
    record = Record(np.array([expected]), np.ones((1, 1)), np.array([30.0]), np.array([40.0]))
    causes, covariance = record.fit(np.array([1e6]), np.zeros(1))
    assert expected + causes[0] == pytest.approx(log(3), abs=1e-3)
    assert covariance[0, 0] == pytest.approx(1 / 30 + 1 / 10, abs=1e-3)


@pytest.mark.parametrize("seed", range(10))
def test_where_one_side_wins_every_game_the_prior_and_the_games_still_come_to_balance(seed):
    dice = np.random.default_rng(seed)
    rows, expected, games = dice.normal(0, 3, (20, 8)), dice.uniform(0, 25, 20), np.full(20, 30.0)
    causes, _covariance = Record(expected, rows, np.zeros(20), games).fit(np.ones(8), np.zeros(8))
    wins_foreseen = games * (1 + np.tanh((expected + rows @ causes) / 2)) / 2
    assert causes == pytest.approx(-rows.T @ wins_foreseen, abs=0.1)
