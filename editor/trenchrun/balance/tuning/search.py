"""Searches for the smallest legal changes that bring the Rebels' win rate to a target."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from functools import cached_property

from trenchrun.balance.games import Match
from trenchrun.balance.seeds import nearby_seed
from trenchrun.balance.statistics import difference, wilson
from trenchrun.balance.tuning.changes import description_of
from trenchrun.balance.tuning.forecast import Forecast, Prospect
from trenchrun.balance.tuning.measuring import Gauge, Hurdle
from trenchrun.balance.tuning.pool import Pool
from trenchrun.balance.tuning.referee import ComputerReferee, Referee
from trenchrun.balance.tuning.trials import Goal, Trial, Tuning
from trenchrun.balance.tuning.versions import Version
from trenchrun.balance.verdict.equilibrium import Pairing
from trenchrun.balance.workers import WorkerLost, Workers
from trenchrun.cards.squad import Side
from trenchrun.errors import Cancelled
from trenchrun.language import _

_SMALL_STEPS = 4
"""A change that is this small is not trimmed. Beside an offer in hand, it is still worth trying, as is one
of at most twice that offer."""
_TOO_MANY = 12.0
"""Times the games that confirm an offer. The search has so many for each offer that it seeks."""
_CHOOSING = 0.25
"""The share of those games that chooses a version's plans."""
_CHECKING = 1.0
"""Likewise, for choosing the plans again before a mission is said to need no change."""
_A_MISS = 0.15
"""And the share that it takes to see a wide miss."""
_LIKELY = 0.2
"""With this chance of being confirmed, a version is screened no further: fresh games will tell as much."""
_LONG_SHOT = 0.03
"""With this chance, a simpler version of the same change is screened first."""
_LAST_TRIES = 3
"""With no offer, so many of the nearest misses may be measured afresh."""


def tune(
    match: Match, goal: Goal, seed: int, workers: Workers, progress: Callable[[Tuning], None] | None = None
) -> Tuning:
    """If it is interrupted, the result holds the offers that were confirmed by then."""
    return search(match, goal, seed, ComputerReferee(match, seed, workers), progress)


def search(
    match: Match, goal: Goal, seed: int, referee: Referee, progress: Callable[[Tuning], None] | None = None
) -> Tuning:
    state = _Search(Tuning(match, goal), seed, referee, progress, Pool(goal))
    try:
        state.run()
    except KeyboardInterrupt:
        return replace(state.found, interruption=Cancelled(_("Stopped.")))
    except (Cancelled, WorkerLost) as error:
        return replace(state.found, interruption=error)
    return state.found


