"""Writes each ship, and each stationary one, as a row of the core's pieces."""

from functools import lru_cache
from math import cos, radians, sin
from typing import Any

from trenchrun.ai.armoury import SIDES, Armoury
from trenchrun.ai.core.records import NONE, Piece
from trenchrun.ai.outlook import Outlook
from trenchrun.ai.rows import fields_of
from trenchrun.ai.strategy.aims import Feat
from trenchrun.ai.strategy.charts import Airframe
from trenchrun.ai.strategy.dossiers import Dossier
from trenchrun.ai.weighing.rewards import green_reward
from trenchrun.ai.weights import Weights
from trenchrun.cards.card import ActionIcon
from trenchrun.cards.squad import Side
from trenchrun.game.abilities.words.flying import leading_maneuvers
from trenchrun.game.mechanism.moments import AFTER_MANEUVER
from trenchrun.game.mechanism.steady import is_steady
from trenchrun.game.mechanism.values import AGILITY, DIALS, MANEUVERS, PRIMARY_DICE, SKILL, WEAPONS
from trenchrun.game.mission.emplacements import is_shielded
from trenchrun.game.queries.flying import ION_DRIFT, dial_options, is_ionised
from trenchrun.game.state.choices import Dial, Gun
from trenchrun.game.state.ship import Ship
from trenchrun.game.state.tokens import Token
from trenchrun.geometry.measures import front_arc_degrees
from trenchrun.geometry.ranges import Arc
from trenchrun.scenario.elements import Kind
from trenchrun.scenario.remembering import VERSIONS

_WHOLE = fields_of(Piece)
ROW = _WHOLE.size
_DRIFT = (Dial(ION_DRIFT),)
_Ways = tuple[int, int, int, int]
"""The first row and the number of rows: of its dial, and of any move before that."""
_STILL = 0, 0, 0, 0
_FOCUS, _STRESS, _ION, _TORPEDO = Token.FOCUS, Token.STRESS, Token.ION, Feat.TORPEDO
_FIGURES = frozenset({AGILITY, PRIMARY_DICE, SKILL, WEAPONS})


def moving_part(ship: Ship, rows: dict[str, int], moved: bool, may_focus: bool = False) -> tuple[float, ...]:
    """The first fields of its row, up to `focus`: those that change within a round."""
    base, tokens = ship.base, ship.tokens
    return (
        base.x,
        base.y,
        base.angle,
        base.cos,
        base.sin,
        ship.in_trench,
        moved,
        ship.shields + ship.hull_left,
        tokens[_STRESS],
        rows.get(ship.locks[0], NONE) if ship.locks else NONE,
        tokens[_FOCUS] or may_focus,
    )


