"""The dials, weapons and fixed marks of one mission, as the core's arrays."""

from collections.abc import Iterable, Sequence
from functools import cache, cached_property, lru_cache
from math import cos, radians, sin
from threading import RLock
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from trenchrun.ai.core import records
from trenchrun.ai.core.records import ENTRY, FIRING, MINE, NONE, OBSTACLE, Mark, Way
from trenchrun.ai.gunnery import damage_chances, hit_chance, share_of_kill
from trenchrun.ai.rows import blank, packed
from trenchrun.cards.card import ActionIcon
from trenchrun.cards.catalogue import PROTON_TORPEDOES
from trenchrun.cards.squad import Side
from trenchrun.checks.ground import block, terrain
from trenchrun.game.state.bombs import Bomb
from trenchrun.game.state.choices import Dial, Gun
from trenchrun.geometry.blocks import Block
from trenchrun.geometry.maneuver_templates import template_for, widest_shift
from trenchrun.geometry.maneuvers import Bearing, Colour, Maneuver
from trenchrun.geometry.ranges import Arc
from trenchrun.geometry.terrain import Terrain
from trenchrun.scenario.elements import Kind
from trenchrun.scenario.model import Scenario
from trenchrun.scenario.rules import Rules

SIDES = {Side.REBEL: 0, Side.IMPERIAL: 1}
MOST_WAYS = 160
"""For one ship."""
STRESS = {Colour.RED: 1, Colour.WHITE: 0, Colour.GREEN: -1}
_MOST_DICE, _MOST_HEALTH = 7, 12


class Flight(NamedTuple):
    """One way to fly a dial."""

    dial: Dial
    maneuver: Maneuver
    angle: float = 0.0
    shift: float = 0.0


class Armoury:
    """Its arrays only ever grow, so a row's number stays good."""

    def __init__(self, scenario: Scenario) -> None:
        self.scenario = scenario
        self.flights: list[Flight] = []
        self.ways, self.guns = blank(Way, 0), blank(records.Gun, 0)
        self.walls = packed(Mark, (mark(wall) for wall in terrain(scenario).walls))
        self._runs: dict[object, tuple[int, int]] = {}
        self._lock = RLock()

    def dials(self, dials: tuple[Dial, ...], size: float, rules: Rules) -> tuple[int, int]:
        """The first row and the number of rows of every way to fly them."""
        angle, loss = rules.trench.straight_angle, rules.sideslip.speed_loss
        key = dials, size, angle, loss
        return self._runs.get(key) or self._add_flights(key, size, _flights(dials, size, angle, loss))

    def steerings(self, maneuver: Maneuver, size: float, sideslip: bool, limit: float) -> tuple[int, int]:
        key = maneuver, size, sideslip, limit
        if key in self._runs:
            return self._runs[key]
        amounts = (limit * step / 4 for step in (0, 1, -1, 2, -2, 3, -3, 4, -4))
        flights = (
            Flight(Dial(maneuver, sideslip), maneuver, *((0.0, one) if sideslip else (one, 0.0)))
            for one in amounts
        )
        return self._add_flights(key, size, flights)

    def weapons(self, guns: tuple[Gun, ...]) -> tuple[int, int]:
        with self._lock:
            if guns not in self._runs:
                self._runs[guns] = len(self.guns), len(guns)
                self.guns = np.concatenate(
                    [self.guns, packed(records.Gun, map(_gun, guns))], dtype=self.guns.dtype
                )
            return self._runs[guns]

    def marks(self, ground: Terrain) -> list[tuple[Any, ...]]:
        """The obstacles that stand, the entry areas and the firing positions."""
        rows = [mark(one, OBSTACLE, zone) for zone in (False, True) for one in ground.obstacles(zone)]
        return rows + self._areas

    @cached_property
    def _areas(self) -> list[tuple[Any, ...]]:
        rows = []
        for side, number in SIDES.items():
            rows += [mark(block(area), ENTRY, True, number) for area in self.scenario.entry_areas(side)]
        return rows + [mark(block(one), FIRING, True) for one in self.scenario.pieces(Kind.FIRING_POSITION)]

    def _add_flights(self, key: object, size: float, flights: Iterable[Flight]) -> tuple[int, int]:
        with self._lock:
            new = list(flights)[:MOST_WAYS]
            first = len(self.flights)
            self.flights += new
            rows = packed(Way, (_way(flight, size) for flight in new))
            self.ways = np.concatenate([self.ways, rows], dtype=rows.dtype)
            self._runs[key] = first, len(new)
            return first, len(new)


