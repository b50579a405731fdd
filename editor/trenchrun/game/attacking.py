"""One attack, from paying for it to dealing its damage."""

from trenchrun.game.choices import Shot
from trenchrun.game.damage import suffer
from trenchrun.game.dice import GREEN, RED, uncancelled
from trenchrun.game.events import (
    AttackDeclared,
    CardUsed,
    DiceCompared,
    Repaired,
    TokensChanged,
    UpgradeDiscarded,
)
from trenchrun.game.hooks import Steps, effects_of
from trenchrun.game.locks import after_spending_lock, spend_lock
from trenchrun.game.modifying import modify_attack, modify_defence
from trenchrun.game.referee import Referee
from trenchrun.game.table import Ship
from trenchrun.game.terms import Harm, Roll, Token
from trenchrun.game.weapons import Gun, attack_dice, defence_dice, gun_for
from trenchrun.scenario.elements import TURRETS, Kind


def harm_from(attacker: Ship) -> Harm:
    return Harm(str(attacker.kind)) if attacker.kind in TURRETS else Harm.SHIP


def fire(referee: Referee, ship: Ship, shot: Shot) -> Steps[None]:
    """Leaves a destroyed target on the table, for the Combat phase to remove."""
    gun, target = gun_for(referee.table, ship, shot.weapon), referee.table.by_id[shot.target]
    for number in range(gun.ordnance.attacks):
        if number and target.hull_left <= 0:
            break
        referee.emit(AttackDeclared(ship.id, target.id, shot.range, shot.weapon, shot.obstructed))
        if gun.ordnance.one_use and not number:
            spend_lock(referee, ship)
            referee.emit(UpgradeDiscarded(ship.id, gun.card))
            yield from after_spending_lock(referee, ship, target)
        yield from _attack(referee, ship, target, gun, shot)


def _attack(referee: Referee, ship: Ship, target: Ship, gun: Gun, shot: Shot) -> Steps[None]:
    table, attack = referee.table, referee.table.attack
    assert attack
    effects = effects_of(ship)
    for effect in effects:
        adds_dice = effect.extra_dice and effect.extra_dice(table, ship, target, shot.range)
        if adds_dice or effect.blinds or effect.defender_agility:
            referee.emit(CardUsed(ship.id, str(effect.card)))
    referee.roll(ship, RED, attack_dice(table, ship, shot), Roll.ATTACK)
    yield from modify_attack(referee, attack, gun)
    referee.roll(target, GREEN, defence_dice(table, ship, shot), Roll.DEFENCE)
    yield from modify_defence(referee, attack)
    hits, criticals = uncancelled(attack.red, attack.green)
    referee.emit(DiceCompared(hits, criticals))

    shields = target.shields
    if gun.ordnance.ion:
        if hits or criticals or (target.kind and not referee.rules.ion.must_hit):
            yield from _ionise(referee, ship, target)
    elif hits or criticals:
        yield from suffer(referee, target, hits, criticals, harm_from(ship), ship)
    recovers = target.kind is Kind.EXHAUST_PORT and not referee.rules.victory.shields_stay_lost
    if recovers and target.shields < shields and target.hull_left > 0:
        referee.emit(Repaired(target.id, shields=shields - target.shields))
    for effect in effects:
        if effect.after_attacking:
            yield from effect.after_attacking(referee, ship) or ()


def _ionise(referee: Referee, ship: Ship, target: Ship) -> Steps[None]:
    """M6 takes the place of the usual 1 damage and ion token."""
    rules = referee.rules.ion
    if target.kind is Kind.POWER_STATION:
        damage, token, tokens = rules.station_damage, Token.ION, 0
    elif target.kind:
        damage, token, tokens = rules.turret_damage, Token.OFFLINE, rules.offline_attacks
    else:
        damage, token, tokens = 1, Token.ION, 1
    yield from suffer(referee, target, damage, 0, Harm.SHIP, ship)
    if tokens:
        referee.emit(TokensChanged(target.id, token, tokens))
