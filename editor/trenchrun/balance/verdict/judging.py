"""Reaches a verdict: chooses each side's plans, and then measures them on fresh seeds."""

from bisect import bisect
from collections import defaultdict
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import accumulate
from math import ceil, hypot, sqrt

from trenchrun.ai.levels import Level
from trenchrun.balance.games import Match
from trenchrun.balance.seeds import VERDICT_GAMES, nearby_seed
from trenchrun.balance.simulation import Report, Series, played
from trenchrun.balance.statistics import Estimate, Z, difference, wilson
from trenchrun.balance.tally import Tally
from trenchrun.balance.verdict.choosing import Effort, choose_plans, contest_for, play_more, with_plans
from trenchrun.balance.verdict.equilibrium import Contest, Pairing, Solution
from trenchrun.balance.verdict.nudges import Layout, in_turn, nudged_layouts
from trenchrun.balance.verdict.spread import spread
from trenchrun.balance.verdict.steps import Slope, slopes
from trenchrun.balance.workers import WorkerLost, Workers
from trenchrun.cards.squad import Side
from trenchrun.errors import Cancelled, TrenchRunError
from trenchrun.language import _
from trenchrun.scenario.model import Scenario

OTHER_LEVELS = {Level.BEGINNER: 0.027, Level.CAREFUL: 0.068}
"""With the share of the games that each gets."""
_EVERY_PAIRING, _EACH_STEP, _STEPS = 0.05, 0.05, 6
"""Shares of the games that choose the plans: first among all pairings, then among those in doubt."""
_MEASURING, _AS_DRAWN = 0.42, 0.035
"""And the shares that give the rate, and that play the layout as drawn."""
_SECOND_LOOK = 4
"""Times as many games in all for a layout that seems to lie far from those around it."""
_FAR = 0.15
_PASSES = 6
"""The measuring games are played in this many like parts, and the plans are chosen again before each."""
_CHALLENGES = 2
"""After this many of them, one more step's games go to the pairings that are still in doubt."""
_FOREGONE = 0.08
"""Once the interval lies this near to always or never, more games decide nothing."""
_GOLDEN = (sqrt(5) - 1) / 2


