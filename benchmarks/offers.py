"""Holds the tuner to the verdict: it tunes generated layouts, and then judges each result on other seeds.

    python benchmarks/offers.py [--first 500] [--layouts 24] [--surprise] [--jobs 2]

`--surprise` takes what "A fair surprise" delivers, in place of the first offer of `tune`.
"""

import argparse
import time
from statistics import fmean

from trenchrun.balance.games import Match
from trenchrun.balance.tuning.fair_layouts import fair_surprise
from trenchrun.balance.tuning.search import tune
from trenchrun.balance.tuning.trials import Goal
from trenchrun.balance.verdict.judging import judge
from trenchrun.balance.verdict.wording import Fairness, fairness
from trenchrun.balance.wording import rate_text
from trenchrun.balance.workers import Workers
from trenchrun.design.surprise import random_scenario

OTHER_SEED = 500_000
"""Its verdict shares no game with a search."""


def tuned(number, surprise, workers):
    """The scenario that is called fair, if there is one; and what was said of it."""
    if surprise:
        verdict = fair_surprise(number, workers)
        return verdict.scenario, f"{' against '.join(verdict.solution.best)}: {verdict.rate.rate:.1%}"
    if not (trial := tune(Match(random_scenario(number)), Goal(), 1, workers).pick()):
        return None, "no offer"
    rates = f"{trial.estimate.rate:.1%}, nudged {trial.verdict_rate:.1%}; {trial.steps} steps"
    return trial.scenario, f"{' against '.join(trial.plans)}: {rates}. {trial.description}"


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--first", type=int, default=500, help="the seed of the first layout")
    parser.add_argument("--layouts", type=int, default=24)
    parser.add_argument("--surprise", action="store_true")
    parser.add_argument("--jobs", type=int, default=2)
    flags, rates = parser.parse_args(), []
    with Workers(flags.jobs if flags.jobs > 1 else 0) as workers:
        for number in range(flags.first, flags.first + flags.layouts):
            start = time.perf_counter()
            scenario, claim = tuned(number, flags.surprise, workers)
            print(f"{number}, after {time.perf_counter() - start:.0f} s: {claim}", flush=True)
            if scenario:
                verdict = judge(scenario, OTHER_SEED, workers)
                rates.append(verdict.rate.rate)
                print(f"  {' against '.join(verdict.solution.best)}: {rate_text(verdict.rate)}", flush=True)
    print(f"{list(map(fairness, rates)).count(Fairness.FAIR)} of {flags.layouts} are fair.")
    if off := [abs(rate - 0.5) for rate in rates]:
        print(f"Points from 50: {100 * fmean(off):.1f} on average, {100 * max(off):.1f} at most.")


if __name__ == "__main__":
    main()
