"""Reaches a verdict: chooses each side's plans, and then measures them on fresh seeds."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field, replace
from functools import cached_property
from math import hypot, sqrt
from statistics import fmean, pvariance

from trenchrun.ai.levels import Level
from trenchrun.balance.games import Match
from trenchrun.balance.seeds import nearby_seed
from trenchrun.balance.simulation import Report, Series, played
from trenchrun.balance.statistics import Estimate, Z, wilson
from trenchrun.balance.tally import Tally
from trenchrun.balance.verdict.choosing import Effort, choose_plans, contest_for, with_plans
from trenchrun.balance.verdict.equilibrium import Contest, Pairing, Solution
from trenchrun.balance.verdict.nudges import CENTRE, NUDGES, Nudge, Slope, slopes
from trenchrun.balance.workers import WorkerLost, Workers
from trenchrun.cards.squad import Side
from trenchrun.errors import Cancelled, TrenchRunError
from trenchrun.language import _
from trenchrun.scenario.model import Scenario

GAMES = 2200
"""The most that a verdict plays, unless it is asked for more or fewer."""
OTHER_LEVELS = (Level.BEGINNER, Level.CAREFUL)
_PASSES = 4
"""The measuring games are played in this many like parts."""
_FOREGONE = 0.08
"""Once the interval lies this near to always or never, more games decide nothing."""


@dataclass(frozen=True)
class Verdict:
    scenario: Scenario
    seed: int
    planned: int
    contest: Contest
    """The games that chose the plans. They are no part of the rate."""
    chosen: Solution | None = None
    report: Report | None = None
    """The measuring games of the two best plans on the layout as it stands, which `simulate` repeats."""
    centre: Tally = field(default_factory=Tally)
    """All the measuring games on the layout as it stands."""
    nudged: dict[Nudge, Tally] = field(default_factory=dict)
    levels: dict[Level, Tally] = field(default_factory=dict)
    finished: bool = False
    interruption: TrenchRunError | None = field(default=None, compare=False)

    @property
    def measured(self) -> list[Tally]:
        return [tally for tally in (self.centre, *self.nudged.values()) if tally.games]

    @property
    def games(self) -> int:
        return self.contest.games + sum(tally.games for tally in (*self.measured, *self.levels.values()))

    @cached_property
    def solution(self) -> Solution:
        return self.chosen or self.contest.solve()

    @cached_property
    def slopes(self) -> list[Slope]:
        return slopes(self.nudged)

    @property
    def dice_alone(self) -> Estimate:
        """Until the plans are chosen, a first estimate from the games that choose them."""
        found = self.solution
        early = sum(map(self.contest.played, found.pairings))
        games = sum(tally.games for tally in self.measured)
        wins = sum(tally.wins(Side.REBEL) for tally in self.measured)
        if games < early and not self.finished:
            return wilson(wins + round(found.rate * (early - games)), early)
        return wilson(wins, games)

    @cached_property
    def rate(self) -> Estimate:
        """The Rebels' win rate at the quick level. Its interval covers the dice, the nudges and the plans."""
        return self._widened(self.dice_alone)

    def rate_at(self, level: Level) -> Estimate | None:
        if level is Level.QUICK:
            return self.rate
        tally = self.levels.get(level)
        return self._widened(wilson(tally.wins(Side.REBEL), tally.games)) if tally else None

    @cached_property
    def zone_spread(self) -> float:
        """The standard deviation between the nudged layouts, less what the dice alone would give."""
        if len(tallies := self.measured) < 2:
            return 0.0
        rates = [tally.wins(Side.REBEL) / tally.games for tally in tallies]
        luck = fmean(rates) * (1 - fmean(rates)) * fmean(1 / tally.games for tally in tallies)
        return sqrt(max(0.0, pvariance(rates) * len(rates) / (len(rates) - 1) - luck))

    def _widened(self, estimate: Estimate) -> Estimate:
        found, (rate, low, high) = self.solution, estimate
        rebel, imperial = self.contest.rivals(found)
        below = found.rate - min(found.rebel_rates[plan] for plan in (*rebel, *found.rebel))
        above = max(found.imperial_rates[plan] for plan in (*imperial, *found.imperial)) - found.rate
        zones = Z * self.zone_spread
        return Estimate(
            rate,
            max(0.0, rate - hypot(rate - low, zones, below)),
            min(1.0, rate + hypot(high - rate, zones, above)),
        )


