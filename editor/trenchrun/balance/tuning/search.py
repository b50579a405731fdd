"""Searches for the smallest legal changes that bring the Rebels' win rate to a target."""

import math
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from itertools import takewhile

from trenchrun.balance.games import Match
from trenchrun.balance.seeds import nearby_seed
from trenchrun.balance.statistics import difference
from trenchrun.balance.tuning.changes import Change, Lever
from trenchrun.balance.tuning.diagnosis import Diagnosis, a_step, diagnose
from trenchrun.balance.tuning.levers import ladders
from trenchrun.balance.tuning.measuring import Gauge
from trenchrun.balance.tuning.referee import ComputerReferee, Referee
from trenchrun.balance.tuning.trials import Goal, Trial, Tuning
from trenchrun.balance.verdict.equilibrium import Pairing
from trenchrun.balance.workers import WorkerLost, Workers
from trenchrun.cards.squad import Side
from trenchrun.checks.validation import require_legal
from trenchrun.errors import Cancelled, RuleError
from trenchrun.language import _
from trenchrun.scenario.model import Scenario

_MOST_LEVERS = 3
_MOST_STARTS = 4
"""The scenario itself, then the misses that a further lever is added to."""
_SMALL_STEPS = 4
"""Beside an offer in hand, a change is worth trying if it is this small, or at most twice that offer."""
_FINISHING_STEPS = 2
"""A change that is more than this larger than a promising miss waits until that one has been built on."""
_ENOUGH = 2.0
_TOO_MANY = 12.0
"""Times the games that confirm an offer. The search ends there: with an offer, and without."""
_CHOOSING = 0.25
"""The share of those games that chooses a version's plans."""
_CHECKING = 1.0
"""Likewise, for choosing the plans again before a mission is said to need no change."""


