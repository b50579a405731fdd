"""The places that a torpedo run passes through, and the settings that shape it."""

from collections.abc import Iterator
from dataclasses import dataclass

from trenchrun.geometry.blocks import Block, overlap, touch, within
from trenchrun.geometry.ranges import Arc, attack_range
from trenchrun.geometry.terrain import Terrain

TORPEDO_RANGES = (2, 3)


@dataclass(frozen=True)
class TorpedoRun:
    zones: tuple[Block, ...]
    """Where the ship may deploy."""
    entry_areas: tuple[Block, ...]
    firing_positions: tuple[Block, ...]
    ports: tuple[Block, ...]
    enter_by_touch: bool = True
    arc_and_range: bool = True
    straight_angle: float = 10.0
    sideslip_minimum_speed: int | None = 2
    """None if ships may not sideslip."""
    sideslip_speed_loss: int = 1
    sunk_zones: frozenset[str] = frozenset()
    """The ids of the zones that are down in the trench."""

    def can_enter(self, terrain: Terrain, base: Block) -> bool:
        """M8.3, as far as the ship's place goes."""
        meets = touch if self.enter_by_touch else within
        for area in self.entry_areas:
            if meets(base, area):
                return terrain.between_walls(base)
        return False

    def in_firing_position(self, base: Block) -> bool:
        return any(overlap(base, area) for area in self.firing_positions)

    def ports_in_sight(self, base: Block) -> Iterator[Block]:
        """M13.2: the ports that a ship in the trench could fire a torpedo at, given a lock."""
        if self.in_firing_position(base):
            for port in self.ports:
                if not self.arc_and_range or attack_range(base, port, Arc.FRONT) in TORPEDO_RANGES:
                    yield port

    def has_shot(self, base: Block) -> bool:
        return next(self.ports_in_sight(base), None) is not None
