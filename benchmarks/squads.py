"""Holds the verdict against simple scripts, on missions that are flown with tournament lists.

    python benchmarks/squads.py [--missions 8] [--games 600] [--jobs 2]

The lists are read as `cards.py` reads them.
"""

import argparse
from dataclasses import replace
from itertools import islice

import ranges
from cards import tournament_missions, with_a_torpedo, with_squads
from exploits import best_exploit
from scripted import FLYERS

from trenchrun.balance.games import Match
from trenchrun.balance.simulation import simulate
from trenchrun.balance.verdict.judging import judge
from trenchrun.balance.wording import rate_text
from trenchrun.balance.workers import Workers
from trenchrun.cards.squad import Side
from trenchrun.checks.validation import is_legal, quick_problems
from trenchrun.design.surprise import random_scenario

FIRST, LAST = 73, 140
"""Of the pairs of lists. The players were worked on with earlier and later ones in view."""
OPEN = 0.25, 0.75
TRIAL_GAMES = 30


def armed(squad):
    """Every ship that has a free slot for a proton torpedo carries one."""
    alone = (replace(squad, ships=(ship,)) for ship in squad.ships)
    return replace(squad, ships=tuple((with_a_torpedo(one) or one).ships[0] for one in alone))


def versions(layout, rebel, imperial):
    """Each is easier for the Rebels than the last: no such list was built for this mission."""
    yield (scenario := with_squads(layout, rebel, imperial))
    for setting, value in (("exhaust_port.shields", 0), ("countdown.maximum", 9), ("countdown.start", 9)):
        scenario = scenario.with_setting(setting, value)
    yield scenario
    yield with_squads(scenario, rebel, replace(imperial, ships=imperial.ships[1:]))


def open_missions(workers):
    """Those that either side can win, on `classic` and on generated layouts by turns."""
    for number, classic in islice(enumerate(tournament_missions(LAST)), FIRST, None):
        layout = random_scenario(number) if number % 2 else classic
        for scenario in versions(layout, armed(classic.squad(Side.REBEL)), classic.squad(Side.IMPERIAL)):
            if is_legal(quick_problems(scenario)):
                rate = simulate(Match(scenario), TRIAL_GAMES, 2, workers).win_rate(Side.REBEL).rate
                if OPEN[0] <= rate <= OPEN[1]:
                    yield number, scenario
                    break


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--missions", type=int, default=8)
    parser.add_argument("--games", type=int, default=600, help="the most that confirm an exploit")
    parser.add_argument("--jobs", type=int, default=2)
    flags = parser.parse_args()
    with Workers(flags.jobs if flags.jobs > 1 else 0) as workers:
        for number, scenario in islice(open_missions(workers), flags.missions):
            verdict = judge(scenario, 1, workers)
            print(f"{number}, {' against '.join(verdict.solution.best)}: {rate_text(verdict.rate)}")
            print(" ", ranges.coverage(verdict, ranges.GAMES, workers))
            for side in Side:
                print(f"  {side}:", *(ship.pilot for ship in scenario.squad(side).ships))
                print("   ", best_exploit(verdict, side, flags.games, workers, (FLYERS,)), flush=True)


if __name__ == "__main__":
    main()
