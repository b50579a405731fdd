"""Upgrades that look at a dial, or change the maneuver that it shows."""

from typing import Any

from trenchrun.game.abilities.words.cards import status, upgrade
from trenchrun.game.abilities.words.conditions import flipped, unless
from trenchrun.game.abilities.words.flying import (
    BANKS,
    TURNS,
    change_dial,
    heading_for_a_crash,
    only_turning_round_helps,
    treat_as,
    treat_as_white,
    turn_dial,
    turn_dial_to,
    turn_round,
)
from trenchrun.game.abilities.words.lasting import (
    bestow,
    discard_this,
    either_side_up,
    flip_this,
    stress_at,
)
from trenchrun.game.abilities.words.ships import (
    ENEMY_SHIPS,
    ENEMY_SUBJECT,
    FOES,
    FRIENDS,
    ME,
    SUBJECT,
    hostile,
    its_skill,
    stressed,
    touching_me,
)
from trenchrun.game.mechanism.cue import Cue
from trenchrun.game.mechanism.effects import Aspect, effect
from trenchrun.game.mechanism.moments import (
    ACTIVATING,
    ACTIVATION_STARTS,
    AFTER_MANEUVER,
    DEALING,
    PLANNING_ENDS,
    REVEALING,
    Reveal,
)
from trenchrun.game.mechanism.values import FLIES_RED_WHILE_STRESSED
from trenchrun.game.mechanism.writing import at, overhear
from trenchrun.game.queries.flying import (
    as_it_stands,
    dial_options,
    is_ionised,
    maneuvers,
    preview_move,
    trouble,
)
from trenchrun.game.queries.stats import player_of
from trenchrun.game.requests import ChooseManeuver
from trenchrun.game.state.choices import Dial
from trenchrun.game.state.events import DialSeen
from trenchrun.game.state.progress import SetDial
from trenchrun.game.state.referee import Referee, Steps
from trenchrun.game.state.ship import Ship
from trenchrun.game.state.terms import Span
from trenchrun.geometry.maneuvers import Bearing, Colour, Maneuver
from trenchrun.language import N_

_STOP = Maneuver(0, Bearing.STOP, Colour.WHITE)
_TALLON_FOR = dict(zip(TURNS, (Bearing.TALLON_LEFT, Bearing.TALLON_RIGHT), strict=True))
_BANK_FOR = dict(zip(TURNS, BANKS, strict=True))
_STRESS_AFTER_MANEUVER = stress_at(AFTER_MANEUVER, "stress after the maneuver")
_RED_IS_WHITE = status(
    "red is white",
    N_("Leia's order"),
    N_("In this phase, a red maneuver that it reveals can be white."),
    at(REVEALING).last().may(treat_as_white),
)
_RED_UNDER_STRESS = status(
    "red under stress",
    N_("Dial turned"),
    N_("It can fly its maneuver even if that is red and it is stressed."),
    at(FLIES_RED_WHILE_STRESSED).allow(),
)


def _reset_dial(referee: Referee, ship: Ship, maneuver: Maneuver) -> None:
    """In secret, as in the Planning phase."""

    def turned(dial: Dial) -> Dial:
        new = dial._replace(maneuver=maneuver)
        return new if new in dial_options(referee.table, ship) else Dial(maneuver)

    referee.dials = tuple(
        [SetDial(name, turned(dial) if name == ship.id else dial) for name, dial in referee.dials]
    )


def _look(referee: Referee, cue: Cue[None]) -> None:
    if dial := referee.dial_to_fly(cue.chosen):
        referee.emit(DialSeen(cue.me.id, cue.chosen.id, dial))


def _guess_and_look(referee: Referee, cue: Cue[None]) -> Steps[None]:
    table, me, enemy = cue.table, cue.me, cue.chosen
    theirs, mine = referee.dial_to_fly(enemy), referee.dial_to_fly(me)
    if theirs is None:
        return
    guesses = sorted(
        maneuvers(table, enemy), key=lambda one: (one.bearing is not Bearing.STRAIGHT, abs(one.speed - 2))
    )
    guess = yield ChooseManeuver(table, player_of(me), guesses, enemy, cue.key, holder=me)
    referee.emit(DialSeen(me.id, enemy.id, theirs, guess))
    if mine and guess[:2] == theirs.maneuver[:2]:
        options = [None, *(one for one in maneuvers(table, me) if one[:2] != mine.maneuver[:2])]
        if new := (yield ChooseManeuver(table, player_of(me), options, me, cue.key, mine.maneuver)):
            _reset_dial(referee, me, new)


def _jog_the_dial(referee: Referee, cue: Cue[None]) -> Steps[None]:
    table, ship = cue.table, cue.ship
    if (dial := referee.dial_to_fly(ship)) is None:
        return
    if hostile(cue, ship):
        referee.emit(DialSeen(cue.me.id, ship.id, dial))
    ring = maneuvers(table, ship)
    place = ring.index(as_it_stands(table, ship, dial).maneuver)
    beside = sorted(
        (ring[place - 1], ring[(place + 1) % len(ring)]),
        key=lambda one: trouble(preview_move(table, ship, one)),
    )
    _reset_dial(
        referee, ship, (yield ChooseManeuver(table, player_of(ship), beside, ship, cue.key, holder=cue.me))
    )


