"""Who may attack what, with which weapon, and with how many dice."""

from collections.abc import Iterable
from functools import lru_cache

from trenchrun.cards import card as printed
from trenchrun.cards.catalogue import upgrades
from trenchrun.game.mechanism.clauses import GUNS, GunRow
from trenchrun.game.mechanism.cue import listeners
from trenchrun.game.mechanism.steady import steady
from trenchrun.game.mechanism.values import (
    AGILITY,
    ATTACK_DICE,
    CHOOSES_TARGETS,
    DEFENCE_DICE,
    DEFENDERS_AGILITY,
    FIRING_ARCS,
    HOLDS_FIRE,
    OPEN_TO_FIRE,
    PAYMENTS,
    PRIMARY_DICE,
    PRIZED,
    PROTECTED,
    RANGE_BONUS,
    SHOT,
    TARGETS_AGILITY,
    TOUCHING,
    WEAPONS,
    Aim,
    Payment,
)
from trenchrun.game.queries.stats import enemies_of, may_spend, primary_dice
from trenchrun.game.state.acts import Act
from trenchrun.game.state.attack import GREEN_ROLL, RED_ROLL, UNROLLED, Attack
from trenchrun.game.state.choices import Gun, Shot
from trenchrun.game.state.roster import Listener, Rulebook
from trenchrun.game.state.ship import Ship
from trenchrun.game.state.table import Table
from trenchrun.game.state.terms import Hindrance
from trenchrun.game.state.tokens import Token
from trenchrun.geometry.measures import MAX_RANGE
from trenchrun.geometry.ranges import (
    RULER,
    AnyArc,
    Arc,
    Wedge,
    arc_distance,
    attack_range,
    obstructed,
    quadrant,
)
from trenchrun.language import N_, _

ARCS = {
    printed.Arc.FRONT: Arc.FRONT,
    printed.Arc.REAR: Arc.REAR,
    printed.Arc.HALF: Arc.FRONT_HALF,
    printed.Arc.TURRET: Arc.ALL,
}
"""The printed arcs that never change. The others are abilities, in `abilities/devices/arcs.py`."""
_LOCK = printed.ActionIcon.TARGET_LOCK
_shot_at = lru_cache(maxsize=1024)(Shot)


@steady(GUNS, PRIMARY_DICE, WEAPONS)
def weapons_of(table: Table, ship: Ship) -> tuple[Gun, ...]:
    """Its own weapon first."""
    return WEAPONS.of(table, ship, printed_weapons(table, ship), None)


def printed_weapons(table: Table, ship: Ship) -> tuple[Gun, ...]:
    if ship.loadout is None:
        return ()
    return _guns(primary_dice(table, ship), ship.loadout.pilot.ship.arcs, ship.heard.get(GUNS, ()))


@lru_cache(maxsize=1024)
def _guns(dice: int, arcs: tuple[printed.Arc, ...], rows: tuple[Listener, ...]) -> tuple[Gun, ...]:
    known = (Arc.ALL,) if printed.Arc.TURRET in arcs else tuple(ARCS[arc] for arc in arcs if arc in ARCS)
    return (Gun("", dice, arcs=known, primary=True), *dict.fromkeys(row.clause.gun for row in rows))


def gun_for(table: Table, ship: Ship, weapon: str) -> Gun:
    """As it is printed, if the ship no longer has it."""
    for gun in weapons_of(table, ship):
        if gun.card == weapon:
            return gun
    return printed_gun(table.rulebook, weapon)


def printed_gun(rulebook: Rulebook, weapon: str) -> Gun:
    ability = rulebook.of_upgrade(weapon) if weapon in upgrades() else None
    return next((row.gun for row in ability.clauses if isinstance(row, GunRow)), Gun()) if ability else Gun()


def firing_arcs(table: Table, ship: Ship) -> list[AnyArc]:
    """A ship with a turret weapon still has only its printed arcs."""
    if ship.loadout:
        fixed = [arc for arc in ship.loadout.ship.arcs if arc in ARCS and arc is not printed.Arc.TURRET]
        return FIRING_ARCS.of(table, ship, [ARCS[arc] for arc in fixed], None)
    return [arc for gun in weapons_of(table, ship) for arc in gun.arcs]


def has_mobile_arc(ship: Ship) -> bool:
    return ship.loadout is not None and printed.Arc.MOBILE in ship.loadout.ship.arcs


