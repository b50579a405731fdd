"""What happens to a ship that meets a trench wall (M10)."""

from collections.abc import Sequence
from enum import StrEnum

from trenchrun.geometry.blocks import Block, depth
from trenchrun.geometry.measures import TOLERANCE
from trenchrun.geometry.pose import rotated
from trenchrun.geometry.terrain import Terrain

CONTACT = 10 * TOLERANCE
"""A wall this near to a stopped base is touching it."""
_DUST = 1e-6


class WallHit(StrEnum):
    GLANCING = "glancing"
    HEAD_ON = "head_on"
    END = "end"


def meet_wall(
    terrain: Terrain, base: Block, walls: Sequence[Block], others: Sequence[Block], earlier: float
) -> tuple[WallHit, Block]:
    """How a base stopped against `walls` has hit them, and where it ends. `earlier` is its old heading."""
    touched = [wall for wall in walls if depth(base, wall) >= -CONTACT]
    if any(wall in terrain.ends for wall in touched):
        return WallHit.END, base
    front = Block(base.point(0.0, base.along), (2 * base.across, 0.0), base.angle)
    faced = [wall for wall in touched if depth(front, wall) >= -CONTACT and _incidence(base, wall) > _DUST]
    if not faced:
        # It has scraped a corner of the trench with its side, so its front is clear already.
        return WallHit.GLANCING, base
    wall = max(faced, key=lambda wall: _incidence(base, wall))
    if 90 - _incidence(base, wall) <= terrain.rules.head_on_angle + _DUST:
        return WallHit.HEAD_ON, base
    return WallHit.GLANCING, _pivoted(terrain, base, wall, others, earlier)


def _incidence(base: Block, wall: Block) -> float:
    """Degrees at which the base faces into the wall: 90 is square, and below 0 it faces away."""
    return 90 - abs((base.angle - wall.angle + 270) % 360 - 180)


def _pivoted(terrain: Terrain, base: Block, wall: Block, others: Sequence[Block], earlier: float) -> Block:
    """M10.3: it swings about the corner at the wall until it lies along the wall.

    If a ship or another wall is in the way of that, it uses the next nearest corner that leaves it room.
    """
    turn = (wall.angle - base.angle + 90) % 180 - 90
    if abs(turn) > 90 - _DUST:
        turn = 90.0 if (earlier - base.angle) % 360 < 180 else -90.0
    for corner in sorted(base.corners, key=lambda corner: -wall.local(*corner)[0]):
        swung = Block(rotated((base.x, base.y), turn, corner), base.size, (base.angle + turn) % 360, base.id)
        if terrain.fits(swung, True, others):
            return swung
    return base
