"""The cards that act as forces are placed, and the conditions that they assign."""

from functools import cache
from typing import Any

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from trenchrun.cards.squad import Side
from trenchrun.game.abilities.devices.bombs import carried, place_by_hand
from trenchrun.game.abilities.words.cards import pilot, status, upgrade
from trenchrun.game.abilities.words.choosing import pick
from trenchrun.game.abilities.words.conditions import with_primary
from trenchrun.game.abilities.words.damage import lose_shield
from trenchrun.game.abilities.words.dice import turn
from trenchrun.game.abilities.words.ships import (
    DEFENDER,
    MUSTER,
    SUBJECT,
    ShipTest,
    friendly,
    hostile,
    is_me,
    is_not,
)
from trenchrun.game.abilities.words.tokens import any_token, lock, receive
from trenchrun.game.mechanism.clauses import Change, Trigger
from trenchrun.game.mechanism.cue import Cue, go_ahead
from trenchrun.game.mechanism.effects import Aspect, Effect, effect
from trenchrun.game.mechanism.moments import (
    ABOUT_TO_DEPLOY,
    AFTER_ATTACKING,
    ALL_DEPLOYED,
    ATTACKER_CHANGES_ATTACK,
    DEPLOYED,
)
from trenchrun.game.mechanism.values import BY_A_CARD, DEPLOYMENT_ZONES, DEPLOYS_THERE, KEEPS_TOKENS, SKILL
from trenchrun.game.mechanism.writing import at, overhear
from trenchrun.game.queries.bombs import open_ground
from trenchrun.game.queries.stats import player_of, skill
from trenchrun.game.requests import ChooseCard, PlaceBomb
from trenchrun.game.rules.bombs import lay_bombs
from trenchrun.game.rules.discarding import discard_upgrade
from trenchrun.game.rules.hearing import ask
from trenchrun.game.state.bombs import Bomb, BombKind
from trenchrun.game.state.dice import Faces
from trenchrun.game.state.events import ShieldAdded, SkillLent, StatusGiven
from trenchrun.game.state.referee import Referee, Steps
from trenchrun.game.state.roster import Ability
from trenchrun.game.state.ship import Ship, less_one
from trenchrun.game.state.table import Table
from trenchrun.game.state.terms import Face, Phase, Span
from trenchrun.game.state.tokens import Token
from trenchrun.geometry.blocks import Block
from trenchrun.geometry.measures import RANGE_BAND
from trenchrun.geometry.pose import Pose
from trenchrun.geometry.ranges import RULER, attack_range, distance
from trenchrun.geometry.sweeps import convex_sum
from trenchrun.language import N_

BORROWED_SKILL = status(
    "borrowed skill",
    N_("Borrowed skill"),
    N_("It has another pilot's skill."),
    at(SKILL).first().set_to(lambda cue: held.amount if (held := cue.me.status(cue.key)) else 0),
)


def ability_of(table: Table, ship: Ship) -> Ability | None:
    """Its pilot's, unless all that it does is assign a condition, which a copy may not."""
    card = ship.loadout.pilot if ship.loadout else None
    return table.rulebook.of_card(card) if card and not card.conditions else None


def _setting_up(cue: Cue[Any]) -> bool:
    """The ship that the hook is about is among the first of its side to deploy (M2)."""
    table = cue.table
    late = (
        cue.me.side is Side.IMPERIAL
        and table.phase is Phase.END
        and table.round == table.rules.setup.lone_rounds
    )
    return (table.phase is Phase.SETUP or late) and not cue.ship.replaces


def _enemy_ground(cue: Cue[Any]) -> list[Block]:
    """The enemy's ships on the surface, and the zones of those that have yet to deploy."""
    table, side = cue.table, player_of(cue.me).opponent
    theirs = (DEPLOYMENT_ZONES.of(table, ship, [], None) for ship in table.waiting if ship.side is side)
    zones = list(dict.fromkeys(zone for some in theirs for zone in some if zone.id != BY_A_CARD))
    return [ship.base for ship in table.squad(side) if ship.in_trench is cue.me.in_trench] + zones


def _whole_map(cue: Cue[None], zones: list[Block]) -> list[Block]:
    terrain = cue.table.terrain
    return [*zones, Block(terrain.middle, terrain.size, id=BY_A_CARD)]


def _round_me(cue: Cue[None], zones: list[Block]) -> list[Block]:
    side = cue.me.size + 2 * (2 * RANGE_BAND + 2 * cue.ship.base.radius)
    return [*zones, Block(cue.me.pose[:2], (side, side), cue.me.pose.heading, BY_A_CARD)]


