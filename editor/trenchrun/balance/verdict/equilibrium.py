"""Which plans are best against each other, from a few games of each pairing."""

from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import NamedTuple

import numpy as np

from trenchrun.ai.strategy.plans import GamePlan
from trenchrun.balance.verdict.beliefs import Belief, Figures, Gain, belief, carried_odds, first_odds

Pairing = tuple[GamePlan, GamePlan]
"""The Rebels' plan and the Empire's."""

_BLUR = 0.02
"""Plans that are about this close are mixed, so that the verdict does not jump when one passes the other."""
_ROUNDS = 7
"""Divided by the blur. The error shrinks e times for each."""
_LEAST_SHARE = 0.2
"""A plan that a good mixture takes less often than this is luck, or not worth a player's trouble."""
_DOUBT = 1.5
"""Standard errors, within which a plan may yet be the best."""
_HARMLESS = 0.004
"""Once the doubt about all the plans is expected to cost less than this, the choice is made."""
_LEAST_CLAIM = 0.15
"""A pairing gets no more games if it would get less than this share of another's."""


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
    earlier: "Contest | None" = None
    """Between the same plans, in another version of the mission."""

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
        return replace(self, results={**self.results, pairing: (won + wins, played + games)})

    @cached_property
    def _belief(self) -> Belief:
        results = [[self.results.get((r, i), (0, 0)) for r in self.rebel] for i in self.imperial]
        wins, games = np.array(results, float).T
        if not self.earlier:
            return belief(wins, games, first_odds(wins.shape))
        order = list(map(self.earlier.pairings.index, self.pairings))
        return belief(wins, games, carried_odds(self.earlier._belief.odds, order, wins.shape))

    @cached_property
    def solution(self) -> Solution:
        rates = self._belief.rates
        rows, columns = map(_trimmed, mixtures(rates))
        by_row, by_column = rates @ columns, rows @ rates

        def taken(plans: tuple[GamePlan, ...], shares: Figures) -> dict[GamePlan, float]:
            return {plans[n]: float(shares[n]) for n in np.argsort(-shares, kind="stable") if shares[n]}

        return Solution(
            taken(self.rebel, rows),
            taken(self.imperial, columns),
            float(rows @ by_row),
            dict(zip(self.rebel, by_row.tolist(), strict=True)),
            dict(zip(self.imperial, by_column.tolist(), strict=True)),
        )

    def rivals(self, found: Solution) -> tuple[list[GamePlan], list[GamePlan]]:
        """Each side's plans that these games have not shown to be worse than its best."""
        rebel, imperial = (
            [plan for plan, gain in gains.items() if gain.mean >= -_DOUBT * gain.error]
            for gains in self._changes_of_plan(found)
        )
        return rebel, imperial

    def undecided(self, games: int) -> dict[Pairing, int]:
        """About so many games, shared among the pairings by how much each could change the choice.

        Empty once it is made.
        """
        gains = [gain for side in self._changes_of_plan(self.solution) for gain in side.values()]
        if sum(gain.regret for gain in gains) < _HARMLESS:
            return {}
        claims = np.sqrt(np.sum([gain.regret * gain.sources for gain in gains], 0)).ravel()
        claims[claims < _LEAST_CLAIM * claims.max()] = 0
        counts = np.round(games * claims / claims.sum()).astype(int).tolist()
        return {pairing: count for pairing, count in zip(self.pairings, counts, strict=True) if count}

    def _changes_of_plan(self, found: Solution) -> tuple[dict[GamePlan, Gain], dict[GamePlan, Gain]]:
        """What each side would gain from each plan, while the other kept to its choice."""
        rows = np.array([found.rebel.get(plan, 0.0) for plan in self.rebel])
        columns = np.array([found.imperial.get(plan, 0.0) for plan in self.imperial])
        rebel = (np.outer(only - rows, columns) for only in np.eye(len(rows)))
        imperial = (np.outer(rows, columns - only) for only in np.eye(len(columns)))
        return (
            dict(zip(self.rebel, map(self._belief.gain, rebel), strict=True)),
            dict(zip(self.imperial, map(self._belief.gain, imperial), strict=True)),
        )


def mixtures(payoffs: Figures, blur: float = _BLUR) -> tuple[Figures, Figures]:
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


def _shares(scores: Figures) -> Figures:
    weights: Figures = np.exp(scores - scores.max())
    return weights / float(weights.sum())


def _trimmed(shares: Figures) -> Figures:
    kept: Figures = np.where(shares >= min(_LEAST_SHARE, shares.max()), shares.round(2), 0)
    return kept / float(kept.sum())
