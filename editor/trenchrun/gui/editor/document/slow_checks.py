"""What the checker's second process runs. It is a module of its own so that the process loads no Qt."""

from trenchrun.checks.problem import Problem
from trenchrun.checks.validation import slow_problems
from trenchrun.language import speaking
from trenchrun.scenario.reading import scenario_from_bytes


def slow_problems_in(language: str, scenario: bytes) -> list[Problem]:
    with speaking(language):
        return list(slow_problems(scenario_from_bytes(scenario, "")))
