"""Keeps what has been worked out from a scenario, for all the games that are played on it."""

from collections.abc import Callable
from functools import wraps
from typing import TypeVar

from trenchrun.scenario.model import Scenario

T = TypeVar("T")

VERSIONS = 12
"""Of missions. Each may hold its own charts, so few are kept."""


def remembered(work: Callable[[Scenario], T]) -> Callable[[Scenario], T]:
    """As `lru_cache`, but a scenario is known by identity: to hash one takes as long as several attacks."""
    recent: list[tuple[Scenario, T]] = []

    @wraps(work)
    def recall(scenario: Scenario) -> T:
        for known, result in recent:
            if known is scenario:
                return result
        result = work(scenario)
        recent[:] = [(scenario, result), *recent[: VERSIONS - 1]]
        return result

    return recall
