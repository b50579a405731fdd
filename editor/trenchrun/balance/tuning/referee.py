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

_CARRIED = 0.4
"""What the games of the last version count for, in choosing the plans for the next."""
_PROOF = 0.7
"""Of the games for choosing, the share that a plan must have had to take the place of the one in hand."""
_LOPSIDED = 0.15
"""So far from even, the games say little of which plan will be best once the mission is changed."""
_CHOOSING_SEEDS, _NEARBY_SEEDS = 1000, 2000


class Choice(NamedTuple):
    plans: Pairing | None
    games: int
    """Played to make it."""


Known = tuple[Pairing, int, int]
"""The plans that a version has been played with, the Rebels' wins, and the games."""


class Referee(Protocol):
    def choose(self, scenario: Scenario, games: int, known: Known | None) -> Iterator[Choice]:
        """Ever better choices of plan, with about this many more games."""

    def play(self, scenario: Scenario, plans: Pairing | None, seed: int, numbers: range) -> Iterator[Tally]:
        """Those games of a seed's series, a batch at a time."""

    def play_nearby(
        self, scenario: Scenario, plans: Pairing | None, seed: int, games: int
    ) -> Iterator[Tally]:
        """So many games, shared among the nudged layouts that a verdict plays."""


class ComputerReferee:
    def __init__(self, match: Match, seed: int, workers: Workers) -> None:
        self._match, self._seed, self._workers = match, nearby_seed(seed, _CHOOSING_SEEDS), workers
        self._last: Contest | None = None

    def choose(self, scenario: Scenario, games: int, known: Known | None) -> Iterator[Choice]:
        """A small change seldom upsets the order of the plans, so it starts from what is known of them."""
        match, last = replace(self._match, scenario=scenario), self._last
        contest = contest_for(match)
        if last and not ({*last.pairings} == {*contest.pairings} and 0.1 < last.solution.rate < 0.9):
            last = None
        held, among, before = contest.pairings[0], None, 0
        if known and known[0] in contest.pairings:
            held, before, contest = known[0], known[2], contest.plus(*known)
            among = [one for one in contest.pairings if (one[0] is held[0]) != (one[1] is held[1])]
        effort = Effort(max(1, games // 2 // len(among or contest.pairings)), games // 4, 2)
        self._seed = nearby_seed(self._seed, 1)
        for contest in choose_plans(match, contest, self._seed, effort, self._workers, among):  # noqa: B020
            yield Choice(None, contest.games - before)
        while True:
            self._last = _merged(last, contest) if last else contest
            best = due = self._last.solution.best
            if best == held:
                break
            # Of several rivals one often looks best by luck, so it has to go on doing so.
            if not known and contest.played(held) < games // 4:
                due = held
            elif not known and _are_lopsided_alike(contest, held, best):
                best = held
                break
            elif contest.played(best) >= _PROOF * games:
                # And each side's new plan must have been held against its old one, with the same enemy.
                due = min((held[0], best[1]), (best[0], held[1]), key=contest.played)
                if contest.played(due) >= _PROOF * games:
                    break
            start = contest.played(due)
            for tally in self.play(scenario, due, self._seed, range(start, start + max(1, games // 4))):
                contest = contest.plus(due, tally.wins(Side.REBEL), tally.games)
                yield Choice(None, contest.games - before)
        yield Choice(best, contest.games - before)

    def play(self, scenario: Scenario, plans: Pairing | None, seed: int, numbers: range) -> Iterator[Tally]:
        series = Series(self._match_on(scenario, plans), seed, numbers)
        return (tally for _number, tally in played([series], self._workers))

    def play_nearby(
        self, scenario: Scenario, plans: Pairing | None, seed: int, games: int
    ) -> Iterator[Tally]:
        layouts, seed = nudged_layouts(scenario), nearby_seed(seed, _NEARBY_SEEDS)
        series = [
            Series(self._match_on(layouts[layout].scenario, plans), seed, numbers)
            for layout, numbers in in_turn(range(max(1, games))).items()
        ]
        return (tally for _number, tally in played(series, self._workers))

    def _match_on(self, scenario: Scenario, plans: Pairing | None) -> Match:
        match = replace(self._match, scenario=scenario)
        return with_plans(match, plans) if plans else match


def _are_lopsided_alike(contest: Contest, *pairings: Pairing) -> bool:
    results = [contest.results.get(one, (0, 0)) for one in pairings]
    leads = [wins / games - 0.5 if games else 0.0 for wins, games in results]
    return min(leads) > _LOPSIDED or max(leads) < -_LOPSIDED


def _merged(last: Contest, new: Contest) -> Contest:
    """The old games count for less, and move by as much as the pairings that both have played."""
    shared = [one for one in new.results if last.played(one)]
    moved = sum(
        new.results[one][0] - new.played(one) * last.results[one][0] / last.played(one) for one in shared
    )
    shift = moved / max(1, sum(map(new.played, shared)))
    for pairing, (wins, games) in last.results.items():
        if count := round(_CARRIED * games):
            new = new.plus(pairing, round(count * min(1.0, max(0.0, wins / games + shift))), count)
    return new
