"""How far the Rebels' rate differs between layouts, from a few games on each."""

from collections.abc import Sequence
from math import sqrt

import numpy as np

_USUAL = 0.14
"""The spread that is expected before any game, as a share of the most that there can be.

In an even mission that is 7 points: more than most templates have, so that a range errs on the wide side.
"""
_SHARES = np.linspace(0.0025, 0.9975, 200)


def spread(scores: Sequence[tuple[int, int]], rate: float) -> float:
    """The standard deviation of the true rates around `rate`. `scores` has each layout's wins and games.

    With twenty games on each layout, the dice can hide a spread of 6 points; so the variance seen, less the
    dice's, often comes to nothing where there is much. This is instead the root mean square of all the
    spreads that the games allow, each weighed by its likelihood and by an exponential prior.
    """
    if not (most := rate * (1 - rate)):
        return 0.0
    wins, games = np.array(scores, float).reshape(-1, 2).T
    between = most * _SHARES[:, None] ** 2
    variance = between + (most - between) / games
    misfit = ((wins / games - rate) ** 2 / variance + np.log(variance)).sum(1) / 2 + _SHARES / _USUAL
    return sqrt(np.average(between[:, 0], weights=np.exp(misfit.min() - misfit)))
