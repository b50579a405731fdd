"""`trenchrun templates`: lists the ready-made scenarios."""

import argparse

from trenchrun.cli.console import Commands
from trenchrun.language import _


def declare(commands: Commands) -> argparse.ArgumentParser:
    return commands.add_parser("templates", help=_("list the ready-made scenarios"))


def run(args: argparse.Namespace) -> int:
    from trenchrun.scenario.templates import load_template, template_names

    width = max(map(len, template_names()))
    for name in template_names():
        print(f"{name:<{width}}  {load_template(name).title}")
    return 0
