"""A ship's figures as they stand, and which ships its abilities reach."""

from trenchrun.cards.squad import Side
from trenchrun.game.hooks import effects_of, is_silenced
from trenchrun.game.table import Ship, Table
from trenchrun.geometry.ranges import attack_range


def player_of(ship: Ship) -> Side:
    """The Empire controls the turrets (M2.4), though they are not its friendly ships (M5)."""
    return ship.side or Side.IMPERIAL


def skill(ship: Ship) -> int:
    if ship.lent_skill is not None:
        return ship.lent_skill
    value = ship.stats.skill
    if ship.face_up:
        for effect in effects_of(ship):
            if effect.skill and (fixed := effect.skill(ship)) is not None:
                return fixed
        for card in ship.loadout.upgrades if ship.loadout else ():
            if card.grants.skill and is_silenced(ship, card.id):
                value -= card.grants.skill
    return value


def agility(table: Table, ship: Ship, change: int = 0) -> int:
    value = ship.stats.agility + change + (table.rules.sideslip.agility if ship.sideslipped else 0)
    for effect in effects_of(ship):
        if effect.agility:
            value += effect.agility(ship)
    return max(0, value)


def reaches(ship: Ship, other: Ship, farthest: int) -> bool:
    """Whether `other` is within that range. Nothing reaches between the trench and the surface (M8.1)."""
    return ship.in_trench is other.in_trench and 0 < attack_range(ship.base, other.base) <= farthest


def friends_within(table: Table, ship: Ship, farthest: int) -> list[Ship]:
    return [other for other in table.squad(ship.side) if other is not ship and reaches(ship, other, farthest)]
