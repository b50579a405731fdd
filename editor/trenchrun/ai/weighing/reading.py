"""What can be told of a card from its clauses, without trying it."""

from functools import cache
from typing import Any

from trenchrun.cards.card import ActionIcon
from trenchrun.game import requests as r
from trenchrun.game.abilities.words.lasting import for_the_round
from trenchrun.game.mechanism.clauses import ActionRow, DiceStep, Modifier, Offer, Trigger
from trenchrun.game.mechanism.effects import NOTHING, Aspect, Aspects, read_by
from trenchrun.game.mechanism.values import PAYMENTS
from trenchrun.game.queries.aiming import weapons_of
from trenchrun.game.state.roster import Ability
from trenchrun.game.state.ship import Ship
from trenchrun.game.state.table import Table
from trenchrun.game.state.terms import Span
from trenchrun.game.state.tokens import Token

GIFTS: Aspects = frozenset({Token.FOCUS, Token.EVADE, Aspect.LOCKS})
"""An ability that changes only these is taken to give them."""
_HARMLESS: Aspects = frozenset({Token.FOCUS, Token.EVADE, Aspect.DICE})
_FOR_DICE = _HARMLESS | {Token.FORE, Token.AFT}


def needs_weighing(request: r.Choose[Any]) -> bool:
    """Not where a card only gives what its holder could want: the first option is then the best."""
    table = request.table
    if isinstance(request, r.ChangeDice):
        for option in filter(None, request.options):
            if _has_a_price(table.rulebook.by_key.get(option.source)):
                return True
            if option.source == Token.FOCUS and request.defending and _fires_by_focus(table, request.ship):
                return True
        return False
    if isinstance(request, r.ChooseRoute) and request.bombs and request.default is None:
        return False  # No drop would catch more enemies than friends.
    ship, ability = getattr(request, "ship", None), table.rulebook.by_key.get(getattr(request, "card", ""))
    changes = _may_change(ability)
    if ship is None or changes is None or isinstance(request, r.ChooseManeuver):
        return True
    if isinstance(request, r.ChooseShip):
        return not changes <= {Aspect.SKILL}  # The order of fire is not worth a fork.
    return not (changes if ship.locks else changes - {Aspect.LOCKS}) <= _HARMLESS


def _fires_by_focus(table: Table, ship: Ship) -> bool:
    """Whether it has a weapon that its last focus token is needed for."""
    if ship.focus != 1 or not ship.upgrades:
        return False
    lent = PAYMENTS in ship.heard
    return any(gun.needs is ActionIcon.FOCUS or (gun.needs and lent) for gun in weapons_of(table, ship))


def read_in_attack(abilities: tuple[Ability, ...]) -> Aspects:
    """What the cards among these look at, or spend, to better their ship's attack."""
    found: set[Aspect | Token] = set()
    for clause in (one for ability in abilities if ability.cards for one in ability.clauses):
        if isinstance(clause, Offer) and isinstance(clause.hook, DiceStep) and clause.hook.by_attacker:
            found.update(*map(read_by, clause.conditions), *(one.reads for one in clause.cost))
        elif isinstance(clause, Modifier):
            found.update(*map(read_by, clause.conditions))
    return frozenset(found)


def is_only_for_a_fight(row: ActionRow) -> bool:
    """Whether all that an action gives is dice for this round, or tokens that act on them."""
    return all(one is for_the_round or NOTHING < one.changes <= _FOR_DICE for one in row.effects)


@cache
def _has_a_price(ability: Ability | None) -> bool:
    offers = [one for one in ability.clauses if isinstance(one, Offer)] if ability else []
    return any(one.cost or one.cost_of_each or one.then for one in offers)


@cache
def _may_change(ability: Ability | None) -> Aspects | None:
    """By its triggers that ask. None if it has none, so that nothing is known."""
    asking = [one for one in _triggers(ability) if one.optional or one.among]
    return NOTHING.union(*(one.changes for one in asking)) if asking else None


@cache
def takes_a_toll(ability: Ability | None) -> bool:
    """Whether there is a price for the action that a card grants, which is not paid if it is declined."""
    modifies = ability is not None and any(isinstance(one, Modifier) for one in ability.clauses)
    return any(
        (len(one.effects) > 1 and one.effects[0].asks) or (modifies and one.limit is Span.ROUND)
        for one in _triggers(ability)
    )


def _triggers(ability: Ability | None) -> list[Trigger]:
    return [one for one in ability.clauses if isinstance(one, Trigger)] if ability else []
