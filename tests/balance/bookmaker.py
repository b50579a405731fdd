"""Made-up games for the tuner."""

from trenchrun.ai.strategy.plans import GamePlan
from trenchrun.balance.tally import Tally

HUNT, GUARD = (GamePlan.RUSH, GamePlan.HUNT), (GamePlan.RUSH, GamePlan.GUARD)
NEARBY = -1
"""The seed that stands for the nudged layouts."""
WON, LOST = bytes((0, 6, 0)), bytes((1, 7, 1))


class Bookmaker:
    """A referee who plays no game: `wins` says how many of some games the Rebels win."""

    def __init__(self, wins):
        self.wins = wins

    def compare_plans(self, scenario, games):
        return iter(())

    def choice(self, scenario):
        return None

    def play_nearby(self, scenario, plans, seed, numbers):
        return self.play(scenario, plans, NEARBY, numbers)

    def play(self, scenario, plans, seed, numbers):
        wins = self.wins(scenario, seed, numbers)
        yield Tally(WON * wins + LOST * (len(numbers) - wins))