def _has_a_dial(cue: Cue[Any], ship: Ship) -> bool:
    return ship.side is not None and not is_ionised(ship)


def _keep_it_red(referee: Referee, cue: Cue[Reveal]) -> None:
    cue.it.stays_red = True


def _same_speed_in_red(cue: Cue[Reveal], old: Maneuver) -> list[Maneuver]:
    others = [
        new
        for new in maneuvers(cue.table, cue.me)
        if new.speed == old.speed and new.bearing is not old.bearing
    ]
    return [new._replace(colour=Colour.RED) for new in others]


_SPIED_ON = ENEMY_SHIPS.within(2).that(_has_a_dial).by(lambda cue, ship: -its_skill(cue, ship))
_stop_instead = effect(lambda referee, cue: change_dial(referee, cue, _STOP), changes=[Aspect.DIAL])


def _in_a_fight(cue: Cue[Any]) -> bool:
    return bool(FOES.within(3)(cue)) or cue.me.in_trench


ABILITIES = (
    upgrade(
        "intelligenceagent",
        N_("As the Activation phase opens, it sees the dial of one enemy within Range 2."),
        at(ACTIVATION_STARTS)
        .choosing(_SPIED_ON.that(lambda cue, ship: not ship.seen_dial))
        .do(effect(_look, changes=[], reads=[])),
    ),
    upgrade(
        "cassianandor",
        N_(
            "After planning, guess the maneuver of an enemy within Range 2, and see it. If right, "
            "this ship's dial can be reset."
        ),
        at(PLANNING_ENDS).choosing(_SPIED_ON).may(_guess_and_look),
    ),
    upgrade(
        "boshek",
        N_(
            "It can see the dial of a touching ship that activates, whose player must then turn it one place."
        ),
        overhear(ACTIVATING, SUBJECT.that(touching_me, _has_a_dial)).may(
            _jog_the_dial, bestow(_RED_UNDER_STRESS, Span.PHASE, SUBJECT), wise=ENEMY_SUBJECT
        ),
    ),
    upgrade(
        "navigator",
        N_("The maneuver that it reveals can change to another speed on its dial."),
        at(REVEALING).may(
            turn_dial_to(lambda old, new: new.bearing is old.bearing and new.speed != old.speed)
        ),
    ),
    upgrade(
        "stayontarget",
        N_("The maneuver that it reveals can be swapped for another of that speed, which is then red."),
        at(REVEALING).may(turn_dial(_same_speed_in_red), effect(_keep_it_red, changes=[Aspect.DIAL])),
    ),
    upgrade(
        "maneuveringfins",
        N_("A turn that it reveals can become the bank of that side and speed."),
        at(REVEALING).may(turn_dial_to(lambda old, new: new[:2] == (old.speed, _BANK_FOR.get(old.bearing)))),
    ),
    upgrade(
        "inertialdampeners",
        N_("Once, it can make a white full stop in place of its maneuver, and is then stressed."),
        at(REVEALING)
        .last()
        .may(
            discard_this, _stop_instead, bestow(_STRESS_AFTER_MANEUVER, Span.PHASE), wise=heading_for_a_crash
        ),
    ),
    upgrade(
        "adrenalinerush",
        N_("Once, a red maneuver that it reveals can be white."),
        at(REVEALING).may(discard_this, treat_as_white),
    ),
    upgrade(
        "leiaorgana",
        N_("For one Activation phase of the game, its side's red maneuvers can be white."),
        at(ACTIVATION_STARTS).may(
            discard_this, bestow(_RED_IS_WHITE, Span.PHASE, ME | FRIENDS), wise=ENEMY_SHIPS.within(1)
        ),
    ),
    upgrade(
        "herasyndulla",
        N_("Stress does not keep it from red maneuvers."),
        at(FLIES_RED_WHILE_STRESSED).allow(),
    ),
    upgrade(
        "lightscykinterceptor",
        N_("Its banks are green, and every damage card comes face up."),
        at(DEALING, lambda cue: not cue.it.face_up).do(
            effect(lambda referee, cue: setattr(cue.it, "face_up", True), changes=[Aspect.HEALTH])
        ),
    ),
    upgrade(
        "pivotwing",
        N_(
            "Attack side: 1 more agility. Landing side: it can turn round at a full stop. It can flip"
            " after each maneuver."
        ),
        either_side_up(),
        at(REVEALING, flipped, lambda cue: cue.it.dial.maneuver.bearing is Bearing.STOP).may(
            turn_round, wise=only_turning_round_helps
        ),
        at(AFTER_MANEUVER).may(flip_this, wise=flipped),
    ),
    upgrade(
        "servomotorsfoils",
        N_(
            "Attack side: barrel roll, and a turn 3 can be a red Tallon roll. Closed: boost, green "
            "banks 2, and 1 less primary die. It can flip as the Activation phase opens."
        ),
        at(ACTIVATION_STARTS).may(flip_this, wise=lambda cue: flipped(cue) is _in_a_fight(cue)),
        at(REVEALING, unless(flipped), ~ME.that(stressed)).may(treat_as(_TALLON_FOR, Colour.RED, speed=3)),
    ),
    _STRESS_AFTER_MANEUVER,
    _RED_IS_WHITE,
    _RED_UNDER_STRESS,
)
