"""Chooses what to shoot at, whether to fire the trench volley, and a station's reward."""

from collections.abc import Sequence
from math import hypot

from trenchrun.ai.gunnery import damage_chances, hit_chance, share_of_kill
from trenchrun.ai.outlook import Outlook, health
from trenchrun.ai.weighing.harm import harm, price_of_firing
from trenchrun.cards.squad import Side
from trenchrun.game.queries.aiming import attack_dice, considered, defence_dice, gun_for
from trenchrun.game.queries.stats import enemies_of, skill
from trenchrun.game.state.attack import Attack
from trenchrun.game.state.choices import Gun, Reward, Shot
from trenchrun.game.state.ship import Ship
from trenchrun.game.state.terms import Face
from trenchrun.game.state.tokens import Token
from trenchrun.geometry.ranges import RULER, Arc, attack_range
from trenchrun.scenario.elements import Kind
from trenchrun.scenario.mission import Prize

_FOCUS, _EVADE = Token.FOCUS, Token.EVADE


def choose_shot(outlook: Outlook, side: Side, ship: Ship, options: Sequence[Shot | None]) -> Shot | None:
    table = outlook.table
    # The one shot on offer needs no weighing, unless it spends a card or is at one's own side.
    if (
        len(options) == 2
        and (only := options[0])
        and not only.weapon
        and table.by_id[only.target].owner is not side
    ):
        return only
    guns: dict[str, Gun] = {}
    armed = False
    for target_id, weapon, _range, _obstructed in filter(None, options):
        if weapon not in guns:
            guns[weapon] = gun_for(table, ship, weapon)
        if weapon and price_of_firing(outlook, ship, guns[weapon]) < outlook.of(table.by_id[target_id]).worth:
            armed = True

    def worth(shot: Shot | None) -> float:
        if shot is None:
            return 0.0
        attack = considered(table, ship, shot, guns[shot.weapon])
        target = attack.defender
        if shot.weapon and not attack_dice(table, attack):
            return -1.0  # The card would be spent on no dice.
        if target.kind and target.kind is Kind.EXHAUST_PORT:
            return 1000.0 - health(target) if side is Side.REBEL else -1.0
        if target.owner is side:
            return -1.0
        if not (armed or shot.weapon):
            return 1e-3 + _plain_harm(outlook, attack) if target.hull_left > 0 else 1e-4
        price = price_of_firing(outlook, ship, attack.gun)
        if price >= outlook.of(target).worth or target.hull_left <= 0:
            return 1e-4 - price
        return 1e-3 + harm(outlook, table, attack) - price

    return max(options, key=worth)


def _plain_harm(outlook: Outlook, attack: Attack) -> float:
    """Quicker than `harm`, and as good for choosing among the targets of one weapon."""
    table, ship, target = outlook.table, attack.attacker, attack.defender
    chances = damage_chances(
        attack_dice(table, attack),
        hit_chance(ship.tokens[_FOCUS] > 0, target.id in ship.locks),
        defence_dice(table, attack),
        target.tokens[_FOCUS] > 0,
        target.tokens[_EVADE] > 0,
    )
    return outlook.of(target).worth * share_of_kill(chances, health(target))


def keeps_focus(outlook: Outlook, attack: Attack) -> bool:
    """Whether a runner's focus token is better kept for the fire still to come than spent on this attack."""
    ship, target = attack.attacker, attack.defender
    own = outlook.of(ship)
    if not own.runner or target.kind is Kind.EXHAUST_PORT or ship.focus != 1:
        return False
    threats = sum(
        skill(outlook.table, enemy) <= skill(outlook.table, ship)
        and attack_range(enemy.base, ship.base, Arc.FRONT) > 0
        for enemy in enemies_of(outlook.table, ship, RULER)
        if enemy.side and enemy is not target
    )
    saved = (
        outlook.weights.focus_saves * own.agility * min(2.0, threats**0.5) * own.worth / max(1, health(ship))
    )
    hits = attack.red.count(Face.FOCUS)
    return saved > 0.7 * min(hits / max(1, health(target)), 1.0) * outlook.of(target).worth


def volley_pays(outlook: Outlook, shots: Sequence[tuple[Ship, Ship]]) -> bool:
    """M14.2: whether the harm to the Rebels outweighs that to the Empire's own ships."""
    balance = 0.0
    for turret, ship in shots:
        if ship.hull_left > 0:
            other = outlook.of(ship)
            hit = hit_chance(False, False)
            chances = damage_chances(turret.stats.attack, hit, other.agility, ship.focus > 0, ship.evade > 0)
            loss = other.worth * share_of_kill(chances, health(ship))
            balance += loss if ship.side is Side.REBEL else -loss
    return balance > 0


def choose_reward(outlook: Outlook, side: Side, options: Sequence[Reward]) -> Reward:
    """M12: the best for the Rebels, or the worst if the Empire chooses."""
    table = outlook.table
    clock = table.rules.countdown

    def worth(reward: Reward) -> float:
        if reward.prize is Prize.COUNTDOWN:
            gain = min(table.rules.power_station.countdown_gain, clock.maximum - table.countdown)
            return outlook.tick * min(gain, 2)
        if reward.prize is Prize.SHIELD:
            return (
                outlook.weights.port_shield
                if any(port.shields for port in table.standing(Kind.EXHAUST_PORT))
                else 0.0
            )
        if reward.prize is Prize.STRESS:
            return outlook.weights.stress_reward * len(table.squad(Side.IMPERIAL))
        turret = table.by_id[reward.target]
        return 0.1 + sum(
            0.5 if turret.in_trench else 0.25
            for ship in table.squad(Side.REBEL)
            if (outlook.of(ship).runner if turret.in_trench else not ship.in_trench)
            and hypot(*turret.base.local(*ship.base.point(0.0, 250.0))) < 400
        )

    return max(options, key=worth) if side is Side.REBEL else min(options, key=worth)
