"""What the commands share: argument types and ways to print."""

import argparse
import json
import sys
from collections.abc import Callable
from typing import Any, TypeAlias

from trenchrun.language import _

Commands: TypeAlias = "argparse._SubParsersAction[argparse.ArgumentParser]"


def add_json_flag(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--json", action="store_true", help=_("print JSON alone on standard output"))


def whole_number(low: int, high: int) -> Callable[[str], int]:
    """An argument type for a whole number within bounds."""

    def parse(text: str) -> int:
        try:
            if low <= (number := int(text)) <= high:
                return number
        except ValueError:
            pass
        raise argparse.ArgumentTypeError(
            _("{text} is not a whole number from {low} to {high}").format(text=text, low=low, high=high)
        )

    return parse


def print_json(value: Any) -> None:
    print(json.dumps(value, indent=2))


def tell(message: str) -> None:
    """Progress and remarks go to standard error, which keeps standard output for the result."""
    print(message, file=sys.stderr)
