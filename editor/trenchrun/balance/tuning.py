"""Searches for the smallest legal changes that bring the Rebels' win rate to a target."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field, replace

from trenchrun.balance.games import Match
from trenchrun.balance.levers import Change, Lever, ladders
from trenchrun.balance.simulation import tallies
from trenchrun.balance.statistics import Estimate, wilson
from trenchrun.balance.workers import WorkerLost, Workers
from trenchrun.cards.squad import Side
from trenchrun.checks.validation import find_problems, is_legal
from trenchrun.errors import Cancelled, TrenchRunError
from trenchrun.language import _
from trenchrun.scenario.model import Scenario

_MOST_LEVERS = 3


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
    """Climbs each lever's ladders from the scenario; if that is not enough, again from the best miss."""

    found: Tuning
    seed: int
    referee: Referee
    progress: Callable[[Tuning], None] | None
    confirmations: int = 0

    def run(self) -> None:
        goal, scenario = self.found.goal, self.found.match.scenario
        self._announce(_("Measuring the mission as it stands."))
        base = self._played(Trial((), scenario, self.seed, 0, 0), goal.games)
        self.found = replace(self.found, baseline=base)
        if self.found.already_met:
            return
        misses: list[Trial] = []
        for depth in range(1, _MOST_LEVERS + 1):
            misses += self._climb(base)
            starts = [miss for miss in misses if len(miss.changes) == depth]
            if not starts or len(self.found.offers) >= min(goal.offers, 2 if depth == 1 else 1):
                break
            base = min(starts, key=self._shortfall)
        if misses and not self.found.offers:
            self._confirm(min(misses, key=self._shortfall))

    def _climb(self, base: Trial) -> list[Trial]:
        """Tries the smallest untried change of any ladder, until each has met the goal or passed it."""
        goal, misses = self.found.goal, []
        favour = Side.REBEL if base.estimate.rate < goal.target else Side.IMPERIAL
        unused = [lever for lever in goal.levers if all(lever is not done.lever for done in base.changes)]
        rungs = [list(ladder) for lever in unused for ladder in ladders(base.scenario, lever, favour)]
        while rungs := [ladder for ladder in rungs if ladder]:
            ladder = min(rungs, key=lambda changes: changes[0].steps)
            change, offers = ladder.pop(0), self.found.offers
            if len(offers) >= goal.offers and base.steps + change.steps >= offers[-1].steps:
                break
            if not is_legal(find_problems(change.scenario)):
                continue
            trial = self._screen(Trial((*base.changes, change), change.scenario, self.seed, 0, 0))
            if abs(trial.estimate.rate - goal.target) <= 1.5 * goal.tolerance + 1e-9:
                trial = self._confirm(trial)
                if goal.met_by(trial.estimate.rate):
                    ladder.clear()
                    continue
            misses.append(trial)
            if _leads_nowhere(trial, base, goal, favour):
                ladder.clear()
        return misses

    def _screen(self, trial: Trial) -> Trial:
        """All candidates meet the same dice, and a clear miss is dropped after a few games."""
        goal = self.found.goal
        self.found = replace(self.found, tried=self.found.tried + 1)
        self._announce(_("Trying: {change}").format(change=trial.description))
        for games in _stages(goal.games):
            trial = self._played(trial, games)
            if not goal.within_reach(trial.estimate):
                break
        return trial

    def _confirm(self, trial: Trial) -> Trial:
        goal, nearest = self.found.goal, self.found.nearest
        if trial.seed == self.seed:
            self.confirmations += 1
            self._announce(_("Confirming on fresh seeds: {change}").format(change=trial.description))
            trial = self._played(
                replace(trial, seed=self.seed + self.confirmations, wins=0, games=0), goal.games
            )
        if goal.met_by(trial.estimate.rate):
            offers = sorted((*self.found.offers, trial), key=lambda one: (one.steps, self._shortfall(one)))
            self.found = replace(self.found, offers=tuple(offers[: goal.offers]), nearest=None)
        elif not self.found.offers:
            self.found = replace(self.found, nearest=min(trial, nearest or trial, key=self._shortfall))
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


def _stages(games: int) -> Sequence[int]:
    return sorted({min(games, max(games // part, 20)) for part in (10, 4, 2)})


def _leads_nowhere(trial: Trial, base: Trial, goal: Goal, favour: Side) -> bool:
    """It has passed the target, or has clearly helped the wrong side."""
    rate, low, high = trial.estimate
    if favour is Side.REBEL:
        return rate > goal.target or high < base.estimate.rate
    return rate < goal.target or low > base.estimate.rate
