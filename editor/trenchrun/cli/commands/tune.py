"""`trenchrun tune`: finds the smallest legal changes that make a scenario fair."""

import argparse
from typing import TYPE_CHECKING

from trenchrun.balance.seeds import MAX_GAMES
from trenchrun.cli.console import Commands, print_json, tell, whole_number
from trenchrun.cli.interrupts import one_interrupt
from trenchrun.cli.outputs import refuse_bad_output
from trenchrun.cli.series import add_series_flags, games_progress, load_match, workers_for
from trenchrun.errors import InputError, RuleError
from trenchrun.files import kinds
from trenchrun.language import _

if TYPE_CHECKING:
    from trenchrun.balance.tuning.trials import Tuning

LEVERS = (
    "countdown",
    "turrets",
    "shields",
    "firing-position",
    "entry-area",
    "ships",
    "points",
    "zones",
    "arrivals",
    "targets",
    "stations",
    "round-limit",
    "settings",
)
"""Spelt out so that parsing a command line need not load the game."""
_MOST_OFFERS = 10
_MOST_PICKED = 3
"""Without --offers."""


def declare(commands: Commands) -> argparse.ArgumentParser:
    parser = commands.add_parser("tune", help=_("find the smallest changes that make a scenario fair"))

    def number(flag: str, low: int, high: int, default: int | None, text: str) -> None:
        parser.add_argument(flag, type=whole_number(low, high), default=default, metavar="N", help=text)

    number("--target", 1, 99, 50, _("the Rebels' win rate to aim for, in percent (default: 50)"))
    number("--tolerance", 1, 50, 5, _("how many points from the target still count (default: 5)"))
    parser.add_argument(
        "--levers",
        type=_levers,
        default=LEVERS,
        metavar="A,B",
        help=_("what may change: {levers} (default: all)").format(levers=", ".join(LEVERS)),
    )
    number("--games", 10, MAX_GAMES, 400, _("games that confirm each offer (default: 400)"))
    number(
        "--offers",
        1,
        _MOST_OFFERS,
        None,
        _("the most offers to look for (default: 1, or as many as --pick needs)"),
    )
    add_series_flags(parser)
    parser.add_argument("-o", "--output", metavar="OUT", help=_("save the scenario with an offer applied"))
    number("--pick", 1, _MOST_OFFERS, 1, _("the offer that -o applies (default: 1)"))
    parser.add_argument(
        "--nearest", action="store_true", help=_("with no offer, -o applies the nearest miss")
    )
    return parser


@one_interrupt()
def run(args: argparse.Namespace) -> int:
    from trenchrun.balance.documents import tuning_document
    from trenchrun.balance.tuning.changes import Lever
    from trenchrun.balance.tuning.search import tune
    from trenchrun.balance.tuning.trials import Goal
    from trenchrun.balance.tuning.wording import progress_text

    refuse_bad_output(args.output, kinds.SCENARIO)
    if args.pick > (args.offers or _MOST_PICKED):
        raise InputError(_("--pick {pick} needs --offers {pick} or more.").format(pick=args.pick))
    match = load_match(args.file, args)
    goal = Goal(
        args.target / 100,
        args.tolerance / 100,
        tuple(map(Lever, args.levers)),
        args.games,
        args.offers or args.pick,
    )
    with workers_for(args.jobs, MAX_GAMES) as workers, games_progress() as show:
        tuning = tune(match, goal, args.seed, workers, lambda so_far: show(lambda: progress_text(so_far)))
    try:
        if tuning.interruption:
            raise tuning.interruption
        if args.output:
            _save(tuning, args.pick, args.nearest, args.output)
    finally:
        if args.json:
            print_json(tuning_document(tuning))
        else:
            _print(tuning)
    return 0


def _levers(text: str) -> tuple[str, ...]:
    named = [word.strip().lower().replace("_", "-") for word in text.split(",")]
    for word in named:
        if word not in LEVERS:
            message = _('"{word}" is not one of: {levers}').format(word=word, levers=", ".join(LEVERS))
            raise argparse.ArgumentTypeError(message)
    return tuple(lever for lever in LEVERS if lever in named)


def _save(tuning: "Tuning", pick: int, or_nearest: bool, path: str) -> None:
    from trenchrun.scenario.writing import save_scenario

    if not (trial := tuning.pick(pick) or (tuning.nearest if or_nearest else None)):
        text = _("{path}: not written, as there is no offer {pick}.").format(path=path, pick=pick)
        hint = _("Add --nearest to save the nearest miss.")
        raise RuleError(f"{text} {hint}" if tuning.nearest else text)
    save_scenario(trial.scenario, path)
    tell(_("Wrote {path}.").format(path=path))


def _print(tuning: "Tuning") -> None:
    from trenchrun.balance.tuning.wording import (
        choice_text,
        search_caveats,
        search_text,
        trial_text,
        tuning_verdict,
    )
    from trenchrun.balance.wording import diagnosis_text

    lines = [tuning.match.scenario.title, *([trial_text(tuning.baseline)] if tuning.baseline else [])]
    lines += [*filter(None, [diagnosis_text(tuning.diagnosis)]), "", tuning_verdict(tuning)]
    for number, offer in enumerate(tuning.offers, 1):
        lines += [f"{number}. {offer.description}", f"   {trial_text(offer)}"]
    if nearest := tuning.nearest:
        lines += [choice_text(tuning, nearest), f"   {trial_text(nearest)}"]
    print(*lines, "", search_text(tuning), *search_caveats(tuning), sep="\n")
