"""Games a second on one worker and on two; or one of the longer measurements of the verdict and the tuner.

    python benchmarks/balance.py [--games N] [--memory GAMES]
    python benchmarks/balance.py --verdict | --templates | --exploits | --tune [NAME ...]
    python benchmarks/balance.py --ranges | --steadiness | --symmetry [NAME ...]

NAME is a template. The memory run needs Linux, for /proc; `--tune` needs git, for version 1.0.
"""

import argparse
import multiprocessing
import os
import subprocess
import sys
import tempfile
import time
from dataclasses import replace
from functools import cache
from math import sqrt
from pathlib import Path
from statistics import fmean, variance

import ranges
from exploits import best_exploit
from history import ROOT, unpack_release

from trenchrun.ai.levels import Level
from trenchrun.balance.games import Match
from trenchrun.balance.seeds import VERDICT_GAMES
from trenchrun.balance.simulation import Report, simulate
from trenchrun.balance.verdict import wording
from trenchrun.balance.verdict.judging import Verdict, judge
from trenchrun.balance.wording import rate_text
from trenchrun.balance.workers import Workers
from trenchrun.cards.squad import Side
from trenchrun.design.arranging import Axis, reflection
from trenchrun.scenario.elements import Kind
from trenchrun.scenario.templates import load_template, template_names

SEEDS = 1, 101, 201
"""Far enough apart that their verdicts share no game."""
TUNING_SEEDS = range(1, 800, 100)
"""One search can take four times as long as another."""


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


def processor_seconds() -> float:
    return sum(os.times()[:4])


def verdict(name: str, games: int, jobs: int) -> None:
    start, used, first = time.perf_counter(), processor_seconds(), []
    with Workers(jobs) as workers:
        found = judge(
            load_template(name), 1, workers, lambda so_far: first.append(time.perf_counter()), games
        )
    print(f"{name}: {wording.sentence(found)}", *wording.level_rows(found)[1:], sep="\n  ")
    print(
        f"  {found.games} games, {time.perf_counter() - start:.0f} s, {processor_seconds() - used:.0f} s of "
        f"processor time; the first estimate after {first[0] - start:.1f} s"
    )


@cache
def verdict_on(name: str, jobs: int) -> Verdict:
    with Workers(jobs) as workers:
        return judge(load_template(name), 1, workers)


def template(name: str, games: int, jobs: int) -> None:
    """The verdict; and its best plans at the careful level on the layout as drawn."""
    found = verdict_on(name, jobs)
    rebel, imperial = found.solution.best
    match = Match(found.scenario, Level.CAREFUL, Level.CAREFUL, rebel, imperial)
    with Workers(jobs) as workers:
        careful = simulate(match, games, 2, workers).win_rate(Side.REBEL)
    print(
        f"{name}, {rebel} against {imperial}: quick {rate_text(found.rate)}, "
        f"careful {found.rate_at(Level.CAREFUL).rate:.1%}, careful as drawn {rate_text(careful)}",
        flush=True,
    )


def exploits(name: str, games: int, jobs: int) -> None:
    with Workers(jobs) as workers:
        for side in Side:
            print(f"{name}, {side}: {best_exploit(verdict_on(name, jobs), side, games, workers)}", flush=True)


def coverage(name: str, games: int, jobs: int) -> None:
    found = verdict_on(name, jobs)
    with Workers(jobs) as workers:
        print(f"{name}, {rate_text(found.rate)}: {ranges.coverage(found, games, workers)}", flush=True)


def steadiness(name: str, games: int, jobs: int) -> None:
    """Whole verdicts: with pieces moved up the board in steps of 10 mm."""
    scenario = load_template(name)
    walks = {
        "Imperial zone": (scenario.zones(Side.IMPERIAL), (10, 20, 30, 40, 50)),
        "Rebel zone": (scenario.zones(Side.REBEL), (-10, 10, 20, 30)),
        "entry area": (scenario.pieces(Kind.ENTRY_AREA), (10,)),
        "firing position": (scenario.pieces(Kind.FIRING_POSITION), (10,)),
    }
    layouts = {"as it stands": scenario}
    for label, (pieces, steps) in walks.items():
        for dy in steps:
            layouts[f"{label} {dy:+} mm"] = scenario.with_elements(*(one.moved(0, dy) for one in pieces))
    with Workers(jobs) as workers:
        for label, layout in layouts.items():
            found = judge(layout, 1, workers, games=games)
            steps = [
                f"{one.side} {one.change:+.0%} ({one.rule})" for one in wording.sensitivity(found) if one.rule
            ]
            print(
                f"{name}, {label}: {rate_text(found.rate)}; steps: {', '.join(steps) or 'none'}", flush=True
            )


