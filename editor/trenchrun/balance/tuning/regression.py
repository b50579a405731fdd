"""Logistic regression with normal priors."""

from typing import NamedTuple

import numpy as np

from trenchrun.balance.verdict.beliefs import Figures, chances

_MOST_STEPS = 50
_SETTLED = 1e-6
"""A gain in log likelihood that is not worth another step."""


class Record(NamedTuple):
    """Some cases, whose log odds are `expected + rows @ causes`, and how their games went."""

    expected: Figures
    rows: Figures
    wins: Figures
    games: Figures

    def fit(self, variances: Figures, causes: Figures) -> tuple[Figures, Figures]:
        """The likeliest causes and their covariance, by Newton's method from these. Priors centre on 0."""
        for _step in range(_MOST_STEPS):
            rates = chances(self.expected + self.rows @ causes)
            slope = self.rows.T @ (self.wins - self.games * rates) - causes / variances
            curve = np.diag(1 / variances) + self.rows.T * self.games * rates * (1 - rates) @ self.rows
            step, before = np.linalg.solve(curve, slope), self._surprise(causes, variances)
            # Where one side wins every game, a whole step can overshoot without end.
            while slope @ step > _SETTLED and self._surprise(causes + step, variances) > before:
                step /= 2
            if slope @ step <= _SETTLED:
                break
            causes = causes + step
        return causes, np.asarray(np.linalg.inv(curve), np.float64)

    def _surprise(self, causes: Figures, variances: Figures) -> float:
        odds = self.expected + self.rows @ causes
        return float(self.games @ np.logaddexp(0, odds) - self.wins @ odds + causes**2 @ (0.5 / variances))
