"""Parses the command line, runs the command, and turns errors into messages and exit statuses."""

import argparse
import importlib
import os
import pkgutil
import sys
from collections.abc import Sequence
from contextlib import redirect_stderr, redirect_stdout
from importlib import metadata

from trenchrun.cli import commands
from trenchrun.cli.console import PlainOutput, choose_encodings, tell
from trenchrun.cli.outputs import keep_beside
from trenchrun.cli.wildcards import expand_wildcards
from trenchrun.errors import Cancelled, FileInUse, TrenchRunError
from trenchrun.language import _, languages, match_language, set_language, system_language


def main(argv: Sequence[str] | None = None) -> int:
    keep_numpy_to_one_thread()
    choose_encodings()
    try:
        return _run(_parse(list(sys.argv[1:] if argv is None else argv)))
    except TrenchRunError as error:
        return _report(error)
    except KeyboardInterrupt:
        return _report(Cancelled(_("Stopped.")))


def keep_numpy_to_one_thread() -> None:
    """This must come before numpy loads. Worker processes inherit it.

    Our matrices are small, and on a busy machine OpenBLAS's threads spend far longer waiting for each other
    than working. On Windows each of them also reserves memory, in every worker (numpy/numpy#13432).
    """
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")


def _parse(words: list[str]) -> argparse.Namespace:
    language = argparse.ArgumentParser(prog="trenchrun", add_help=False, allow_abbrev=False)
    language.add_argument("--lang", type=_language)
    chosen, words = language.parse_known_args(words)
    set_language(chosen.lang or system_language())
    try:
        return _parser().parse_args(words or ["edit"], chosen)
    finally:
        PlainOutput(sys.stdout).flush()  # The help, too, may go to a reader that leaves early.


def _run(args: argparse.Namespace) -> int:
    with redirect_stdout(PlainOutput(sys.stdout)), redirect_stderr(PlainOutput(sys.stderr)):
        expand_wildcards(args)
        status: int = args.run(args)
        sys.stdout.flush()
    return status


def _report(error: TrenchRunError) -> int:
    with redirect_stderr(PlainOutput(sys.stderr)):
        tell(str(error))
        if isinstance(error, FileInUse) and (kept := keep_beside(error)):
            tell(_("Meanwhile, the new file is kept as {path}.").format(path=kept))
    return error.exit_status


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="trenchrun",
        description=_("Design, check, print and play trench missions. With no command, opens the editor."),
    )
    parser.add_argument("--version", action="version", version=f"trenchrun {metadata.version('trenchrun')}")
    parser.add_argument("--lang", help=_("language: {tags}").format(tags=", ".join(languages())))
    subparsers = parser.add_subparsers(title=_("commands"), metavar="COMMAND", required=True)
    for found in pkgutil.iter_modules(commands.__path__):
        command = importlib.import_module(f"{commands.__name__}.{found.name}")
        command.declare(subparsers).set_defaults(run=command.run)
    return parser


def _language(name: str) -> str:
    tag = match_language(name)
    if tag is None:
        raise argparse.ArgumentTypeError(f"{name!r} is not one of: {', '.join(languages())}")
    return tag