def symmetry(name: str, games: int, jobs: int) -> None:
    """Whole verdicts with the table mirrored and turned. Several seeds show how far sampling moves each."""
    scenario = load_template(name)
    board, elements = scenario.board, scenario.elements
    middle, corner = (board.width / 2, board.length / 2), (board.length / 2,) * 2
    layouts = {
        "as it stands": scenario,
        "mirrored": scenario.with_elements(*(reflection(one, Axis.ACROSS, middle) for one in elements)),
        "a quarter turn": replace(
            scenario,
            board=replace(board, width=board.length, length=board.width),
            elements=tuple(one.turned(90, corner) for one in elements),
        ),
    }
    spreads = []
    with Workers(jobs) as workers:
        for label, layout in layouts.items():
            rates = [100 * judge(layout, seed, workers, games=games).rate.rate for seed in SEEDS]
            spreads.append(variance(rates))
            print(
                f"{name}, {label}:", *(f"{one:.1f}" for one in rates), f"mean {fmean(rates):.1f}", flush=True
            )
    print(f"{name}: the standard deviation between seeds is {sqrt(fmean(spreads)):.1f} points")


def tune(name: str, games: int, jobs: int) -> None:
    """Version 1.0 and this one each tune their own template, made lopsided each way by its port's shields."""
    change = "import sys, trenchrun as t; t.save_scenario(t.load_template(sys.argv[1]).with_setting("
    change += "'exhaust_port.shields', int(sys.argv[2])), sys.argv[3])"
    with tempfile.TemporaryDirectory() as folder:
        unpack_release(folder)
        for shields in ("0", "5"):
            totals = []
            for label, path in (("now", str(ROOT / "editor")), ("version 1.0", folder)):
                file, env = f"{folder}/{label} {shields}.trench.json", os.environ | {"PYTHONPATH": path}
                subprocess.run([sys.executable, "-c", change, name, shields, file], env=env, check=True)
                seconds = []
                for seed in TUNING_SEEDS:
                    used, command = processor_seconds(), ["tune", file, "--seed", str(seed)]
                    subprocess.run([sys.executable, "-m", "trenchrun", *command], env=env, check=True)
                    seconds.append(processor_seconds() - used)
                totals.append(sum(seconds))
                each = ", ".join(f"{one:.0f}" for one in seconds)
                print(f"== {shields} shields, {label}: {each} s of CPU\n", flush=True)
            print(f"== {shields} shields: {totals[0] / totals[1]:.2f} of the time\n", flush=True)


MEASUREMENTS = {
    "verdict": (verdict, VERDICT_GAMES, ["classic"]),
    "templates": (template, 300, None),
    "exploits": (exploits, 2400, None),
    "ranges": (coverage, ranges.GAMES, None),
    "steadiness": (steadiness, VERDICT_GAMES, None),
    "symmetry": (symmetry, VERDICT_GAMES, ["quick", "classic"]),
    "tune": (tune, 0, ["classic"]),
}
"""Each with its usual games and templates."""


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int)
    parser.add_argument("--jobs", type=int, default=2)
    parser.add_argument("--memory", type=int, metavar="GAMES")
    for flag in MEASUREMENTS:
        parser.add_argument(f"--{flag}", nargs="*", metavar="NAME")
    args = parser.parse_args()
    asked = [flag for flag in MEASUREMENTS if getattr(args, flag) is not None]
    for flag in asked:
        measure, games, usual = MEASUREMENTS[flag]
        for name in getattr(args, flag) or usual or [one for one in template_names() if one != "blank"]:
            measure(name, args.games or games, args.jobs if args.jobs > 1 else 0)
    match = Match(load_template("classic"))
    if args.memory:
        memory(match, args.memory)
    elif not asked:
        (one, first), (two, second) = (timed(match, args.games or 1000, processes) for processes in (1, 2))
        print(f"two workers against one: {one / two:.2f} times; same results: {first == second}")


if __name__ == "__main__":
    main()
