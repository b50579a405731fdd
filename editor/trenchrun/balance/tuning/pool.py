"""The versions that a search has before it: which are built on, and which are closed without a game."""

from dataclasses import dataclass, field

from trenchrun.balance.tally import Tally
from trenchrun.balance.tuning.changes import Lever, Recipe
from trenchrun.balance.tuning.diagnosis import Diagnosis, diagnose
from trenchrun.balance.tuning.trials import Goal
from trenchrun.balance.tuning.versions import Version
from trenchrun.cards.squad import Side
from trenchrun.checks.mission.victory import can_win
from trenchrun.checks.validation import require_legal
from trenchrun.errors import RuleError
from trenchrun.scenario.model import Scenario


@dataclass
class Pool:
    goal: Goal
    _known: dict[Recipe, Version] = field(default_factory=dict)
    _closed: set[Version] = field(default_factory=set)
    _grown: set[tuple[Version, Side]] = field(default_factory=set)
    _dead_ends: list[Version] = field(default_factory=list)
    """Those whose levers bear on the cause and can go no farther, but leave their side no way to win."""

    @property
    def open(self) -> list[Version]:
        return [one for one in self._known.values() if one not in self._closed]

    def build_on(self, base: Version, diagnosis: Diagnosis, favour: Side) -> None:
        self._grown.add((base, favour))
        for version in base.built_on(favour, diagnosis, self.goal.levers):
            self.add(version)

    def add(self, version: Version) -> Version:
        """Gives the one that it already has, if any."""
        return self._known.setdefault(version.recipe, version)

    def grow(self, rates: dict[Version, float]) -> None:
        """From the versions that were tried. A wide miss waits until its own lever can go no farther."""
        unspent = {one.ladders for one in self.open}
        by_distance = sorted(rates, key=lambda one: -abs(rates[one] - self.goal.target))
        nearest = {(one.ladders, self.goal.short_side(rates[one])): one for one in by_distance}.values()
        for base, rate in rates.items():
            favour = self.goal.short_side(rate)
            is_due = base not in self._closed or (base.ladders not in unspent and base in nearest)
            if is_due and (base, favour) not in self._grown:
                trial = max(base.trials, key=lambda one: one.games)
                self.build_on(base, self.goal.diagnosis(trial, favour), favour)

    def grow_past_a_dead_end(self) -> bool:
        """A mission may have several faults, each of which loses every game. False if no dead end is left.

        The shortest goes first, since only the last lever of a change is tried at every size.
        """
        if not self._dead_ends:
            return False
        self._dead_ends.remove(base := min(self._dead_ends, key=lambda one: one.steps))
        favour = base.ladders[-1].favour
        self.build_on(base, diagnose(base.scenario, Tally(), favour), favour)
        return True

    def admits(self, version: Version) -> bool:
        """Whether it is legal, and both sides can win. If not, it is closed."""
        favour = version.ladders[-1].favour
        if not _is_legal(version.scenario) or not can_win(version.scenario, favour.opponent):
            self._closed.add(version)
        elif not can_win(version.scenario, favour):
            self._close_what_cannot_win(version, favour)
        return version not in self._closed

    def _close_what_cannot_win(self, version: Version, favour: Side) -> None:
        rungs = sorted(filter(version.shares_ladder, self.open), key=lambda one: -one.steps)
        farthest = next(one for one in rungs if not can_win(one.scenario, favour) and _is_legal(one.scenario))
        self.rule_out(farthest, favour)
        if farthest is rungs[0] and farthest.is_to_the_point:
            self._dead_ends.append(farthest)

    def rule_out(self, miss: Version, short: Side) -> None:
        self._closed.update([one for one in self.open if one.is_ruled_out(miss, short)])

    def drop_idle_steps(self, least: Version, most: Version) -> None:
        """The two play alike, so no change that lies between them adds anything to the smaller.

        That was seen as drawn, and says nothing of what a zone's move does on the nudged layouts.
        """
        if any(ladder.lever is Lever.ZONES for ladder, _steps in least.recipe ^ most.recipe):
            return
        between = (one for one in self.open if one.includes(least) and most.includes(one))
        self._closed.update([one for one in between if one is not least])


def _is_legal(scenario: Scenario) -> bool:
    try:
        require_legal(scenario, scenario.title)
    except RuleError:
        return False
    return True
