"""One computer game: the same match and seed always give the same one."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass

from trenchrun.ai.levels import Level, computer_player
from trenchrun.ai.missions import plans_for
from trenchrun.ai.strategy.plans import GamePlan
from trenchrun.balance.tally import Tally, tally_of
from trenchrun.cards.squad import Side
from trenchrun.game.game import Game, play_game
from trenchrun.game.records.replays import Players, Replay, replay_of
from trenchrun.scenario.model import Scenario

_ALLOCATIONS = 20_000
"""Between two searches for garbage while a game is played."""


@dataclass(frozen=True)
class Match:
    """A legal scenario, and how well each side is flown."""

    scenario: Scenario
    rebel: Level = Level.QUICK
    imperial: Level = Level.QUICK
    rebel_plan: GamePlan | None = None
    imperial_plan: GamePlan | None = None
    """Without one, a side takes the plan that the mission suggests."""

    def plan(self, side: Side) -> GamePlan:
        fixed = self.rebel_plan if side is Side.REBEL else self.imperial_plan
        return fixed or plans_for(self.scenario, side)[0]


def play(match: Match, seed: int) -> Game:
    rebel = computer_player(match.rebel, match.scenario, Side.REBEL, seed, match.rebel_plan)
    imperial = computer_player(match.imperial, match.scenario, Side.IMPERIAL, seed, match.imperial_plan)
    return play_game(match.scenario, seed, rebel, imperial)


@contextmanager
def _seldom_collecting() -> Iterator[None]:
    """At its usual pace Python's garbage collector takes a twentieth of a game, searching numba's objects."""
    usual = gc.get_threshold()
    gc.set_threshold(_ALLOCATIONS, *usual[1:])
    try:
        yield
    finally:
        gc.set_threshold(*usual)


@_seldom_collecting()
def tally_game(match: Match, seed: int, maps: bool = True) -> Tally:
    game = play(match, seed)
    return tally_of(game.table, game.events, maps)


def replay_game(match: Match, seed: int) -> Replay:
    return replay_of(play(match, seed), Players(match.rebel.value, match.imperial.value))
