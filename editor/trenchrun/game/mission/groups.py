"""Groups, and where each ship deploys."""

from trenchrun.checks.ground import block
from trenchrun.game.queries.flying import room_in_trench
from trenchrun.game.queries.stats import player_of
from trenchrun.game.state.ship import Ship
from trenchrun.game.state.table import Table
from trenchrun.geometry.blocks import Block
from trenchrun.scenario.groups import Group


def has_arrived(table: Table, group: Group) -> bool:
    """Whether its ships have joined the game, though they may still be waiting to deploy."""
    return any(ship.group == group.id for ship in table.by_id.values())


def is_reserve(table: Table, ship: Ship) -> bool:
    group = table.scenario.group(ship.group) if ship.group else None
    return group is not None and group.reserve and not ship.replaces


def zones_of(table: Table, ship: Ship) -> list[Block]:
    """A zone in the trench is left out while the trench is full (M8.2)."""
    scenario, side = table.scenario, player_of(ship)
    if ship.replaces:
        zones = scenario.reinforcement_zones(side)
    else:
        zones = scenario.deployment_zones(side, scenario.group(ship.group))
    return [block(zone) for zone in zones if not zone.in_trench or room_in_trench(table, side) > 0]
