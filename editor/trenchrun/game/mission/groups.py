"""Groups, and where each ship deploys."""

from collections.abc import Callable
from functools import cache

from trenchrun.cards.squad import Side
from trenchrun.checks.ground import block
from trenchrun.game.queries.flying import room_in_trench
from trenchrun.game.queries.stats import player_of
from trenchrun.game.state.ship import Ship
from trenchrun.game.state.table import Table
from trenchrun.geometry.blocks import Block
from trenchrun.scenario.groups import Group
from trenchrun.scenario.model import Scenario
from trenchrun.scenario.remembering import remembered


def has_arrived(table: Table, group: Group) -> bool:
    """Whether its ships have joined the game, though they may still be waiting to deploy."""
    return any(ship.group == group.id for ship in table.by_id.values())


def is_reserve(table: Table, ship: Ship) -> bool:
    group = table.scenario.group(ship.group) if ship.group else None
    return group is not None and group.reserve and not ship.replaces


def zones_of(table: Table, ship: Ship) -> list[Block]:
    """A zone in the trench is left out while the trench is full (M8.2)."""
    side = player_of(ship)
    zones = _zones(table.scenario)(side, ship.group, bool(ship.replaces))
    return [zone for zone, sunk in zones if not sunk or room_in_trench(table, side) > 0]


@remembered
def _zones(scenario: Scenario) -> Callable[[Side, str, bool], list[tuple[Block, bool]]]:
    @cache
    def zones(side: Side, group: str, replacing: bool) -> list[tuple[Block, bool]]:
        own = scenario.deployment_zones(side, scenario.group(group))
        return [
            (block(one), one.in_trench) for one in (scenario.reinforcement_zones(side) if replacing else own)
        ]

    return zones