def mobile_arc(ship: Ship) -> Wedge:
    return quadrant(ship.mobile.facing, ship.size)


def in_firing_arc(table: Table, ship: Ship, other: Ship) -> bool:
    """At any range."""
    return any(arc_distance(ship.base, other.base, arc) is not None for arc in firing_arcs(table, ship))


def range_in_arc(table: Table, ship: Ship, other: Ship) -> int:
    """To the nearest part of `other` in one of its firing arcs; 0 if there is none within Range 3."""
    return min(
        filter(None, (attack_range(ship.base, other.base, arc) for arc in firing_arcs(table, ship))),
        default=0,
    )


def holds_fire(table: Table, ship: Ship) -> Hindrance | None:
    """Why it cannot attack at all, if it cannot."""
    return HOLDS_FIRE.of(table, ship, Hindrance.OBSTACLE if on_obstacle(table, ship) else None, None)


def on_obstacle(table: Table, ship: Ship) -> bool:
    under = table.terrain.obstacles_under(ship.base, ship.in_trench) if ship.side else ()
    return bool(under) and not all(map(table.is_debris, under))


def shots(table: Table, ship: Ship) -> list[Shot]:
    """Every attack that its weapons allow, with those on a prized target first. See also `holds_fire`."""
    found: list[Shot] = []
    overheard = table.roster.overheard
    bent = SHOT in ship.heard or SHOT in overheard
    measure, near = (_shot, enemies_of(table, ship)) if bent else (plain_shot, enemies_of(table, ship, RULER))
    for gun, targets in _paid_for(table, ship, near) if near else ():
        reached = {}
        for one in targets:
            if (shot := measure(table, ship, gun, one)) and not _is_protected(table, ship, gun, one):
                reached[one] = shot
        open_to: Iterable[Ship] = reached
        narrowed = OPEN_TO_FIRE in overheard or OPEN_TO_FIRE in ship.heard
        if narrowed and len(reached) > 1 and CHOOSES_TARGETS.of(table, ship, True, None):
            open_to = OPEN_TO_FIRE.of(table, ship, list(reached), gun)
        for one in open_to:
            found.insert(0 if PRIZED.of(table, one, False, None) else len(found), reached[one])
    return found


def has_shot(table: Table, ship: Ship) -> bool:
    """Whether `shots` would list any, which is quicker to tell."""
    return bool(targets_of(table, ship, 1))


def targets_of(table: Table, ship: Ship, most: int = -1) -> list[Ship]:
    """Those that its weapons reach, before any card narrows its choice. The search ends with so many."""
    if SHOT in ship.heard or SHOT in table.roster.overheard:
        return [table.by_id[shot.target] for shot in shots(table, ship)]
    base, near = ship.base, enemies_of(table, ship, RULER)
    found: list[Ship] = []
    for gun, targets in _paid_for(table, ship, near) if near else ():
        for one in targets:
            for arc in gun.arcs:
                band = attack_range(base, one.base, arc)
                if (
                    band
                    and gun.nearest <= band <= gun.farthest
                    and one not in found
                    and not _touching(table, ship, gun, one)
                    and not _is_protected(table, ship, gun, one)
                ):
                    found.append(one)
                    if len(found) == most:
                        return found
    return found


def _paid_for(table: Table, ship: Ship, enemies: list[Ship]) -> list[tuple[Gun, list[Ship]]]:
    """Each weapon, with those of the enemies that it could be paid for against."""
    found = []
    for gun in weapons_of(table, ship):
        if not gun.needs:
            found.append((gun, enemies))
        elif listeners(PAYMENTS, table, ship):
            found.append((gun, [one for one in enemies if payments(table, Aim(ship, gun, one))]))
        elif ship.locks if gun.needs is _LOCK else ship.focus:
            able = [one for one in enemies if one.id in ship.locks] if gun.needs is _LOCK else enemies
            found.append((gun, [one for one in able if payments(table, Aim(ship, gun, one))]))
    return found


def _is_protected(table: Table, ship: Ship, gun: Gun, target: Ship) -> bool:
    heard = PROTECTED in target.heard or PROTECTED in table.roster.overheard
    return heard and PROTECTED.of(table, target, None, Aim(ship, gun, target)) is not None


