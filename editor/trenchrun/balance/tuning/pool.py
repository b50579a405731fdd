"""The versions that a search has before it: which are built on, and which are closed without a game."""

from dataclasses import dataclass, field

from trenchrun.balance.tuning.changes import Recipe
from trenchrun.balance.tuning.trials import Goal, Trial
from trenchrun.balance.tuning.versions import Version
from trenchrun.cards.squad import Side
from trenchrun.checks.mission.victory import check_victory
from trenchrun.checks.validation import require_legal
from trenchrun.errors import RuleError
from trenchrun.scenario.model import Scenario


@dataclass
class Pool:
    goal: Goal
    _known: dict[Recipe, Version] = field(default_factory=dict)
    _closed: set[Version] = field(default_factory=set)
    _grown: set[tuple[Version, Side]] = field(default_factory=set)

    @property
    def open(self) -> list[Version]:
        return [one for one in self._known.values() if one not in self._closed]

    def build_on(self, base: Version, trial: Trial, favour: Side) -> None:
        if (base, favour) not in self._grown:
            self._grown.add((base, favour))
            for version in base.built_on(favour, self.goal.diagnosis(trial, favour), self.goal.levers):
                self._known.setdefault(version.recipe, version)

    def grow(self, rates: dict[Version, float]) -> None:
        """From the versions that were tried. A wide miss waits until its own lever can go no farther."""
        unspent = {one.ladders for one in self.open}
        by_distance = sorted(rates, key=lambda one: -abs(rates[one] - self.goal.target))
        nearest = {(one.ladders, self.goal.short_side(rates[one])): one for one in by_distance}.values()
        for base, rate in rates.items():
            if base not in self._closed or (base.ladders not in unspent and base in nearest):
                self.build_on(base, max(base.trials, key=lambda one: one.games), self.goal.short_side(rate))

    def admits(self, version: Version) -> bool:
        """Whether it is legal, and both sides can win. If not, it is closed."""
        if not _is_playable(version.scenario):
            self._closed.add(version)
        return version not in self._closed

    def rule_out(self, miss: Version, short: Side) -> None:
        self._closed.update([one for one in self.open if one.is_ruled_out(miss, short)])


def _is_playable(scenario: Scenario) -> bool:
    try:
        require_legal(scenario, scenario.title)
    except RuleError:
        return False
    return not any(problem.code == "cannot-win" for problem in check_victory(scenario))
