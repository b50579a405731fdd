"""A ship's figures as they stand, and which ships its abilities reach."""

from math import inf

from trenchrun.cards.squad import IMPERIAL, Side
from trenchrun.game.mechanism.cue import listeners
from trenchrun.game.mechanism.steady import is_steady
from trenchrun.game.mechanism.values import (
    AGILITY,
    ENEMIES,
    LENDERS,
    LOCKABLE,
    MAY_LOCK,
    MAY_SPEND,
    PRIMARY_DICE,
    READS_DAMAGE_CARDS,
    SKILL,
)
from trenchrun.game.state.acts import Act
from trenchrun.game.state.choices import Claim
from trenchrun.game.state.ship import Ship
from trenchrun.game.state.table import Table
from trenchrun.game.state.tokens import Token
from trenchrun.geometry.measures import RANGE_BAND
from trenchrun.geometry.ranges import RULER, attack_range, within_ruler


def player_of(ship: Ship) -> Side:
    """The Empire controls the turrets (M2.4), though they are not its friendly ships (M5)."""
    return ship.side or IMPERIAL


def skill(table: Table, ship: Ship) -> int:
    if ship.lent_skill is not None:
        return ship.lent_skill
    if SKILL in ship.heard or SKILL in table.roster.overheard:
        return max(0, SKILL.of(table, ship, ship.printed.skill, None))
    return ship.printed.skill


def turn_to_move(table: Table, ship: Ship) -> int:
    """The lowest goes first: by skill, and then by initiative."""
    return 2 * skill(table, ship) + (ship.side is not table.initiative)


def skills_known(table: Table) -> int | None:
    """The roster's revision, if no skill can change while that stays the same."""
    roster = table.roster
    for ship in table.ships + table.emplacements if SKILL in roster.by_cards else ():
        if (SKILL in ship.heard or SKILL in roster.overheard) and not is_steady(table, ship, (SKILL,)):
            return None
    return roster.revision


def agility(table: Table, ship: Ship) -> int:
    return max(0, AGILITY.of(table, ship, ship.printed.agility, None))


def primary_dice(table: Table, ship: Ship) -> int:
    dice = PRIMARY_DICE.of(table, ship, ship.printed.attack, None)
    return dice if dice > 0 else 0


def reads_damage_cards(table: Table, ship: Ship) -> bool:
    return READS_DAMAGE_CARDS.of(table, ship, True, None)


def may_spend(table: Table, ship: Ship, what: Token | Act) -> bool:
    """Whether anything forbids it. The ship may still have none to spend."""
    return MAY_SPEND.of(table, ship, True, what)


def holders(table: Table, ship: Ship, what: Token | Act, target: Ship) -> list[Claim]:
    """Who has a token, or a lock on the target, that the ship may use in attacking it. Its own is first."""
    claims = [Claim(ship.id, ""), *LENDERS.of(table, ship, [], what)]
    if isinstance(what, Token):
        return [claim for claim in claims if table.by_id[claim.ship].tokens[what]]
    return [claim for claim in claims if target.id in table.by_id[claim.ship].locks]


def reaches(ship: Ship, other: Ship, farthest: int, nearest: int = 1) -> bool:
    """Whether `other` is within that range. Nothing reaches between the trench and the surface (M8.1)."""
    a, b = ship.base, other.base
    close = (
        ship.in_trench is other.in_trench
        and abs(b.place - a.place) - a.radius - b.radius < farthest * RANGE_BAND + 1
    )
    return close and nearest <= attack_range(a, b) <= farthest


def enemies_of(table: Table, ship: Ship, reach: float = inf) -> list[Ship]:
    """What it may attack or lock, in its own zone (M8.1). Those beyond `reach` mm may be left out."""
    return ENEMIES.of(table, ship, around(ship, table.ships, reach, ship.side), reach)


def around(ship: Ship, others: list[Ship], reach: float, but: Side | None) -> list[Ship]:
    """Those in its zone that may be so near to it, other than those that fly for or serve one side."""
    found, zone, base = [], ship.in_trench, ship.base
    x, y, reach = base.x, base.y, reach + base.radius + 1
    for other in others:
        if other.in_trench is zone and other.owner is not but:
            base = other.base
            far, dy = reach + base.radius, base.y - y
            if -far < dy < far and (dx := base.x - x) * dx + dy * dy <= far * far:
                found.append(other)
    return found


def lock_targets(table: Table, ship: Ship) -> list[Ship]:
    in_range = [other for other in enemies_of(table, ship, RULER) if within_ruler(ship.base, other.base)]
    found = LOCKABLE.of(table, ship, in_range, None)
    if not listeners(MAY_LOCK, table, ship):
        return found
    return [one for one in found if MAY_LOCK.of(table, ship, True, one)]
