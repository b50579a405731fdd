"""Auxiliary, mobile, bullseye and special firing arcs, and the cards that use them."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from typing import Any

from trenchrun.cards import card as printed
from trenchrun.cards.catalogue import ship_types
from trenchrun.game.abilities.words.acting import BOOST_OR_ROLL, attack, free_action, primary_weapon
from trenchrun.game.abilities.words.cards import SHIPS, pilot, rule, status, upgrade
from trenchrun.game.abilities.words.choosing import pick
from trenchrun.game.abilities.words.conditions import attacking, hit, invoked, unless, with_primary
from trenchrun.game.abilities.words.damage import damage
from trenchrun.game.abilities.words.dice import add_results, more_dice, turn
from trenchrun.game.abilities.words.flying import treat_as
from trenchrun.game.abilities.words.ships import (
    ATTACKER,
    CHOSEN,
    DEFENDER,
    ENEMY_SHIPS,
    FOES,
    FRIENDS,
    ME,
    ShipTest,
    stressed,
)
from trenchrun.game.abilities.words.tokens import lock, receive, remove_all
from trenchrun.game.mechanism.clauses import ActionRow, Modifier
from trenchrun.game.mechanism.cue import Cue
from trenchrun.game.mechanism.effects import Aspect, as_effects, carry_out, effect
from trenchrun.game.mechanism.moments import (
    AFTER_ATTACKING,
    AFTER_DEFENDING,
    ATTACKER_CHANGES_ATTACK,
    ATTACKING_AGAIN,
    BEFORE_REVEALING,
    COMBAT_ENDS,
    COMBAT_STARTS,
    COMPARING,
    DEFENDER_CHANGES_DEFENCE,
    DEPLOYED,
    REVEALING,
    ROLLING_ATTACK,
)
from trenchrun.game.mechanism.values import (
    ATTACK_DICE,
    FIRING_ARCS,
    MAY_SPEND,
    TARGETS_AGILITY,
    WEAPONS,
)
from trenchrun.game.mechanism.writing import at, overhear
from trenchrun.game.queries.aiming import has_mobile_arc, mobile_arc
from trenchrun.game.queries.stats import enemies_of, player_of
from trenchrun.game.requests import ChooseWay
from trenchrun.game.rules.hearing import ask
from trenchrun.game.rules.modifying import results_left
from trenchrun.game.state.acts import Act
from trenchrun.game.state.attack import Attack
from trenchrun.game.state.choices import Gun
from trenchrun.game.state.events import ArcRotated
from trenchrun.game.state.labels import QUADRANTS
from trenchrun.game.state.referee import Referee, Steps
from trenchrun.game.state.roster import Ability, Source
from trenchrun.game.state.ship import Ship, hull_key
from trenchrun.game.state.terms import Face
from trenchrun.game.state.tokens import Token
from trenchrun.geometry.laying import Edge
from trenchrun.geometry.maneuvers import Bearing, Colour
from trenchrun.geometry.measures import LARGE_BASE, front_arc_degrees
from trenchrun.geometry.ranges import AnyArc, Arc, Wedge, arc_distance, attack_range, in_bullseye, quadrant
from trenchrun.language import N_

SPECIAL_ARC = quadrant(Edge.REAR.facing, LARGE_BASE)
_WITH_SPECIAL_ARC = "vcx100"


def widen(test: Callable[[Gun], object], arcs: Callable[[Ship], tuple[AnyArc, ...]]) -> Modifier:
    """The weapons that pass the test can fire through these arcs too."""
    return at(WEAPONS).change(
        lambda cue, guns: tuple(
            gun._replace(arcs=gun.arcs + arcs(cue.me)) if test(gun) else gun for gun in guns
        )
    )


def _auxiliary(ship: Ship) -> tuple[AnyArc, ...]:
    arcs = ship.loadout.ship.arcs if ship.loadout else ()
    if printed.Arc.HALF in arcs:
        width = 90 - front_arc_degrees(ship.size) / 2
        return Wedge(90 - width / 2, width), Wedge(width / 2 - 90, width)
    return (Arc.REAR,) if printed.Arc.REAR in arcs else ()


def _mobile(ship: Ship) -> tuple[AnyArc, ...]:
    return (mobile_arc(ship),) if has_mobile_arc(ship) else ()


def _inside(arcs: Callable[[Ship], tuple[AnyArc, ...]]) -> ShipTest:
    return lambda cue, ship: any(
        arc_distance(cue.me.base, ship.base, arc) is not None for arc in arcs(cue.me)
    )


_in_front, _in_auxiliary, _in_mobile = (
    _inside(lambda ship: (Arc.FRONT,)),
    _inside(_auxiliary),
    _inside(_mobile),
)


def _in_bullseye(cue: Cue[Any], ship: Ship) -> bool:
    marked = cue.me.loadout is not None and printed.Arc.BULLSEYE in cue.me.loadout.ship.arcs
    return marked and in_bullseye(cue.me.base, ship.base)


def _fired_astern(cue: Cue[Any]) -> bool:
    return Arc.REAR in cue.attack.gun.arcs and bool(DEFENDER.that(_in_auxiliary)(cue))


def _rotate(referee: Referee, cue: Cue[Any]) -> Steps[None]:
    """The quadrant with the nearest enemy that the front arc misses is offered first."""
    ship, placing = cue.me, cue.it is None and not cue.commit
    foes = [one for one in enemies_of(cue.table, ship) if not attack_range(ship.base, one.base, Arc.FRONT)]

    def nearest(edge: Edge) -> tuple[float, bool]:
        gaps = (arc_distance(ship.base, one.base, quadrant(edge.facing, ship.size)) for one in foes)
        return min((gap for gap in gaps if gap is not None), default=1e9), edge is Edge.FRONT

    edges = [edge for edge in sorted(Edge, key=nearest) if placing or edge is not ship.mobile]
    worse = [edge.value for edge in edges if cue.commit and nearest(edge) >= nearest(ship.mobile)]
    if name := (yield from pick(cue, {edge.value: QUADRANTS[edge] for edge in edges}, worse)):
        referee.emit(ArcRotated(ship.id, Edge(name)))


def _cancelled_a_critical(cue: Cue[Attack]) -> bool:
    return results_left(cue.table, cue.it)[1] < cue.it.red.count(Face.CRITICAL)


_GUARDED = ENEMY_SHIPS.that(_in_bullseye, lambda cue, ship: ship.focus or ship.evade)
_TOLLS = {"tokens": N_("Give up its focus and evade tokens"), "damage": N_("Suffer 1 damage")}


def _exact_a_toll(referee: Referee, cue: Cue[Any]) -> Steps[None]:
    for cue.chosen in _GUARDED(cue):  # noqa: B020
        request = ChooseWay(cue.table, player_of(cue.chosen), list(_TOLLS), cue.chosen, cue.key, _TOLLS)
        keeps = (yield from ask(request)) == "damage"
        toll = damage(CHOSEN) if keeps else remove_all(Token.FOCUS, Token.EVADE, who=CHOSEN)
        yield from carry_out(referee, cue, [toll])


_TALLON_ROLLS = {
    Bearing.TURN_LEFT: Bearing.TALLON_LEFT,
    Bearing.TURN_RIGHT: Bearing.TALLON_RIGHT,
    Bearing.BANK_LEFT: Bearing.WIDE_TALLON_LEFT,
    Bearing.BANK_RIGHT: Bearing.WIDE_TALLON_RIGHT,
    Bearing.SEGNOR_LEFT: Bearing.WIDE_TALLON_LEFT,
    Bearing.SEGNOR_RIGHT: Bearing.WIDE_TALLON_RIGHT,
}


def _of_ship_types() -> Iterator[Ability]:
    """A ship has the ability whose key is `hull_key` of its type."""
    for kind in ship_types().values():
        if printed.Arc.MOBILE in kind.arcs:
            yield Ability(
                hull_key(kind.id),
                Source.TOKEN,
                N_("Mobile arc"),
                N_("Its primary weapon also fires through the quadrant that this points to."),
                (
                    widen(primary_weapon, _mobile),
                    at(FIRING_ARCS).change(lambda cue, arcs: [*arcs, *_mobile(cue.me)]),
                    at(DEPLOYED).do(_rotate),
                ),
            )
        elif printed.Arc.BULLSEYE in kind.arcs:
            yield status(
                hull_key(kind.id),
                N_("Bullseye arc"),
                N_("A target straight ahead of it cannot spend focus or evade tokens."),
                overhear(
                    MAY_SPEND,
                    attacking,
                    lambda cue: cue.ship is cue.attack.defender and cue.it in (Token.FOCUS, Token.EVADE),
                    DEFENDER.that(_in_bullseye),
                ).forbid(),
            )
        elif kind.id == _WITH_SPECIAL_ARC:
            yield Ability(
                hull_key(kind.id),
                Source.TOKEN,
                N_("Special arc"),
                N_("Its torpedoes also fire to the rear."),
                (
                    widen(lambda gun: gun.slot is printed.Slot.TORPEDO, lambda ship: (SPECIAL_ARC,)),
                    at(FIRING_ARCS).change(lambda cue, arcs: [*arcs, SPECIAL_ARC]),
                ),
            )


_AHEAD = DEFENDER.that(_in_front)
_ROTATING = rule(
    "rotating", ActionRow(act=Act.ROTATE_ARC, effects=as_effects([_rotate]), on_bar=True), of=SHIPS
)

ABILITIES = (
    *_of_ship_types(),
    replace(_ROTATING, name=Act.ROTATE_ARC.noun, summary=Act.ROTATE_ARC.meaning),  # It asks by that name.
    pilot(
        "kathscarlet",
        N_("A target that cancels one of her criticals takes a stress token."),
        at(COMPARING, _cancelled_a_critical).last().do(receive(Token.STRESS, who=DEFENDER)),
        faction="imperial",
    ),
    pilot(
        "kathscarlet",
        N_("Her attack has an extra die against a ship in her rear arc."),
        at(ATTACK_DICE, DEFENDER.that(_in_auxiliary)).add(1),
        faction="scum",
    ),
    pilot(
        "backdraft",
        N_("He adds a critical against a ship in his rear arc."),
        at(ATTACKER_CHANGES_ATTACK, DEFENDER.that(_in_auxiliary)).always(add_results(Face.CRITICAL)),
    ),
    pilot(
        "moraloeval",
        N_("His cannons also fire through his side arcs."),
        widen(lambda gun: gun.slot is printed.Slot.CANNON, _auxiliary),
    ),
    upgrade(
        "allianceoverhaul",
        N_("A primary attack ahead has an extra die. In one to the rear, a focus becomes a critical."),
        at(ATTACK_DICE, with_primary, _AHEAD).add(1),
        at(ATTACKER_CHANGES_ATTACK, _fired_astern).always(turn(Face.FOCUS, Face.CRITICAL)),
    ),
    upgrade(
        "specialopstraining",
        N_("A primary attack ahead can have an extra die, or else be followed by one to the rear."),
        at(ROLLING_ATTACK, with_primary, _AHEAD)
        .once_an_attack()
        .may(more_dice(), wise=~FOES.within(3).that(_in_auxiliary)),
        at(ATTACKING_AGAIN, with_primary, _AHEAD, unless(invoked)).may(
            attack(primary_weapon, against=FOES.that(_in_auxiliary))
        ),
    ),
    upgrade(
        "tailgunner",
        N_("The target of an attack through its rear arc has 1 less agility."),
        at(TARGETS_AGILITY, _fired_astern).add(-1),
    ),
    pilot(
        "asajjventress",
        N_("As the Combat phase starts, she can stress a ship in her mobile arc within Range 2."),
        at(COMBAT_STARTS)
        .choosing(ENEMY_SHIPS.within(2).that(_in_mobile), unlikely=FRIENDS.within(2).that(_in_mobile))
        .may(receive(Token.STRESS, who=CHOSEN)),
    ),
    pilot(
        "ketsuonyo",
        N_(
            "As the Combat phase starts, she can tractor a ship at Range 1 in both her front and mobile arcs."
        ),
        at(COMBAT_STARTS)
        .choosing(
            ENEMY_SHIPS.within(1).that(_in_front, _in_mobile),
            unlikely=FRIENDS.within(1).that(_in_front, _in_mobile),
        )
        .may(receive(Token.TRACTOR, who=CHOSEN)),
    ),
    pilot(
        "sabinewren",
        N_("She adds a focus result against an attacker in her mobile arc within Range 2."),
        at(DEFENDER_CHANGES_DEFENCE, ATTACKER.within(2).that(_in_mobile)).always(add_results(Face.FOCUS)),
        faction="scum",
    ),
    pilot(
        "sabinewren",
        N_("She can boost or barrel roll, for free, before her dial is revealed."),
        at(BEFORE_REVEALING).may(free_action(*BOOST_OR_ROLL)),
        faction="rebel",
    ),
    upgrade(
        "shadowcaster",
        N_("A hit on a ship in its mobile arc within Range 2 can give it a tractor beam token."),
        at(AFTER_ATTACKING, hit).may(
            receive(Token.TRACTOR, who=DEFENDER.within(2).that(_in_mobile, lambda cue, ship: ship.side))
        ),
    ),
    upgrade(
        "gyroscopictargeting",
        N_("In a round that it flew at speed 3 or more, it can turn its mobile arc after the Combat phase."),
        at(COMBAT_ENDS, lambda cue: cue.me.moved and cue.me.speed >= 3).may(
            effect(_rotate, changes=[Aspect.PLACES], asks=True)
        ),
    ),
    pilot(
        "dalanoberos",
        N_("As the Combat phase starts, he can lock an enemy in his bullseye arc."),
        at(COMBAT_STARTS).may(lock(FOES.that(_in_bullseye))),
        ships=("m12lkimogilafighter",),
    ),
    pilot(
        "dalanoberos",
        N_("Unless stressed, he can fly a turn, a bank or a Segnor's loop as a red Tallon roll."),
        at(REVEALING, ~ME.that(stressed)).may(treat_as(_TALLON_ROLLS, Colour.RED)),
        ships=("starviper",),
    ),
    pilot(
        "toranikulda",
        N_("After her attack, each enemy in her bullseye arc takes 1 damage or loses its focus and evades."),
        at(AFTER_ATTACKING, _GUARDED).do(_exact_a_toll),
    ),
    upgrade(
        "enforcer",
        N_("An attacker in its bullseye arc takes a stress token."),
        at(AFTER_DEFENDING).do(
            receive(Token.STRESS, who=ATTACKER.that(_in_bullseye, lambda cue, ship: ship.side))
        ),
    ),
)
