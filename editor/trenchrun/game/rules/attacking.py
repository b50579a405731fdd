"""An attack, step by step as the timing chart has it, from declaring it to removing what it destroyed."""

from collections.abc import Callable, Sequence

from trenchrun.game.mechanism.moments import (
    AFTER_ATTACKING,
    AFTER_DEFENDING,
    ATTACK_ROLLED,
    ATTACKER_CHANGES_ATTACK,
    ATTACKER_CHANGES_DEFENCE,
    ATTACKING_AGAIN,
    BEING_COMPARED,
    BEING_HIT,
    COMPARING,
    DECLARED,
    DEFENCE_ROLLED,
    DEFENDER_CHANGES_ATTACK,
    DEFENDER_CHANGES_DEFENCE,
    FIRING_BACK,
    HITTING,
    LOCK_SPENT,
    ROLLING_ATTACK,
    ROLLING_DEFENCE,
    TARGETED,
    Blow,
)
from trenchrun.game.mechanism.values import FIGHTS, HITS_ANYWAY, INSTEAD, Aim, Payment
from trenchrun.game.queries.aiming import attack_dice, defence_dice, gun_for, payments, plain_shot
from trenchrun.game.queries.stats import player_of, skill
from trenchrun.game.requests import ChoosePayment, ChooseShot
from trenchrun.game.rules.damage import destroy_if_wrecked, suffer
from trenchrun.game.rules.discarding import discard_upgrade
from trenchrun.game.rules.hearing import ask, hear, hear_both
from trenchrun.game.rules.modifying import modify, results_left
from trenchrun.game.rules.naming import name_aiming, name_dice, told
from trenchrun.game.rules.rolling import roll_dice
from trenchrun.game.rules.tokens import give_tokens, spend_token
from trenchrun.game.state.acts import Act
from trenchrun.game.state.attack import GREEN_ROLL, RED_ROLL, Attack
from trenchrun.game.state.choices import Claim, Shot
from trenchrun.game.state.dice import GREEN, RED
from trenchrun.game.state.events import AttackDeclared, DiceCompared, Doomed, LockRemoved, StatusRemoved
from trenchrun.game.state.referee import Referee, Steps
from trenchrun.game.state.ship import Ship
from trenchrun.game.state.table import Table
from trenchrun.game.state.terms import Harm, Span
from trenchrun.game.state.tokens import Token


def choose_shot(referee: Referee, ship: Ship, options: Sequence[Shot], card: str = "") -> Steps[Shot | None]:
    """Shots at a wreck come after the others, and those at a friend after holding fire."""
    table = referee.table
    ranks: tuple[list[Shot | None], ...] = [], [], [], []
    for option in options:
        target = table.by_id[option.target]
        ranks[2 * (ship.side is not None and target.side is ship.side) + (target.hull_left <= 0)].append(
            option
        )
    offered = [*ranks[0], *ranks[1], None, *ranks[2], *ranks[3]]
    return ask(ChooseShot(table, player_of(ship), offered, ship, card))


def when_free(referee: Referee, attack: Callable[[], Steps[None]]) -> Steps[None]:
    """Plays an attack that an ability grants: now, or after the one that is under way."""
    if referee.table.attack and referee.table.attack.under_way:
        referee.attacks_to_come.append(attack)
    else:
        yield from attack()


