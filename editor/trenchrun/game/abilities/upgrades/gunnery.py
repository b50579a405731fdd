"""Upgrades that change the dice of their ship's attacks."""

from dataclasses import replace
from typing import Any

from trenchrun.game.abilities.words.cards import status, upgrade
from trenchrun.game.abilities.words.choosing import Way, one_of
from trenchrun.game.abilities.words.conditions import (
    at_range,
    attacking,
    defending,
    hit,
    invoked,
    of_kind,
    through_obstacle,
    unless,
    with_primary,
)
from trenchrun.game.abilities.words.damage import damage
from trenchrun.game.abilities.words.dice import (
    add_results,
    cancel,
    change_dice,
    getting_through,
    more_dice,
    reroll,
    showing,
    shows,
    turn,
    turn_all,
)
from trenchrun.game.abilities.words.lasting import bestow, discard_this
from trenchrun.game.abilities.words.ships import (
    CHOSEN,
    DEFENDER,
    FRIENDS,
    ME,
    OPPONENT,
    ShipTest,
    has_me_in_arc,
    has_me_in_arc_within,
    holding,
    in_my_arc,
    is_not,
    its_skill,
    locked_by_me,
    off_guard,
    stressed,
)
from trenchrun.game.abilities.words.tokens import in_turn, lock, receive, remove, spend, spend_lock_on
from trenchrun.game.mechanism.clauses import Change, DiceStep, Offer
from trenchrun.game.mechanism.cue import Cue, go_ahead
from trenchrun.game.mechanism.effects import Aspect, Effect, carry_out, effect
from trenchrun.game.mechanism.moments import (
    AFTER_ATTACKING,
    ATTACKER_CHANGES_ATTACK,
    ATTACKER_CHANGES_DEFENCE,
    ATTACKING_AGAIN,
    COMPARING,
    DEFENCE_ROLLED,
    DEFENDER_CHANGES_DEFENCE,
    ROLLING_ATTACK,
    ROLLING_DEFENCE,
    SPENT,
)
from trenchrun.game.mechanism.values import (
    ATTACK_DICE,
    CANCELLING,
    MAY_SPEND,
    MODIFIABLE,
    TARGETS_AGILITY,
)
from trenchrun.game.mechanism.writing import at, overhear
from trenchrun.game.queries.aiming import range_in_arc
from trenchrun.game.queries.stats import player_of
from trenchrun.game.requests import ChooseShip
from trenchrun.game.rules.hearing import ask
from trenchrun.game.rules.modifying import force
from trenchrun.game.state.acts import Act
from trenchrun.game.state.attack import Attack
from trenchrun.game.state.dice import AS_USUAL, uncancelled
from trenchrun.game.state.referee import Referee, Steps
from trenchrun.game.state.roster import Ability
from trenchrun.game.state.terms import Face, Roll, Span
from trenchrun.game.state.tokens import Token
from trenchrun.geometry.measures import SMALL_BASE
from trenchrun.language import N_


def _one_reroll_or_two(test: ShipTest) -> Offer:
    """Two against a defender that passes the test."""
    return at(ATTACKER_CHANGES_ATTACK).offer(lambda cue: reroll(most=2 if test(cue, cue.it.defender) else 1))


def _corrected(*results: Face) -> Offer:
    return (
        at(ATTACKER_CHANGES_ATTACK)
        .last()
        .last()
        .once_an_attack()
        .offer(
            Change(lambda faces: results, cancels=True),
            wise=unless(shows(Face.HIT, Face.CRITICAL, least=len(results))),
        )
    )


def _gains_by_a_miss(cue: Cue[Attack]) -> bool:
    return ATTACKING_AGAIN in cue.me.heard or (cue.it.gun.discards and cue.it.weapon in cue.me.upgrades)


def _blocked(token: Token, summary: str) -> Ability:
    return status(
        f"blocked {token}",
        N_("Blocked token"),
        summary,
        at(MAY_SPEND, lambda cue: cue.it is token and cue.me.tokens[token] < 2).forbid(),
        at(DEFENCE_ROLLED).do(),
    )


_BLOCKED = {
    Token.FOCUS: _blocked(Token.FOCUS, N_("One of its focus tokens cannot be spent in this attack.")),
    Token.EVADE: _blocked(Token.EVADE, N_("One of its evade tokens cannot be spent in this attack.")),
}


def _block(token: Token) -> Way:
    blocking = bestow(_BLOCKED[token], Span.ATTACK, DEFENDER.that(holding(token)))
    # A large ship is not ionised by its first token.
    return Way(
        token,
        token.single,
        in_turn(receive(Token.ION), blocking),
        lambda cue: cue.me.size > SMALL_BASE and not cue.me.ion,
    )


_SPOTTERS = FRIENDS.that(
    holding(Token.EVADE), lambda cue, ship: range_in_arc(cue.table, ship, cue.attack.defender)
)


