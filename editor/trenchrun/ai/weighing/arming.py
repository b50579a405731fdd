"""What a ship's cards add to its focus, evade and lock actions, told without a trial."""

from collections.abc import Sequence
from functools import lru_cache
from math import inf
from typing import Any

from trenchrun.ai.outlook import Outlook
from trenchrun.ai.strategy.dossiers import Dossier
from trenchrun.ai.weighing import prices
from trenchrun.ai.weighing.harm import harm, price_of_firing
from trenchrun.ai.weighing.reading import GIFTS, read_in_attack
from trenchrun.game.mechanism.clauses import Moment
from trenchrun.game.mechanism.effects import Aspect
from trenchrun.game.mechanism.moments import AFTER_ACTION, LOCKED, RECEIVED, Tokens
from trenchrun.game.mechanism.values import PAYMENTS, Aim
from trenchrun.game.queries.aiming import holds_fire, payments
from trenchrun.game.queries.stats import enemies_of
from trenchrun.game.queries.triggers import cue_if_due
from trenchrun.game.state.acts import Act
from trenchrun.game.state.attack import UNROLLED, Attack
from trenchrun.game.state.choices import Action, Gun
from trenchrun.game.state.roster import Ability
from trenchrun.game.state.ship import Ship
from trenchrun.game.state.table import Table
from trenchrun.game.state.tokens import Token
from trenchrun.geometry.ranges import RULER, attack_range
from trenchrun.scenario.elements import Kind

_PORT = Kind.EXHAUST_PORT
_FOLLOWING = frozenset({AFTER_ACTION, RECEIVED, LOCKED})


def added_fire(outlook: Outlook, ship: Ship, action: Action, least: float = 0.0) -> float:
    """The points that the token or the lock adds to an attack, by a weapon or a card that needs it.

    The targets are taken where they stand. What cannot be more than `least` may be given as nothing.
    """
    table = outlook.table
    wanting, lasts = _wanting_of(outlook.of(ship), action.act)
    if not wanting:
        return 0.0
    reached = {}
    for one in enemies_of(table, ship, RULER) if action.act.token else [table.by_id[action.target]]:
        if attacks := _attacks(outlook, table, ship, one, wanting):
            reached[one] = attacks
    if not reached or holds_fire(table, ship):
        return 0.0
    return _most_added(outlook, ship, action, reached, wanting if lasts else None, least)


def least_price(outlook: Outlook, ship: Ship, act: Act) -> float:
    """`added_fire` is nothing against a target that is worth no more than this."""
    wanting, _lasts = _wanting_of(outlook.of(ship), act)
    return min([price_of_firing(outlook, ship, gun) for gun in wanting]) if wanting else inf


def _most_added(
    outlook: Outlook,
    ship: Ship,
    action: Action,
    reached: dict[Ship, list[Attack]],
    wanting: list[Gun] | None,
    least: float,
) -> float:
    """With `wanting`, the attacks are those of a ship that has taken the action."""
    after = table = outlook.table
    guns = outlook.of(ship).guns
    if wanting:
        after = _having_taken(table, ship, action)
        twin = after.by_id[ship.id]
        reached = {one: _paid(after, _attacks(outlook, after, twin, one, wanting)) for one in reached}

    def gain(target: Ship) -> float:
        best, share = (
            _best(outlook, after, reached[target]),
            1.0 if target.moved or target.kind else prices.STAYS_IN_REACH,
        )
        if not best or best * share < least:
            return 0.0
        return share * (
            best - _best(outlook, table, _paid(table, _attacks(outlook, table, ship, target, guns)))
        )

    return max(0.0, *map(gain, reached))


def _wanting_of(own: Dossier, act: Act) -> tuple[list[Gun], bool]:
    if act not in own.wanting:
        own.wanting[act] = _wanting(own.guns, own.ship.abilities, PAYMENTS in own.ship.heard, act)
    return own.wanting[act]


@lru_cache(maxsize=1024)
def _wanting(
    guns: tuple[Gun, ...], abilities: tuple[Ability, ...], pays_otherwise: bool, act: Act
) -> tuple[list[Gun], bool]:
    """The weapons that the action could help, and whether it is more to them than a price that is spent."""
    read = (act.token or Aspect.LOCKS) in read_in_attack(abilities)
    stands_in = pays_otherwise and act is Act.FOCUS
    found = [gun for gun in guns if read or (gun.needs and (stands_in or str(gun.needs) == act))]
    return found, read or stands_in or not all(gun.spends for gun in found)


def _having_taken(table: Table, ship: Ship, action: Action) -> Table:
    after = table.copy()
    if token := action.act.token:
        after.by_id[ship.id].add_tokens(token, 1)
    else:
        after.by_id[ship.id].locks = (action.target,)
    return after


def _attacks(outlook: Outlook, table: Table, ship: Ship, target: Ship, guns: Sequence[Gun]) -> list[Attack]:
    """Those in range and arc whose weapon the target is worth. A port is another matter."""
    found = []
    for gun in guns if target.kind is not _PORT else ():
        if _price(outlook, ship, gun) < outlook.of(target).worth:
            bands = (attack_range(ship.base, target.base, arc) for arc in gun.arcs)
            if band := next((one for one in bands if gun.nearest <= one <= gun.farthest), 0):
                found.append(Attack(ship, table.by_id[target.id], gun.card, band, False, gun, UNROLLED))
    return found


def _paid(table: Table, attacks: list[Attack]) -> list[Attack]:
    return [
        one
        for one in attacks
        if not one.gun.needs or payments(table, Aim(one.attacker, one.gun, one.defender))
    ]


def _best(outlook: Outlook, table: Table, attacks: list[Attack]) -> float:
    return max(
        [0.0, *(harm(outlook, table, one) - _price(outlook, one.attacker, one.gun) for one in attacks)]
    )


def _price(outlook: Outlook, ship: Ship, gun: Gun) -> float:
    return price_of_firing(outlook, outlook.table.by_id[ship.id], gun)


def has_gifts(ship: Ship) -> bool:
    """Whether any of its cards follows an action. Few do."""
    return not _FOLLOWING.isdisjoint(ship.heard_by_cards)


def gifts(table: Table, ship: Ship, action: Action) -> list[Aspect | Token]:
    """The tokens and locks that its cards would give for nothing after the action."""
    moments: dict[Moment[Any], object] = {AFTER_ACTION: action}
    if token := action.act.token:
        moments[RECEIVED] = Tokens(token)
    elif action.act is Act.TARGET_LOCK:
        moments[LOCKED] = table.by_id[action.target]
    found: list[Aspect | Token] = []
    for moment, it in moments.items():
        for listener in ship.heard.get(moment, ()):
            trigger = listener.clause
            if trigger.changes <= GIFTS and not trigger.among and cue_if_due(listener, table, ship, it):
                found += sorted(trigger.changes)
    return found