def _as_skill(*values: int) -> Trigger:
    """For the order in which its side's ships deploy."""

    def deed(referee: Referee, cue: Cue[Any]) -> Steps[None]:
        labels = {str(value): str(value) for value in values}
        if name := (yield from pick(cue, labels, labels)):
            referee.emit(SkillLent(cue.me.id, int(name)))

    others = MUSTER.that(friendly, is_not(is_me), lambda cue, ship: not ship.in_play)
    return at(ABOUT_TO_DEPLOY, others).may(effect(deed, changes=[Aspect.SKILL], reads=[], asks=True))


_FRESH = status(
    "tokens from setup",
    N_("Tokens from setup"),
    N_("Its focus and evade tokens stay into the next round."),
    at(KEEPS_TOKENS, lambda cue: cue.it in (Token.FOCUS, Token.EVADE)).allow(),
)


def _keep_past_this_phase(referee: Referee, cue: Cue[Any]) -> None:
    if cue.table.phase is Phase.END and not cue.ship.status(_FRESH.key):
        referee.emit(StatusGiven(cue.ship.id, _FRESH.key, cue.me.id, Span.ROUND))


def _assign(condition: Ability) -> Effect:
    """To the chosen ship, which may have yet to deploy. A side assigns each condition to one ship."""

    def free(cue: Cue[Any]) -> bool:
        held = filter(None, (ship.status(condition.key) for ship in MUSTER(cue)))
        return all(cue.table.by_id[one.by].side is not cue.me.side for one in held)

    def deed(referee: Referee, cue: Cue[Any]) -> None:
        referee.emit(StatusGiven(cue.chosen.id, condition.key, cue.me.id))

    return effect(deed, free, changes=[Aspect.CARDS], reads=[])


def _has(condition: Ability) -> ShipTest:
    return lambda cue, ship: ship.status(condition.key)


_DEBT = status(
    "adebttopay",
    N_("A Debt to Pay"),
    N_("Against the ship with a score to settle, one of its focus results becomes a critical."),
    at(ATTACKER_CHANGES_ATTACK, lambda cue: "ascoretosettle" in cue.it.defender.upgrades).always(
        turn(Face.FOCUS, Face.CRITICAL)
    ),
)


def _spend_the_worst(faces: Faces) -> Faces:
    worst = next((face for face in (Face.BLANK, Face.FOCUS, Face.HIT, Face.CRITICAL) if face in faces), None)
    return less_one(faces, worst)


_STRIP = lose_shield(DEFENDER)
_PROTOTYPE = status(
    "optimizedprototype",
    N_("Optimized Prototype"),
    N_("It has 1 more shield. Once a round, a die of a primary attack can be spent to strip a shield."),
    at(ATTACKER_CHANGES_ATTACK, with_primary, _STRIP.possible)
    .once_a_round()
    .offer(Change(_spend_the_worst), then=(_STRIP,), own_sake=lambda cue: True),
)
_WATCHED = {
    "mimicked": status("mimicked", N_("Mimicked"), N_("An enemy has this pilot's ability too.")),
    "shadowed": status("shadowed", N_("Shadowed"), N_("An enemy has this pilot's skill.")),
}


def _study(referee: Referee, cue: Cue[Any]) -> Steps[None]:
    table, me, other = cue.table, cue.me, cue.chosen
    ability, its_own = ability_of(table, other), SKILL.of(table, other, other.printed.skill, None)
    names = ["shadowed", "mimicked"][:: 1 if its_own > skill(table, me) else -1] if ability else ["shadowed"]
    name = yield from pick(cue, {name: _WATCHED[name].name for name in names})
    referee.emit(StatusGiven(other.id, str(name), me.id))
    if ability and name == "mimicked":
        referee.emit(StatusGiven(me.id, ability.key, other.id))
    else:
        referee.emit(StatusGiven(me.id, BORROWED_SKILL.key, other.id, amount=its_own))


def _minefield(cue: Cue[Any], kind: BombKind) -> PlaceBomb | None:
    table, ship = cue.table, cue.me
    enemies = [np.array(block.corners) for block in _enemy_ground(cue)]

    @cache
    def region(heading: float) -> BaseGeometry:
        row = (Bomb(kind, ship.id, pose, False).footprint for pose in kind.row_at(Pose(0, 0, heading)))
        token = shapely.get_coordinates(shapely.union_all(list(row)).convex_hull)
        near = [shapely.Polygon(convex_sum(corners, token, RULER + 0.1)) for corners in enemies]
        return open_ground(table, ship.in_trench).difference(shapely.union_all(near))

    if region(0).is_empty:
        return None
    ways_in = table.run_of(player_of(ship).opponent).entry_areas
    aim = (ways_in[0].x, ways_in[0].y) if ways_in else tuple(side / 2 for side in table.terrain.size)
    return PlaceBomb(table, player_of(ship), ship, cue.key, kind, region, Pose(aim[0], aim[1], 0))


