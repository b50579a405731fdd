"""What the tuner expects of the versions of a mission, against sums done by hand."""

from math import comb

import pytest

from tests.balance.bookmaker import GUARD, HUNT, LOST, WON
from trenchrun.balance.tally import Tally
from trenchrun.balance.tuning.changes import Ladder, Lever
from trenchrun.balance.tuning.forecast import Case, Forecast, Score
from trenchrun.balance.tuning.measuring import Gauge
from trenchrun.balance.tuning.trials import Goal, Trial
from trenchrun.cards.squad import Side


def recipe(favour=Side.REBEL, **steps):
    return frozenset((Ladder(Lever[name.upper()], favour, 0), size) for name, size in steps.items())


def scores(version, rate, plans=None, games=90_000):
    """The same as drawn and nudged."""
    return [Score(Case(version, plans, as_drawn), round(rate * games), games) for as_drawn in (True, False)]


def prospect(rate, games=90_000, target=0.5, so_far=(0, 0)):
    """`so_far` has the wins and games of its confirmation."""
    goal, (wins, played) = Goal(target), so_far
    trial = Trial((), None, 1, wins, played, tally=Tally(WON * wins + LOST * (played - wins)))
    forecast = Forecast(scores(recipe(), rate, games=games), goal)
    return forecast.prospects([(recipe(), None)], [Gauge(goal, None, None).hurdles(trial)])[0]


def within(rate, games, least, most):
    return sum(comb(games, won) * rate**won * (1 - rate) ** (games - won) for won in range(least, most + 1))


def test_two_changes_together_multiply_the_odds_as_each_did_alone():
    """From 1 to 2, one change doubles the odds and the other makes them half as good again: 3 to 2."""
    games = scores(recipe(), 1 / 3) + scores(recipe(shields=1), 1 / 2) + scores(recipe(ships=1), 3 / 7)
    both = Forecast(games, Goal()).rates([(recipe(shields=1, ships=1), None)])
    assert both == pytest.approx([3 / 5], abs=0.01)


def test_a_change_is_not_blamed_for_the_plans_that_it_was_played_with():
    """The plans alone double the odds, from 1 to 2. So 2 to 1 with them is evens with the others."""
    games = scores(recipe(), 1 / 3, HUNT) + scores(recipe(), 1 / 2, GUARD)
    games += scores(recipe(shields=1), 2 / 3, GUARD)
    assert Forecast(games, Goal()).rates([(recipe(shields=1), HUNT)]) == pytest.approx([1 / 2], abs=0.02)


@pytest.mark.parametrize("lever", sorted({*Lever} - {Lever.FIRING_POSITION, Lever.ENTRY_AREA}))
def test_an_untried_lever_is_expected_to_help_its_side_the_more_the_farther_it_goes(lever):
    pulls = [(Side.IMPERIAL, 3), (Side.IMPERIAL, 1), (Side.REBEL, 1), (Side.REBEL, 3)]
    bets = [(recipe(side, **{lever.name: steps}), None) for side, steps in pulls]
    far_down, down, up, far_up = Forecast(scores(recipe(), 0.5), Goal()).rates(bets)
    assert far_down < down < 0.5 < up < far_up


@pytest.mark.parametrize("rate", [0.3, 0.42, 0.45, 0.5, 0.53, 0.55, 0.6])
def test_a_known_rate_is_confirmed_as_often_as_the_binomial_distribution_says(rate):
    """That takes 45 to 55% of 400 games, and then 42 to 58% of 160."""
    exact = within(rate, 400, 180, 220) * within(rate, 160, 68, 92)
    assert prospect(rate).chance == pytest.approx(exact, abs=0.05)


@pytest.mark.parametrize(
    ("so_far", "games", "least", "most"),
    [((150, 300), 100, 30, 70), ((164, 300), 100, 16, 56), ((176, 300), 300, 94, 154), ((210, 400), 0, 0, 0)],
)
def test_the_games_that_a_confirmation_has_had_count_toward_it(so_far, games, least, most):
    """It needs 180 to 220 wins in 400 games; or, where it is missing that, 270 to 330 in 600."""
    exact = within(0.55, games, least, most) * within(0.55, 160, 68, 92)
    assert prospect(0.55, so_far=so_far).chance == pytest.approx(exact, abs=0.05)


def test_a_near_miss_is_expected_to_last_and_a_wide_one_is_not():
    assert prospect(0.57).chance < 0.2 and prospect(0.57).lasting > 0.8
    assert prospect(0.7).lasting < 0.01


def test_a_few_even_games_promise_less_than_many():
    assert prospect(0.5, games=20).chance < 0.5 < prospect(0.5, games=2000).chance


@pytest.mark.parametrize("target", [0.01, 0.99])
def test_a_target_near_never_or_always_can_be_met(target):
    assert prospect(target, 400, target).chance > 0.8 and prospect(0.5, 400, target).chance < 0.01
