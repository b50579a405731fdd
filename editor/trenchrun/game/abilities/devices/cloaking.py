"""The cloak token, decloaking, and the cards that use them."""

from dataclasses import replace
from math import dist
from typing import Any

from trenchrun.game.abilities.devices.shifting import open_routes, shift
from trenchrun.game.abilities.words.acting import perform_free
from trenchrun.game.abilities.words.cards import pilot, token_ability, upgrade
from trenchrun.game.abilities.words.dice import on_roll
from trenchrun.game.abilities.words.lasting import discard_this
from trenchrun.game.mechanism.cue import Cue, go_ahead
from trenchrun.game.mechanism.effects import Aspect, effect
from trenchrun.game.mechanism.moments import (
    ACTIVATION_STARTS,
    AFTER_ACTION,
    AFTER_ATTACKING,
    REPOSITIONED,
    ROUND_ENDS,
)
from trenchrun.game.mechanism.values import AGILITY, DECLOAKS, HOLDS_FIRE
from trenchrun.game.mechanism.writing import action, at
from trenchrun.game.queries.flying import slides_over_obstacles
from trenchrun.game.queries.stats import enemies_of, player_of
from trenchrun.game.requests import ChooseRoute
from trenchrun.game.rules.hearing import ask
from trenchrun.game.rules.tokens import remove_tokens, spend_token
from trenchrun.game.state.acts import Act
from trenchrun.game.state.choices import Route
from trenchrun.game.state.dice import RED
from trenchrun.game.state.referee import Referee, Steps
from trenchrun.game.state.ship import Ship
from trenchrun.game.state.table import Table
from trenchrun.game.state.terms import Face, Hindrance
from trenchrun.game.state.tokens import Token
from trenchrun.geometry.blocks import Block
from trenchrun.geometry.laying import Edge, Lay, laid, sideways
from trenchrun.geometry.maneuvers import Bearing
from trenchrun.geometry.movement import resolve_move
from trenchrun.geometry.ranges import RULER, Arc, attack_range
from trenchrun.language import N_


def _routes(*bearings: Bearing, card: str = "") -> tuple[Route, ...]:
    lays = [lay for one in bearings for lay in (Lay(Edge.FRONT, 2, one), *sideways(2, one))]
    return tuple(Route(lay, card) for lay in lays)


_STRAIGHT = _routes(Bearing.STRAIGHT)
_NEAR = 2.5 * RULER
"""An enemy this near may be in range once both have moved."""


def _ways_out(cue: Cue[Any]) -> list[Route]:
    return decloaks(cue.table, cue.me)


def decloaks(table: Table, ship: Ship) -> list[Route]:
    routes = DECLOAKS.of(table, ship, _STRAIGHT, None) if ship.in_play and ship.tokens[Token.CLOAK] else ()
    return open_routes(table, ship, routes, slides_over_obstacles(table, ship))


def _prospect(referee: Referee, ship: Ship, base: Block) -> tuple[bool, bool, bool, float]:
    """Lower is better: how the maneuver that its player has dialled would end from there."""
    table, dial = referee.table, referee.dial_to_fly(ship)
    lost = hurt = False
    if dial:
        others = table.bases_in_the_way(ship, ship.in_trench)
        move = resolve_move(table.terrain, base, dial.maneuver, ship.in_trench, others)
        base, lost, hurt = move.base, move.lost, bool(move.wall or move.obstacles or move.bumped)
    foes = enemies_of(table, ship)
    aimed = any(attack_range(base, foe.base, Arc.FRONT) for foe in foes)
    return lost, hurt, not aimed, min((dist(base.pose[:2], foe.pose[:2]) for foe in foes), default=0.0)


def _decloak(referee: Referee, cue: Cue[Any]) -> Steps[None]:
    """It is first offered to stay cloaked while no enemy is near, or if every way out ends worse."""
    table, ship = cue.table, cue.me
    prospects = {route: _prospect(referee, ship, laid(ship.base, route.lay).end) for route in _ways_out(cue)}
    options: list[Route | None] = [*sorted(prospects, key=prospects.__getitem__)]
    here = _prospect(referee, ship, ship.base)[:2]
    best = min((one[:2] for one in prospects.values()), default=here)
    near = any(dist(ship.pose[:2], foe.pose[:2]) < _NEAR for foe in enemies_of(table, ship))
    options.insert(len(options) if best < here or (near and best == here) else 0, None)
    if route := (yield from ask(ChooseRoute(table, player_of(ship), options, ship, Token.CLOAK.value))):
        go_ahead(cue)
        yield from spend_token(referee, ship, Token.CLOAK)
        yield from shift(referee, ship, route, Token.CLOAK)


def _fail(referee: Referee, cue: Cue[Any]) -> Steps[None]:
    yield from _decloak(referee, cue)
    yield from remove_tokens(referee, cue.me, Token.CLOAK)


_DECLOAKING = (
    at(ACTIVATION_STARTS).last().may(effect(_decloak, _ways_out, changes=[Aspect.PLACES], asks=True))
)

ABILITIES = (
    token_ability(
        Token.CLOAK,
        N_("It has 2 more agility and cannot attack. It can decloak as the Activation phase starts."),
        at(AGILITY).add(2),
        at(HOLDS_FIRE).set(Hindrance.CLOAKED),
        replace(_DECLOAKING, slowest_first=True),
    ),
    pilot(
        "echo",
        N_("She decloaks along a bank 2, and never along the straight."),
        at(DECLOAKS).set(_routes(Bearing.BANK_LEFT, Bearing.BANK_RIGHT, card="echo")),
    ),
    upgrade(
        "advancedcloakingdevice",
        N_("Each attack can be followed by a free cloak action."),
        at(AFTER_ATTACKING).may(perform_free(Act.CLOAK)),
    ),
    upgrade(
        "stygiumparticleaccelerator",
        N_("Cloaking and decloaking each give a free evade action."),
        at(AFTER_ACTION, lambda cue: cue.it.act is Act.CLOAK).may(perform_free(Act.EVADE)),
        at(REPOSITIONED, lambda cue: cue.it.card == Token.CLOAK).may(perform_free(Act.EVADE)),
    ),
    upgrade(
        "cloakingdevice",
        N_("An action cloaks it. As each round ends, a focus on a red die ends the cloak and this card."),
        action(perform_free(Act.CLOAK)),
        at(ROUND_ENDS, lambda cue: cue.me.in_play)
        .quietly()
        .do(on_roll(RED, (Face.FOCUS,), discard_this, _fail)),
    ),
)
