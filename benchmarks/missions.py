"""Holds the verdict against simple scripts, on missions of the kinds that designers write.

python benchmarks/missions.py [--first 663] [--missions 26] [--games 600] [--jobs 2]
"""

import argparse

import ranges
from designed import designed_mission, evened
from exploits import best_exploit, quick_player
from single_minded import SINGLE_MINDED

from trenchrun.balance.verdict.judging import judge
from trenchrun.balance.wording import rate_text
from trenchrun.balance.workers import Workers
from trenchrun.cards.squad import Side
from trenchrun.game.game import play_game

TRIAL_GAMES, SPREAD = 150, 0.25


def scripts_that_matter(verdict, side):
    """One that has nothing to say about a mission plays it exactly as the quick player does."""
    scenario, plans = verdict.scenario, dict(zip(Side, verdict.solution.best, strict=True))

    def games(strategy):
        for seed in range(4):
            players = (
                (strategy if one is side else quick_player)(scenario, one, seed, plans[one]) for one in Side
            )
            yield play_game(scenario, seed, *players).events

    usual = list(games(quick_player))
    return {side: [one for one in SINGLE_MINDED[side] if list(games(one)) != usual]}


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--first", type=int, default=663, help="the players were worked on with lower seeds")
    parser.add_argument("--missions", type=int, default=26)
    parser.add_argument("--games", type=int, default=600, help="the most that confirm an exploit")
    parser.add_argument("--jobs", type=int, default=2)
    flags = parser.parse_args()
    with Workers(flags.jobs if flags.jobs > 1 else 0) as workers:
        for seed in range(flags.first, flags.first + flags.missions):
            scenario = evened(
                designed_mission(seed),
                lambda one: judge(one, 2, workers, games=TRIAL_GAMES).rate.rate,
                SPREAD,
            )
            verdict = judge(scenario, 1, workers)
            print(f"{scenario.title}, {' against '.join(verdict.solution.best)}: {rate_text(verdict.rate)}")
            print(" ", ranges.coverage(verdict, ranges.GAMES, workers))
            for side in Side:
                scripts = scripts_that_matter(verdict, side)
                print(f"  {side}:", best_exploit(verdict, side, flags.games, workers, (scripts,)), flush=True)


if __name__ == "__main__":
    main()
