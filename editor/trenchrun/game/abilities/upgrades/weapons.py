"""The table of secondary weapons. Their dice, ranges and arcs are in the card tables."""

from trenchrun.cards.catalogue import PROTON_TORPEDOES
from trenchrun.game.abilities.words.cards import weapon
from trenchrun.game.abilities.words.conditions import at_range, flipped, hit
from trenchrun.game.abilities.words.damage import damage, deal, lose_shield, splashed
from trenchrun.game.abilities.words.dice import change_dice, reroll, turn, turn_all
from trenchrun.game.abilities.words.lasting import flip_this
from trenchrun.game.abilities.words.ships import (
    CHOSEN,
    DEFENDER,
    FRIENDS,
    ME,
    flying,
    in_my_front_arc,
    is_not,
    opposing,
    stressed,
)
from trenchrun.game.abilities.words.tokens import lock, receive
from trenchrun.game.mechanism.moments import (
    AFTER_ATTACKING,
    ATTACK_ROLLED,
    ATTACKER_CHANGES_ATTACK,
    COMBAT_STARTS,
    HITTING,
)
from trenchrun.game.mechanism.values import ATTACK_DICE, CANCELLING, MAY_SPEND, MODIFIABLE, WEAPONS
from trenchrun.game.mechanism.writing import at, overhear
from trenchrun.game.queries.aiming import shots
from trenchrun.game.queries.stats import agility, primary_dice
from trenchrun.game.state.choices import Instead
from trenchrun.game.state.dice import EVERY_DIE
from trenchrun.game.state.terms import Face, Roll
from trenchrun.game.state.tokens import Token
from trenchrun.language import N_

_OWN_EFFECT = Instead()
"""The dice do no damage."""
_FLYING_DEFENDER = DEFENDER.that(flying)
_hits_stand = at(CANCELLING).change(lambda cue, how: how._replace(safe_hits=EVERY_DIE))

