"""Keeps what has been worked out from a scenario, for all the games that are played on it."""

from collections import OrderedDict
from collections.abc import Callable
from functools import wraps
from typing import TypeVar

from trenchrun.scenario.model import Scenario

T = TypeVar("T")

VERSIONS = 64
"""Of missions: enough for all the layouts of a verdict, which comes back to each many times."""


def remembered(work: Callable[[Scenario], T]) -> Callable[[Scenario], T]:
    """As `lru_cache`, but a scenario is known by identity: to hash one takes as long as several attacks."""
    # Each scenario is held too, so that no other can be given its id.
    recent: OrderedDict[int, tuple[Scenario, T]] = OrderedDict()

    @wraps(work)
    def recall(scenario: Scenario) -> T:
        known = recent.get(id(scenario))
        if known is None:
            known = recent[id(scenario)] = scenario, work(scenario)
            if len(recent) > VERSIONS:
                recent.popitem(last=False)
        return known[1]

    return recall
