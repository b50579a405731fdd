"""What tokens and target locks do."""

from collections.abc import Callable
from dataclasses import replace

from trenchrun.game.abilities.words.cards import SHIPS, rule, status, token_ability
from trenchrun.game.abilities.words.dice import add_results, reroll, turn_all
from trenchrun.game.abilities.words.ships import ATTACKER, ME, in_my_arc
from trenchrun.game.abilities.words.tokens import borrow, has_use_of, remove, strip
from trenchrun.game.mechanism.clauses import Change, DiceStep, Offer
from trenchrun.game.mechanism.cue import Cue, cue_for, listeners
from trenchrun.game.mechanism.moments import (
    ATTACKER_CHANGES_ATTACK,
    DEFENDER_CHANGES_DEFENCE,
    LOCK_PLACED,
    LOCK_SPENT,
    RECEIVED,
    SPENT,
    Tokens,
)
from trenchrun.game.mechanism.values import HOLDS_FIRE, LENDERS
from trenchrun.game.mechanism.writing import at
from trenchrun.game.queries.stats import may_spend
from trenchrun.game.rules.hearing import hear
from trenchrun.game.rules.modifying import results_left
from trenchrun.game.state.acts import Act
from trenchrun.game.state.attack import Attack
from trenchrun.game.state.events import LockRemoved
from trenchrun.game.state.referee import Referee, Steps
from trenchrun.game.state.ship import Ship
from trenchrun.game.state.terms import Face, Hindrance
from trenchrun.game.state.tokens import Token
from trenchrun.language import N_


def spending(
    token: Token, step: DiceStep, change: Change, *conditions: Callable[[Cue[Attack]], object]
) -> Offer:
    """The event that changes the dice takes the token too."""

    def can_spend(cue: Cue[Attack]) -> bool:
        return has_use_of(cue, cue.me, token) and may_spend(cue.table, cue.me, token)

    def is_heard(cue: Cue[Attack]) -> bool:
        heard = listeners(SPENT, cue.table, cue.me)
        return bool(heard) and any(cue_for(one, cue.table, cue.me, Tokens(token)) for one in heard)

    def announce(referee: Referee, cue: Cue[Attack]) -> Steps[None]:
        yield from hear(referee, SPENT, cue.me, Tokens(token))

    def find(referee: Referee, cue: Cue[Attack]) -> Steps[None]:
        return borrow(referee, cue, cue.me, token)

    def might(ship: Ship) -> object:
        return ship.tokens[token] or LENDERS in ship.roster.overheard

    offer = at(step, can_spend, *conditions).only_for(might).last().offer(change, (find,), (announce,))
    return replace(offer, source=token.value, spends=token, own_sake=is_heard)


def _can_spend_lock(cue: Cue[Attack]) -> bool:
    locked = has_use_of(cue, cue.me, Act.TARGET_LOCK, cue.it.defender)
    return locked and may_spend(cue.table, cue.me, Act.TARGET_LOCK)


def _give_up_lock(referee: Referee, cue: Cue[Attack]) -> Steps[None]:
    yield from borrow(referee, cue, cue.me, Act.TARGET_LOCK, cue.it.defender)
    referee.emit(LockRemoved(cue.me.id, cue.it.defender.id, spent=True))


def _announce_lock(referee: Referee, cue: Cue[Attack]) -> Steps[None]:
    yield from hear(referee, LOCK_SPENT, cue.me, cue.it.defender)


def _one_would_do(cue: Cue[Attack]) -> bool:
    return sum(results_left(cue.table, cue.it)) == 1


_LOCK = (
    at(ATTACKER_CHANGES_ATTACK, _can_spend_lock)
    .only_for(lambda ship: ship.locks or LENDERS in ship.roster.overheard)
    .last()
    .offer(reroll(), (_give_up_lock,), (_announce_lock,))
)

_HAS_ONE_TO_LOSE = ME.that(lambda cue, ship: ship.focus or ship.evade or ship.locks)
_AHEAD = ATTACKER.that(in_my_arc)
_ADD_EVADE = add_results(Face.EVADE)

ABILITIES = (
    rule(
        "spending tokens",
        replace(_LOCK, source=Act.TARGET_LOCK.value, spends=Act.TARGET_LOCK),
        spending(Token.FOCUS, ATTACKER_CHANGES_ATTACK, turn_all(Face.FOCUS, Face.HIT)),
        # An evade token is offered first when it is enough, which keeps the focus token.
        spending(Token.EVADE, DEFENDER_CHANGES_DEFENCE, add_results(Face.EVADE), _one_would_do),
        spending(Token.FOCUS, DEFENDER_CHANGES_DEFENCE, turn_all(Face.FOCUS, Face.EVADE)),
        spending(Token.EVADE, DEFENDER_CHANGES_DEFENCE, add_results(Face.EVADE)),
        of=SHIPS,
    ),
    token_ability(Token.DISARMED, N_("It cannot attack."), at(HOLDS_FIRE).set(Hindrance.DISARMED)),
    token_ability(
        Token.JAM,
        N_("As soon as it has a focus token, an evade token or a lock, it loses one, and the jam token too."),
        *(
            at(moment, _HAS_ONE_TO_LOSE).first().do(remove(Token.JAM), strip())
            for moment in (RECEIVED, LOCK_PLACED)
        ),
    ),
    token_ability(
        Token.FORE,
        N_("It adds an evade against an attacker in its firing arc."),
        replace(at(DEFENDER_CHANGES_DEFENCE, _AHEAD).always(_ADD_EVADE), source="reinforce"),
    ),
    token_ability(
        Token.AFT,
        N_("It adds an evade against an attacker outside its firing arc."),
        replace(at(DEFENDER_CHANGES_DEFENCE, ~_AHEAD).always(_ADD_EVADE), source="reinforce"),
    ),
    # What the log calls their change to the dice, since a change in the name of a token spends it.
    status("reinforce", N_("Reinforce"), N_("It adds an evade against attacks from one side.")),
)
