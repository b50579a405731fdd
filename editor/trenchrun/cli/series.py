"""What `simulate` and `tune` share: their flags, the match that these describe, and a progress line."""

import argparse
import os
import shutil
import signal
import sys
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

from trenchrun.balance.seeds import MAX_SEED
from trenchrun.balance.workers import MAX_JOBS, Workers, all_cores
from trenchrun.cli.console import add_json_flag, whole_number
from trenchrun.errors import OutputError
from trenchrun.language import _

if TYPE_CHECKING:
    from trenchrun.balance.games import Match

LEVELS = ("random", "quick", "careful")
"""Spelt out so that parsing a command line need not load the game."""
_FEW_GAMES = 20


def add_series_flags(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", metavar="FILE", help=_("a scenario, or a PDF that carries one"))
    parser.add_argument(
        "--seed",
        type=whole_number(0, MAX_SEED),
        default=1,
        metavar="S",
        help=_("the same seed gives the same games (default: 1)"),
    )
    parser.add_argument(
        "--jobs",
        type=whole_number(1, MAX_JOBS),
        metavar="J",
        help=_("processes to play on; it never changes the result (default: all cores)"),
    )
    parser.add_argument(
        "--level", choices=LEVELS, default="quick", help=_("both sides' pilots (default: quick)")
    )
    parser.add_argument("--rebel", choices=LEVELS, help=_("the Rebel pilots alone"))
    parser.add_argument("--imperial", choices=LEVELS, help=_("the Imperial pilots alone"))
    add_json_flag(parser)


def load_match(path: str, args: argparse.Namespace) -> "Match":
    from trenchrun.balance.games import Match
    from trenchrun.checks.validation import require_legal
    from trenchrun.pilots.levels import Level
    from trenchrun.scenario.reading import load_scenario

    scenario = load_scenario(path)
    require_legal(scenario, path)
    return Match(scenario, Level(args.rebel or args.level), Level(args.imperial or args.level))


def refuse_bad_output(output: str | None, *others: str | None) -> None:
    """Before the games are played, so that minutes of them are not lost to a slip in a name."""
    if output is None:
        return
    if not os.path.isdir(os.path.dirname(output) or "."):  # noqa: PTH112, PTH120 (these never raise)
        raise OutputError(_("{path}: cannot be written: its folder does not exist.").format(path=output))
    if os.path.isdir(output):  # noqa: PTH112
        raise OutputError(_("{path}: cannot be written: it is a folder.").format(path=output))
    if os.path.realpath(output) in [os.path.realpath(other) for other in others if other]:
        raise OutputError(
            _("{path}: is named twice, and would be overwritten. Choose another name.").format(path=output)
        )


def workers_for(jobs: int | None, games: int) -> Workers:
    """One job, or a few games, are quickest in this process."""
    count = min(jobs or (all_cores() if games > _FEW_GAMES else 1), games)
    return Workers(count if count > 1 else 0)


@contextmanager
def one_interrupt() -> Iterator[None]:
    """The first Ctrl-C stops the games. Impatient further ones must not cost the report of those played."""

    def interrupt(*_details: object) -> None:
        signal.signal(signal.SIGINT, signal.SIG_IGN)
        raise KeyboardInterrupt

    usual = signal.default_int_handler
    if threading.current_thread() is not threading.main_thread() or signal.getsignal(signal.SIGINT) != usual:
        yield
        return
    signal.signal(signal.SIGINT, interrupt)
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, usual)


@contextmanager
def progress_line() -> Iterator[Callable[[str], None]]:
    """Rewrites one line of a terminal. A pipe or a file gets none of it."""
    shown, live = 0.0, sys.stderr.isatty()
    room = shutil.get_terminal_size().columns - 1

    def show(text: str) -> None:
        nonlocal shown
        if live and time.monotonic() - shown > 0.2:
            shown = time.monotonic()
            fits = room if text.isascii() else room // 2
            print(f"\r{'':{room}}\r{text[:fits]}", end="", file=sys.stderr, flush=True)

    try:
        yield show
    finally:
        if shown:
            print(f"\r{'':{room}}\r", end="", file=sys.stderr, flush=True)