def mark(
    one: Block,
    kind: int = NONE,
    in_trench: bool = False,
    side: int = NONE,
    piece: int = NONE,
    points: float = 0.0,
) -> tuple[Any, ...]:
    place = one.x, one.y, one.angle, one.cos, one.sin
    return *place, one.across, one.along, kind, in_trench, side, piece, points


def mine_mark(mine: Bomb) -> tuple[Any, ...]:
    """An ion token or a lost action counts as a point of damage."""
    blast = mine.kind.blast
    damage = blast.damage + blast.dice * hit_chance(False, False) + bool(blast.token or blast.stuns)
    return mark(mine.block, MINE, mine.in_trench, points=damage)


def _flights(dials: Sequence[Dial], size: float, angle: float, speed_loss: int) -> Iterable[Flight]:
    """The slowest first."""
    for dial in sorted(dials, key=lambda dial: template_for(dial.maneuver, size).travel):
        maneuver = dial.maneuver
        if dial.sideslip:
            slower = maneuver._replace(speed=maneuver.speed - speed_loss)
            yield from (Flight(dial, slower, shift=side * widest_shift(size)) for side in (0, 1, -1))
        elif angle and maneuver.bearing is Bearing.STRAIGHT and len(dials) > 1:
            yield from (Flight(dial, maneuver, share * angle) for share in (1, -1, 0.5, -0.5, 0))
        else:
            yield Flight(dial, maneuver)


@lru_cache(maxsize=4096)
def _way(flight: Flight, size: float) -> tuple[Any, ...]:
    template = template_for(flight.maneuver, size, flight.angle, flight.shift)
    right, ahead, turn = template.end
    if template.backward:
        right, ahead = -right, -ahead
    turn += template.spin
    return (
        *(right, ahead, turn, cos(radians(turn)), sin(radians(turn)), STRESS[flight.maneuver.colour]),
        *(
            bool(template.spin),
            template.backward,
            flight.dial.sideslip,
            flight.dial.sideslip or bool(flight.angle),
        ),
        *(
            template.bend,
            template.radius,
            template.length if template.travel else 0.0,
            flight.angle,
            flight.shift,
        ),
    )


def _gun(gun: Gun) -> tuple[Any, ...]:
    arcs = Arc.REAR in gun.arcs, Arc.ALL in gun.arcs
    needs_lock, for_port = gun.needs is ActionIcon.TARGET_LOCK, gun.card == PROTON_TORPEDOES
    dice = round(gun.dice * gun.attacks**0.5)
    return (
        dice,
        gun.nearest,
        gun.farthest,
        *arcs,
        gun.primary,
        gun.instead is not None,
        needs_lock,
        gun.needs is ActionIcon.FOCUS,
        gun.discards,
        for_port,
    )


@cache
def kill_table() -> NDArray[np.float64]:
    table = np.zeros((2, _MOST_DICE + 1, _MOST_DICE + 1, _MOST_HEALTH + 1))
    for focus, red, green in np.ndindex(table.shape[:3]):
        chances = damage_chances(red, hit_chance(bool(focus), False), green, False, False)
        shares = (share_of_kill(chances, health) for health in range(1, _MOST_HEALTH + 1))
        table[focus, red, green] = [1 - chances[0], *shares]
    return table
