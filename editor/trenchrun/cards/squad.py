"""A squad as its player listed it: card ids, whether or not the catalogue knows them."""

from dataclasses import dataclass
from enum import StrEnum

from trenchrun.language import _


class Side(StrEnum):
    REBEL = "rebel"
    IMPERIAL = "imperial"

    @property
    def opponent(self) -> "Side":
        return Side.IMPERIAL if self is Side.REBEL else Side.REBEL

    @property
    def label(self) -> str:
        return _("Rebels") if self is Side.REBEL else _("Empire")


@dataclass(frozen=True)
class SquadShip:
    pilot: str
    ship: str
    upgrades: tuple[tuple[str, str], ...] = ()
    """Each is an XWS slot key and an upgrade id."""


@dataclass(frozen=True)
class Squad:
    faction: str
    """`rebel`, `imperial` or `scum`."""
    ships: tuple[SquadShip, ...]
    name: str = ""
