"""How many games a version of the mission gets, as drawn and with its zones nudged."""

from collections.abc import Callable
from dataclasses import dataclass, replace

from trenchrun.balance.statistics import wilson
from trenchrun.balance.tally import Tally
from trenchrun.balance.tuning.referee import Referee
from trenchrun.balance.tuning.trials import Goal, Trial
from trenchrun.cards.squad import Side

_SCREENING = 0.075, 0.15, 0.225, 0.3
_CONFIRMING = 0.125, 0.25, 0.375, 0.5, 0.75, 1
"""Shares of the games that confirm an offer. After each, a likely miss is dropped."""
_NEARBY = 0.4
"""The share of those games that an offer plays on its nudged layouts."""
_SCREEN_Z = 1.28
"""An 80% interval: a candidate dropped by bad luck costs less than long trials of all the others."""
_WIDEST_GAP = 0.25
"""The rate as drawn is seldom farther than this from that of the nudged layouts."""


@dataclass(frozen=True)
class Gauge:
    goal: Goal
    referee: Referee
    count: Callable[[int], None]
    """Is told the size of each batch of games."""

    def screened(self, trial: Trial) -> Trial:
        return self._until_it_misses(trial, _SCREENING)

    def confirmed(self, trial: Trial) -> Trial:
        """Only a likely miss stops early, so whatever meets the goal has played all its games."""
        goal, trial = self.goal, self._until_it_misses(trial, _CONFIRMING)
        if self._misses(trial.tally):
            return trial
        # One exactly fair change in twenty misses by luck, and a needlessly large one is then offered.
        if trial.changes and not goal.met_by(trial):
            trial = self._played(trial, round(1.5 * goal.games))
        if not goal.met_by(trial):
            return trial
        trial = self._nudged(trial, games := max(1, round(_NEARBY * goal.games)))
        # So few games can miss by luck too.
        is_near = goal.within_reach(wilson(trial.nearby.wins(Side.REBEL), trial.nearby.games))
        return self._nudged(trial, 2 * games) if is_near and not goal.met_by(trial) else trial

    def as_it_stands(self, trial: Trial) -> Trial:
        """A mission that misses the goal as drawn may meet it in a verdict, or miss it on the other side."""
        goal, trial = self.goal, self.confirmed(trial)
        if trial.nearby.games or abs(trial.estimate.rate - goal.target) > goal.tolerance + _WIDEST_GAP:
            return trial
        for games in self._stages(_CONFIRMING):
            if self._misses((trial := self._nudged(trial, games)).nearby):
                break
        return trial

    def _until_it_misses(self, trial: Trial, shares: tuple[float, ...]) -> Trial:
        for games in self._stages(shares):
            if self._misses((trial := self._played(trial, games)).tally):
                break
        return trial

    def _stages(self, shares: tuple[float, ...]) -> list[int]:
        games = self.goal.games
        return sorted({min(games, max(round(games * share), 20)) for share in shares})

    def _misses(self, tally: Tally) -> bool:
        return not self.goal.within_reach(wilson(tally.wins(Side.REBEL), tally.games, _SCREEN_Z))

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
