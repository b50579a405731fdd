"""A ship's choice of actions, which measures the room for a move only when someone needs to know."""

from collections.abc import Iterator, Sequence
from typing import Any

from trenchrun.game.mechanism.clauses import Hindering
from trenchrun.game.state.choices import Action
from trenchrun.game.state.ship import Ship
from trenchrun.game.state.table import Table


class ActionMenu(Sequence[Action | None]):
    """Its legal actions, and then None. It is to be read before the game goes on."""

    __slots__ = ("_ship", "_table", "_unsure", "likely")

    def __init__(
        self, table: Table, ship: Ship, likely: Sequence[Action], unsure: dict[Action | None, Hindering]
    ) -> None:
        self._table, self._ship, self._unsure = table, ship, unsure
        self.likely: list[Action | None] = [*likely, None]
        """The same, with some that may yet prove to be hindered."""

    def allows(self, action: Action | None) -> bool:
        hindrance = self._unsure.pop(action, None)
        if hindrance and hindrance(self._table, self._ship):
            self.likely = [one for one in self.likely if one != action]
        return action in self.likely

    @property
    def is_a_choice(self) -> bool:
        """Whether there is any action to take."""
        return len(self.likely) > len(self._unsure) + 1 or len(self) > 1

    def _legal(self) -> list[Action | None]:
        for action in list(self._unsure):
            self.allows(action)
        return self.likely

    def __getitem__(self, index: Any) -> Any:
        return self._legal()[index]

    def __iter__(self) -> Iterator[Action | None]:
        return iter(self._legal())

    def __len__(self) -> int:
        return len(self._legal())

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Sequence) and self._legal() == list(other)

    def __repr__(self) -> str:
        return repr(self._legal())
