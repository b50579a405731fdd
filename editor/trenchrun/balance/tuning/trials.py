"""What a search is asked for, and what it finds."""

from dataclasses import dataclass, field

from trenchrun.balance.games import Match
from trenchrun.balance.statistics import Estimate, difference, wilson
from trenchrun.balance.tally import Tally
from trenchrun.balance.tuning.changes import Change, Lever, description_of
from trenchrun.balance.tuning.diagnosis import Diagnosis, a_step, diagnose
from trenchrun.balance.verdict.equilibrium import Pairing
from trenchrun.cards.squad import Side
from trenchrun.errors import TrenchRunError
from trenchrun.scenario.model import Scenario

_NEARBY = 0.4
"""Beside the games that confirm an offer, so many more, as a share, are played on its nudged layouts."""
_LEEWAY = 0.03
"""How much farther from the target the nudged layouts may take the rate. A fair verdict allows 0.05."""


@dataclass(frozen=True)
class Goal:
    target: float = 0.5
    tolerance: float = 0.05
    levers: tuple[Lever, ...] = tuple(Lever)
    games: int = 400
    """That confirm each offer. A candidate is first screened on fewer."""
    offers: int = 1
    """The most to look for."""

    @property
    def nudged_games(self) -> int:
        return max(1, round(_NEARBY * self.games))

    @property
    def verdict_tolerance(self) -> float:
        return self.tolerance + _LEEWAY

    def met_by(self, trial: "Trial") -> bool:
        return self.allows(self.rate_of(trial))

    def allows(self, rate: float) -> bool:
        return abs(rate - self.target) <= self.tolerance + 1e-9

    def short_side(self, rate: float) -> Side:
        """The one that wins too seldom at this rate."""
        return Side.REBEL if rate < self.target else Side.IMPERIAL

    def allows_verdict(self, rate: float) -> bool:
        return abs(rate - self.target) <= self.verdict_tolerance

    def rate_of(self, trial: "Trial") -> float:
        return wilson(*self.score_of(trial)).rate

    def score_of(self, trial: "Trial") -> tuple[int, int]:
        """Wins and games: its own; or those on the nudged layouts, where they tell another story."""
        near = trial.nearby
        return (near.wins(Side.REBEL), near.games) if self._overruled(trial) else (trial.wins, trial.games)

    def diagnosis(self, trial: "Trial", weaker: Side) -> Diagnosis:
        if self._on_a_step(trial):
            return a_step(trial.estimate.rate, trial.verdict_rate)
        return diagnose(trial.scenario, trial.tally, weaker)

    def _on_a_step(self, trial: "Trial") -> bool:
        """Whether its two rates need different things, and no change that moves both alike could do."""
        near = trial.nearby
        gap, low, high = difference(trial.wins, trial.games, near.wins(Side.REBEL), near.games)
        return self._overruled(trial) and (low > 0 or high < 0) and abs(gap) > 2 * self.tolerance + _LEEWAY

    def _overruled(self, trial: "Trial") -> bool:
        own, around = trial.estimate.rate, trial.verdict_rate
        if self.allows(own):
            return not self.allows_verdict(around)
        if self.allows(around):
            return not trial.changes and trial.nearby.games >= self.games
        return (own < self.target) is not (around < self.target)

    def within_reach(self, estimate: Estimate) -> bool:
        return estimate.low <= self.target + self.tolerance and estimate.high >= self.target - self.tolerance


@dataclass(frozen=True)
class Trial:
    """A version of the scenario, and how the Rebels fared in it."""

    changes: tuple[Change, ...]
    scenario: Scenario
    seed: int
    wins: int
    games: int
    plans: Pairing | None = None
    tally: Tally = field(default_factory=Tally, compare=False)
    nearby: Tally = field(default_factory=Tally, compare=False)
    """The games with the zones nudged, which are played once the others have met the goal."""

    @property
    def estimate(self) -> Estimate:
        return wilson(self.wins, self.games)

    @property
    def verdict_rate(self) -> float:
        """On the nudged layouts, as in a verdict; its own until they have been played."""
        return self.nearby.wins(Side.REBEL) / self.nearby.games if self.nearby.games else self.estimate.rate

    @property
    def steps(self) -> int:
        return sum(change.steps for change in self.changes)

    @property
    def description(self) -> str:
        return description_of(self.changes)


@dataclass(frozen=True)
class Tuning:
    match: Match
    goal: Goal
    baseline: Trial | None = None
    diagnosis: Diagnosis | None = None
    offers: tuple[Trial, ...] = ()
    """Smallest first. Each met the goal on seeds that played no part in finding it."""
    nearest: Trial | None = None
    """Where nothing met the goal: the best miss on fresh seeds, if it is clearly better than no change."""
    tried: int = 0
    games: int = 0
    activity: str = ""
    interruption: TrenchRunError | None = field(default=None, compare=False)

    @property
    def already_met(self) -> bool:
        return self.baseline is not None and self.goal.met_by(self.baseline)

    @property
    def choices(self) -> tuple[Trial, ...]:
        """What a designer may apply: the offers, or else the nearest miss."""
        return (self.nearest,) if self.nearest else self.offers

    def pick(self, number: int = 1) -> Trial | None:
        """The mission as it stands, if that meets the goal; or else that offer, counting from 1."""
        if self.already_met:
            return self.baseline
        return self.offers[number - 1] if number <= len(self.offers) else None
