"""Plays the games of a search, with each side on its best plan for the version in hand."""

from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple, Protocol

from trenchrun.balance.games import Match
from trenchrun.balance.seeds import nearby_seed
from trenchrun.balance.simulation import Series, played
from trenchrun.balance.tally import Tally
from trenchrun.balance.verdict.choosing import Effort, choose_plans, contest_for, with_plans
from trenchrun.balance.verdict.equilibrium import Contest, Pairing
from trenchrun.balance.verdict.nudges import in_turn, nudged_layouts
from trenchrun.balance.workers import Workers
from trenchrun.cards.squad import Side
from trenchrun.scenario.model import Scenario

_STEPS = 4
"""The games for choosing plans are played in this many parts, each where the doubt is then greatest."""
_CHOOSING_SEEDS, _NEARBY_SEEDS = 1000, 2000


class Bout(NamedTuple):
    """A batch of games of plan against plan, on nudged layouts."""

    plans: Pairing
    wins: int
    games: int


class Referee(Protocol):
    def compare_plans(self, scenario: Scenario, games: int) -> Iterator[Bout]:
        """Plays about this many games of plan against plan, as a verdict does."""

    def choice(self, scenario: Scenario) -> Pairing | None:
        """Each side's best plan, by all the games so far."""

    def play(self, scenario: Scenario, plans: Pairing | None, seed: int, numbers: range) -> Iterator[Tally]:
        """Those games of a seed's series, a batch at a time."""

    def play_nearby(
        self, scenario: Scenario, plans: Pairing | None, seed: int, numbers: range
    ) -> Iterator[Tally]:
        """The same, shared among the nudged layouts that a verdict plays."""


class ComputerReferee:
    """It keeps the score of each version, nudged or as drawn, so whatever is played tells on the plans."""

    def __init__(self, match: Match, seed: int, workers: Workers) -> None:
        self._match, self._seed, self._workers = match, nearby_seed(seed, _CHOOSING_SEEDS), workers
        self._contests: dict[Scenario, Contest] = {}

    def compare_plans(self, scenario: Scenario, games: int) -> Iterator[Bout]:
        match, last = replace(self._match, scenario=scenario), self._informed(scenario)
        first = 0 if last.earlier else max(1, games // 2 // len(last.pairings))
        self._seed = nearby_seed(self._seed, 1)
        effort = Effort(first, games // _STEPS, _STEPS)
        layouts = [layout.scenario for layout in nudged_layouts(scenario)]
        for contest in choose_plans(match, last, self._seed, effort, self._workers, layouts):
            for plans, (wins, played_now) in contest.results.items():
                won, played_before = last.results.get(plans, (0, 0))
                if played_now > played_before:
                    yield Bout(plans, wins - won, played_now - played_before)
            last = self._contests[scenario] = contest

    def choice(self, scenario: Scenario) -> Pairing:
        return self._informed(scenario).solution.best

    def play(self, scenario: Scenario, plans: Pairing | None, seed: int, numbers: range) -> Iterator[Tally]:
        return self._scored(scenario, plans, [Series(self._match_on(scenario, plans), seed, numbers)])

    def play_nearby(
        self, scenario: Scenario, plans: Pairing | None, seed: int, numbers: range
    ) -> Iterator[Tally]:
        layouts, seed = nudged_layouts(scenario), nearby_seed(seed, _NEARBY_SEEDS)
        series = [
            Series(self._match_on(layouts[layout].scenario, plans), seed, some)
            for layout, some in in_turn(numbers).items()
        ]
        return self._scored(scenario, plans, series)

    def _scored(self, scenario: Scenario, plans: Pairing | None, series: list[Series]) -> Iterator[Tally]:
        for _number, tally in played(series, self._workers):
            if plans:
                contest = self._own(scenario)
                self._contests[scenario] = contest.plus(plans, tally.wins(Side.REBEL), tally.games)
            yield tally

    def _match_on(self, scenario: Scenario, plans: Pairing | None) -> Match:
        match = replace(self._match, scenario=scenario)
        return with_plans(match, plans) if plans else match

    def _own(self, scenario: Scenario) -> Contest:
        return self._contests.get(scenario) or contest_for(replace(self._match, scenario=scenario))

    def _informed(self, scenario: Scenario) -> Contest:
        """Its own games, after those of each version in which the same plans were compared."""
        own, earlier = self._own(scenario), None
        for other in self._contests.values():
            if other is not own and len(other.results) > 1 and {*other.pairings} == {*own.pairings}:
                earlier = replace(other, earlier=earlier)
        return replace(own, earlier=earlier)
