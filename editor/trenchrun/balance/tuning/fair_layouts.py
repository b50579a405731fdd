"""A random layout that is fair."""

from collections.abc import Callable
from dataclasses import replace

from trenchrun.balance.games import Match
from trenchrun.balance.tuning.changes import Lever
from trenchrun.balance.tuning.search import tune
from trenchrun.balance.tuning.trials import Goal, Tuning
from trenchrun.balance.verdict.judging import Verdict, judge
from trenchrun.balance.workers import Workers
from trenchrun.design.surprise import random_scenario
from trenchrun.errors import RuleError
from trenchrun.language import _
from trenchrun.scenario.model import Scenario

_GOAL = Goal(levers=(Lever.ZONES, Lever.SHIELDS, Lever.COUNTDOWN, Lever.TURRETS, Lever.SHIPS))
_ATTEMPTS = 6
_NEXT_LAYOUT = 1_000_003

Progress = Callable[[Tuning], None]


def fair_surprise(seed: int, workers: Workers, progress: Progress = lambda so_far: None) -> Verdict:
    """On the layout of that seed, tuned; or on another, if that one cannot be.

    The tuner chooses plans in few games, so a whole verdict has the last word: the one that Balance gives.
    """
    title = random_scenario(seed).title
    for attempt in range(_ATTEMPTS):
        scenario = replace(random_scenario(seed + attempt * _NEXT_LAYOUT), title=title)
        tuning = tune(Match(scenario), _GOAL, 1, workers, progress)
        if tuning.interruption:
            raise tuning.interruption
        if trial := tuning.pick():
            verdict = _judged(trial.scenario, tuning, workers, progress)
            if _GOAL.allows_verdict(verdict.rate.rate):
                return verdict
    raise RuleError(_("No fair layout was found from the seed {seed}. Try another.").format(seed=seed))


def _judged(scenario: Scenario, tuning: Tuning, workers: Workers, progress: Progress) -> Verdict:
    activity = _("Checking it with a whole verdict. If it fails, another layout is tried.")

    def show(so_far: Verdict) -> None:
        progress(replace(tuning, games=tuning.games + so_far.games, activity=activity))

    verdict = judge(scenario, 1, workers, show)
    if verdict.interruption:
        raise verdict.interruption
    return verdict
