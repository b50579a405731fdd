"""What all events have in common."""

from dataclasses import dataclass
from typing import Annotated, TypeVar, dataclass_transform

from trenchrun.game.state.table import Table

Signed = Annotated[int, "signed"]
"""A whole number that may be negative, as no other in an event may."""


class Event:
    """In every event `ship`, `target` and `by` are keys of `Table.by_id`, and `card` is an ability's key."""

    __slots__ = ()

    def apply(self, table: Table) -> None:
        """Some events only tell."""


E = TypeVar("E", bound=Event)


@dataclass_transform(frozen_default=True)
def event(kind: type[E]) -> type[E]:
    """A dataclass that only the type checker holds frozen. A truly frozen one is far slower to make."""
    return dataclass(slots=True, unsafe_hash=True)(kind)