def _borrow_evades(referee: Referee, cue: Cue[Attack]) -> Steps[None]:
    spotters = [ship.id for ship in _SPOTTERS(cue)]
    for _ship in range(2):
        name = yield from ask(ChooseShip(cue.table, player_of(cue.me), [*spotters, None], cue.me, cue.key))
        if name is None:
            break
        go_ahead(cue)
        spotters.remove(name)
        cue.chosen = cue.table.by_id[name]
        yield from carry_out(referee, cue, (remove(Token.EVADE, who=CHOSEN), more_dice()))


def _last_evade_tells(cue: Cue[Attack]) -> bool:
    attack, evades = cue.it, cue.it.green.count(Face.EVADE)
    how = CANCELLING.of(cue.table, cue.me, AS_USUAL, attack)
    return uncancelled(attack.red, (Face.EVADE,) * (evades - 1), how) != uncancelled(
        attack.red, attack.green, how
    )


def _must_spend_focus(step: DiceStep) -> Effect:
    return effect(
        lambda referee, cue: force(referee, cue.attack, step, Token.FOCUS),
        OPPONENT.that(holding(Token.FOCUS)),
        changes=[Aspect.DICE, Token.FOCUS],
    )


def _is_my_opponent(cue: Cue[Any]) -> bool:
    return (defending(cue) or (attacking(cue) and with_primary(cue))) and cue.ship in OPPONENT(cue)


_UNSTRESSED = ~ME.that(stressed)
_STRESS_FOR_EACH = (receive(Token.STRESS),)

