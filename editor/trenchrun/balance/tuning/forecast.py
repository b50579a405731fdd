"""What the games so far say about any version of the mission, played or not."""

import math
from collections import defaultdict
from collections.abc import Hashable, Iterable, Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from trenchrun.balance.tuning.changes import Lever, Recipe
from trenchrun.balance.tuning.measuring import Hurdle
from trenchrun.balance.tuning.regression import Record
from trenchrun.balance.tuning.trials import Goal
from trenchrun.balance.verdict.beliefs import PAIRING, PLAN, Figures, chances
from trenchrun.balance.verdict.equilibrium import Pairing
from trenchrun.cards.squad import Side

# All in log odds. Near an even game, 0.1 is 2.5 points.
_A_STEP = {
    Lever.COUNTDOWN: (0.35, 0.25),
    Lever.TURRETS: (0.12, 0.1),
    Lever.SHIELDS: (0.55, 0.25),
    Lever.FIRING_POSITION: (0.0, 0.2),
    Lever.ENTRY_AREA: (0.0, 0.45),
    Lever.SHIPS: (0.5, 0.3),
    Lever.POINTS: (0.15, 0.15),
    Lever.ZONES: (0.2, 0.4),
    Lever.ARRIVALS: (1.4, 0.8),
    Lever.TARGETS: (0.35, 0.25),
    Lever.STATIONS: (0.08, 0.08),
    Lever.ROUND_LIMIT: (0.6, 0.35),
    Lever.SETTINGS: (0.6, 0.4),
}
"""What a step gives the favoured side before any game: the mean, and the standard deviation between missions.

They are rounded from one and three steps of each lever on ten generated layouts. That of targets is a guess,
and that of settings comes from changing them one at a time on one layout.
"""
_MISSION = 20.0
"""So wide that games which one side always wins are put down to the mission, and not to idle levers."""
_TIRING = 0.9
"""So many steps do as much as their number to this power."""
_UNEVEN = 0.4
"""How far one step differs from the next, as a share of the lever's usual size."""
_VERSION = 0.08
"""What a version has of its own, for each change."""
_WITH_PLANS = 0.1
"""And what it has of its own with each pair of plans."""
_AS_DRAWN = 0.25
"""How far the layout as drawn lies from its nudged ones. These levers deal that anew:"""
_MEETING = Lever.ZONES, Lever.ARRIVALS, Lever.ENTRY_AREA
_TAILS, _PASSES = 3, 3
"""One round can be the whole difference. So each cause has Student's t distribution, with this many degrees
of freedom: one that the games show to be large is given a wider prior in the next pass."""
_LEAST_VARIANCE = 0.05
"""Of one game. Log odds would make too much of the dice at a target near always or never."""
_SLICES = 5
_LOGISTIC = 1.7
"""The logistic curve at this scale is close to the normal one. Its heavier tails leave room for surprises."""


Bet = tuple[Recipe, Pairing | None]
"""A version, and the plans that it would be played with."""


class Case(NamedTuple):
    recipe: Recipe
    plans: Pairing | None
    as_drawn: bool


class Score(NamedTuple):
    case: Case
    wins: int
    games: int


class Prospect(NamedTuple):
    chance: float
    """That a version would be confirmed: first as drawn, and then on its nudged layouts."""
    lasting: float
    """That it is near enough to the target to need most of those games."""


class _Prior(NamedTuple):
    """Of a case's log odds."""

    mean: float
    variance: float
    causes: dict[Hashable, float]
    """The independent unknowns that make up the variance, each with its standard deviation here."""


class _Guess(NamedTuple):
    """The log odds of some cases, after the games."""

    mean: Figures
    rows: Figures
    """The part of each cause that some game has had."""
    unseen: Figures
    """The variance from all the others."""