ABILITIES = (
    weapon(
        PROTON_TORPEDOES,
        N_("One shot, which costs the lock. One focus result becomes a critical."),
        at(ATTACKER_CHANGES_ATTACK).always(turn(Face.FOCUS, Face.CRITICAL)),
    ),
    weapon(
        "concussionmissiles",
        N_("One shot, which costs the lock. One blank becomes a hit."),
        at(ATTACKER_CHANGES_ATTACK).always(turn(Face.BLANK, Face.HIT)),
    ),
    weapon(
        "clustermissiles",
        N_("One shot, which costs the lock, and makes two attacks on the target."),
        attacks=2,
    ),
    weapon(
        "ioncannonturret",
        N_("Fires all round. Whatever the dice show, a hit is 1 damage and an ion token."),
        instead=Instead(1, Token.ION),
    ),
    weapon(
        "heavylasercannon",
        N_("Criticals in its first roll become hits."),
        at(ATTACK_ROLLED).quietly().do(change_dice(Roll.ATTACK, turn_all(Face.CRITICAL, Face.HIT))),
    ),
    weapon(
        "manglercannon",
        N_("One hit can become a critical."),
        at(ATTACKER_CHANGES_ATTACK).offer(turn(Face.HIT, Face.CRITICAL)),
    ),
    weapon(
        "ioncannon",
        N_("Whatever the dice show, a hit is 1 damage and an ion token."),
        instead=Instead(1, Token.ION),
    ),
    weapon("autoblaster", N_("Evades cancel only its criticals, never its hits."), _hits_stand),
    weapon(
        "flechettecannon",
        N_("Whatever the dice show, a hit is 1 damage, and stresses a ship that has no stress."),
        at(HITTING).do(receive(Token.STRESS, who=_FLYING_DEFENDER.that(is_not(stressed)))),
        instead=Instead(1),
    ),
    weapon(
        "arccaster",
        N_(
            "A hit also damages one ship at Range 1 of the target. Recharging disables its weapons for a "
            "round."
        ),
        at(AFTER_ATTACKING, hit)
        .first()
        .choosing(splashed().by(lambda cue, ship: (not opposing(cue, ship), ship is cue.me)))
        .do(damage(CHOSEN)),
        at(AFTER_ATTACKING).quietly().do(flip_this),
        also=(
            at(WEAPONS, flipped).change(lambda cue, guns: tuple(gun for gun in guns if gun.card != cue.key)),
            at(COMBAT_STARTS, flipped).may(
                receive(Token.DISARMED), flip_this, wise=lambda cue: not shots(cue.table, cue.me)
            ),
        ),
    ),
    weapon("blasterturret", N_("Fires all round, for a focus token.")),
    weapon(
        "autoblasterturret",
        N_("Fires all round. Evades cancel only its criticals, never its hits."),
        _hits_stand,
    ),
    weapon(
        "dorsalturret",
        N_("Fires all round, with an extra die at Range 1."),
        at(ATTACK_DICE, at_range(1)).add(1),
    ),
    weapon(
        "syncedturret",
        N_(
            "Fires all round at a locked ship. In the front arc, it rerolls as many dice as the primary "
            "weapon has."
        ),
        at(ATTACKER_CHANGES_ATTACK, DEFENDER.that(in_my_front_arc)).offer(
            lambda cue: reroll(most=primary_dice(cue.table, cue.me))
        ),
    ),
    weapon(
        "twinlaserturret",
        N_("Fires all round, twice at one target. Whatever the dice show, each hit is 1 damage."),
        attacks=2,
        instead=Instead(1),
    ),
    weapon("hotshotblaster", N_("One shot, in any direction.")),
    weapon(
        "advprotontorpedoes",
        N_("One shot, which costs the lock. Three blanks can become focus results."),
        at(ATTACKER_CHANGES_ATTACK).first().offer(turn(Face.BLANK, Face.FOCUS, 3)),
    ),
    weapon(
        "flechettetorpedoes",
        N_("One shot, which costs the lock. Hit or miss, it stresses a ship of hull 4 or less."),
        at(AFTER_ATTACKING).do(
            receive(Token.STRESS, who=_FLYING_DEFENDER.that(lambda cue, ship: ship.stats.hull <= 4))
        ),
    ),
    weapon(
        "iontorpedoes",
        N_(
            "One shot, which costs the lock. A hit gives an ion token to the target and all at Range 1 of it."
        ),
        at(HITTING).do(receive(Token.ION, who=(DEFENDER | splashed()).that(flying))),
    ),
    weapon(
        "plasmatorpedoes",
        N_("One shot, which costs the lock. After a hit's damage, the target loses one more shield."),
        at(AFTER_ATTACKING, hit).first().do(lose_shield(DEFENDER)),
    ),
    weapon(
        "assaultmissiles",
        N_("One shot, which costs the lock. A hit also does 1 damage to all at Range 1 of the target."),
        at(AFTER_ATTACKING, hit).first().do(damage(splashed())),
    ),
    weapon(
        "protonrockets",
        N_("One shot, which needs a focus token. It has an extra die for each point of agility, up to 3."),
        at(ATTACK_DICE).add(lambda cue: min(3, agility(cue.table, cue.me))),
    ),
    weapon(
        "ionpulsemissiles",
        N_("One shot, which keeps the lock. Whatever the dice show, a hit is 1 damage and two ion tokens."),
        instead=Instead(1, Token.ION, 2),
    ),
    weapon(
        "homingmissiles",
        N_("One shot, which keeps the lock. The target cannot spend evade tokens."),
        overhear(MAY_SPEND, lambda cue: cue.it is Token.EVADE and cue.ship is cue.attack.defender).forbid(),
    ),
    weapon(
        "advhomingmissiles",
        N_(
            "One shot, which keeps the lock. Whatever the dice show, a hit is one face-up damage card, "
            "past shields."
        ),
        at(HITTING).do(deal(DEFENDER, face_up=True)),
        instead=_OWN_EFFECT,
    ),
    weapon(
        "unguidedrockets",
        N_("It needs a focus token, and spending one in the usual way is all that can change its dice."),
        at(MODIFIABLE, lambda cue: cue.it.source != Token.FOCUS).forbid(),
    ),
    weapon(
        "xx23sthreadtracers",
        N_(
            "One shot, which needs a focus token. A hit does no damage, but lets it and friends within "
            "Range 2 lock the target."
        ),
        at(HITTING).do(lock(DEFENDER, who=ME | FRIENDS.within(2))),
        instead=_OWN_EFFECT,
    ),
)