ABILITIES = (
    upgrade(
        "predator",
        N_("It can reroll one attack die, or two against a skill of 2 or less."),
        _one_reroll_or_two(lambda cue, ship: its_skill(cue, ship) <= 2),
    ),
    upgrade(
        "dengar",
        N_("It can reroll one attack die, or two against a unique pilot."),
        _one_reroll_or_two(lambda cue, ship: ship.loadout and ship.loadout.pilot.unique),
    ),
    upgrade(
        "outmaneuver",
        N_("A target in its firing arc has 1 less agility, unless it is in the target's arc too."),
        at(TARGETS_AGILITY, DEFENDER.that(in_my_arc, is_not(has_me_in_arc))).add(-1),
    ),
    upgrade(
        "r4agromech",
        N_("Spending a focus token in an attack lets it lock the target."),
        at(SPENT, of_kind(Token.FOCUS), attacking).may(lock(DEFENDER)),
    ),
    upgrade(
        "accuracycorrector",
        N_("It can swap its whole attack roll for two hits, or for nothing. No more changes follow."),
        _corrected(Face.HIT, Face.HIT),
        replace(_corrected(), source="accuracycorrector:miss", conditions=(_gains_by_a_miss,)),
        at(MODIFIABLE, invoked).forbid(),
    ),
    upgrade(
        "opportunist",
        N_(
            "If unstressed, it can take a stress token for an extra die against a ship with no focus or "
            "evade token."
        ),
        at(ROLLING_ATTACK, _UNSTRESSED, DEFENDER.that(off_guard)).may(receive(Token.STRESS), more_dice()),
    ),
    upgrade(
        "mercenarycopilot",
        N_("At Range 3, one hit can become a critical."),
        at(ATTACKER_CHANGES_ATTACK, at_range(3)).offer(turn(Face.HIT, Face.CRITICAL)),
    ),
    upgrade(
        "bistan",
        N_("At Range 1 or 2, one hit can become a critical."),
        at(ATTACKER_CHANGES_ATTACK, at_range(1, 2)).offer(turn(Face.HIT, Face.CRITICAL)),
    ),
    upgrade(
        "calculation",
        N_("A focus token can be spent to turn one focus result into a critical."),
        at(ATTACKER_CHANGES_ATTACK).offer(
            turn(Face.FOCUS, Face.CRITICAL),
            (spend(Token.FOCUS),),
            wise=lambda cue: showing(cue, Face.FOCUS) == 1 or cue.me.focus > 1,
        ),
    ),
    upgrade(
        "advtargetingcomputer",
        N_("A primary attack on a locked ship can add a critical, and then spends no lock."),
        at(ATTACKER_CHANGES_ATTACK, with_primary, DEFENDER.that(locked_by_me))
        .first()
        .once_an_attack()
        .offer(add_results(Face.CRITICAL)),
        at(MAY_SPEND, lambda cue: cue.it is Act.TARGET_LOCK, invoked).forbid(),
    ),
    upgrade(
        "hansolo",
        N_("Its lock on the target can be spent to turn its focus results into hits."),
        at(ATTACKER_CHANGES_ATTACK)
        .first()
        .offer(
            turn_all(Face.FOCUS, Face.HIT),
            (spend_lock_on(),),
            wise=lambda cue: not cue.me.focus and showing(cue, Face.FOCUS) >= showing(cue, Face.BLANK),
        ),
    ),
    upgrade(
        "r4b11",
        N_("Its lock on the target can be spent to have any defence dice rerolled."),
        at(ATTACKER_CHANGES_DEFENCE, shows(Face.HIT, Face.CRITICAL)).offer(reroll(), (spend_lock_on(),)),
    ),
    upgrade(
        "4lom",
        N_("It can take an ion token so that one of its target's focus or evade tokens cannot be spent."),
        overhear(ROLLING_DEFENCE, attacking, getting_through).may(one_of(*map(_block, _BLOCKED))),
    ),
    *_BLOCKED.values(),
    upgrade(
        "crackshot",
        N_("Discarding this cancels one evade of a target in its firing arc."),
        at(
            COMPARING,
            _last_evade_tells,
            DEFENDER.that(in_my_arc),
        ).may(discard_this, change_dice(Roll.DEFENCE, cancel(Face.EVADE, most=1))),
    ),
    upgrade(
        "expertise",
        N_("If unstressed, it can turn its focus results into hits."),
        at(ATTACKER_CHANGES_ATTACK, _UNSTRESSED).offer(turn_all(Face.FOCUS, Face.HIT)),
    ),
    upgrade(
        "ezrabridger",
        N_("While it is stressed, one focus result in an attack becomes a critical."),
        at(ATTACKER_CHANGES_ATTACK, ME.that(stressed)).always(turn(Face.FOCUS, Face.CRITICAL)),
    ),
    upgrade(
        "fearlessness",
        N_("It adds a hit when it and its target are in each other's arcs at Range 1."),
        at(ATTACKER_CHANGES_ATTACK, DEFENDER.that(has_me_in_arc_within(1), in_my_arc)).always(
            add_results(Face.HIT)
        ),
    ),
    upgrade(
        "hotshotcopilot",
        N_("Its attackers, and the targets of its primary weapon, must spend a focus token if they can."),
        overhear(SPENT, of_kind(Token.FOCUS), _is_my_opponent).once_an_attack().do(),
        at(ROLLING_DEFENCE, unless(invoked)).first().quietly().do(_must_spend_focus(ATTACKER_CHANGES_ATTACK)),
        at(COMPARING, with_primary, unless(invoked))
        .first()
        .quietly()
        .do(_must_spend_focus(DEFENDER_CHANGES_DEFENCE)),
    ),
    upgrade(
        "juke",
        N_("While it has an evade token, one of its target's evades can become a focus result."),
        at(ATTACKER_CHANGES_DEFENCE, ME.that(holding(Token.EVADE)), shows(Face.HIT, Face.CRITICAL)).offer(
            turn(Face.EVADE, Face.FOCUS)
        ),
    ),
    upgrade(
        "maul",
        N_(
            "If unstressed, it can reroll attack dice for a stress token each. A hit can shed a stress token."
        ),
        at(ATTACKER_CHANGES_ATTACK, _UNSTRESSED).offer(
            reroll()._replace(enough=1), cost_of_each=_STRESS_FOR_EACH
        ),
        at(AFTER_ATTACKING, hit).may(remove(Token.STRESS)),
    ),
    upgrade(
        "zuckuss",
        N_("If unstressed, it can have its target's defence dice rerolled for a stress token each."),
        at(ATTACKER_CHANGES_DEFENCE, _UNSTRESSED, shows(Face.HIT, Face.CRITICAL)).offer(
            reroll()._replace(enough=1), cost_of_each=_STRESS_FOR_EACH
        ),
    ),
    upgrade(
        "r3astromech",
        N_("Once a round, a focus result of a primary attack can be given up for an evade token."),
        at(ATTACKER_CHANGES_ATTACK, with_primary)
        .last()
        .last()
        .once_a_round()
        .offer(cancel(Face.FOCUS, most=1), then=(receive(Token.EVADE),)),
    ),
    upgrade(
        "sawgerrera",
        N_("It can suffer 1 damage to turn its focus results into criticals."),
        at(ATTACKER_CHANGES_ATTACK).offer(
            turn_all(Face.FOCUS, Face.CRITICAL),
            (damage(),),
            wise=lambda cue: showing(cue, Face.FOCUS) > 1 and cue.me.shields + cue.me.hull_left > 2,
        ),
    ),
    upgrade(
        "swarmleader",
        N_(
            "Two friends with its target in their arcs can each give up an evade token for an extra "
            "primary die."
        ),
        at(ROLLING_ATTACK, with_primary, _SPOTTERS).may(
            effect(
                _borrow_evades,
                more_dice().possible,
                changes=[Token.EVADE, Aspect.DICE],
                reads=[Token.EVADE],
                asks=True,
            )
        ),
    ),
    upgrade(
        "trickshot", N_("An obstructed attack has an extra die."), at(ATTACK_DICE, through_obstacle).add(1)
    ),
    upgrade(
        "weaponsguidance",
        N_("A focus token can be spent to turn one blank into a hit."),
        at(ATTACKER_CHANGES_ATTACK).offer(
            turn(Face.BLANK, Face.HIT), (spend(Token.FOCUS),), wise=unless(shows(Face.FOCUS))
        ),
    ),
    upgrade(
        "wookieecommandos",
        N_("It can reroll the focus results of its attacks."),
        at(ATTACKER_CHANGES_ATTACK).offer(reroll(Face.FOCUS)),
    ),
)