def judge(
    scenario: Scenario,
    seed: int = 1,
    workers: Workers | None = None,
    progress: Callable[[Verdict], None] | None = None,
    games: int = GAMES,
) -> Verdict:
    """The result is the same whatever the workers. An interruption is returned with what is known."""
    verdict = Verdict(scenario, seed, games, contest_for(Match(scenario)))
    try:
        for verdict in _sharpening(verdict, workers or Workers()):  # noqa: B020
            if progress:
                progress(verdict)
    except KeyboardInterrupt:
        return replace(verdict, interruption=Cancelled(_("Stopped.")))
    except (Cancelled, WorkerLost) as error:
        return replace(verdict, interruption=error)
    return replace(verdict, finished=True)


def _sharpening(verdict: Verdict, workers: Workers) -> Iterator[Verdict]:
    """Of the games, a third choose the plans, half measure them, and a sixth try the other levels."""
    match, games, contest = Match(verdict.scenario), verdict.planned, verdict.contest
    effort = Effort(max(1, games // 10 // len(contest.pairings)), games // 17, 4)
    layouts = {nudge: Match(nudge.of(match.scenario)) for nudge in NUDGES}
    # A plan that is best only on the layout as it stands would be measured where it is not.
    measured = [*[match.scenario] * CENTRE, *(one.scenario for one in layouts.values())]
    for contest in choose_plans(match, contest, verdict.seed, effort, workers, layouts=measured):  # noqa: B020
        yield (verdict := replace(verdict, contest=contest))
    chosen = contest.solve()
    fresh = nearby_seed(verdict.seed, 1)
    verdict = replace(verdict, chosen=chosen, report=Report(with_plans(match, chosen.best), fresh, 0))
    each = max(1, games // 22 // _PASSES)
    for part in range(_PASSES):
        nudges: list[Nudge | None] = []
        series: list[Series] = []
        for number, (nudge, layout) in enumerate([(None, match), *layouts.items()], 1):
            count = each if nudge else CENTRE * each
            more = _mixed(layout, chosen, nearby_seed(verdict.seed, number), count * part, count * (part + 1))
            series += [one._replace(maps=nudge is None) for one in more]
            nudges += [nudge] * len(more)
        for number, tally in played(series, workers):
            yield (verdict := _with(verdict, nudges[number], series[number], tally))
        if verdict.dice_alone.high < _FOREGONE or verdict.dice_alone.low > 1 - _FOREGONE:
            games //= 3
            break
    for number, level in enumerate(OTHER_LEVELS, len(NUDGES) + 2):
        both = replace(match, rebel=level, imperial=level)
        for _number, tally in played(
            _mixed(both, chosen, nearby_seed(verdict.seed, number), 0, max(1, games // 12)), workers
        ):
            levels = {**verdict.levels, level: verdict.levels.get(level, Tally()) + tally}
            yield (verdict := replace(verdict, levels=levels))


def _mixed(match: Match, chosen: Solution, seed: int, start: int, stop: int) -> list[Series]:
    """Games `start` to `stop` of a mixture, shared among its pairings. No two of them meet the same seed."""

    def shares(games: int) -> dict[Pairing, int]:
        counts = dict.fromkeys(chosen.pairings, 0)
        for _game in range(games):
            counts[min(counts, key=lambda one: (counts[one] + 0.5) / chosen.pairings[one])] += 1
        return counts

    before, after = shares(start), shares(stop)
    return [
        Series(with_plans(match, one), nearby_seed(seed, 20 * number), range(before[one], after[one]))
        for number, one in enumerate(before)
    ]


def _with(verdict: Verdict, nudge: Nudge | None, series: Series, tally: Tally) -> Verdict:
    if nudge:
        return replace(verdict, nudged={**verdict.nudged, nudge: verdict.nudged.get(nudge, Tally()) + tally})
    report = verdict.report
    if report and series.seed == report.seed:
        report = replace(report, tally=report.tally + tally, planned=report.planned + tally.games)
    return replace(verdict, centre=verdict.centre + tally, report=report)