@dataclass(frozen=True)
class Verdict:
    scenario: Scenario
    seed: int
    planned: int
    layouts: list[Layout] = field(compare=False, repr=False)
    contest: Contest
    """Every quick game on the nudged layouts. Those played only to choose plans are no part of the rate."""
    chosen: Solution | None = None
    report: Report | None = None
    """The games of the two best plans on the layout exactly as drawn, which `simulate` repeats."""
    as_drawn: Tally = field(default_factory=Tally)
    """Those, and the games there of any other plans that a side mixes in. They are no part of the rate."""
    nudged: dict[int, Tally] = field(default_factory=dict)
    """The measuring games, by the number of their layout."""
    levels: dict[Level, Tally] = field(default_factory=dict)
    finished: bool = False
    interruption: TrenchRunError | None = field(default=None, compare=False)

    @property
    def measured(self) -> list[Tally]:
        return list(self.nudged.values())

    @property
    def games(self) -> int:
        tallies = self.as_drawn, *self.levels.values()
        return self.contest.games + sum(tally.games for tally in tallies)

    @cached_property
    def solution(self) -> Solution:
        return self.chosen or self.contest.solution

    @cached_property
    def slopes(self) -> list[Slope]:
        return slopes([(self.layouts[number], tally) for number, tally in self.nudged.items()])

    @property
    def drawn_rate(self) -> float:
        return self.as_drawn.wins(Side.REBEL) / self.as_drawn.games

    @property
    def _measured_score(self) -> tuple[int, int]:
        """The Rebels' wins, and the games."""
        return sum(one.wins(Side.REBEL) for one in self.measured), sum(one.games for one in self.measured)

    @property
    def drawn_gain(self) -> Estimate:
        """What the layout exactly as drawn gives the Rebels, above those around it."""
        return difference(*self._measured_score, self.as_drawn.wins(Side.REBEL), self.as_drawn.games)

    @property
    def differs_as_drawn(self) -> bool:
        """By more than luck."""
        _gain, low, high = self.drawn_gain
        return not low <= 0 <= high

    @property
    def is_far_as_drawn(self) -> bool:
        return self.differs_as_drawn and abs(self.drawn_gain.rate) >= _FAR

    @property
    def dice_alone(self) -> Estimate:
        """Until the plans are chosen, a first estimate from the games that choose them."""
        found, (wins, games) = self.solution, self._measured_score
        early = sum(map(self.contest.played, found.pairings)) - games
        if games < early and not self.finished:
            return wilson(wins + round(found.rate * (early - games)), early)
        return wilson(wins, games)

    @cached_property
    def rate(self) -> Estimate:
        """The Rebels' win rate at the quick level. Its interval covers the dice, the nudges and the plans.

        It reaches the rate as drawn wherever that is reported, since a printed mat has that layout.
        """
        rate, low, high = self._widened(self.dice_alone)
        drawn = self.drawn_rate if self.differs_as_drawn else rate
        return Estimate(rate, min(low, drawn), max(high, drawn))

    def rate_at(self, level: Level) -> Estimate | None:
        if level is Level.QUICK:
            return self.rate
        tally = self.levels.get(level)
        return self._widened(wilson(tally.wins(Side.REBEL), tally.games)) if tally else None

    @cached_property
    def zone_spread(self) -> float:
        """The standard deviation of the Rebels' rate between the layouts, the one as drawn among them."""
        scores = [(one.wins(Side.REBEL), one.games) for one in (*self.measured, self.as_drawn) if one.games]
        return spread(scores, self.dice_alone.rate)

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
    games: int = VERDICT_GAMES,
) -> Verdict:
    """The result is the same whatever the workers. An interruption is returned with what is known."""
    verdict = Verdict(scenario, seed, games, nudged_layouts(scenario), contest_for(Match(scenario)))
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
    """Up to 45 games in 100 choose the plans, about as many measure them, and the rest show what matters."""
    match, games, contest = Match(verdict.scenario), verdict.planned, verdict.contest
    effort = Effort(
        max(1, int(_EVERY_PAIRING * games / len(contest.pairings))), int(_EACH_STEP * games), _STEPS
    )
    layouts = [layout.scenario for layout in verdict.layouts]
    for contest in choose_plans(match, contest, verdict.seed, effort, workers, layouts):  # noqa: B020
        yield (verdict := replace(verdict, contest=contest))
    each, fresh = max(1, int(_MEASURING * games / _PASSES)), nearby_seed(verdict.seed, 2)
    for part in range(_PASSES):
        # A plan that luck picked loses its place. No game counts for plans that it helped to choose.
        chosen, numbers = contest.solution, range(each * part, each * (part + 1))
        for layout, pairing, tally in _mixed(match, layouts, chosen, fresh, numbers, workers):
            contest = contest.plus(pairing, tally.wins(Side.REBEL), tally.games)
            nudged = {**verdict.nudged, layout: verdict.nudged.get(layout, Tally()) + tally}
            yield (verdict := replace(verdict, contest=contest, chosen=chosen, nudged=nudged))
        if verdict.dice_alone.high < _FOREGONE or verdict.dice_alone.low > 1 - _FOREGONE:
            games //= 5
            break
        if part < _CHALLENGES:
            due = contest.undecided(effort.step)
            for contest in play_more(match, contest, verdict.seed, due, workers, layouts):  # noqa: B020
                yield (verdict := replace(verdict, contest=contest))
    first = max(1, int(_AS_DRAWN * games))
    for numbers in (range(first), range(first, _SECOND_LOOK * first)):
        for verdict in _as_drawn(verdict, chosen, numbers, workers):  # noqa: B020
            yield verdict
        if not verdict.is_far_as_drawn:
            break
    for number, (level, share) in enumerate(OTHER_LEVELS.items(), 3):
        both, numbers = replace(match, rebel=level, imperial=level), range(max(1, round(share * games)))
        for _layout, _pairing, tally in _mixed(
            both, layouts, chosen, nearby_seed(verdict.seed, number), numbers, workers
        ):
            levels = {**verdict.levels, level: verdict.levels.get(level, Tally()) + tally}
            yield (verdict := replace(verdict, levels=levels))


def _mixed(
    match: Match, layouts: list[Scenario], chosen: Solution, seed: int, numbers: range, workers: Workers
) -> Iterator[tuple[int, Pairing, Tally]]:
    """Those games of a seed, shared among the layouts and a mixture's pairings. Each batch names its own.

    A small change in the mixture changes the plans of only a few games.
    """
    pairings = sorted(chosen.pairings)
    bounds = list(accumulate(map(chosen.pairings.__getitem__, pairings[:-1])))
    games: dict[tuple[int, Pairing], list[int]] = defaultdict(list)
    for layout, some in in_turn(numbers).items():
        for number in some:
            games[layout, pairings[bisect(bounds, number * _GOLDEN % 1)]].append(number)
    series = [
        Series(with_plans(replace(match, scenario=layouts[layout]), pairing), seed, some)
        for (layout, pairing), some in games.items()
    ]
    places = list(games)
    return ((*places[number], tally) for number, tally in played(series, workers))


def _as_drawn(verdict: Verdict, chosen: Solution, numbers: range, workers: Workers) -> Iterator[Verdict]:
    """Each pairing plays its share of those games."""
    series = [
        Series(
            with_plans(Match(verdict.scenario), pairing),
            nearby_seed(verdict.seed, 1 + 20 * number),
            range(ceil(share * numbers.start), ceil(share * numbers.stop)),
            maps=number == 0,
        )
        for number, (pairing, share) in enumerate(chosen.pairings.items())
    ]
    report = verdict.report or Report(series[0].match, series[0].seed, 0)
    for number, tally in played(series, workers):
        if number == 0:
            report = replace(report, tally=report.tally + tally, planned=report.planned + tally.games)
        yield (verdict := replace(verdict, as_drawn=verdict.as_drawn + tally, report=report))