@dataclass
class _Search:
    """Gives the next few games to the version that is then the best bet, by its chance and its size."""

    found: Tuning
    seed: int
    referee: Referee
    progress: Callable[[Tuning], None] | None
    pool: Pool
    played: list[Version] = field(default_factory=list)
    """The mission as it stands, and then each version that has been tried."""
    offered: list[Version] = field(default_factory=list)
    chosen: dict[Version, Pairing | None] = field(default_factory=dict)
    """The best plans of each version in which they have been compared."""
    trimmed: set[Version] = field(default_factory=set)
    latest: Pairing | None = None
    """The plans last chosen, with which any other version is played."""

    @cached_property
    def _gauge(self) -> Gauge:
        return Gauge(self.found.goal, self.referee, self._count)

    def run(self) -> None:
        self._announce(_("Measuring the mission as it stands."))
        baseline = self._baseline(start := Version(self.found.match.scenario))
        self.found = replace(self.found, baseline=baseline)
        if self.found.already_met:
            return
        favour = self.found.goal.short_side(self.found.goal.rate_of(baseline))
        diagnosis = self.found.goal.diagnosis(baseline, favour)
        self.found = replace(self.found, diagnosis=diagnosis)
        self.pool.build_on(start, diagnosis, favour)
        self._find_a_lever(favour)
        confirming = None
        while not self._spent():
            prospects = self._prospects()
            best = max(prospects, key=lambda one: self._worth(one, prospects[one]), default=None)
            if confirming and confirming is not best:
                # Its own games may have shown that the plans were at fault, and not the change.
                self._choose_plans(confirming)
                confirming = None
            elif not best:
                if self.found.offers or not self.pool.grow_past_a_dead_end():
                    break
            elif best.trials and best not in self.trimmed:
                self._trim(best)
            elif unsure := self._to_screen(best, prospects):
                self._screen(unsure)
            elif best not in self.chosen:
                self._compare_plans(best)
            else:
                self._confirm(confirming := best)
        if not self.found.offers:
            self._find_the_nearest()

    def _baseline(self, start: Version) -> Trial:
        """A lopsided mission looks fair if luck gave its stronger side a poor plan, so that is checked."""
        self.played.append(start)
        self._compare_plans(start)
        for measure in (self._gauge.at_a_glance, self._gauge.as_it_stands):
            if not self.found.goal.met_by(trial := self._measured(start, measure)):
                continue
            self._compare_plans(start, _CHECKING)
            return self._measured(start, self._gauge.as_it_stands)
        return trial

    def _measured(self, version: Version, measure: Callable[[Trial], Trial]) -> Trial:
        """All versions meet the same dice here."""
        plans = self._plans(version)
        trial = measure(version.screenings.get(plans) or version.unplayed(self.seed, plans))
        version.screenings[plans] = trial
        return trial

    def _find_a_lever(self, favour: Side) -> None:
        """Games that one side always loses give the forecast nothing, so levers are pulled all the way.

        The likeliest goes first, since the search then builds on whichever first gives that side some wins.
        """
        while not self._spent() and all(self._gauge.is_hopeless(one.trials, favour) for one in self.played):
            self.pool.grow(self._rates(self._forecast()))
            if untried := [one for one in self.pool.open if not one.trials]:
                levers = max(untried, key=lambda one: one.aptness).levers
                alike = (one for one in untried if one.levers == levers)
                self._screen(max(alike, key=lambda one: (one.aptness, one.steps)))
            elif not self.pool.grow_past_a_dead_end():
                return

    def _spent(self) -> bool:
        goal, offers, games = self.found.goal, len(self.found.offers), self.found.games
        return offers >= goal.offers or games > _TOO_MANY * max(goal.games, 100) * (offers + 1)

    def _forecast(self) -> Forecast:
        return Forecast((score for version in self.played for score in version.scores()), self.found.goal)

    def _rates(self, forecast: Forecast) -> dict[Version, float]:
        tried = self.played[1:]
        return dict(
            zip(tried, forecast.rates([(one.recipe, self._plans(one)) for one in tried]), strict=True)
        )

    def _prospects(self) -> dict[Version, Prospect]:
        """For each version that is still open. Those tried are first built on."""
        forecast = self._forecast()
        self.pool.grow(self._rates(forecast))
        versions = list(filter(self._is_open, self.pool.open))
        bets = [(one.recipe, self._plans(one)) for one in versions]
        return dict(zip(versions, forecast.prospects(bets, list(map(self._hurdles, versions))), strict=True))

    def _plans(self, version: Version) -> Pairing | None:
        return self.chosen.get(version, self.latest)

    def _hurdles(self, version: Version) -> tuple[Hurdle, Hurdle]:
        trial = version.confirmations.get(self._plans(version))
        return self._gauge.hurdles(trial) if trial else self._gauge.first_hurdles

    def _is_open(self, version: Version) -> bool:
        trial, offers = version.confirmations.get(self._plans(version)), self.found.offers
        if trial and self._gauge.is_settled(trial):
            return False
        if offers and version.steps > max(_SMALL_STEPS, 2 * offers[0].steps):
            return False
        return not any(map(version.pulls_all_of, self.offered))

    def _worth(self, version: Version, prospect: Prospect) -> float:
        """Its chance for each game that it would take. A wide miss soon shows, so an unknown is cheap."""
        left = sum(hurdle.games for hurdle in self._hurdles(version))
        share = left / self.found.goal.games + _CHOOSING * (version not in self.chosen)
        return version.welcome * prospect.chance / (_A_MISS + prospect.lasting * share)

    def _to_screen(self, best: Version, prospects: dict[Version, Prospect]) -> Version | None:
        """What needs a few games before the best bet is given many: itself, or a simpler version of it."""
        if self._plans(best) in best.confirmations:
            return None
        if not best.trials or (prospects[best].chance < _LIKELY and not self._gauge.is_screened(best.trials)):
            return best
        simpler = [one for one in prospects if one.welcome > best.welcome and best.pulls_all_of(one)]
        rivals = best.rivals(simpler)
        for one in sorted(simpler, key=lambda one: -one.welcome):
            if (one in rivals or prospects[one].chance > _LONG_SHOT) and self._gauge.may_still_do(one.trials):
                return one
        return None

    def _trim(self, version: Version) -> None:
        """Where a lever is pulled far, looks for the least that will do of each, by halving.

        A lever may stop helping long before its end, which the forecast would learn only a rung at a time.
        """
        self.trimmed.add(version)
        if all(change.steps <= _SMALL_STEPS for change in version.changes):
            return
        for place, ladder in enumerate(version.ladders):
            rungs = list(map(self.pool.add, version.shortened(self.found.match.scenario, place)))
            while rungs := [one for one in rungs if one in self.pool.open]:
                middle = len(rungs) // 2
                rung = rungs[middle]
                if not rung.trials:
                    self._screen(rung)  # One that the pool does not admit stays unplayed.
                if rung.trials and not self._gauge.falls_short(rung.trials[-1], ladder.favour):
                    version, rungs = rung, rungs[:middle]
                else:
                    rungs = rungs[middle + 1 :]

    def _screen(self, version: Version) -> None:
        if not version.trials:
            if not self.pool.admits(version):
                return
            self.played.append(version)
            self.found = replace(self.found, tried=self.found.tried + 1)
        self._announce(_("Trying: {change}").format(change=description_of(version.changes)))
        trial = self._measured(version, self._gauge.screened_further)
        if self._gauge.is_far_off(version.trials):
            self.pool.rule_out(version, self.found.goal.short_side(trial.estimate.rate))
        for other in filter(version.plays_like, self.played):
            self.pool.drop_idle_steps(*sorted((version, other), key=lambda one: one.steps))

    def _compare_plans(self, version: Version, share: float = _CHOOSING) -> None:
        if version.changes:
            self._announce_confirming(version.trials[0])
        for bout in self.referee.compare_plans(version.scenario, round(share * self.found.goal.games)):
            version.bouts.append(bout)
            self._count(bout.games)
        self._choose_plans(version)

    def _choose_plans(self, version: Version) -> None:
        self.latest = self.chosen[version] = self.referee.choice(version.scenario)

    def _confirm(self, version: Version) -> Trial:
        """One more stage of that."""
        plans, begun = self._plans(version), sum(len(one.confirmations) for one in self.played)
        trial = version.confirmations.get(plans) or version.unplayed(nearby_seed(self.seed, begun + 1), plans)
        self._announce_confirming(trial)
        trial = version.confirmations[plans] = self._gauge.confirmed_further(trial)
        if self._gauge.is_settled(trial) and self.found.goal.met_by(trial):
            self.offered.append(version)
            offers = sorted((*self.found.offers, trial), key=lambda one: (one.steps, self._shortfall(one)))
            self.found = replace(self.found, offers=tuple(offers))
        return trial

    def _find_the_nearest(self) -> None:
        rates, target = self._rates(self._forecast()), self.found.goal.target
        helpful = (one for one in rates if any(map(self._helps, one.trials)))
        for version in sorted(helpful, key=lambda one: abs(rates[one] - target))[:_LAST_TRIES]:
            if version not in self.chosen:
                self._compare_plans(version)
            while not self._gauge.is_settled(trial := self._confirm(version)):
                pass
            if self.found.offers:
                return
            if self._helps(trial):
                break
        fresh = (one.confirmations.get(self._plans(one)) for one in self.played)
        misses = filter(self._helps, filter(self._gauge.is_settled, filter(None, fresh)))
        self.found = replace(self.found, nearest=min(misses, key=self._worst_shortfall, default=None))

    def _helps(self, trial: Trial) -> bool:
        """Whether it is nearer to the target than the mission as it stands, by more than luck."""
        start, goal = self.found.baseline, self.found.goal
        assert start
        change, low, high = difference(*goal.score_of(start), *goal.score_of(trial))
        luck = change - low if change > 0 else high - change
        return self._shortfall(start) - self._shortfall(trial) > luck

    def _announce_confirming(self, trial: Trial) -> None:
        self._announce(_("Confirming on fresh seeds: {change}").format(change=trial.description))

    def _count(self, games: int) -> None:
        self.found = replace(self.found, games=self.found.games + games)
        self._announce(self.found.activity)

    def _shortfall(self, trial: Trial) -> float:
        return abs(self.found.goal.rate_of(trial) - self.found.goal.target)

    def _worst_shortfall(self, trial: Trial) -> float:
        """That its games allow, so that a few lucky ones do not outweigh many."""
        goal = self.found.goal
        _rate, low, high = wilson(*goal.score_of(trial))
        return max(goal.target - low, high - goal.target)

    def _announce(self, activity: str) -> None:
        self.found = replace(self.found, activity=activity)
        if self.progress:
            self.progress(self.found)
