"""Copies a dataclass field by field. A fork copies every ship, and `copy.copy` is ten times as slow."""

from collections.abc import Callable
from dataclasses import fields, make_dataclass
from operator import attrgetter
from typing import Any


def copiers(kind: Any) -> tuple[Callable[[object], tuple[Any, ...]], Callable[..., None]]:
    """One reads all its fields. The other sets them by plain assignments, which beat a loop of `setattr`."""
    names = [one.name for one in fields(kind)]
    return attrgetter(*names), vars(make_dataclass("Fields", names))["__init__"]
