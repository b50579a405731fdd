"""Words for effects on tokens and target locks."""

from collections.abc import Callable, Sequence
from typing import Any

from trenchrun.game.abilities.words.ships import (
    ME,
    OPPONENT,
    SUBJECT,
    Selector,
    friendly,
    holding,
    is_me,
    is_not,
)
from trenchrun.game.mechanism.clauses import Modifier
from trenchrun.game.mechanism.cue import Cue, go_ahead, listeners
from trenchrun.game.mechanism.effects import NOTHING, Aspect, Effect, carry_out, effect
from trenchrun.game.mechanism.moments import LOCKED, Tokens
from trenchrun.game.mechanism.values import LENDERS, MAY_LOCK, PAYMENTS, Aim, Payment
from trenchrun.game.mechanism.writing import overhear
from trenchrun.game.queries.stats import enemies_of, holders, lock_targets, may_spend, player_of
from trenchrun.game.requests import ChooseShip, ChooseToken
from trenchrun.game.rules.hearing import ask
from trenchrun.game.rules.locks import lose_lock, spend_lock, take_lock
from trenchrun.game.rules.tokens import draw_on, give_tokens, remove_tokens, spend_token
from trenchrun.game.state.acts import Act
from trenchrun.game.state.choices import Claim
from trenchrun.game.state.events import LockRemoved
from trenchrun.game.state.referee import Referee, Steps
from trenchrun.game.state.ship import Ship
from trenchrun.game.state.tokens import Token


def receive(token: Token, count: int = 1, who: Selector = ME) -> Effect:
    def deed(referee: Referee, cue: Cue[Any]) -> Steps[None]:
        for ship in who(cue):
            yield from give_tokens(referee, ship, token, count, cue.me)

    return effect(deed, who, changes=[token], reads=[])


def remove(token: Token, count: int = 1, who: Selector = ME) -> Effect:
    holders = who.that(holding(token))

    def deed(referee: Referee, cue: Cue[Any]) -> Steps[None]:
        for ship in holders(cue):
            yield from remove_tokens(referee, ship, token, count)

    return effect(deed, holders, changes=[token])


def remove_all(*tokens: Token, who: Selector = ME) -> Effect:
    holders = who.that(lambda cue, ship: any(ship.tokens[token] for token in tokens))

    def deed(referee: Referee, cue: Cue[Any]) -> Steps[None]:
        for ship in holders(cue):
            for token in tokens:
                yield from remove_tokens(referee, ship, token, ship.tokens[token])

    return effect(deed, holders, changes=tokens)


def has_use_of(cue: Cue[Any], ship: Ship, what: Token | Act, target: Ship | None = None) -> bool:
    """It has the token, or a lock on the target; or it is attacking, and a friend would lend it one."""
    if ship.tokens[what] if type(what) is Token else target and target.id in ship.locks:
        return True
    victim = _victim(cue, ship, target) if LENDERS in cue.table.roster.overheard else None
    return bool(victim and holders(cue.table, ship, what, victim))


def borrow(
    referee: Referee, cue: Cue[Any], ship: Ship, what: Token | Act, target: Ship | None = None
) -> Steps[None]:
    """Comes before spending what the ship `has_use_of`."""
    if LENDERS in cue.table.roster.overheard and (victim := _victim(cue, ship, target)):
        yield from draw_on(referee, ship, what, victim)


def _victim(cue: Cue[Any], ship: Ship, target: Ship | None) -> Ship | None:
    attack = cue.ongoing
    attacks = attack and attack.attacker is ship and not attack.over and target in (None, attack.defender)
    return attack.defender if attack and attacks else None


def spend(token: Token, who: Selector = ME) -> Effect:
    able = who.that(lambda cue, ship: has_use_of(cue, ship, token) and may_spend(cue.table, ship, token))

    def deed(referee: Referee, cue: Cue[Any]) -> Steps[None]:
        for ship in able(cue):
            yield from borrow(referee, cue, ship, token)
            yield from spend_token(referee, ship, token)

    return effect(deed, able, changes=[token])


def pass_token(token: Token, to: Selector, giver: Selector = ME) -> Effect:
    """One token goes from one ship to another."""
    return in_turn(remove(token, who=giver), receive(token, who=to))


def in_turn(*effects: Effect) -> Effect:
    """Several as one, which is possible only if all are."""
    return effect(
        lambda referee, cue: carry_out(referee, cue, effects),
        lambda cue: all(one.possible(cue) for one in effects),
        changes=NOTHING.union(*(one.changes for one in effects)),
        reads=NOTHING.union(*(one.reads for one in effects)),
    )


def any_token(kinds: Sequence[Token | Act], then: Callable[[Any], Effect]) -> Effect:
    """The holder's player picks a kind for which the effect is possible. The likeliest is named first."""
    effects = {str(kind): then(kind) for kind in kinds}

    def options(cue: Cue[Any]) -> list[str]:
        return [kind for kind, one in effects.items() if one.possible(cue)]

    def deed(referee: Referee, cue: Cue[Any]) -> Steps[None]:
        offered: Sequence[str | None] = [*options(cue), None] if cue.commit else options(cue)
        if kind := (yield from ask(ChooseToken(cue.table, player_of(cue.me), offered, cue.me, cue.key))):
            go_ahead(cue)
            yield from carry_out(referee, cue, [effects[kind]])

    together = in_turn(*effects.values())
    return effect(deed, options, changes=together.changes, reads=together.reads, asks=True)


