"""Plays plan against plan, and spends the games where they decide something."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from trenchrun.ai.missions import plans_for
from trenchrun.balance.games import Match
from trenchrun.balance.simulation import Series, played
from trenchrun.balance.verdict.equilibrium import Contest, Pairing
from trenchrun.balance.verdict.nudges import in_turn
from trenchrun.balance.workers import Workers
from trenchrun.cards.squad import Side
from trenchrun.scenario.model import Scenario

_SETTLED = 0.04
"""With the Rebels this near to winning always or never, it hardly matters which plan is best."""


class Effort(NamedTuple):
    first: int
    """Games of every pairing."""
    step: int
    steps: int
    """Then so many times this many games, among the pairings that are still in doubt."""


def contest_for(match: Match) -> Contest:
    """A plan that the match fixes has no rival."""
    fixed = {Side.REBEL: match.rebel_plan, Side.IMPERIAL: match.imperial_plan}
    rebel, imperial = ((plan,) if plan else plans_for(match.scenario, side) for side, plan in fixed.items())
    return Contest(rebel, imperial)


def with_plans(match: Match, pairing: Pairing) -> Match:
    return replace(match, rebel_plan=pairing[0], imperial_plan=pairing[1])


def choose_plans(
    match: Match,
    contest: Contest,
    seed: int,
    effort: Effort,
    workers: Workers,
    layouts: Sequence[Scenario],
) -> Iterator[Contest]:
    """The contest as it grows. Every pairing meets the same seeds, and takes the `layouts` in turn.

    Those are nudged ones: a plan that is best only on the layout as drawn would be measured where it is not.
    """
    due = dict.fromkeys(contest.pairings, effort.first)
    for left in range(effort.steps, -1, -1) if len(contest.pairings) > 1 else ():
        for contest in play_more(match, contest, seed, due, workers, layouts):  # noqa: B020
            yield contest
        is_open = left and abs(contest.solution.rate - 0.5) <= 0.5 - _SETTLED
        if not (is_open and (due := contest.undecided(effort.step))):
            return


def play_more(
    match: Match,
    contest: Contest,
    seed: int,
    games: dict[Pairing, int],
    workers: Workers,
    layouts: Sequence[Scenario],
) -> Iterator[Contest]:
    """So many more `games` of each pairing, on seeds that it has not yet had."""
    matches = [replace(match, scenario=one) for one in layouts]
    due = {one: range(contest.played(one), contest.played(one) + count) for one, count in games.items()}
    shares = {one: in_turn(numbers, len(matches)) for one, numbers in due.items()}
    # A layout's games come together, since a worker must set each layout up.
    turns = [(one, turn) for turn in range(len(matches)) for one in games if turn in shares[one]]
    series = [Series(with_plans(matches[turn], one), seed, shares[one][turn]) for one, turn in turns]
    for number, tally in played(series, workers):
        contest = contest.plus(turns[number][0], tally.wins(Side.REBEL), tally.games)
        yield contest
