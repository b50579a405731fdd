"""A random layout that is fair."""

from collections.abc import Callable
from dataclasses import replace

from trenchrun.balance.games import Match
from trenchrun.balance.tuning.changes import Lever
from trenchrun.balance.tuning.search import tune
from trenchrun.balance.tuning.trials import Goal, Trial, Tuning
from trenchrun.balance.workers import Workers
from trenchrun.design.surprise import random_scenario
from trenchrun.errors import RuleError
from trenchrun.language import _

_GOAL = Goal(levers=(Lever.ZONES, Lever.SHIELDS, Lever.COUNTDOWN, Lever.TURRETS, Lever.SHIPS), offers=1)
_ATTEMPTS = 3
_NEXT_LAYOUT = 1_000_003


def fair_surprise(seed: int, workers: Workers, progress: Callable[[Tuning], None] | None = None) -> Trial:
    """The layout of that seed, tuned; or another, if that one cannot be."""
    first = random_scenario(seed)
    for attempt in range(_ATTEMPTS):
        scenario = replace(random_scenario(seed + attempt * _NEXT_LAYOUT), title=first.title)
        tuning = tune(Match(scenario), _GOAL, 1, workers, progress)
        if tuning.interruption:
            raise tuning.interruption
        if found := (tuning.baseline if tuning.already_met else next(iter(tuning.offers), None)):
            return found
    raise RuleError(_("No fair layout was found from the seed {seed}. Try another.").format(seed=seed))