def spend_lock_on(on: Selector = OPPONENT, who: Selector = ME) -> Effect:
    def pairs(cue: Cue[Any]) -> list[tuple[Ship, Ship]]:
        return [
            (ship, target)
            for ship in who(cue)
            for target in on(cue)
            if has_use_of(cue, ship, Act.TARGET_LOCK, target) and may_spend(cue.table, ship, Act.TARGET_LOCK)
        ]

    def deed(referee: Referee, cue: Cue[Any]) -> Steps[None]:
        ship, target = pairs(cue)[0]
        yield from borrow(referee, cue, ship, Act.TARGET_LOCK, target)
        yield from spend_lock(referee, ship, target)

    return effect(deed, pairs, changes=[Aspect.LOCKS])


def strip(who: Selector = ME) -> Effect:
    """The ship loses a focus token, an evade token or a lock, as the holder's player chooses."""

    def unlock(referee: Referee, cue: Cue[Any]) -> Steps[None]:
        for ship in who(cue):
            yield from lose_lock(referee, ship, player_of(cue.me))

    a_lock = effect(unlock, who.that(lambda cue, ship: ship.locks), changes=[Aspect.LOCKS])
    kinds = (Token.FOCUS, Token.EVADE, Act.TARGET_LOCK)
    return any_token(kinds, lambda kind: a_lock if kind is Act.TARGET_LOCK else remove(kind, who=who))


def break_lock(on: Selector = ME) -> Effect:
    """The holder's player may remove one enemy's lock from the ship."""

    def hunters(cue: Cue[Any], ship: Ship) -> list[str]:
        return [one.id for one in cue.table.ships if ship.id in one.locks and one.side is not cue.me.side]

    def deed(referee: Referee, cue: Cue[Any]) -> Steps[None]:
        for ship in on(cue):
            request = ChooseShip(cue.table, player_of(cue.me), [*hunters(cue, ship), None], cue.me, cue.key)
            if name := (yield from ask(request)):
                go_ahead(cue)
                referee.emit(LockRemoved(name, ship.id))

    return effect(deed, on.that(hunters), changes=[Aspect.LOCKS], asks=True)


def lock(on: Selector | None = None, who: Selector = ME) -> Effect:
    """The ship may take a lock: on one of `on`, at any range, or else as the action would."""

    def targets(cue: Cue[Any], ship: Ship) -> list[str]:
        if on is None:
            return [one.id for one in lock_targets(cue.table, ship)]
        # Taking the same lock again would only be a question with no point, unless an ability hears of it.
        anew = listeners(LOCKED, cue.table, ship)
        foes = enemies_of(cue.table, ship)
        return [
            one.id
            for one in on(cue)
            if one in foes and one.hull_left > 0 and (anew or one.id not in ship.locks)
            if MAY_LOCK.of(cue.table, ship, True, one)
        ]

    def deed(referee: Referee, cue: Cue[Any]) -> Steps[None]:
        for ship in who(cue):
            # The holder's own lock comes first, unless the ship already has one to keep.
            names = sorted(targets(cue, ship), key=lambda name: name not in cue.me.locks)
            options = [None, *names] if ship.locks else [*names, None]
            request = ChooseShip(cue.table, player_of(cue.me), options, ship, cue.key, to_lock=True)
            if name := (yield from ask(request)):
                go_ahead(cue)
                yield from take_lock(referee, ship, cue.table.by_id[name])

    def possible(cue: Cue[Any]) -> bool:
        return any(ship.in_play and targets(cue, ship) for ship in who(cue))

    return effect(deed, possible, changes=[Aspect.LOCKS], reads=[Aspect.LOCKS, Aspect.PLACES], asks=True)


def hand_out(token: Token, most: int, among: Selector) -> Effect:
    """One token each, for up to so many ships. The player picks them, if there are more than that."""

    def deed(referee: Referee, cue: Cue[Any]) -> Steps[None]:
        names = [ship.id for ship in among.by(holding(token))(cue)]
        picked = names if len(names) <= most else []
        while len(picked) < min(most, len(names)):
            left = [name for name in names if name not in picked]
            name = yield from ask(ChooseShip(cue.table, player_of(cue.me), left, cue.me, cue.key))
            picked += filter(None, [name])
        for name in picked:
            yield from give_tokens(referee, cue.table.by_id[name], token, 1, cue.me)

    return effect(deed, changes=[token], reads=[Aspect.PLACES])


def of_that_kind(then: Callable[[Token], Effect]) -> Effect:
    """For a moment about tokens: the effect for their kind."""
    effects = {token: then(token) for token in Token}
    together = in_turn(*effects.values())
    return effect(
        lambda referee, cue: effects[cue.it.token].deed(referee, cue),
        lambda cue: effects[cue.it.token].possible(cue),
        changes=together.changes,
        reads=together.reads,
    )


def _hold_one_back(referee: Referee, cue: Cue[Tokens]) -> None:
    cue.it.count -= 1


intercept = effect(_hold_one_back, lambda cue: cue.it.count > 0, changes=[])
"""The ship does not get the token that it was about to receive."""
GREEN_TOKENS = (Token.FOCUS, Token.EVADE)
spend_reinforce = any_token((Token.AFT, Token.FORE), spend)


def lends(what: Token | Act) -> tuple[Modifier, ...]:
    """Friends within Range 2 may use the holder's focus tokens, or its locks, in their attacks."""
    friend = SUBJECT.that(friendly, is_not(is_me)).within(2)

    def can_pay(cue: Cue[Aim]) -> bool:
        has_it = cue.me.tokens[what] if isinstance(what, Token) else cue.it.target.id in cue.me.locks
        return bool(has_it) and str(cue.it.gun.needs) == what

    return (
        overhear(LENDERS, lambda cue: cue.it is what, friend).change(
            lambda cue, claims: [*claims, Claim(cue.me.id, cue.key)]
        ),
        overhear(PAYMENTS, can_pay, friend).change(lambda cue, ways: [*ways, Payment(cue.me, what)]),
    )
