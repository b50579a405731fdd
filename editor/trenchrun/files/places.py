"""Finds the line of a value that is sound JSON but does not fit its format."""

import json
import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from itertools import count

from trenchrun.errors import InputError
from trenchrun.files.jsontext import fault_in_text, json_text

Steps = Sequence[str | int]
"""The keys and list positions that lead from the top of a document to one value."""

_BETWEEN = re.compile(r"[\s:,]*")


class Misfit(InputError):
    """A fault in one value, which `naming_lines` can find in the text."""

    def __init__(self, message: str, steps: Steps = ()) -> None:
        super().__init__(message)
        self.steps = steps


@contextmanager
def naming_lines(data: bytes, source: str) -> Iterator[None]:
    """Adds the line and column to a misfit in the document that was parsed from `data`."""
    try:
        yield
    except Misfit as misfit:
        text = json_text(data, source)
        position = _position(text, misfit.steps)
        if position is None:
            raise
        raise fault_in_text(source, text, position, str(misfit).removeprefix(f"{source}: ")) from None


def _position(text: str, steps: Steps) -> int | None:
    """None for the top level, and for a value that only a migration put there."""
    start, inside = None, _next_token(text, 0)
    for step in steps:
        members = _members(text, inside)
        start, inside = next((places for name, *places in members if name == step), (None, 0))
        if start is None:
            break
    return start


def _members(text: str, at: int) -> Iterator[tuple[str | int, int, int]]:
    """Of the list or object at `at`: each key or position, where it starts, and where its value does."""
    bracket, read = text[at], json.JSONDecoder().raw_decode
    at += 1
    for number in count() if bracket in "[{" else ():
        start = _next_token(text, at)
        if text[start] in "]}":
            return
        name, at = read(text, start) if bracket == "{" else (number, start)
        at = _next_token(text, at)
        yield name, start, at
        at = read(text, at)[1]


def _next_token(text: str, at: int) -> int:
    between = _BETWEEN.match(text, at)
    return between.end() if between else at
