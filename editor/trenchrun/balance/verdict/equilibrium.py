"""Which plans are best against each other, from a few games of each pairing."""

from dataclasses import dataclass, field
from math import sqrt
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from trenchrun.ai.strategy.plans import GamePlan

Pairing = tuple[GamePlan, GamePlan]
"""The Rebels' plan and the Empire's."""

_PRIOR_GAMES = 30
"""A pairing starts from what its two plans do on average, with the weight of this many games."""
_HEAD_START = 0.04
"""Among several plans one looks best by luck, so it must beat the mission's own suggestion by this much."""
_SURE_GAMES = 60
"""Once a rival has more games than this in a pairing, that shrinks as the variance of their rate does."""
_BLUR = 0.02
"""Plans that are about this close are mixed, so that the verdict does not jump when one passes the other."""
_ROUNDS = 7
"""Divided by the blur. The error shrinks e times for each."""
_LEAST_SHARE = 0.2
"""A plan that a good mixture takes less often than this is luck, or not worth a player's trouble."""
_DOUBT = 1.5
"""Standard errors, within which a plan may yet be the best."""
_APPEAL = 2.5
"""And those within which it gets more games against the chosen plans, in case bad luck put it out."""


class Solution(NamedTuple):
    rebel: dict[GamePlan, float]
    imperial: dict[GamePlan, float]
    """How often each side should take each plan, the commonest first."""
    rate: float
    rebel_rates: dict[GamePlan, float]
    imperial_rates: dict[GamePlan, float]
    """The Rebels' win rate with each plan, against the other side's best."""

    @property
    def best(self) -> Pairing:
        return next(iter(self.rebel)), next(iter(self.imperial))

    @property
    def pairings(self) -> dict[Pairing, float]:
        return {(r, i): a * b for r, a in self.rebel.items() for i, b in self.imperial.items()}


@dataclass(frozen=True)
class Contest:
    """Plan against plan. Each side's first is the one that the mission suggests."""

    rebel: tuple[GamePlan, ...]
    imperial: tuple[GamePlan, ...]
    results: dict[Pairing, tuple[int, int]] = field(default_factory=dict)
    """The Rebels' wins, and the games."""

    @property
    def pairings(self) -> list[Pairing]:
        return [(rebel, imperial) for rebel in self.rebel for imperial in self.imperial]

    @property
    def games(self) -> int:
        return sum(games for _wins, games in self.results.values())

    def played(self, pairing: Pairing) -> int:
        return self.results.get(pairing, (0, 0))[1]

    def plus(self, pairing: Pairing, wins: int, games: int) -> "Contest":
        won, played = self.results.get(pairing, (0, 0))
        return Contest(self.rebel, self.imperial, {**self.results, pairing: (won + wins, played + games)})

    def solve(self) -> Solution:
        wins, games = np.array(
            [[self.results.get((r, i), (0, 0)) for r in self.rebel] for i in self.imperial], float
        ).T
        rates = _rates(wins, games)
        favoured = rates - _handicaps(games.max(1))[:, None] + _handicaps(games.max(0))
        rows, columns = map(_trimmed, mixtures(favoured))
        by_row, by_column = rates @ columns, rows @ rates

        def taken(plans: tuple[GamePlan, ...], shares: NDArray[np.float64]) -> dict[GamePlan, float]:
            return {plans[n]: float(shares[n]) for n in np.argsort(-shares, kind="stable") if shares[n]}

        return Solution(
            taken(self.rebel, rows),
            taken(self.imperial, columns),
            float(rows @ by_row),
            dict(zip(self.rebel, by_row.tolist(), strict=True)),
            dict(zip(self.imperial, by_column.tolist(), strict=True)),
        )

    def rivals(self, found: Solution, errors: float = _DOUBT) -> tuple[list[GamePlan], list[GamePlan]]:
        """Each side's plans that these games have not shown to be worse than its best."""
        spread = errors * sqrt(max(found.rate * (1 - found.rate), 0.02))

        def doubt(pairings: dict[Pairing, float]) -> float:
            """A pairing's neighbours are worth about half as many games again as its own."""
            return sum(share**2 / (1.5 * self.played(one) + 1) for one, share in pairings.items())

        best = doubt(found.pairings)
        return (
            [
                plan
                for plan, rate in found.rebel_rates.items()
                if found.rate - rate
                <= spread * sqrt(best + doubt({(plan, i): s for i, s in found.imperial.items()}))
            ],
            [
                plan
                for plan, rate in found.imperial_rates.items()
                if rate - found.rate
                <= spread * sqrt(best + doubt({(r, plan): s for r, s in found.rebel.items()}))
            ],
        )

    def undecided(self) -> list[Pairing]:
        """The pairings in which more games could change the choice. Empty once it is made."""
        found = self.solve()
        rebel, imperial = self.rivals(found)
        open_ = [
            (r, i)
            for r, i in self.pairings
            if r in rebel and i in imperial and (r in found.rebel or i in found.imperial)
        ]
        return open_ if len(open_) > 1 else []

    def challenges(self) -> list[Pairing]:
        """Each plan that was not chosen but could still be the best, against the other side's choice."""
        found = self.solve()
        rebel, imperial = self.rivals(found, _APPEAL)
        return [(r, i) for r in rebel for i in imperial if (r in found.rebel) != (i in found.imperial)]


def _rates(wins: NDArray[np.float64], games: NDArray[np.float64]) -> NDArray[np.float64]:
    seen, weight = wins / np.maximum(games, 1), games / (games + _PRIOR_GAMES) + 1e-9
    rows = np.average(seen, 1, weight, keepdims=True)
    columns = np.average(seen - rows, 0, weight, keepdims=True)
    rates: NDArray[np.float64] = weight * seen + (1 - weight) * np.clip(rows + columns, 0, 1)
    return rates


def _handicaps(games: NDArray[np.float64]) -> NDArray[np.float64]:
    """Of a side's plans, from the games that each has had in its most played pairing."""
    return np.append(0.0, _HEAD_START * _SURE_GAMES / np.maximum(_SURE_GAMES, games[1:]))


def mixtures(
    payoffs: NDArray[np.float64], blur: float = _BLUR
) -> tuple[NDArray[np.float64], NDArray[np.float64]]:
    """How often to take each row and each column of a zero-sum game. What is `blur` worse is e times rarer.

    That is its logit equilibrium, found by the optimistic method of Cen, Wei and Chi (2021).
    """
    gains = [np.zeros(count) for count in payoffs.shape]
    scores = [np.zeros(count) for count in payoffs.shape]
    for _round in range(round(_ROUNDS / blur)):
        rows, columns = (
            _shares((1 - blur) * score + gain) for score, gain in zip(scores, gains, strict=True)
        )
        gains = [payoffs @ columns, -(rows @ payoffs)]
        scores = [(1 - blur) * score + gain for score, gain in zip(scores, gains, strict=True)]
    return rows, columns


def _shares(scores: NDArray[np.float64]) -> NDArray[np.float64]:
    weights: NDArray[np.float64] = np.exp(scores - scores.max())
    return weights / float(weights.sum())


def _trimmed(shares: NDArray[np.float64]) -> NDArray[np.float64]:
    kept: NDArray[np.float64] = np.where(shares >= min(_LEAST_SHARE, shares.max()), shares.round(2), 0)
    return kept / float(kept.sum())
