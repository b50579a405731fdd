"""Puts in the log the cards whose modifiers make a difference."""

from collections.abc import Callable, Sequence
from operator import ne
from typing import Any, TypeVar

from trenchrun.game.mechanism.clauses import Value
from trenchrun.game.mechanism.cue import Cue, cards_hear, cue_for, listeners
from trenchrun.game.mechanism.values import (
    ATTACK_DICE,
    CANCELLING,
    DEFENCE_DICE,
    DEFENDERS_AGILITY,
    MAY_CHANGE_DICE,
    MAY_SPEND,
    PAYMENTS,
    RANGE_BONUS,
    SHOT,
    TARGETS_AGILITY,
    TOUCHING,
    WEAPONS,
    Aim,
)
from trenchrun.game.queries.aiming import has_range_bonus, plain_payments, plain_shot, printed_weapons
from trenchrun.game.state.acts import Act
from trenchrun.game.state.attack import Attack
from trenchrun.game.state.dice import AS_USUAL
from trenchrun.game.state.events import CardUsed
from trenchrun.game.state.referee import Referee
from trenchrun.game.state.roster import Hook, Source
from trenchrun.game.state.ship import Ship
from trenchrun.game.state.table import Table
from trenchrun.game.state.tokens import Token

F = TypeVar("F")
V = TypeVar("V")
_ANY_FIGURE = 50
"""Stands for a number of dice, where all that matters is which cards change it."""
_AIMING: frozenset[Hook] = frozenset({PAYMENTS, SHOT, TOUCHING, WEAPONS})
_RARER: frozenset[Hook] = frozenset({CANCELLING, MAY_CHANGE_DICE, MAY_SPEND, RANGE_BONUS})
_DICE = _RARER | {ATTACK_DICE, DEFENCE_DICE, DEFENDERS_AGILITY, TARGETS_AGILITY}
"""The values that the functions below look at, so that they are skipped where no card does."""
_UNNAMED = Source.RULE, Source.TOKEN
_Acting = Sequence[tuple[Cue[Any], int]]
"""Each card that acts, with its rank among its holder's."""


def told(referee: Referee, value: Value[F, V], ship: Ship, start: V, it: F) -> V:
    """As `value.of`, for where the answer is acted on: the log names each card that changed it."""
    if value in ship.heard_by_cards or value in referee.table.roster.overheard:
        acting = _acting(referee.table, value, ship, start, it)
        for holder, key in dict.fromkeys((cue.me.id, cue.key) for cue, _rank in acting):
            referee.emit(CardUsed(holder, key))
    return value.of(referee.table, ship, start, it)


def name_aiming(referee: Referee, attack: Attack) -> None:
    """The cards that made this shot possible, or that narrowed the choice of target to it."""
    table, ship, gun, target = referee.table, attack.attacker, attack.gun, attack.defender
    if _AIMING.isdisjoint(table.roster.by_cards) or not cards_hear(_AIMING, table, ship):
        return
    aim = Aim(ship, gun, target)
    found = [
        *_acting(
            table,
            WEAPONS,
            ship,
            printed_weapons(table, ship),
            None,
            lambda old, new: gun in new and gun not in old,
        )
    ]
    if listeners(SHOT, table, ship):
        found += _acting(table, SHOT, ship, plain_shot(table, ship, gun, target), aim)
    if target.id in ship.touching:
        found += _acting(table, TOUCHING, ship, True, aim)
    if gun.needs and not plain_payments(aim):
        found += _acting(table, PAYMENTS, ship, [], aim)
    _name(referee, attack, found)


def name_dice(referee: Referee, attack: Attack) -> None:
    """The cards that bear on the dice that are about to be rolled."""
    table, ship, target = referee.table, attack.attacker, attack.defender
    if not cards_hear(_DICE, table, ship) and not cards_hear(_DICE, table, target):
        return
    found = [
        *_acting(table, ATTACK_DICE, ship, _ANY_FIGURE, attack),
        *_acting(table, TARGETS_AGILITY, ship, _ANY_FIGURE, attack),
        *_acting(table, DEFENDERS_AGILITY, target, _ANY_FIGURE, attack),
        *_acting(table, DEFENCE_DICE, target, _ANY_FIGURE, attack),
    ]
    if not _RARER.isdisjoint(table.roster.by_cards):
        found += _acting(table, CANCELLING, ship, AS_USUAL, attack)
        for one in (ship, target):
            if has_range_bonus(attack, one):
                found += _acting(table, RANGE_BONUS, one, 1, attack)
            found += _acting(table, MAY_CHANGE_DICE, one, True, attack)
            held: list[Token | Act] = [token for token in (Token.FOCUS, Token.EVADE) if one.tokens[token]]
            for what in held + [Act.TARGET_LOCK] * (attack.opponent_of(one).id in one.locks):
                found += _acting(table, MAY_SPEND, one, True, what)
    if found:
        _name(referee, attack, found)


def _acting(
    table: Table, value: Value[F, V], ship: Ship, start: V, it: F, differ: Callable[[V, V], object] = ne
) -> _Acting:
    if value not in ship.heard_by_cards and value not in table.roster.overheard:
        return ()
    found = []
    for one in listeners(value, table, ship):
        if cue := cue_for(one, table, ship, it):
            old, start = start, one.clause.change(cue, start)
            if one.ability.source not in _UNNAMED and differ(old, start):
                found.append((cue, one.order[1]))
    return found


def _name(referee: Referee, attack: Attack, found: list[tuple[Cue[Any], int]]) -> None:
    """The attacker's first."""
    found.sort(key=lambda one: (one[0].me is not attack.attacker, one[0].me.id, one[1]))
    for holder, key in dict.fromkeys((cue.me.id, cue.key) for cue, _rank in found):
        referee.emit(CardUsed(holder, key))
