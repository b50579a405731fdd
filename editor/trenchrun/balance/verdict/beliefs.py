"""What a few games of each pairing say about all of them: a rate for each, and how sure it is."""

from math import sqrt
from statistics import NormalDist
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

Figures = NDArray[np.float64]

# Standard deviations before any game, in log odds. Near an even game, 0.1 is 2.5 points.
_MISSION = 2.0
_PLAN = 0.4
"""What a plan adds, whatever it meets."""
_PAIRING = 0.25
"""What two plans make of each other, beyond that."""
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


class Belief(NamedTuple):
    rates: Figures
    """The Rebels', with a row for each of their plans."""
    covariance: Figures
    """Between the rates, row after row."""

    def gain(self, change: Figures) -> Gain:
        """`change` is how much more often each pairing would be played."""
        flat = change.ravel()
        shared = self.covariance @ flat
        variance = max(0.0, float(flat @ shared))
        sources = (flat != 0) * shared**2 / (self.covariance.diagonal() + _LOOK_AHEAD) / (variance or 1.0)
        return Gain(float(flat @ self.rates.ravel()), sqrt(variance), sources.reshape(change.shape))


def belief(wins: Figures, games: Figures) -> Belief:
    """A logistic model with normal priors, by Laplace's method. Each side's first plan is the suggested one.

    A plan's games against one enemy count toward its rate against the others, and luck is shrunk away.
    """
    row, column = (index.ravel() for index in np.indices(wins.shape))
    same_row, same_column = (1.0 * np.equal.outer(index, index) for index in (row, column))
    alone = np.eye(wins.size)
    prior = _MISSION**2 + _PLAN**2 * (same_row + same_column) + _PAIRING**2 * alone
    odds = expected = _HEAD_START * (1.0 * (row == 0) - (column == 0))
    for _step in range(_NEWTON_STEPS):
        rates = _chances(odds)
        weight = games.ravel() * rates * (1 - rates)
        covariance = np.linalg.solve(alone + prior * weight, prior)
        best = expected + covariance @ (weight * (odds - expected) + wins.ravel() - games.ravel() * rates)
        odds = odds + np.clip(best - odds, -1, 1)  # A whole step can overshoot, and never come back.
    rates = _chances(odds)
    slope = rates * (1 - rates)
    return Belief(rates.reshape(wins.shape), covariance * np.outer(slope, slope))


def _chances(odds: Figures) -> Figures:
    chances: Figures = 1 / (1 + np.exp(-odds))
    return chances
