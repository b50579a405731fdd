"""What is known of one ship, read from the table."""

from typing import NamedTuple

from trenchrun.ai.core.records import FREE, WAIT
from trenchrun.ai.strategy.aims import Aim
from trenchrun.ai.strategy.charts import Chart, airframe
from trenchrun.cards.squad import Side
from trenchrun.game.mechanism.values import OPEN_TO_FIRE
from trenchrun.game.mission.port import torpedoes
from trenchrun.game.queries.aiming import weapons_of
from trenchrun.game.queries.stats import agility, skill
from trenchrun.game.state.acts import Act
from trenchrun.game.state.choices import Gun
from trenchrun.game.state.ship import Ship
from trenchrun.game.state.table import Table
from trenchrun.navigation.lattice import NEVER

IDLE = FREE, WAIT
"""The duties of a ship that is no runner."""


class Post(NamedTuple):
    """A ship that waits faces this point, and wants to be `standoff` from it."""

    x: float = 0.0
    y: float = 0.0
    standoff: float = 0.0
    flees: bool = False
    """It also keeps as far from the enemy as it can on the way."""


class Dossier:
    __slots__ = (
        "_cards", "against", "agility", "aim", "appeal", "chart", "draw", "drive", "duty", "eta", "frame",
        "guns", "order", "post", "price", "shelters", "ship", "side", "torpedoes", "wanting", "worth",
    )  # fmt: skip

    def __init__(self, table: Table, ship: Ship) -> None:
        self.ship = ship
        self.side: Side = ship.owner or Side.IMPERIAL
        self.frame = airframe(ship.loadout.ship.dial, ship.size) if ship.loadout else None
        self._cards: object = None
        self.worth = 0.0
        self.appeal = 0.0
        """What an enemy would go out of its way for."""
        self.price = 0.0
        """What its side loses if it fires a proton torpedo at anything but a port."""
        self.drive = 0.0
        """Points for a round of progress toward a target, an area or a post."""
        self.draw = 0.0
        """And an enemy's points for a round of progress toward it."""
        self.post = Post()
        self.refresh(table)

    def refresh(self, table: Table) -> None:
        """For a new round."""
        ship = self.ship
        cards = ship.heard, ship.stock, table.initiative
        if cards != self._cards:
            self._cards = cards
            self.guns: tuple[Gun, ...] = weapons_of(table, ship)
            self.wanting: dict[Act, tuple[list[Gun], bool]] = {}
            """What `weighing.arming` has found out about its cards."""
            self.torpedoes = torpedoes(ship)
            self.agility = agility(table, ship)
            self.order = skill(table, ship) + 0.5 * (ship.side is not table.initiative)
            """Ships move in rising order."""
        self.shelters = OPEN_TO_FIRE in ship.heard_by_cards and _can_shelter(ship)
        """It can still draw the fire that is meant for a friend at Range 1."""
        self.duty = FREE
        self.aim: Aim | None = None
        self.chart: Chart | None = None
        """Of its own run, or else of the run that it would chase."""
        self.against: Chart | None = None
        self.eta = NEVER
        """The rounds until it could do what it is flying for."""

    def take_up(self, duty: int, aim: Aim, eta: float, chart: Chart | None = None) -> None:
        self.duty, self.aim, self.eta, self.chart = duty, aim, eta, chart

    @property
    def runner(self) -> bool:
        """It is flying for one of its side's aims."""
        return self.duty not in IDLE


def _can_shelter(ship: Ship) -> bool:
    return any(
        clause.hook is OPEN_TO_FIRE and clause.overhears
        for ability in ship.abilities
        if ability.key not in ship.spent
        for clause in ability.clauses
    )


def health(ship: Ship) -> int:
    return ship.shields + ship.hull_left
