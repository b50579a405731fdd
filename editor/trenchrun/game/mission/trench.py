"""The trench: a zone of its own (M8), changing zone (M9), its walls (M10), and moving in it (M11)."""

from collections.abc import Iterator
from functools import lru_cache
from operator import attrgetter
from typing import Any

from trenchrun.game.abilities.words.cards import SHIPS, rule
from trenchrun.game.mechanism.clauses import ActionRow
from trenchrun.game.mechanism.cue import Cue
from trenchrun.game.mechanism.effects import as_effects
from trenchrun.game.mechanism.moments import AFTER_MANEUVER, MOVED, REPOSITIONED
from trenchrun.game.mechanism.values import (
    ACTIONS_IN_STEP,
    AGILITY,
    AS_FLOWN,
    BARRED,
    DIALS,
    MAY_ACT,
    SKIPS_ACTION,
    STEERING,
    Flight,
)
from trenchrun.game.mechanism.writing import at
from trenchrun.game.queries.flying import room_in_trench
from trenchrun.game.rules.damage import collide, hit_obstacles
from trenchrun.game.rules.flying import choose_place, now_touching, reposition, unignored
from trenchrun.game.state.acts import Act
from trenchrun.game.state.choices import Action, Dial
from trenchrun.game.state.events import LockRemoved, Repositioned
from trenchrun.game.state.referee import Referee, Steps
from trenchrun.game.state.roster import Ability
from trenchrun.game.state.ship import Ship
from trenchrun.game.state.table import Table
from trenchrun.game.state.terms import Harm, Hindrance, Roll
from trenchrun.geometry.blocks import Block
from trenchrun.geometry.maneuver_templates import REVERSALS, widest_shift
from trenchrun.geometry.maneuvers import Bearing, Colour, Maneuver
from trenchrun.geometry.repositioning import displace
from trenchrun.language import N_
from trenchrun.scenario.rules import Rules

_in_trench, _displaced, _sideslipped = map(attrgetter, ("in_trench", "displaced", "sideslipped"))
_SURGES = Act.BOOST, Act.SLAM


def trench_rules(rules: Rules) -> Iterator[Ability]:
    yield rule(
        "M8",
        ActionRow(act=Act.ENTER, effects=as_effects([_change_zone]), hindrance=_cannot_enter, gate=_aloft),
        ActionRow(
            act=Act.LEAVE, effects=as_effects([_change_zone]), hindrance=_cannot_leave, gate=_in_trench
        ),
        None if rules.trench.locks_stay else at(MOVED, _surfaced).do(_break_locks),
        None if rules.trench.locks_stay else at(REPOSITIONED, _changed_zone).do(_break_locks),
        of=SHIPS,
    )
    yield rule(
        "M9",
        at(ACTIONS_IN_STEP).only_for(_displaced).set(0),
        at(MAY_ACT).only_for(_displaced).forbid() if rules.trench.displacement_ends_actions else None,
        of=SHIPS,
    )
    yield rule(
        "M10",
        at(AFTER_MANEUVER, lambda cue: cue.it.moved.wall).only_for(_met_the_trench).last().do(_scrape),
        at(SKIPS_ACTION).only_for(_met_the_trench).change(_skips_action),
        of=SHIPS,
    )
    yield rule(
        "M11",
        at(STEERING).only_for(_in_trench).change(_steering),
        at(BARRED).only_for(lambda ship: ship.in_trench or ship.sideslipped).change(_barred),
        of=SHIPS,
    )
    if slowest := rules.sideslip.slowest:
        yield rule(
            "M11.4",
            at(DIALS).only_for(_in_trench).map(lambda dials: _with_sideslips(dials, slowest)),
            at(AS_FLOWN).only_for(_in_trench).change(_as_slipped),
            at(AGILITY).only_for(_sideslipped).add(rules.sideslip.agility),
            of=SHIPS,
        )


def _met_the_trench(ship: Ship) -> bool:
    return ship.flew_in_trench or ship.displaced


def _aloft(ship: Ship) -> bool:
    return not ship.in_trench


def places_in_other_zone(table: Table, ship: Ship) -> tuple[Block, ...]:
    """Just its own base, unless M9 applies."""
    into_trench = not ship.in_trench
    return displace(table.terrain, ship.base, into_trench, table.bases_in_the_way(ship, into_trench))


def _surfaced(cue: Cue[Flight]) -> bool:
    return cue.it.from_trench and not cue.me.in_trench


