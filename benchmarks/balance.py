"""Games a second on one worker and on two; or memory, the templates' fairness, or the cost of tuning.

    python benchmarks/balance.py [--games 1000] [--memory 10000 | --templates | --tune]

The last three are long, so they are run only when asked for. The memory run needs Linux, for /proc.
"""

import argparse
import multiprocessing
import os
import time
from pathlib import Path

from trenchrun.balance.games import Match
from trenchrun.balance.simulation import Report, simulate
from trenchrun.balance.tuning import Goal, tune
from trenchrun.balance.wording import rate_text, trial_text, tuning_verdict
from trenchrun.balance.workers import Workers
from trenchrun.cards.squad import Side
from trenchrun.scenario.templates import load_template, template_names


def timed(match: Match, games: int, processes: int) -> tuple[float, Report]:
    """Starting the workers is part of the time, as it is for a user."""
    before, start = os.times(), time.perf_counter()
    with Workers(processes) as workers:
        report = simulate(match, games, 1, workers)
    wall, after = time.perf_counter() - start, os.times()
    own, theirs = sum(after[:2]) - sum(before[:2]), sum(after[2:4]) - sum(before[2:4])
    print(
        f"{processes} worker(s): {games} games in {wall:.1f} s, {games / wall:.1f} a second "
        f"(CPU: workers {theirs:.1f} s, parent {own:.1f} s)"
    )
    return wall, report


def resident_mb(pid: int) -> float:
    return int(Path(f"/proc/{pid}/statm").read_text().split()[1]) * os.sysconf("SC_PAGE_SIZE") / 1e6


def memory(match: Match, games: int) -> None:
    marks = [games // 10, games // 2, games]

    def note(report: Report) -> None:
        if marks and report.tally.games >= marks[0]:
            marks.pop(0)
            workers = ", ".join(
                f"{resident_mb(one.pid or 0):.1f}" for one in multiprocessing.active_children()
            )
            print(
                f"{report.tally.games} games: parent {resident_mb(os.getpid()):.1f} MB, workers {workers} MB"
            )

    with Workers(2) as workers:
        simulate(match, games, 1, workers, progress=note)


def templates(games: int) -> None:
    with Workers(2) as workers:
        for name in template_names():
            if name != "blank":
                report = simulate(Match(load_template(name)), games, 1, workers)
                print(f"{name}: the Rebels win {rate_text(report.win_rate(Side.REBEL))}", flush=True)


def tuning(match: Match) -> None:
    """The mission is first made lopsided each way, by its port's shields."""
    for shields in (0, 5):
        lopsided = Match(match.scenario.with_setting("exhaust_port.shields", shields))
        start = time.perf_counter()
        with Workers(2) as workers:
            found = tune(lopsided, Goal(), 1, workers)
        seconds = time.perf_counter() - start
        print(f"{shields} shields: {found.tried} changes tried, {found.games} games, {seconds:.0f} s")
        print(trial_text(found.baseline), tuning_verdict(found))
        for offer in found.offers:
            print(f"  {offer.description} {trial_text(offer)}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=1000)
    parser.add_argument("--memory", type=int, metavar="GAMES")
    parser.add_argument("--templates", action="store_true")
    parser.add_argument("--tune", action="store_true")
    args = parser.parse_args()
    match = Match(load_template("classic"))
    if args.memory:
        memory(match, args.memory)
    elif args.templates:
        templates(args.games)
    elif args.tune:
        tuning(match)
    else:
        (one, first), (two, second) = (timed(match, args.games, processes) for processes in (1, 2))
        print(f"two workers against one: {one / two:.2f} times; same results: {first == second}")


if __name__ == "__main__":
    main()