def fire(referee: Referee, ship: Ship, shot: Shot) -> Steps[None]:
    table = referee.table
    gun, target = gun_for(table, ship, shot.weapon), table.by_id[shot.target]
    # All of one skill get to fire before any of them is removed.
    simultaneous = referee.firing and skill(table, target) == skill(table, ship) and fights(table, target)
    ways = payments(table, Aim(ship, gun, target)) if gun.spends else []
    places = ship.base, target.base
    for number in range(gun.attacks):
        if number and not (ship.in_play and target.in_play and target.hull_left > 0):
            break
        if ship.in_trench is not target.in_trench:
            break
        if number and (ship.base, target.base) != places:  # An ability has moved one since the first attack.
            if (anew := plain_shot(table, ship, gun, target)) is None:
                break
            shot = anew
        earlier = table.attack if number else None
        referee.emit(AttackDeclared(ship.id, target.id, shot.range, shot.weapon, shot.obstructed))
        assert table.attack
        attack = table.attack
        attack.gun, attack.under_way, attack.earlier = gun, True, earlier
        if not number:
            name_aiming(referee, attack)
            if ways or gun.discards:
                yield from _pay(referee, attack, ways)
            yield from hear_both(referee, attack, DECLARED, TARGETED)
        yield from _roll_and_compare(referee, attack)
        if attack.hit:
            yield from _deal_damage(referee, attack)
        yield from hear_both(referee, attack, AFTER_ATTACKING, AFTER_DEFENDING)
        attack.under_way = False
        for one in (ship, target):
            for held in one.statuses:
                if held.span is Span.ATTACK:
                    referee.emit(StatusRemoved(one.id, held.key))
    while referee.attacks_to_come:
        yield from referee.attacks_to_come.pop(0)()
    yield from hear_both(referee, attack, ATTACKING_AGAIN, FIRING_BACK)
    if simultaneous and target.in_play and target.hull_left <= 0 and not target.doomed_by:
        referee.emit(Doomed(target.id, ship.id))
    yield from destroy_if_wrecked(referee, target, gun.harm, ship)
    yield from destroy_if_wrecked(referee, ship, Harm.CARD)


def fights(table: Table, ship: Ship) -> bool:
    return FIGHTS.of(table, ship, ship.side is not None, None)


def _pay(referee: Referee, attack: Attack, ways: list[Payment]) -> Steps[None]:
    table, ship, gun = referee.table, attack.attacker, attack.gun
    payer, what = ship, None
    if claims := {Claim(way.ship.id, way.what): way for way in ways}:
        payer, what = claims[(yield from ask(ChoosePayment(table, player_of(ship), list(claims), ship)))]
    if isinstance(what, Token):
        yield from spend_token(referee, payer, what)
    elif what:
        referee.emit(LockRemoved(payer.id, attack.defender.id, spent=True))
    if gun.discards:
        yield from discard_upgrade(referee, ship, gun.card)
    if what is Act.TARGET_LOCK:
        yield from hear(referee, LOCK_SPENT, payer, attack.defender)


def _roll_and_compare(referee: Referee, attack: Attack) -> Steps[None]:
    table, ship, target = referee.table, attack.attacker, attack.defender
    yield from hear(referee, ROLLING_ATTACK, ship, attack)
    name_dice(referee, attack)
    yield from roll_dice(referee, ship, RED, attack_dice(table, attack), RED_ROLL)
    yield from hear(referee, ATTACK_ROLLED, ship, attack)
    yield from modify(referee, attack, DEFENDER_CHANGES_ATTACK)
    yield from modify(referee, attack, ATTACKER_CHANGES_ATTACK)
    yield from hear(referee, ROLLING_DEFENCE, target, attack)
    yield from roll_dice(referee, target, GREEN, defence_dice(table, attack), GREEN_ROLL)
    yield from hear(referee, DEFENCE_ROLLED, target, attack)
    yield from modify(referee, attack, ATTACKER_CHANGES_DEFENCE)
    yield from modify(referee, attack, DEFENDER_CHANGES_DEFENCE)
    yield from hear_both(referee, attack, COMPARING, BEING_COMPARED)
    hits, criticals = results_left(table, attack)
    anyway = not (hits or criticals) and told(referee, HITS_ANYWAY, target, False, attack)
    referee.emit(DiceCompared(hits, criticals, anyway))


def _deal_damage(referee: Referee, attack: Attack) -> Steps[None]:
    ship, target = attack.attacker, attack.defender
    instead = INSTEAD.of(referee.table, target, attack.gun.instead, attack)
    if instead:
        attack.hits = attack.criticals = 0
    yield from hear_both(referee, attack, HITTING, BEING_HIT)
    hits = instead.damage if instead else attack.hits
    yield from suffer(referee, target, Blow(hits, attack.criticals, attack.gun.harm, ship, attack))
    if instead and instead.token and instead.tokens:
        yield from give_tokens(referee, target, instead.token, instead.tokens, ship)
