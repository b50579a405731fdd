"""A squad as its player listed it: card ids, whether or not the catalogue knows them."""

from dataclasses import dataclass, field
from enum import StrEnum

from trenchrun.language import _


class Side(StrEnum):
    REBEL = "rebel"
    IMPERIAL = "imperial"

    @property
    def opponent(self) -> "Side":
        return _OPPONENTS[self]

    @property
    def label(self) -> str:
        return _("Rebels") if self is Side.REBEL else _("Empire")


REBEL, IMPERIAL = SIDES = tuple(Side)
"""For busy code: Python 3.11 is slow to read an enum's members."""
_OPPONENTS = {REBEL: IMPERIAL, IMPERIAL: REBEL}
FACTIONS = ("rebel", "imperial", "scum")


def faction_label(faction: str) -> str:
    return _("Scum and Villainy") if faction == "scum" else Side(faction).label


@dataclass(frozen=True)
class SquadShip:
    pilot: str
    ship: str
    upgrades: tuple[tuple[str, str], ...] = ()
    """Each is an XWS slot key and an upgrade id."""
    extras: str = ""
    """The XWS keys that mean nothing to the game, such as `vendor`, as JSON text."""

    def __post_init__(self) -> None:
        # XWS groups cards by slot, so only a ship that does the same is equal to itself once saved.
        order = {slot: n for n, slot in enumerate(dict.fromkeys(slot for slot, card in self.upgrades))}
        object.__setattr__(self, "upgrades", tuple(sorted(self.upgrades, key=lambda pair: order[pair[0]])))


@dataclass(frozen=True)
class Squad:
    faction: str
    """One of `FACTIONS`."""
    ships: tuple[SquadShip, ...]
    name: str = ""
    extras: str = ""
    """The XWS keys that mean nothing to the game, such as `description`, as JSON text."""
    respelt: tuple[tuple[str, str], ...] = field(default=(), compare=False)
    """Each id that its list spelt another way, and the id that it was read as."""
