"""A test flight: one ship alone on the board, flying one maneuver after another by the game's own rules."""

from dataclasses import dataclass, replace

from trenchrun.checks.ground import terrain
from trenchrun.geometry.blocks import Block, base_at
from trenchrun.geometry.maneuvers import Bearing, Maneuver
from trenchrun.geometry.movement import Move, resolve_move
from trenchrun.geometry.pose import Pose
from trenchrun.geometry.walls import WallHit
from trenchrun.language import _
from trenchrun.scenario.model import Scenario


@dataclass(frozen=True)
class Leg:
    maneuver: Maneuver
    angle: float = 0.0
    """Of a straight in the trench, to the left (M11.1)."""
    sideslip: float = 0.0
    """Of a straight in the trench, in millimetres to the left (M11.4)."""
    dives: bool = False
    """Whether the ship entered or left the trench just before it."""


@dataclass(frozen=True)
class Ghost:
    start: Pose
    size: float
    legs: tuple[Leg, ...] = ()

    def then(self, leg: Leg) -> "Ghost":
        return replace(self, legs=(*self.legs, leg))


@dataclass(frozen=True)
class Flown:
    moves: tuple[Move, ...]
    base: Block
    in_trench: bool

    @property
    def lost(self) -> bool:
        return bool(self.moves) and self.moves[-1].lost


def fly(scenario: Scenario, ghost: Ghost) -> Flown:
    """A ship dropped between the walls starts in the trench. The flight ends early if the ship is lost."""
    ground, rules = terrain(scenario), scenario.rules
    base = base_at(ghost.start, ghost.size)
    in_trench = ground.between_walls(base)
    moves: list[Move] = []
    for leg in ghost.legs:
        if leg.dives:
            in_trench = not in_trench and ground.between_walls(base)
        maneuver, angle, shift = leg.maneuver, 0.0, 0.0
        if in_trench and maneuver.bearing is Bearing.STRAIGHT:
            if leg.sideslip and (slowest := rules.sideslip.slowest) and maneuver.speed >= slowest:
                maneuver = maneuver._replace(speed=maneuver.speed - rules.sideslip.speed_loss)
                shift = leg.sideslip
            else:
                angle = max(-rules.trench.straight_angle, min(leg.angle, rules.trench.straight_angle))
        moves.append(move := resolve_move(ground, base, maneuver, in_trench, angle=angle, shift=shift))
        base, in_trench = move.base, move.in_trench
        if move.lost:
            break
    return Flown(tuple(moves), base, in_trench)


def may_dive(scenario: Scenario, flown: Flown) -> bool:
    """Whether it could change zone. The entry area is not asked for, so that any stretch can be tried."""
    return flown.in_trench or terrain(scenario).between_walls(flown.base)


def outcome(move: Move) -> str:
    if move.off_map:
        return _("It leaves the map and is destroyed.")
    if move.crashed:
        end = move.wall is WallHit.END
        return (
            _("It hits the end of the trench and is destroyed.")
            if end
            else _("It hits the wall and is destroyed.")
        )
    if move.wall:
        return _("It glances off the wall, rolls for damage and skips its action.")
    if move.obstacles:
        return _("It crosses an obstacle, rolls for damage and skips its action.")
    return _("It flies clear.")
