"""`trenchrun new`: starts a scenario from a template or a seed."""

import argparse
from pathlib import Path
from typing import TYPE_CHECKING

from trenchrun.balance.seeds import MAX_GAMES
from trenchrun.cli.console import Commands, tell
from trenchrun.cli.interrupts import one_interrupt
from trenchrun.cli.series import games_progress, workers_for
from trenchrun.errors import InputError, OutputError
from trenchrun.files import kinds
from trenchrun.files.disk import refuse_other_kind
from trenchrun.language import _

if TYPE_CHECKING:
    from trenchrun.scenario.model import Scenario


def declare(commands: Commands) -> argparse.ArgumentParser:
    parser = commands.add_parser("new", help=_("start a scenario from a template, or at random"))
    source = parser.add_mutually_exclusive_group(required=True)
    source.add_argument(
        "template", nargs="?", metavar="TEMPLATE", help=_("a name from `trenchrun templates`")
    )
    source.add_argument("--random", type=int, metavar="SEED", help=_("make a legal layout from this number"))
    parser.add_argument(
        "--fair", action="store_true", help=_("with --random: play it, and tune it until it is fair")
    )
    parser.add_argument("-o", "--output", required=True, metavar="FILE", help=_("the file to write"))
    parser.add_argument("--force", action="store_true", help=_("replace the file if it exists"))
    return parser


def run(args: argparse.Namespace) -> int:
    from trenchrun.design.surprise import random_scenario
    from trenchrun.scenario.templates import load_template
    from trenchrun.scenario.writing import save_scenario, scenario_to_bytes

    refuse_other_kind(args.output, kinds.SCENARIO)
    if args.random is None and args.fair:
        raise InputError(_("--fair goes with --random. To make a template fair, use `trenchrun tune`."))
    if args.random is None:
        scenario = load_template(args.template)
    else:
        scenario = _fair(args.random) if args.fair else random_scenario(args.random)
    if not args.force and _holds_other_work(Path(args.output), scenario_to_bytes(scenario)):
        raise OutputError(
            _("{path}: already exists. Choose another name, or add --force to replace it.").format(
                path=args.output
            )
        )
    save_scenario(scenario, args.output)
    tell(_("Wrote {path}.").format(path=args.output))
    return 0


@one_interrupt()
def _fair(seed: int) -> "Scenario":
    from trenchrun.balance.tuning.fair_layouts import fair_surprise
    from trenchrun.balance.tuning.wording import progress_text
    from trenchrun.balance.verdict.wording import sentence

    with workers_for(None, MAX_GAMES) as workers, games_progress() as show:
        verdict = fair_surprise(seed, workers, lambda so_far: show(lambda: progress_text(so_far)))
    tell(sentence(verdict))
    return verdict.scenario


def _holds_other_work(path: Path, data: bytes) -> bool:
    try:
        return (
            path.is_file()
            and (size := path.stat().st_size) > 0
            and (size != len(data) or path.read_bytes() != data)
        )
    except (OSError, ValueError):
        return False  # Writing it will fail too, and say why.