def _map_mines(referee: Referee, cue: Cue[Any]) -> Steps[None]:
    """A mine is offered before the choice of stopping, and a bomb, which would go off unused, after it."""
    ship = cue.me
    while requests := {kind.value: one for kind in carried(ship) if (one := _minefield(cue, kind))}:
        mines = [name for name, one in requests.items() if one.kind.is_mine]
        options = [*mines, None, *(name for name in requests if name not in mines)]
        if not (name := (yield from ask(ChooseCard(cue.table, player_of(ship), options, ship, cue.key)))):
            break
        go_ahead(cue)
        yield from discard_upgrade(referee, ship, name)
        yield from lay_bombs(referee, ship, (yield from place_by_hand(requests[name])))


_ENEMIES = MUSTER.that(hostile).by(lambda cue, ship: -skill(cue.table, ship))
_NEW_FRIEND = SUBJECT.that(friendly, is_not(is_me))

ABILITIES = (
    BORROWED_SKILL,
    _FRESH,
    _DEBT,
    _PROTOTYPE,
    *_WATCHED.values(),
    pilot(
        "hansolo-swx57",
        N_("He can deploy anywhere beyond Range 3 of the enemy."),
        at(DEPLOYMENT_ZONES, _setting_up).change(_whole_map),
        at(
            DEPLOYS_THERE, lambda cue: all(distance(cue.it, one) > RULER for one in _enemy_ground(cue))
        ).allow(),
    ),
    pilot(
        "lieutenantdormitz",
        N_("Friends that deploy after him can do so anywhere within Range 2 of him."),
        overhear(DEPLOYMENT_ZONES, _NEW_FRIEND, _setting_up).change(_round_me),
        overhear(DEPLOYS_THERE, _NEW_FRIEND, lambda cue: 0 < attack_range(cue.me.base, cue.it) <= 2).allow(),
    ),
    upgrade("courierdroid", N_("It can deploy as if its skill were 0 or 8."), _as_skill(0, 8)),
    upgrade(
        "hyperwavecommscanner",
        N_("It can deploy at skill 0, 6 or 12. Friends then set within Range 2 get a focus or an evade."),
        _as_skill(0, 6, 12),
        overhear(DEPLOYED, _setting_up, _NEW_FRIEND.within(2)).may(
            any_token((Token.FOCUS, Token.EVADE), lambda token: receive(token, who=SUBJECT)),
            _keep_past_this_phase,
        ),
    ),
    upgrade(
        "ascoretosettle",
        N_("It names an enemy at setup. In their attacks on each other, a focus becomes a critical."),
        at(ABOUT_TO_DEPLOY).choosing(_ENEMIES).do(_assign(_DEBT)),
        at(ATTACKER_CHANGES_ATTACK, DEFENDER.that(_has(_DEBT))).always(turn(Face.FOCUS, Face.CRITICAL)),
    ),
    upgrade(
        "directorkrennic",
        N_("A friend with up to 3 shields is the prototype. Within Range 2, this ship locks its target."),
        at(ABOUT_TO_DEPLOY)
        .choosing(
            MUSTER.that(
                friendly,
                lambda cue, ship: ship.stats.shields <= 3,
                lambda cue, ship: ship.loadout and ship.loadout.pilot.faction == "imperial",
            ).by(lambda cue, ship: -ship.stats.attack)
        )
        .do(_assign(_PROTOTYPE), lambda referee, cue: referee.emit(ShieldAdded(cue.chosen.id))),
        overhear(AFTER_ATTACKING, with_primary, SUBJECT.that(friendly, _has(_PROTOTYPE)).within(2)).may(
            lock(DEFENDER.within(3))
        ),
    ),
    pilot(
        "thweek",
        N_("At setup, he can take one enemy pilot's skill or its ability, for the whole game."),
        at(ABOUT_TO_DEPLOY).once_a_game().choosing(_ENEMIES).may(_study),
    ),
    upgrade(
        "minefieldmapper",
        N_("Once its side has deployed, it can place its bombs anywhere beyond Range 3 of the enemy."),
        at(ALL_DEPLOYED, _setting_up).may(effect(_map_mines, lambda cue: carried(cue.me), asks=True)),
    ),
)