def payments(table: Table, aim: Aim) -> list[Payment]:
    """The ways in which the attacker can meet what the weapon needs."""
    ways = PAYMENTS.of(table, aim.attacker, plain_payments(aim), aim)
    return [way for way in ways if may_spend(table, *way)] if aim.gun.spends else ways


def plain_payments(aim: Aim) -> list[Payment]:
    """With no ability's help."""
    ship, gun, target = aim
    if gun.needs is _LOCK:
        return [Payment(ship, Act.TARGET_LOCK)] if target.id in ship.locks else []
    return [Payment(ship, Token.FOCUS)] if ship.focus else []


def _shot(table: Table, ship: Ship, gun: Gun, target: Ship) -> Shot | None:
    """As far as range and arc go."""
    return SHOT.of(table, ship, plain_shot(table, ship, gun, target), Aim(ship, gun, target))


def plain_shot(table: Table, ship: Ship, gun: Gun, target: Ship) -> Shot | None:
    """As it is measured, before any ability changes it."""
    best: Shot | None = None
    for arc in gun.arcs:
        band = attack_range(ship.base, target.base, arc)
        if band and gun.nearest <= band <= gun.farthest and (best is None or band < best.range):
            blocked = obstructed(table.terrain, ship.base, target.base, ship.in_trench, arc)
            best = _shot_at(target.id, gun.card, band, blocked)
    return None if best and ship.touching and _touching(table, ship, gun, target) else best


def _touching(table: Table, ship: Ship, gun: Gun, target: Ship) -> bool:
    return target.id in ship.touching and TOUCHING.of(table, ship, True, Aim(ship, gun, target))


def shot_objection(table: Table, ship: Ship, target: Ship, weapon: str) -> str | None:
    gun = next((gun for gun in weapons_of(table, ship) if gun.card == weapon), None)
    if gun is None:
        text = N_("{ship} has no such weapon.")
    elif target.in_trench is not ship.in_trench:
        text = N_("No attack reaches between the trench and the surface (M8.1).")
    elif target not in enemies_of(table, ship):
        text = N_("{ship} may not attack {target}.")
    elif rule := PROTECTED.of(table, target, None, Aim(ship, gun, target)):
        text = rule
    elif gun.needs and not payments(table, Aim(ship, gun, target)):
        locks = gun.needs is _LOCK
        text = (
            N_("That weapon needs a target lock on {target}.")
            if locks
            else N_("That weapon needs a focus token.")
        )
    elif _touching(table, ship, gun, target):
        text = N_("{ship} is touching {target}, and cannot attack it.")
    elif (shot := _shot(table, ship, gun, target)) is None:
        text = N_("{target} is outside that weapon's arc or range.")
    elif shot not in shots(table, ship):
        text = N_("Another ship draws the fire away from {target}.")
    else:
        return None
    return _(text).format(ship=ship.name, target=target.name)


def considered(table: Table, ship: Ship, shot: Shot, gun: Gun | None = None) -> Attack:
    """The attack that the shot would be, for asking about its dice."""
    target, weapon, band, blocked = shot
    return Attack(
        ship, table.by_id[target], weapon, band, blocked, gun or gun_for(table, ship, weapon), UNROLLED
    )


def attack_dice(table: Table, attack: Attack) -> int:
    """The red dice that the attack really has, with every ability that applies."""
    ship, dice = attack.attacker, attack.gun.dice + attack.pools[RED_ROLL].extra
    if has_range_bonus(attack, ship):
        dice += RANGE_BONUS.of(table, ship, 1, attack)
    dice = ATTACK_DICE.of(table, ship, dice, attack)
    return dice if dice > 0 else 0


def defence_dice(table: Table, attack: Attack) -> int:
    ship = attack.defender
    dice = TARGETS_AGILITY.of(
        table, attack.attacker, AGILITY.of(table, ship, ship.printed.agility, None), attack
    )
    dice = DEFENDERS_AGILITY.of(table, ship, dice, attack)
    dice = (dice if dice > 0 else 0) + attack.obstructed + attack.pools[GREEN_ROLL].extra
    if has_range_bonus(attack, ship):
        dice += RANGE_BONUS.of(table, ship, 1, attack)
    dice = DEFENCE_DICE.of(table, ship, dice, attack)
    return dice if dice > 0 else 0


def has_range_bonus(attack: Attack, ship: Ship) -> bool:
    return attack.gun.primary and attack.range == (1 if ship is attack.attacker else MAX_RANGE)
