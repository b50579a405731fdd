"""Searches for the smallest legal changes that bring the Rebels' win rate to a target."""

import math
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field, replace
from itertools import takewhile

from trenchrun.balance.games import Match
from trenchrun.balance.levers import Change, Lever, ladders
from trenchrun.balance.seeds import nearby_seed
from trenchrun.balance.simulation import tallies
from trenchrun.balance.statistics import Estimate, wilson
from trenchrun.balance.workers import WorkerLost, Workers
from trenchrun.cards.squad import Side
from trenchrun.checks.validation import require_legal
from trenchrun.errors import Cancelled, RuleError, TrenchRunError
from trenchrun.language import _
from trenchrun.scenario.model import Scenario

_MOST_LEVERS = 3
_MOST_STARTS = 4
"""The scenario itself, then the misses that a further lever is added to."""
_SMALL_STEPS = 4
"""Beside an offer in hand, a change is worth trying if it is this small, or at most twice that offer."""
_SCREEN_Z = 1.28
"""An 80% interval: a candidate dropped by bad luck costs less than long trials of all the others."""


@dataclass(frozen=True)
class Goal:
    target: float = 0.5
    tolerance: float = 0.05
    levers: tuple[Lever, ...] = tuple(Lever)
    games: int = 400
    """That confirm each offer. A candidate is first screened on up to half as many."""
    offers: int = 3

    def met_by(self, rate: float) -> bool:
        return abs(rate - self.target) <= self.tolerance + 1e-9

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

    @property
    def estimate(self) -> Estimate:
        return wilson(self.wins, self.games)

    @property
    def steps(self) -> int:
        return sum(change.steps for change in self.changes)

    @property
    def description(self) -> str:
        return " ".join(change.description for change in self.changes)


@dataclass(frozen=True)
class Tuning:
    match: Match
    goal: Goal
    baseline: Trial | None = None
    offers: tuple[Trial, ...] = ()
    """Smallest first. Each met the goal on seeds that played no part in finding it."""
    nearest: Trial | None = None
    """Where nothing met the goal: the best miss, also measured on fresh seeds."""
    tried: int = 0
    games: int = 0
    activity: str = ""
    interruption: TrenchRunError | None = field(default=None, compare=False)

    @property
    def already_met(self) -> bool:
        return self.baseline is not None and self.goal.met_by(self.baseline.estimate.rate)


Referee = Callable[[Scenario, int, range], Iterable[tuple[int, int]]]
"""Plays those games of a seed's series, and gives the Rebel wins and the games of each batch."""


def tune(
    match: Match, goal: Goal, seed: int, workers: Workers, progress: Callable[[Tuning], None] | None = None
) -> Tuning:
    """If it is interrupted, the result holds the offers that were confirmed by then."""

    def referee(scenario: Scenario, series: int, numbers: range) -> Iterable[tuple[int, int]]:
        for tally in tallies(replace(match, scenario=scenario), series, numbers, workers):
            yield tally.wins(Side.REBEL), tally.games

    return search(match, goal, seed, referee, progress)


def search(
    match: Match, goal: Goal, seed: int, referee: Referee, progress: Callable[[Tuning], None] | None = None
) -> Tuning:
    state = _Search(Tuning(match, goal), seed, referee, progress)
    try:
        state.run()
    except KeyboardInterrupt:
        return replace(state.found, interruption=Cancelled(_("Stopped.")))
    except (Cancelled, WorkerLost) as error:
        return replace(state.found, interruption=error)
    return state.found


