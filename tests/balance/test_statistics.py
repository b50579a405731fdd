"""The intervals, against their definition and against how often they really hold the truth."""

from collections import Counter
from random import Random

import pytest

from trenchrun.balance.statistics import mean, paired_change, quantile, wilson


@pytest.mark.parametrize("games", [7, 40, 1000])
def test_the_ends_of_the_interval_are_the_rates_that_the_result_is_1_96_deviations_from(games):
    for wins in (1, games // 3, games - 1):
        rate, low, high = wilson(wins, games)
        for truth in (low, high):
            assert abs(rate - truth) / (truth * (1 - truth) / games) ** 0.5 == pytest.approx(1.96, abs=1e-3)


def test_no_wins_in_ten_games_still_leaves_room_for_a_quarter():
    assert wilson(0, 10) == pytest.approx((0, 0, 3.8415 / 13.8415), abs=1e-4)
    assert wilson(10, 10).high == 1


def test_the_paired_interval_holds_the_true_change_about_19_times_in_20():
    dice, held = Random(1), 0
    for _series in range(1000):
        pairs = dice.choices("+-=", (0.2, 0.1, 0.7), k=150)
        change = paired_change(pairs.count("+"), pairs.count("-"), 150)
        held += change.low <= 0.1 <= change.high
    assert 930 <= held <= 975


def test_the_mean_and_the_middle_eight_of_ten_games():
    countdowns = Counter([6, 3, 3, 1, 3, 3, 4, 4, 4, 5])
    assert (quantile(countdowns, 0.1), mean(countdowns), quantile(countdowns, 0.9)) == (1, 3.6, 5)
