"""How many games a version of the mission gets, as drawn and with its zones nudged."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

from trenchrun.balance.statistics import wilson
from trenchrun.balance.tally import Tally
from trenchrun.balance.tuning.referee import Referee
from trenchrun.balance.tuning.trials import Goal, Trial
from trenchrun.cards.squad import Side

_A_LOOK, _SECOND_LOOK, _SCREENING = 0.075, 0.15, 0.3
"""Shares of the games that confirm an offer: what a version is screened on at a time; at most, if it is only
the simpler rival of another; and at most."""
_CONFIRMING = 0.125, 0.25, 0.375, 0.5, 0.75, 1
"""Likewise, the stages of confirming. After each, a likely miss is dropped."""
_NARROW_MISS, _NARROW_MISS_NUDGED = 1.5, 2
"""A narrow miss gets so many times the games. One exactly fair change in twenty misses by luck, and a
needlessly large one would then be offered."""
_A_GLANCE = 0.375
"""The share after which a mission that seems to need no change has its plans checked."""
_SCREEN_Z = 1.28
"""An 80% interval: a candidate dropped by bad luck costs less than long trials of all the others."""
_SURE_Z = 3.0
_FLUKES = 0.05
_WIDEST_GAP = 0.25
"""The rate as drawn is seldom farther than this from that of the nudged layouts."""


class Hurdle(NamedTuple):
    """The Rebels must win between these shares of so many more games."""

    low: float
    high: float
    games: int


@dataclass(frozen=True)
class Gauge:
    goal: Goal
    referee: Referee
    count: Callable[[int], None]
    """Is told the size of each batch of games."""

    def screened_further(self, trial: Trial) -> Trial:
        return self._played(trial, trial.games + self._games(_A_LOOK))

    def is_screened(self, trials: list[Trial]) -> bool:
        return sum(trial.games for trial in trials) >= self._games(_SCREENING)

    def may_still_do(self, trials: list[Trial]) -> bool:
        """Whether a version has had few games, and was no likely miss in them."""
        is_new = sum(trial.games for trial in trials) < self._games(_SECOND_LOOK)
        return is_new and not any(self._misses(trial.tally) for trial in trials)

    def falls_short(self, trial: Trial, side: Side) -> bool:
        """Whether it is a likely miss, in which that side wins too few."""
        return self._misses(trial.tally) and self.goal.short_side(trial.estimate.rate) is side

    def is_far_off(self, trials: list[Trial]) -> bool:
        """Whether a version missed, with any plans that it has had, by more than luck could explain."""
        return all(self._misses(trial.tally, _SURE_Z) for trial in trials)

    def is_hopeless(self, trials: list[Trial], side: Side) -> bool:
        """Whether it is far off, and that side has won no more than a fluke or two."""
        wins, games = sum(one.tally.wins(side) for one in trials), sum(one.games for one in trials)
        return self.is_far_off(trials) and wins < _FLUKES * games

    def confirmed_further(self, trial: Trial) -> Trial:
        as_drawn, nudged = self._due(trial)
        if as_drawn > trial.games:
            return self._played(trial, as_drawn)
        return self._nudged(trial, nudged) if nudged > trial.nearby.games else trial

    def is_settled(self, trial: Trial) -> bool:
        """Only a likely miss stops early, so whatever meets the goal has then played all its games."""
        as_drawn, nudged = self._due(trial)
        return as_drawn <= trial.games and nudged <= trial.nearby.games

    def hurdles(self, trial: Trial) -> tuple[Hurdle, Hurdle]:
        """What is left of a confirmation, as drawn and nudged. The games that it has had count toward it."""
        return self._hurdles(trial.tally, trial.nearby)

    @cached_property
    def first_hurdles(self) -> tuple[Hurdle, Hurdle]:
        return self._hurdles(Tally(), Tally())

    def _hurdles(self, drawn: Tally, near: Tally) -> tuple[Hurdle, Hurdle]:
        goal = self.goal
        return (
            self._hurdle(drawn, goal.tolerance, goal.games, _NARROW_MISS),
            self._hurdle(near, goal.verdict_tolerance, goal.nudged_games, _NARROW_MISS_NUDGED),
        )

    def _hurdle(self, tally: Tally, tolerance: float, games: int, if_narrow: float) -> Hurdle:
        wins, target = tally.wins(Side.REBEL), self.goal.target
        if tally.games > games or abs(wins - target * tally.games) > tolerance * tally.games + 1e-9:
            games = round(if_narrow * games)
        if (left := games - tally.games) <= 0:
            return Hurdle(0, 1, 0)
        least, most = (target - tolerance) * games - 0.5, (target + tolerance) * games + 0.5
        return Hurdle((least - wins) / left, (most - wins) / left, left)

    def _due(self, trial: Trial) -> tuple[int, int]:
        """The games that its next stage ends on: as drawn, and nudged."""
        goal, near = self.goal, trial.nearby
        if trial.games and self._misses(trial.tally):
            return 0, 0
        if trial.games < goal.games:
            return next(games for games in map(self._games, _CONFIRMING) if games > trial.games), 0
        if not goal.allows(trial.estimate.rate):
            return round(_NARROW_MISS * goal.games) if trial.changes else 0, 0
        is_near = not goal.met_by(trial) and goal.within_reach(wilson(near.wins(Side.REBEL), near.games))
        return 0, goal.nudged_games * (_NARROW_MISS_NUDGED if is_near else 1)

    def at_a_glance(self, trial: Trial) -> Trial:
        while trial.games < self._games(_A_GLANCE) and not self.is_settled(trial):
            trial = self.confirmed_further(trial)
        return trial

    def as_it_stands(self, trial: Trial) -> Trial:
        """A mission that misses the goal as drawn may meet it in a verdict, or miss it on the other side."""
        goal = self.goal
        while not self.is_settled(trial):
            trial = self.confirmed_further(trial)
        if trial.nearby.games or abs(trial.estimate.rate - goal.target) > goal.tolerance + _WIDEST_GAP:
            return trial
        for games in sorted(set(map(self._games, _CONFIRMING))):
            if self._misses((trial := self._nudged(trial, games)).nearby):
                break
        return trial

    def _games(self, share: float) -> int:
        return min(self.goal.games, max(round(self.goal.games * share), 20))

    def _misses(self, tally: Tally, z: float = _SCREEN_Z) -> bool:
        return not self.goal.within_reach(wilson(tally.wins(Side.REBEL), tally.games, z))

    def _played(self, trial: Trial, games: int) -> Trial:
        for tally in self.referee.play(trial.scenario, trial.plans, trial.seed, range(trial.games, games)):
            whole = trial.tally + tally
            trial = replace(trial, wins=whole.wins(Side.REBEL), games=whole.games, tally=whole)
            self.count(tally.games)
        return trial

    def _nudged(self, trial: Trial, games: int) -> Trial:
        numbers = range(trial.nearby.games, games)
        for tally in self.referee.play_nearby(trial.scenario, trial.plans, trial.seed, numbers):
            trial = replace(trial, nearby=trial.nearby + tally)
            self.count(tally.games)
        return trial
