"""The points that an attack or a token can be expected to take from a ship."""

from trenchrun.ai.gunnery import share_of_kill
from trenchrun.ai.outlook import Outlook, health
from trenchrun.ai.weighing import prices
from trenchrun.ai.weighing.dice import Knack, damage_chances, successes
from trenchrun.cards.catalogue import PROTON_TORPEDOES
from trenchrun.game.mechanism.clauses import Trigger
from trenchrun.game.mechanism.effects import Aspect
from trenchrun.game.mechanism.values import INSTEAD
from trenchrun.game.state.attack import Attack
from trenchrun.game.state.bombs import Blast
from trenchrun.game.state.choices import Gun
from trenchrun.game.state.dice import RED
from trenchrun.game.state.ship import Ship
from trenchrun.game.state.table import Table
from trenchrun.game.state.tokens import Token
from trenchrun.scenario.elements import Kind


def harm(outlook: Outlook, table: Table, attack: Attack, rolled: bool = False) -> float:
    """`table` may be a fork of the outlook's."""
    target = attack.defender
    if target.hull_left <= 0:
        return 0.0
    chances, known = damage_chances(table, attack, rolled), outlook.table.by_id.get(target.id)
    if known is None:
        return 0.0
    worth = outlook.weights.victory if target.kind is Kind.EXHAUST_PORT else outlook.of(known).worth
    attacks = 1 if table.attack is attack else attack.gun.attacks
    instead = INSTEAD.of(table, target, attack.gun.instead, attack)
    if instead is None:
        return attacks * worth * share_of_kill(chances, health(target))
    points = worth * share_of_kill((0.0,) * instead.damage + (1.0,), health(target))
    points += affliction(outlook, known, instead.token) if instead.token else 0.0
    return attacks * (1 - chances[0]) * points


def blast_harm(outlook: Outlook, ship: Ship, blast: Blast) -> float:
    rolled = successes(RED, blast.dice, Knack())
    chances = (0.0,) * (blast.damage + blast.face_up) + rolled
    left = ship.hull_left if blast.face_up else health(ship)
    points = outlook.of(ship).worth * share_of_kill(chances, left)
    return points + (affliction(outlook, ship, blast.token) if blast.token and ship.side else 0.0)


def affliction(outlook: Outlook, ship: Ship, token: Token) -> float:
    """What it costs a ship to be given this token by an enemy."""
    w = outlook.weights
    if token is Token.ION and ship.side:
        return w.ion_on_runner if outlook.of(ship).runner else w.ion + w.ion_in_trench * ship.in_trench
    return w.stress if token is Token.STRESS else prices.AFFLICTION


def burden(table: Table, card: str) -> float:
    """Of a face-up damage card, as a share of one damage."""
    clauses = table.rulebook.by_key[card].clauses
    festers = any(isinstance(one, Trigger) and Aspect.HEALTH in one.changes for one in clauses)
    return prices.FACE_UP * (1 + festers)


def price_of_firing(outlook: Outlook, ship: Ship, gun: Gun) -> float:
    """What is lost by discarding the weapon."""
    if not gun.discards:
        return 0.0
    return outlook.of(ship).price if gun.card == PROTON_TORPEDOES else outlook.weights.missile
