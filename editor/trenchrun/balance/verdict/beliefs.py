"""What a few games of each pairing say about all of them: a rate for each, and how sure it is."""

from math import sqrt
from statistics import NormalDist
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

Figures = NDArray[np.float64]

# Standard deviations before any game, in log odds. Near an even game, 0.1 is 2.5 points.
_MISSION = 2.0
PLAN = 0.4
"""What a plan adds, whatever it meets."""
PAIRING = 0.25
"""What two plans make of each other, beyond that."""
_DRIFT = 0.35
"""How far a change to the mission moves those two, as a share of each."""
_HEAD_START = 0.3
"""How much better than another the plan that the mission suggests is expected to be."""
_NEWTON_STEPS = 10
_LOOK_AHEAD = 0.25 / 30
"""The variance of the rate of thirty more games, by which the pairings are compared."""


class Gain(NamedTuple):
    """In the rate, from a change of plan."""

    mean: float
    error: float
    sources: Figures
    """For each pairing that it is made of, the share of its variance that more games there would remove."""

    @property
    def regret(self) -> float:
        """What is lost, on average, by trusting the mean's sign."""
        if not self.error:
            return 0.0
        z, normal = abs(self.mean) / self.error, NormalDist()
        return max(0.0, self.error * (normal.pdf(z) - z * normal.cdf(-z)))


class Odds(NamedTuple):
    """The Rebels' log odds in each pairing, row after row."""

    mean: Figures
    covariance: Figures


class Belief(NamedTuple):
    rates: Figures
    """The Rebels', with a row for each of their plans."""
    covariance: Figures
    """Between the rates, row after row."""
    odds: Odds

    def gain(self, change: Figures) -> Gain:
        """`change` is how much more often each pairing would be played."""
        flat = change.ravel()
        shared = self.covariance @ flat
        variance = max(0.0, float(flat @ shared))
        sources = (flat != 0) * shared**2 / (self.covariance.diagonal() + _LOOK_AHEAD) / (variance or 1.0)
        return Gain(float(flat @ self.rates.ravel()), sqrt(variance), sources.reshape(change.shape))


def first_odds(shape: tuple[int, int]) -> Odds:
    """Before any game. Each side's first plan is the suggested one."""
    row, column = (index.ravel() for index in np.indices(shape))
    return Odds(_HEAD_START * (1.0 * (row == 0) - (column == 0)), _spread(shape, 1.0))


def carried_odds(earlier: Odds, order: list[int], shape: tuple[int, int]) -> Odds:
    """For a changed mission: its rate may be any, but its plans compare much as they did.

    `order` gives the place that each of its pairings had in the earlier one.
    """
    mean = earlier.mean[order]
    return Odds(mean - mean.mean(), earlier.covariance[np.ix_(order, order)] + _spread(shape, _DRIFT))


def _spread(shape: tuple[int, int], share: float) -> Figures:
    row, column = (index.ravel() for index in np.indices(shape))
    same_row, same_column = (1.0 * np.equal.outer(index, index) for index in (row, column))
    plan, pairing = share * PLAN, share * PAIRING
    spread: Figures = _MISSION**2 + plan**2 * (same_row + same_column) + pairing**2 * np.eye(row.size)
    return spread


def belief(wins: Figures, games: Figures, before: Odds) -> Belief:
    """A logistic model with normal priors, by Laplace's method.

    A plan's games against one enemy count toward its rate against the others, and luck is shrunk away.
    """
    alone, (expected, prior) = np.eye(wins.size), before
    odds = expected
    for _step in range(_NEWTON_STEPS):
        rates = chances(odds)
        weight = games.ravel() * rates * (1 - rates)
        covariance = np.asarray(np.linalg.solve(alone + prior * weight, prior), np.float64)
        best = expected + covariance @ (weight * (odds - expected) + wins.ravel() - games.ravel() * rates)
        odds = odds + np.clip(best - odds, -1, 1)  # A whole step can overshoot, and never come back.
    rates = chances(odds)
    slope = rates * (1 - rates)
    return Belief(rates.reshape(wins.shape), covariance * np.outer(slope, slope), Odds(odds, covariance))


def chances(odds: Figures) -> Figures:
    chances: Figures = 1 / (1 + np.exp(-np.maximum(odds, -500)))
    return chances