class Portraits:
    """For one outlook. It keeps the parts that seldom change."""

    def __init__(self, outlook: Outlook) -> None:
        self._outlook, self._armoury = outlook, outlook.mission.armoury
        self._fixed: dict[Ship, tuple[object, tuple[Any, ...]]] = {}
        self._dials: dict[Ship, tuple[object, _Ways]] = {}
        self._written: dict[Ship, tuple[object, bytes]] = {}
        self._usual_rows = _usual_rows(self._armoury, outlook.weights)

    def of_all(self, rows: dict[str, int], areas: dict[str, int]) -> bytes:
        """The stationary ships, and then those that fly. `areas` has the marks of those that are aims."""
        self._rows, self._areas = rows, areas
        found = self._emplacements()
        found += map(self._row, range(len(found), len(rows)), self._outlook.flying)
        return b"".join(found)

    def _emplacements(self) -> list[bytes]:
        """A plain turret's worth does not follow the state of the mission."""
        outlook, written, found = self._outlook, self._written, []
        table = outlook.table
        rules, mission = table.rules, (outlook.tick, outlook.progress, outlook.aims)
        plain = () if rules.countdown.counts_emplacements else outlook.mission.plain_turrets
        for one in table.emplacements:
            state = one.shields, one.damage, rules, one.id in plain or mission
            known = written.get(one)
            if known is None or known[0] != state:
                known = written[one] = state, self._emplacement_row(one, one.id in plain)
            found.append(known[1])
        return found

    def _emplacement_row(self, one: Ship, plain: bool) -> bytes:
        """A plain turret that nothing has touched is the same in every game."""
        outlook = self._outlook
        table = outlook.table
        usual = plain and not (one.damage or one.abilities) and table.rules is outlook.mission.scenario.rules
        if not usual or not _FIGURES.isdisjoint(table.roster.overheard):
            return self._row(NONE, outlook.of(one))
        key = one.id, one.shields, table.initiative
        if key not in self._usual_rows:
            self._usual_rows[key] = self._row(NONE, outlook.afresh(one))
        return self._usual_rows[key]

    def _row(self, row: int, own: Dossier) -> bytes:
        ship, table, aim = own.ship, self._outlook.table, NONE
        fixed = self._fixed.get(ship)
        if fixed is None or fixed[0] is not own.guns:
            fixed = self._fixed[ship] = own.guns, self._fixed_part(own)
        if own.aim and own.aim.feat is not _TORPEDO:
            found = self._areas if own.aim.feat is Feat.REACH else self._rows
            aim = found[own.aim.ids[0]] if own.aim.ids else row
        return _WHOLE.pack(
            *moving_part(ship, self._rows, ship.moved),
            own.worth,
            own.appeal,
            ship.piece is None or not is_shielded(table, ship),
            own.agility,
            own.order,
            *(self._ways_of(ship) if own.frame else _STILL),
            own.duty,
            aim,
            own.chart.first if own.chart else NONE,
            own.against.first if own.against else NONE,
            own.price,
            green_reward(table, own) if AFTER_MANEUVER in ship.heard_by_cards else 0.0,
            own.shelters,
            own.drive,
            own.draw,
            *own.post,
            *fixed[1],
        )

    def _ways_of(self, ship: Ship) -> _Ways:
        table, known = self._outlook.table, self._dials.get(ship)
        state: object = ship.heard, ship.in_trench, ship.tokens[_ION], table.roster.overheard
        if known is None or known[0] != state:
            dials = _DRIFT if is_ionised(ship) else dial_options(table, ship)
            if DIALS in table.roster.by_cards or not is_steady(table, ship, (MANEUVERS,)):
                state = None  # A card may look at anything.
            leads = tuple(map(Dial, leading_maneuvers(ship)))
            rows = self._armoury.dials(dials, ship.size, table.rules)
            before = self._armoury.dials(leads, ship.size, table.rules) if leads else (0, 0)
            known = self._dials[ship] = state, (*rows, *before)
        return known[1]

    def _fixed_part(self, own: Dossier) -> tuple[Any, ...]:
        ship, table = own.ship, self._outlook.table
        turret_arc = table.scenario.turret_arc(ship.piece, table.rules) if ship.piece and own.guns else None
        return _fixed_part(
            self._armoury,
            own.side,
            ship.kind,
            (ship.base.across + ship.base.along) / 2,
            ship.size,
            own.frame,
            own.guns,
            turret_arc,
            ship.loadout.actions if ship.loadout else (),
            table.rules.emplacements.block_movement,
            table.rules.ion.station_damage,
        )


@lru_cache(maxsize=512)
def _fixed_part(
    armoury: Armoury,
    side: Side,
    kind: Kind | None,
    half: float,
    size: float,
    frame: Airframe | None,
    guns: tuple[Gun, ...],
    turret_arc: float | None,
    icons: tuple[ActionIcon, ...],
    emplacements_block: bool,
    ion_at_stations: int,
) -> tuple[Any, ...]:
    arc = 180.0 if any(Arc.FRONT_HALF in gun.arcs for gun in guns) else front_arc_degrees(size)
    arc = min(turret_arc, 359.0) if turret_arc else arc
    solid = not kind or (emplacements_block and kind is not Kind.TRENCH_TURRET)
    ion = ion_at_stations if kind is Kind.POWER_STATION else 1
    return (
        *(SIDES[side], not kind, solid, kind is Kind.EXHAUST_PORT, half, frame.pace if frame else 0.0),
        *(sin(radians(arc / 2)), cos(radians(arc / 2)), *armoury.weapons(guns), ion),
        *(ActionIcon.TARGET_LOCK in icons, ActionIcon.BARREL_ROLL in icons, ActionIcon.BOOST in icons),
    )


@lru_cache(maxsize=VERSIONS)
def _usual_rows(armoury: Armoury, weights: Weights) -> dict[object, bytes]:
    return {}