def tune(
    match: Match, goal: Goal, seed: int, workers: Workers, progress: Callable[[Tuning], None] | None = None
) -> Tuning:
    """If it is interrupted, the result holds the offers that were confirmed by then."""
    return search(match, goal, seed, ComputerReferee(match, seed, workers), progress)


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
    waiting: list[tuple[Trial, list[Change]]] = field(default_factory=list)
    """The large rungs of ladders, each with the version that they change."""
    plans: Pairing | None = None
    """The best for the version last confirmed, with which candidates are screened."""

    @property
    def _gauge(self) -> Gauge:
        return Gauge(self.found.goal, self.referee, self._count)

    def run(self) -> None:
        goal = self.found.goal
        self._announce(_("Measuring the mission as it stands."))
        base = baseline = self._baseline()
        self.found = replace(self.found, baseline=baseline)
        if self.found.already_met:
            return
        self.found = replace(self.found, diagnosis=self._diagnosis(baseline))

        def promise(miss: Trial) -> tuple[float, int]:
            return (self._shortfall(baseline) - self._shortfall(miss)) / math.sqrt(miss.steps), miss.steps

        used: list[Trial] = []
        while len(used) < _MOST_STARTS and not self._spent():
            self._try_each_lever(base)
            used.append(base)
            starts = [miss for miss in self.misses if miss not in used and self._can_build_on(miss)]
            if not starts or len(self.found.offers) >= min(goal.most_offers, 2 if base is baseline else 1):
                break
            base = max(starts, key=promise)
        for base, rungs in self.waiting:
            if not (self.found.offers or self._spent()):
                self._try_ladder(base, rungs)
        best = min(self.misses, key=lambda miss: (self._shortfall(miss), miss.steps), default=None)
        if best and not self.found.offers and self._helps(best):
            self._confirm(best)

    def _baseline(self) -> Trial:
        """A lopsided mission looks fair if luck gave its stronger side a poor plan, so that is checked."""
        start = Trial((), self.found.match.scenario, self.seed, 0, 0)
        trial = self._gauge.as_it_stands(replace(start, plans=self._plans_for(start)))
        if self.found.goal.met_by(trial) and (plans := self._plans_for(start, _CHECKING)) != trial.plans:
            return self._gauge.as_it_stands(replace(start, plans=plans))
        return trial

    def _diagnosis(self, trial: Trial) -> Diagnosis:
        if self.found.goal.on_a_step(trial):
            return a_step(trial.estimate.rate, trial.verdict_rate)
        return diagnose(trial.scenario, trial.tally, self._favour(trial))

    def _favour(self, trial: Trial) -> Side:
        return Side.REBEL if self.found.goal.rate_of(trial) < self.found.goal.target else Side.IMPERIAL

    def _can_build_on(self, miss: Trial) -> bool:
        return (
            len(miss.changes) < min(_MOST_LEVERS, len(self.found.goal.levers))
            and self._worth_trying(miss.steps + 1)
            # One coarse change may go too far. To take a later one back would only be chasing luck.
            and (len(miss.changes) < 2 or self._favour(miss) is miss.changes[-1].favour)
        )

    def _spent(self) -> bool:
        goal, offers = self.found.goal, self.found.offers
        if offers:
            return len(offers) >= goal.most_offers or (
                goal.offers is None and self.found.games > _ENOUGH * goal.games
            )
        return self.found.games > _TOO_MANY * max(goal.games, 100)

    def _try_each_lever(self, base: Trial) -> None:
        """Those that bear on what is wrong come first, and the rest only if they got nowhere."""
        goal, diagnosis = self.found.goal, self._diagnosis(base)
        levers = dict.fromkeys((*diagnosis.levers, *(Lever if diagnosis.others_help else ())))
        missed = len(self.misses)

        def promising() -> list[Trial]:
            return [one for one in self.misses[missed:] if self._shortfall(one) < self._shortfall(base) / 2]

        for lever in levers:
            if lever not in goal.levers or any(lever is done.lever for done in base.changes):
                continue
            if lever not in diagnosis.levers and not self.found.offers and promising():
                return
            for ladder in ladders(base.scenario, lever, self._favour(base)):
                if self._spent():
                    return
                worthy = takewhile(lambda change: self._worth_trying(base.steps + change.steps), ladder)
                rungs = [replace(one, favour=self._favour(base)) for one in worthy]
                least = min((one.steps for one in promising() if self._can_build_on(one)), default=math.inf)
                small = sum(base.steps + one.steps <= least + _FINISHING_STEPS for one in rungs)
                self._try_ladder(base, rungs[:small])
                self.waiting.append((base, rungs[small:]))

    def _try_ladder(self, base: Trial, rungs: list[Change]) -> None:
        """If a change that seemed to do misses on fresh seeds, the rungs on the target's side are tried."""
        while rungs:
            candidates, rungs = self._climb(base, rungs)
            if not candidates:
                return
            for candidate in candidates:
                if self.found.goal.met_by(trial := self._confirm(candidate)):
                    return
                self.misses.append(trial)
            if self._spent():
                return
            steps, too_far = trial.changes[-1].steps, self._favour(trial) is not self._favour(base)
            rungs = [rung for rung in rungs if (rung.steps < steps) is too_far]

    def _worth_trying(self, steps: int) -> bool:
        offers = self.found.offers
        return not offers or steps <= max(_SMALL_STEPS, 2 * offers[0].steps)

    def _climb(self, base: Trial, rungs: list[Change]) -> tuple[list[Trial], list[Change]]:
        """The changes that met the goal on the search's own seeds, smallest first; and the rungs still open.

        The first rung is tried. If it does much, the next is the one that its slope points to; if little,
        the last, so that a lever which does nothing is soon done with. The rest is bisection.
        """
        goal, hits, still_open = self.found.goal, list[Trial](), list(rungs)
        sign = 1 if self._favour(base) is Side.REBEL else -1
        wanted: float | None = 0.0
        while rungs:
            at = (len(rungs) - 1) // 2
            if wanted is not None:
                at = min((abs(rung.steps - wanted), number) for number, rung in enumerate(rungs))[1]
            change, smaller, larger = rungs[at], rungs[:at], rungs[at + 1 :]
            still_open.remove(change)
            if not _is_legal(change.scenario):
                rungs = smaller + larger
                continue
            trial = self._screen(Trial((*base.changes, change), change.scenario, self.seed, 0, 0, self.plans))
            short = sign * (goal.target - trial.estimate.rate)
            if goal.met_by(trial):
                hits.append(trial)
            else:
                self.misses.append(trial)
                still_open = [one for one in still_open if (one.steps > change.steps) is (short > 0)]
            rungs = larger if short > goal.tolerance else smaller
            gained = self._shortfall(base) - short
            wanted = (
                change.steps * self._shortfall(base) / max(gained, 1e-3)
                if short > goal.tolerance and wanted is not None
                else None
            )
        return sorted(hits, key=lambda trial: trial.steps), still_open

    def _screen(self, trial: Trial) -> Trial:
        """All candidates meet the same dice, and a clear miss is dropped after a few games."""
        self.found = replace(self.found, tried=self.found.tried + 1)
        self._announce(_("Trying: {change}").format(change=trial.description))
        return self._gauge.screened(trial)

    def _confirm(self, trial: Trial) -> Trial:
        goal, nearest = self.found.goal, self.found.nearest
        if trial.seed == self.seed:
            self._announce(_("Confirming on fresh seeds: {change}").format(change=trial.description))
            trial = self._afresh(trial, self._plans_for(trial))
            if not goal.met_by(trial):
                # Its own games may have shown that the plans were at fault, and not the change.
                self.plans, rate = self.referee.choice(trial.scenario)
                if self.plans != trial.plans and goal.allows(rate):
                    trial = self._afresh(trial, self.plans)
        if goal.met_by(trial):
            offers = sorted((*self.found.offers, trial), key=lambda one: (one.steps, self._shortfall(one)))
            self.found = replace(self.found, offers=tuple(offers[: goal.most_offers]), nearest=None)
        elif not self.found.offers and self._helps(trial):
            self.found = replace(self.found, nearest=min(trial, nearest or trial, key=self._shortfall))
        return trial

    def _afresh(self, trial: Trial, plans: Pairing | None) -> Trial:
        self.confirmations += 1
        fresh = nearby_seed(self.seed, self.confirmations)
        return self._gauge.confirmed(Trial(trial.changes, trial.scenario, fresh, 0, 0, plans))

    def _helps(self, trial: Trial) -> bool:
        """Whether it is nearer to the target than the mission as it stands, by more than luck."""
        start = self.found.baseline
        assert start
        _change, low, high = difference(start.wins, start.games, trial.wins, trial.games)
        return (low > 0 or high < 0) and self._shortfall(trial) < self._shortfall(start)

    def _plans_for(self, trial: Trial, share: float = _CHOOSING) -> Pairing | None:
        for games in self.referee.compare_plans(trial.scenario, round(share * self.found.goal.games)):
            self._count(games)
        self.plans = self.referee.choice(trial.scenario).plans
        return self.plans

    def _count(self, games: int) -> None:
        self.found = replace(self.found, games=self.found.games + games)
        self._announce(self.found.activity)

    def _shortfall(self, trial: Trial) -> float:
        return abs(self.found.goal.rate_of(trial) - self.found.goal.target)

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
