"""The maneuvers that a ship may fly, and where they and its other moves would take it."""

from collections.abc import Iterator
from functools import lru_cache

from trenchrun.cards.squad import Side
from trenchrun.game.mechanism.steady import steady
from trenchrun.game.mechanism.values import (
    AS_FLOWN,
    BOOSTS,
    DIALS,
    FLIES_RED_WHILE_STRESSED,
    IGNORES_OBSTACLES,
    MANEUVERS,
    ROLLS,
    SLIDES_OVER_OBSTACLES,
    STEERING,
)
from trenchrun.game.state.choices import BarrelRoll, Dial
from trenchrun.game.state.ship import Ship
from trenchrun.game.state.table import Table
from trenchrun.game.state.terms import Flown
from trenchrun.game.state.tokens import Token
from trenchrun.geometry.blocks import Block
from trenchrun.geometry.maneuver_templates import REVERSALS, TALLON_ROLLS
from trenchrun.geometry.maneuvers import Bearing, Colour, Maneuver
from trenchrun.geometry.measures import SMALL_BASE
from trenchrun.geometry.movement import Move, resolve_move, tallon_ends
from trenchrun.geometry.repositioning import STRAIGHT_1, Slide, boost_slide, open_rolls, roll_slide

ION_DRIFT = Maneuver(1, Bearing.STRAIGHT, Colour.WHITE)
STRESSED_RED = Maneuver(2, Bearing.STRAIGHT, Colour.WHITE)
_RED, _BY_DIAL, _ION = Colour.RED, Flown.DIAL, Token.ION
_BOOSTS = (Bearing.STRAIGHT, Bearing.BANK_LEFT, Bearing.BANK_RIGHT)


def is_ionised(ship: Ship) -> bool:
    """It takes two ion tokens for a large ship."""
    return ship.tokens[_ION] > (ship.size > SMALL_BASE)


@steady(MANEUVERS)
def maneuvers(table: Table, ship: Ship) -> tuple[Maneuver, ...]:
    """Those of its dial, in their order round it."""
    assert ship.loadout
    return MANEUVERS.of(table, ship, ship.loadout.pilot.ship.dial, None)


def dial_options(table: Table, ship: Ship) -> tuple[Dial, ...]:
    return DIALS.of(table, ship, _own_dials(table, ship), None)


@steady(MANEUVERS)
def _own_dials(table: Table, ship: Ship) -> tuple[Dial, ...]:
    return _dials(maneuvers(table, ship))


@lru_cache(maxsize=512)
def _dials(maneuvers: tuple[Maneuver, ...]) -> tuple[Dial, ...]:
    return tuple(map(Dial, maneuvers))


def gentlest_dial(table: Table, ship: Ship) -> Dial:
    return _gentlest(dial_options(table, ship))


@lru_cache(maxsize=512)
def _gentlest(dials: tuple[Dial, ...]) -> Dial:
    def roughness(dial: Dial) -> tuple[bool, bool, int]:
        return dial.maneuver.colour is Colour.RED, dial.maneuver.bearing != "F", dial.maneuver.speed

    return min(dials, key=roughness)


def coloured(table: Table, ship: Ship, maneuver: Maneuver) -> Maneuver:
    """A maneuver that is not from its dial, in the colour that the ship's cards give it."""
    return MANEUVERS.of(table, ship, (maneuver,), None)[0]


def may_fly_red(table: Table, ship: Ship) -> bool:
    return not ship.stress or FLIES_RED_WHILE_STRESSED.of(table, ship, False, None)


def as_flown(table: Table, ship: Ship, dial: Dial | None) -> tuple[Maneuver, Flown, bool]:
    """The maneuver that revealing this dial gives, why, and whether it is a sideslip. None is no dial."""
    if dial is None:
        return coloured(table, ship, ION_DRIFT), Flown.IONISED, False
    maneuver, sideslip = AS_FLOWN.of(table, ship, dial, None)
    if maneuver.colour is _RED and not may_fly_red(table, ship):
        return STRESSED_RED, Flown.STRESSED, False
    return maneuver, _BY_DIAL, sideslip and ship.in_trench