class Forecast:
    """A logistic model in which the effects of changes add up, so each game tells on every like version."""

    def __init__(self, scores: Iterable[Score], goal: Goal) -> None:
        totals: dict[Case, Figures] = defaultdict(lambda: np.zeros(2))
        for case, *counts in scores:
            totals[case] += counts
        self._goal, priors = goal, list(map(_prior, totals))
        causes = dict.fromkeys(cause for prior in priors for cause in prior.causes)
        self._columns = {cause: number for number, cause in enumerate(causes)}
        seen, (wins, games) = self._rows(priors), np.array(list(totals.values())).T
        record = Record(np.array([one.mean for one in priors]), seen, wins, games)
        self._shift, width = np.zeros(len(causes)), np.ones(len(causes))
        for _pass in range(_PASSES):
            self._shift, self._doubt = record.fit(width, self._shift)
            width = (_TAILS + self._shift**2 + self._doubt.diagonal()) / (_TAILS + 1)

    def rates(self, bets: Sequence[Bet]) -> list[float]:
        """The Rebels', halfway between the layout as drawn and its nudged ones."""
        drawn, around = self._guesses(bets)
        return list(chances((drawn.mean + around.mean) / 2))

    def prospects(self, bets: Sequence[Bet], hurdles: Sequence[tuple[Hurdle, Hurdle]]) -> list[Prospect]:
        """Each bet has a hurdle as drawn, and then one on its nudged layouts."""
        goal, (drawn, around) = self._goal, self._guesses(bets)
        (low, high, games), (near_low, near_high, near_games) = np.reshape(hurdles, (-1, 2, 3)).transpose(
            1, 2, 0
        )
        dice = 1 / max(goal.target * (1 - goal.target), _LEAST_VARIANCE)
        own = drawn.unseen + self._shared(drawn, drawn) + dice / np.maximum(games, 1)
        other = around.unseen + self._shared(around, around) + dice / np.maximum(near_games, 1)
        both = around.unseen + self._shared(drawn, around)
        # Clearing the first is cut into equally likely slices. In each, the second has a chance of its own.
        least, most = _below(low, drawn.mean, own), _below(high, drawn.mean, own)
        middles = least + (most - least) * (np.arange(_SLICES)[:, None] + 0.5) / _SLICES
        luck = _log_odds(middles) / _LOGISTIC * np.sqrt(own)
        given = around.mean + both / own * luck, other - both**2 / own
        confirmed = (most - least) * (_below(near_high, *given) - _below(near_low, *given)).mean(0)
        # The dice of a quarter of the games hide a miss of about this much.
        hidden = 1 / math.sqrt(goal.games)
        lasting = _below(high + hidden, drawn.mean, own) - _below(low - hidden, drawn.mean, own)
        return list(map(Prospect, confirmed, lasting))

    def _guesses(self, bets: Sequence[Bet]) -> Iterator[_Guess]:
        for as_drawn in (True, False):
            priors = [_prior(Case(recipe, plans, as_drawn)) for recipe, plans in bets]
            rows = self._rows(priors)
            mean, variance = (np.array([one[part] for one in priors], float) for part in (0, 1))
            yield _Guess(mean + rows @ self._shift, rows, variance - (rows**2).sum(1))

    def _shared(self, one: _Guess, other: _Guess) -> Figures:
        covariance: Figures = (one.rows @ self._doubt * other.rows).sum(1)
        return covariance

    def _rows(self, priors: Sequence[_Prior]) -> Figures:
        rows = np.zeros((len(priors), len(self._columns)))
        for row, prior in zip(rows, priors, strict=True):
            for cause, size in prior.causes.items():
                if (column := self._columns.get(cause)) is not None:
                    row[column] = size
        return rows


@lru_cache(maxsize=8192)
def _prior(case: Case) -> _Prior:
    recipe, mean = case.recipe, 0.0
    causes: dict[Hashable, float] = {
        "mission": _MISSION,
        ("version", recipe): _VERSION * len(recipe),
    }
    if case.plans:
        causes |= dict.fromkeys(zip(Side, case.plans, strict=True), PLAN)
        causes |= {case.plans: PAIRING, (recipe, case.plans): _WITH_PLANS}
    for ladder, steps in sorted(recipe):
        usual, spread = _A_STEP[ladder.lever]
        pull = math.pow(steps, _TIRING) * (1 if ladder.favour is Side.REBEL else -1)
        mean, causes[ladder] = mean + pull * usual, pull * spread
        causes |= {(ladder, step): _UNEVEN * math.hypot(usual, spread) for step in range(steps)}
    if case.as_drawn:
        causes["as drawn", frozenset(one for one in recipe if one[0].lever in _MEETING)] = _AS_DRAWN
    return _Prior(mean, sum(size**2 for size in causes.values()), causes)


def _log_odds(rates: Figures) -> Figures:
    kept = np.clip(rates, 1e-9, 1 - 1e-9)
    return np.log(kept / (1 - kept))


def _below(rates: Figures, mean: Figures, variance: Figures) -> Figures:
    return chances(_LOGISTIC * (_log_odds(rates) - mean) / np.sqrt(variance))
