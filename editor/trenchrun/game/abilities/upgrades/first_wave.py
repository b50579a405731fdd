"""The astromechs and elite upgrades of the core set and the first wave."""

from typing import Any

from trenchrun.game.abilities.words.acting import free_action, perform_free
from trenchrun.game.abilities.words.cards import upgrade
from trenchrun.game.abilities.words.conditions import attacking, flew, in_effect
from trenchrun.game.abilities.words.damage import recover_shield, throw_away
from trenchrun.game.abilities.words.dice import on_roll
from trenchrun.game.abilities.words.lasting import for_the_round, if_able, lend_skill
from trenchrun.game.abilities.words.ships import CHOSEN, FRIENDS, ME, its_skill, junior, senior
from trenchrun.game.abilities.words.tokens import break_lock, receive
from trenchrun.game.mechanism.clauses import Change
from trenchrun.game.mechanism.cue import Cue, go_ahead
from trenchrun.game.mechanism.effects import Aspect, effect
from trenchrun.game.mechanism.moments import (
    AFTER_MANEUVER,
    ATTACKER_CHANGES_ATTACK,
    COMBAT_STARTS,
    DEALT_FACE_UP,
    END_PHASE,
    LOCK_SPENT,
)
from trenchrun.game.mechanism.values import AGILITY, MAY_SPEND
from trenchrun.game.mechanism.writing import action, at
from trenchrun.game.queries.acting import has_icon
from trenchrun.game.queries.stats import player_of, skill
from trenchrun.game.requests import ChooseCard
from trenchrun.game.rules.damage import turn_face_down
from trenchrun.game.rules.hearing import ask
from trenchrun.game.rules.locks import take_lock
from trenchrun.game.state.acts import Act
from trenchrun.game.state.deck import PILOT_TRAIT
from trenchrun.game.state.dice import GREEN, Faces, turned
from trenchrun.game.state.events import Repaired
from trenchrun.game.state.referee import Referee, Steps
from trenchrun.game.state.terms import DamageCard, Face
from trenchrun.game.state.tokens import Token
from trenchrun.geometry.maneuvers import Colour
from trenchrun.language import N_


def _mend_face_down(referee: Referee, cue: Cue[Any]) -> None:
    referee.emit(Repaired(cue.me.id, hull=1))
    referee.deck.discard_face_down(cue.me.id, 1)


def _ship_damage(cue: Cue[Any]) -> list[str]:
    return [card.value for card in dict.fromkeys(cue.me.face_up) if card not in PILOT_TRAIT]


def _turn_one_down(referee: Referee, cue: Cue[Any]) -> Steps[None]:
    options = [*_ship_damage(cue), None]
    if name := (yield from ask(ChooseCard(cue.table, player_of(cue.me), options, cue.me, cue.key))):
        go_ahead(cue)
        turn_face_down(referee, cue.me, DamageCard(name))


def _marksman(faces: Faces) -> Faces:
    return turned(turned(faces, Face.FOCUS, Face.CRITICAL, 1), Face.FOCUS, Face.HIT)


_lock_again = effect(
    lambda referee, cue: take_lock(referee, cue.me, cue.it),
    lambda cue: cue.it.in_play,
    changes=[Aspect.LOCKS],
)
_WITHOUT_THE_ICON = ME.that(lambda cue, ship: not has_icon(cue.table, ship, Act.BARREL_ROLL))

ABILITIES = (
    upgrade("r2astromech", N_("Its maneuvers of speed 1 and 2 are green.")),
    upgrade(
        "r2d2",
        N_("Each green maneuver brings back a lost shield."),
        at(AFTER_MANEUVER, flew(Colour.GREEN)).do(recover_shield),
    ),
    upgrade(
        "r2f2",
        N_("An action gives 1 more agility for the round."),
        action(for_the_round),
        at(AGILITY, in_effect).add(1),
    ),
    upgrade(
        "r5d8",
        N_("An action rolls a green die; anything but a blank mends one face-down damage card."),
        action(
            on_roll(GREEN, (Face.EVADE, Face.FOCUS), _mend_face_down), when=(lambda cue: cue.me.face_down,)
        ),
    ),
    upgrade(
        "r5k6",
        N_("A spent lock comes back, for a later attack, if a green die shows an evade."),
        at(LOCK_SPENT).quietly().do(on_roll(GREEN, (Face.EVADE,), _lock_again)),
        at(
            MAY_SPEND,
            attacking,
            lambda cue: cue.it is Act.TARGET_LOCK and cue.me.id in cue.attack.spent_locks,
        ).forbid(),
    ),
    upgrade(
        "r5astromech",
        N_("Each End phase, one Ship damage card can be turned face down."),
        at(END_PHASE).may(effect(_turn_one_down, _ship_damage, changes=[Aspect.CARDS], reads=[], asks=True)),
    ),
    upgrade(
        "determination",
        N_("Face-up Pilot damage cards are thrown away, and do no damage."),
        at(DEALT_FACE_UP, lambda cue: cue.it.card in PILOT_TRAIT).do(throw_away),
    ),
    upgrade(
        "swarmtactics",
        N_("One friend at Range 1 can fight this Combat phase at this pilot's skill."),
        at(COMBAT_STARTS)
        .choosing(FRIENDS.that(junior).within(1).by(its_skill), unlikely=FRIENDS.that(senior).within(1))
        .may(lend_skill(CHOSEN, lambda cue: skill(cue.table, cue.me))),
    ),
    upgrade(
        "squadleader",
        N_("An action gives a free action to a friend of lower skill within Range 2."),
        action(free_action(who=CHOSEN), on=FRIENDS.within(2).that(junior).by(its_skill)),
    ),
    upgrade(
        "experthandling",
        N_("An action barrel rolls and shakes off one lock. A ship without the icon is stressed by it."),
        action(
            perform_free(Act.BARREL_ROLL),
            if_able(receive(Token.STRESS, who=_WITHOUT_THE_ICON)),
            if_able(break_lock()),
        ),
    ),
    upgrade(
        "marksmanship",
        N_(
            "After its action, this round's attacks turn one focus result to a critical and the rest to hits."
        ),
        action(for_the_round),
        at(ATTACKER_CHANGES_ATTACK, in_effect).offer(Change(_marksman)),
    ),
)
