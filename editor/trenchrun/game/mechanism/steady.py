"""Remembers the answer to a question about a ship, for as long as only its abilities could change it."""

from collections.abc import Callable
from functools import wraps
from typing import TypeVar

from trenchrun.game.mechanism.clauses import Modifier
from trenchrun.game.state.roster import Hook
from trenchrun.game.state.ship import Ship
from trenchrun.game.state.table import Table

T = TypeVar("T")
Query = Callable[[Table, Ship], T]


def steady(*hooks: Hook) -> Callable[[Query[T]], Query[T]]:
    """For a query that looks only at the ship's cards and at these hooks.

    It is asked anew each time while one of them is overheard, or has a modifier that is not `steady`.
    """
    asked = frozenset(hooks)

    def remembering(query: Query[T]) -> Query[T]:
        @wraps(query)
        def recall(table: Table, ship: Ship) -> T:
            answer: T | None = ship.answers.get(query)
            if answer is None or not asked.isdisjoint(table.roster.overheard):
                answer = query(table, ship)
                if is_steady(table, ship, hooks):
                    ship.answers[query] = answer
            return answer

        return recall

    return remembering


def is_steady(table: Table, ship: Ship, hooks: tuple[Hook, ...]) -> bool:
    for hook in hooks:
        if hook in table.roster.overheard:
            return False
        for one in ship.heard.get(hook, ()):
            if isinstance(one.clause, Modifier) and not one.clause.steady:
                return False
    return True