@dataclass
class _Search:
    """Searches each lever's ladders from the scenario; if that is not enough, again from the best misses."""

    found: Tuning
    seed: int
    referee: Referee
    progress: Callable[[Tuning], None] | None
    confirmations: int = 0
    misses: list[Trial] = field(default_factory=list)

    def run(self) -> None:
        goal = self.found.goal
        self._announce(_("Measuring the mission as it stands."))
        base = baseline = self._measured(Trial((), self.found.match.scenario, self.seed, 0, 0))
        self.found = replace(self.found, baseline=baseline)
        if self.found.already_met:
            return

        def promise(miss: Trial) -> tuple[float, int]:
            return (self._shortfall(baseline) - self._shortfall(miss)) / math.sqrt(miss.steps), miss.steps

        used: list[Trial] = []
        while len(used) < _MOST_STARTS:
            self._try_each_lever(base)
            used.append(base)
            most_levers = min(_MOST_LEVERS, len(goal.levers))
            starts = [
                miss
                for miss in self.misses
                if miss not in used and len(miss.changes) < most_levers and self._worth_trying(miss.steps + 1)
            ]
            if not starts or len(self.found.offers) >= min(goal.offers, 2 if base is baseline else 1):
                break
            base = max(starts, key=promise)
        if self.misses and not self.found.offers:
            self._confirm(min(self.misses, key=lambda miss: (self._shortfall(miss), miss.steps)))

    def _try_each_lever(self, base: Trial) -> None:
        goal = self.found.goal
        favour = Side.REBEL if base.estimate.rate < goal.target else Side.IMPERIAL
        for lever in goal.levers:
            if all(lever is not done.lever for done in base.changes):
                for ladder in ladders(base.scenario, lever, favour):
                    rungs = takewhile(lambda change: self._worth_trying(base.steps + change.steps), ladder)
                    for candidate in self._bisect(base, list(rungs)):
                        if goal.met_by((trial := self._confirm(candidate)).estimate.rate):
                            break
                        self.misses.append(trial)

    def _worth_trying(self, steps: int) -> bool:
        offers = self.found.offers
        if len(offers) >= self.found.goal.offers:
            return steps < offers[-1].steps
        return not offers or steps <= max(_SMALL_STEPS, 2 * offers[0].steps)

    def _bisect(self, base: Trial, rungs: list[Change]) -> list[Trial]:
        """The changes that met the goal on the search's own seeds, smallest first.

        The first rung is tried, then the last, so that a lever which does little is soon done with.
        """
        goal, hits = self.found.goal, []
        sign = 1 if base.estimate.rate < goal.target else -1
        ends = [0, -1]
        while rungs:
            at = ends[0] % len(rungs) if ends else (len(rungs) - 1) // 2
            change = rungs.pop(at)
            if not _is_legal(change.scenario):
                continue
            del ends[:1]
            trial = self._screen(Trial((*base.changes, change), change.scenario, self.seed, 0, 0))
            if goal.met_by(trial.estimate.rate):
                hits.append(trial)
            else:
                self.misses.append(trial)
            falls_short = sign * (goal.target - trial.estimate.rate) > goal.tolerance / 2
            rungs = rungs[at:] if falls_short else rungs[:at]
        return sorted(hits, key=lambda trial: trial.steps)

    def _screen(self, trial: Trial) -> Trial:
        """All candidates meet the same dice, and a clear miss is dropped after a few games."""
        goal = self.found.goal
        self.found = replace(self.found, tried=self.found.tried + 1)
        self._announce(_("Trying: {change}").format(change=trial.description))
        for games in _stages(goal.games, (0.1, 0.2, 0.3, 0.5)):
            trial = self._played(trial, games)
            if not goal.within_reach(wilson(trial.wins, trial.games, _SCREEN_Z)):
                break
        return trial

    def _confirm(self, trial: Trial) -> Trial:
        goal, nearest = self.found.goal, self.found.nearest
        if trial.seed == self.seed:
            self.confirmations += 1
            self._announce(_("Confirming on fresh seeds: {change}").format(change=trial.description))
            fresh = nearby_seed(self.seed, self.confirmations)
            trial = self._measured(replace(trial, seed=fresh, wins=0, games=0))
            # One exactly fair change in twenty misses by luck, and a needlessly large one is then offered.
            if not goal.met_by(trial.estimate.rate) and goal.within_reach(trial.estimate):
                trial = self._played(trial, 2 * goal.games)
        if goal.met_by(trial.estimate.rate):
            offers = sorted((*self.found.offers, trial), key=lambda one: (one.steps, self._shortfall(one)))
            self.found = replace(self.found, offers=tuple(offers[: goal.offers]), nearest=None)
        elif not self.found.offers:
            self.found = replace(self.found, nearest=min(trial, nearest or trial, key=self._shortfall))
        return trial

    def _measured(self, trial: Trial) -> Trial:
        """Only a clear miss stops early, so whatever meets the goal has played all its games."""
        for games in _stages(self.found.goal.games, (0.25, 0.5, 0.75, 1)):
            trial = self._played(trial, games)
            if not self.found.goal.within_reach(trial.estimate):
                break
        return trial

    def _played(self, trial: Trial, games: int) -> Trial:
        for wins, count in self.referee(trial.scenario, trial.seed, range(trial.games, games)):
            trial = replace(trial, wins=trial.wins + wins, games=trial.games + count)
            self.found = replace(self.found, games=self.found.games + count)
            self._announce(self.found.activity)
        return trial

    def _shortfall(self, trial: Trial) -> float:
        return abs(trial.estimate.rate - self.found.goal.target)

    def _announce(self, activity: str) -> None:
        self.found = replace(self.found, activity=activity)
        if self.progress:
            self.progress(self.found)


def _is_legal(scenario: Scenario) -> bool:
    try:
        require_legal(scenario, scenario.title)
    except RuleError:
        return False
    return True


def _stages(games: int, shares: Iterable[float]) -> list[int]:
    return sorted({min(games, max(round(games * share), 20)) for share in shares})