def steering_limit(table: Table, ship: Ship, maneuver: Maneuver, sideslip: bool) -> float:
    """Degrees, or millimetres for a sideslip; 0 if the maneuver cannot be steered."""
    return STEERING.of(table, ship, 0.0, _dial(maneuver, sideslip))


_dial = lru_cache(maxsize=512)(Dial)


def as_it_stands(table: Table, ship: Ship, dial: Dial) -> Dial:
    """The dial in the colour that it has now, which a card may have changed since it was set."""
    if dial.maneuver in (now := maneuvers(table, ship)):
        return dial
    shape = dial.maneuver[:2]
    return dial._replace(maneuver=next((m for m in now if m[:2] == shape), dial.maneuver))


def ends_of(table: Table, ship: Ship, maneuver: Maneuver) -> list[float]:
    """How far forward it may end. Only a Tallon roll can have a choice."""
    if maneuver.bearing not in TALLON_ROLLS:
        return [0.0]
    others = table.bases_in_the_way(ship, ship.in_trench)
    return tallon_ends(table.terrain, ship.base, maneuver, ship.in_trench, others) or [0.0]


def preview_move(
    table: Table,
    ship: Ship,
    maneuver: Maneuver,
    angle: float = 0.0,
    shift: float = 0.0,
    forward: float | None = None,
) -> Move:
    """The maneuver from where the ship stands, among the others as they stand."""
    zone, others = ship.in_trench, table.bases_in_the_way(ship, ship.in_trench)
    above = table.bases_in_the_way(ship, False) if zone and maneuver.bearing in REVERSALS else ()
    forward = ends_of(table, ship, maneuver)[0] if forward is None else forward
    return resolve_move(
        table.terrain,
        ship.base,
        maneuver,
        zone,
        others,
        angle=angle,
        shift=shift,
        above=above,
        forward=forward,
    )


def trouble(move: Move) -> int:
    """How badly a move ends, for offering the safer ones first; 0 if it is clean."""
    return 8 * move.lost + 2 * bool(move.wall or move.obstacles) + bool(move.bumped)


def ignores_obstacles(table: Table, ship: Ship) -> bool:
    return IGNORES_OBSTACLES.of(table, ship, False, None)


def slides_over_obstacles(table: Table, ship: Ship) -> bool:
    return SLIDES_OVER_OBSTACLES.of(table, ship, False, None) or ignores_obstacles(table, ship)


def _is_open(table: Table, ship: Ship, slide: Slide) -> bool:
    over = slides_over_obstacles(table, ship)
    return slide.is_open(table.terrain, ship.in_trench, table.bases_in_the_way(ship, ship.in_trench), over)


def roll_templates(table: Table, ship: Ship) -> tuple[Maneuver, ...]:
    return ROLLS.of(table, ship, (STRAIGHT_1,), None)


def rolled_base(table: Table, ship: Ship, roll: BarrelRoll) -> Block | None:
    slide = roll_slide(ship.base, *roll)
    return (
        slide.end if roll.template in roll_templates(table, ship) and _is_open(table, ship, slide) else None
    )


def barrel_rolls(table: Table, ship: Ship) -> Iterator[BarrelRoll]:
    """Some legal ones along each template."""
    over, others = slides_over_obstacles(table, ship), table.bases_in_the_way(ship, ship.in_trench)
    for template in roll_templates(table, ship):
        for left, forward in open_rolls(table.terrain, ship.base, ship.in_trench, others, template, over):
            yield BarrelRoll(left, forward, template)


def boost_slides(table: Table, ship: Ship) -> list[Slide]:
    slides = [boost_slide(ship.base, bearing) for bearing in BOOSTS.of(table, ship, _BOOSTS, None)]
    return [slide for slide in slides if _is_open(table, ship, slide)]


def boosts(table: Table, ship: Ship) -> list[Block]:
    return [slide.end for slide in boost_slides(table, ship)]


def slams(table: Table, ship: Ship) -> list[Maneuver]:
    return [maneuver for maneuver in maneuvers(table, ship) if maneuver.speed == ship.speed]


def room_in_trench(table: Table, side: Side | None) -> int:
    """How many more of the side's ships it would hold (M8.2)."""
    limit = table.rules.trench.rebel_limit if side is Side.REBEL else table.rules.trench.imperial_limit
    return limit - sum(ship.in_trench for ship in table.squad(side))
