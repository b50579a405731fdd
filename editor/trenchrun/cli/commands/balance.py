"""`trenchrun balance`: says how fair a scenario is when both sides choose their plans well."""

import argparse

from trenchrun.balance.seeds import MAX_GAMES, VERDICT_GAMES
from trenchrun.cli.console import Commands, print_json, tell, whole_number
from trenchrun.cli.interrupts import one_interrupt
from trenchrun.cli.outputs import refuse_bad_output
from trenchrun.cli.series import add_game_flags, games_progress, load_legal, workers_for
from trenchrun.files import kinds
from trenchrun.language import _


def declare(commands: Commands) -> argparse.ArgumentParser:
    parser = commands.add_parser(
        "balance", help=_("say how fair a scenario is, and how each side should play")
    )
    add_game_flags(parser)
    parser.add_argument(
        "--games",
        type=whole_number(50, MAX_GAMES),
        default=VERDICT_GAMES,
        metavar="N",
        help=_("about the most games to play; more give a narrower range (default: {games})").format(
            games=VERDICT_GAMES
        ),
    )
    parser.add_argument("-o", "--output", metavar="OUT", help=_("save the report as .pdf, .txt or .json"))
    return parser


@one_interrupt()
def run(args: argparse.Namespace) -> int:
    from trenchrun.balance.documents import verdict_document
    from trenchrun.balance.verdict.judging import judge
    from trenchrun.balance.verdict.wording import progress_line
    from trenchrun.export.balance_report import report_suffix, save_report, verdict_text

    if args.output:
        report_suffix(args.output)
    refuse_bad_output(args.output, kinds.REPORT, args.file)
    scenario = load_legal(args.file)
    with workers_for(args.jobs, MAX_GAMES) as workers, games_progress() as show:
        verdict = judge(
            scenario,
            args.seed,
            workers,
            lambda so_far: show(lambda: progress_line(so_far)),
            args.games,
        )
    try:
        if args.output and verdict.games:
            save_report(verdict, args.output)
            tell(_("Wrote {path}.").format(path=args.output))
    finally:  # A file that cannot be written must not cost the figures, nor a closed pipe the file.
        if args.json:
            print_json(verdict_document(verdict))
        else:
            print(verdict_text(verdict), end="")
    if verdict.interruption:
        raise verdict.interruption
    return 0