def _changed_zone(cue: Cue[Repositioned]) -> bool:
    return cue.it.act in (Act.ENTER, Act.LEAVE)


def _cannot_enter(table: Table, ship: Ship) -> str | None:
    if ship.in_trench:
        return N_("{ship} is already in that zone.")
    if not table.run_of(ship.side).can_enter(table.terrain, ship.base):
        return N_("To enter the trench, {ship} must be in the entry area and between the walls (M8.3).")
    if room_in_trench(table, ship.side) <= 0:
        return N_("{ship} cannot enter: the trench holds no more ships of its side (M8.2).")
    return _no_place(table, ship)


def _cannot_leave(table: Table, ship: Ship) -> str | None:
    return _no_place(table, ship) if ship.in_trench else N_("{ship} is already in that zone.")


def _no_place(table: Table, ship: Ship) -> str | None:
    if places_in_other_zone(table, ship):
        return None
    return N_("There is no free place for {ship} in the other zone (M9.2).")


def _change_zone(referee: Referee, cue: Cue[Action]) -> Steps[None]:
    table, ship, into_trench = cue.table, cue.me, not cue.me.in_trench
    end = yield from choose_place(referee, ship, places_in_other_zone(table, ship))
    displaced = end is not ship.base
    touching = now_touching(referee, ship, end, into_trench) if displaced else ()
    yield from reposition(
        referee, Repositioned(ship.id, cue.it.act, end.pose, into_trench, displaced, touching)
    )
    yield from hit_obstacles(
        referee, ship, unignored(referee, ship, table.terrain.obstacles_under(end, into_trench))
    )


def _break_locks(referee: Referee, cue: Cue[Any]) -> None:
    for holder in cue.table.ships:
        for name in holder.locks:
            if holder is cue.me or name == cue.me.id:
                referee.emit(LockRemoved(holder.id, name))


def _scrape(referee: Referee, cue: Cue[Flight]) -> Steps[None]:
    yield from collide(referee, cue.me, Harm.WALL, Roll.WALL, cue.table.rules.walls.damage_dice)


def _skips_action(cue: Cue[Flight], reason: Hindrance | None) -> Hindrance | None:
    rules, (moved, from_trench) = cue.table.rules, cue.it
    if moved.wall:
        return Hindrance.WALL
    if cue.me.displaced:
        return Hindrance.DISPLACED
    bearing = moved.maneuver.bearing
    if from_trench and (
        bearing is Bearing.KOIOGRAN or (bearing in REVERSALS and rules.trench.all_reversals_exit)
    ):
        return Hindrance.SURFACED
    return reason or (Hindrance.SIDESLIP if moved.sideslip and not rules.sideslip.keeps_action else None)


def _steering(cue: Cue[Dial], limit: float) -> float:
    if cue.it.maneuver.bearing is not Bearing.STRAIGHT:
        return limit
    return widest_shift(cue.me.size) if cue.it.sideslip else cue.table.rules.trench.straight_angle


def _barred(cue: Cue[Act], reason: str | None) -> str | None:
    ship, rules = cue.me, cue.table.rules
    if ship.in_trench and cue.it in _SURGES and not rules.trench.boost:
        return N_("{ship} cannot boost or SLAM in the trench (M11.2).")
    if ship.sideslipped and cue.it is Act.BARREL_ROLL and not rules.sideslip.with_barrel_roll:
        return N_("{ship} cannot barrel roll and sideslip in one round (M11.3).")
    return reason


@lru_cache(maxsize=512)
def _with_sideslips(dials: tuple[Dial, ...], slowest: int) -> tuple[Dial, ...]:
    straights = (one.maneuver for one in dials if one.maneuver.bearing is Bearing.STRAIGHT)
    return dials + tuple(Dial(maneuver, True) for maneuver in straights if maneuver.speed >= slowest)


def _as_slipped(cue: Cue[None], dial: Dial) -> Dial:
    if not dial.sideslip:
        return dial
    ship, rules, maneuver = cue.me, cue.table.rules.sideslip, dial.maneuver
    rolled = Act.BARREL_ROLL in ship.done and not rules.with_barrel_roll
    too_slow = maneuver.speed < (rules.slowest or 0)  # A card may have turned the dial.
    if rolled or too_slow or maneuver.bearing is not Bearing.STRAIGHT:
        return Dial(maneuver)
    colour = maneuver.colour if rules.keeps_colour else Colour.WHITE
    return Dial(Maneuver(maneuver.speed - rules.speed_loss, Bearing.STRAIGHT, colour), True)
