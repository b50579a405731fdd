"""How many rounds a ship needs, from any pose, to reach a torpedo shot on the port."""

from collections.abc import Sequence
from functools import cached_property
from math import sqrt
from typing import NamedTuple

import numpy as np
import shapely

from trenchrun.geometry.blocks import Block
from trenchrun.geometry.maneuver_templates import REVERSALS, template_for
from trenchrun.geometry.maneuvers import Bearing, Colour, Maneuver
from trenchrun.geometry.measures import TEMPLATE_WIDTH, TOLERANCE, front_arc_degrees
from trenchrun.geometry.ranges import RULER
from trenchrun.geometry.terrain import Terrain
from trenchrun.navigation.lattice import NEVER, Figures, Lattice, Lookup, Step
from trenchrun.navigation.torpedo_run import TorpedoRun

TRENCH_CELL, TRENCH_HEADINGS = 10.0, 72
SURFACE_CELL, SURFACE_HEADINGS = 20.0, 24
_MOST_TRENCH_CELLS, _MOST_SURFACE_CELLS = 10_000, 25_000
_MARGIN = 15.0
"""Nearer than this to a wall or the edge, a small error matters."""
_PER_MM = 0.0002
"""Added for distance flown, so that of two poses as many rounds from the goal, the nearer is better."""
_RED = 0.9
"""Added for a red maneuver, as a slow green one must follow before the ship can act."""


class Caution(NamedTuple):
    """What a route is charged, in rounds, for taking chances. With none, the grid gives it every benefit."""

    wall: float = 0.0
    obstacle: float = 0.0
    distance: float = 0.0
    """The share of a round that is charged by distance, so that a lead counts before it is a whole round."""


class Costs(NamedTuple):
    """Rounds still to fly, with a fraction for distance and risk, from a pose where a round has ended."""

    surface: Lookup
    trench: Lookup

    def at(self, x: float, y: float, heading: float, in_trench: bool) -> float:
        return (self.trench if in_trench else self.surface)(x, y, heading)


def pace(dial: Sequence[Maneuver], size: float) -> float:
    """The most ground that a ship covers round after round."""
    calm = [maneuver for maneuver in dial if maneuver.colour is not Colour.RED] or dial
    return max(size, *(template_for(maneuver, size).end[1] for maneuver in calm))


class Approach:
    """The ground of one run as a base of one size meets it. Ships are left out."""

    def __init__(self, terrain: Terrain, run: TorpedoRun, size: float, caution: Caution) -> None:
        self.terrain, self.run, self.size, self.caution = terrain, run, size, caution
        board = shapely.box(0, 0, *terrain.size)
        floor = terrain.floor.intersection(board)
        shapely.prepare([board, floor])
        anchor = terrain.trenches[0][0][0] if terrain.trenches else (0.0, 0.0)
        cell = max(TRENCH_CELL, sqrt(floor.area / _MOST_TRENCH_CELLS))
        self.trench = Lattice(floor, cell, TRENCH_HEADINGS, anchor)
        cell = max(SURFACE_CELL, sqrt(board.area / _MOST_SURFACE_CELLS))
        self.surface = Lattice(board, cell, SURFACE_HEADINGS, anchor)

    @property
    def is_fine(self) -> bool:
        """Whether the layout is small enough for the finest grid."""
        return self.trench.cell == TRENCH_CELL and self.surface.cell == SURFACE_CELL

    def costs(self, dial: Sequence[Maneuver]) -> Costs:
        aloft, below = self.figures(dial)
        return Costs(self.surface.lookup(aloft), self.trench.lookup(below))

    def figures(self, dial: Sequence[Maneuver]) -> tuple[Figures, Figures]:
        """The costs as arrays over the surface and over the trench."""
        below = self.trench.costs_to_go(self._steps(dial, True), self._shots, *self._trench_hazards)
        entering = np.full(self.surface.shape, NEVER, np.float32)
        cells, headings, extra = self._entries
        above = self.surface.cells_at(self.trench.x[cells], self.trench.y[cells])
        facing = np.rint(headings * (SURFACE_HEADINGS / TRENCH_HEADINGS)).astype(np.intp) % SURFACE_HEADINGS
        there = above >= 0
        np.minimum.at(entering, (above[there], facing[there]), (below[cells, headings] + extra)[there])
        if self.caution.wall:
            entering += self._closeness(self.surface.depths(self.terrain.walls, self.size, _MARGIN))
        aloft = self.surface.costs_to_go(self._steps(dial, False), entering, *self._surface_hazards)
        return aloft, below

    def _steps(self, dial: Sequence[Maneuver], in_trench: bool) -> list[Step]:
        most = self.run.straight_angle if in_trench else 0.0
        steps, by_distance, fastest = [], self.caution.distance, pace(dial, self.size)
        for maneuver in dial:
            if maneuver.bearing is Bearing.STOP or (in_trench and maneuver.bearing in REVERSALS):
                continue
            angles = [0.0]
            if maneuver.bearing is Bearing.STRAIGHT:
                angles = sorted({0.0, most, -most, most / 2, -most / 2})
            for angle in angles:
                template = template_for(maneuver, self.size, angle)
                red = _RED if maneuver.colour is Colour.RED else 0.0
                flown = template.travel + abs(angle)
                extra = by_distance * (flown / fastest - 1) if by_distance else _PER_MM * flown
                steps.append(Step(template, 1 + red + extra, 1 / fastest if by_distance else 0.0))
        return steps

    @cached_property
    def _trench_hazards(self) -> tuple[Figures, Figures]:
        walls = self.terrain.walls
        into_wall = self.trench.depths(walls, self.size, _MARGIN)
        landing, toll = self._hazards(self.trench, True, into_wall)
        if self.caution.wall:
            toll[self.trench.depths(walls, TEMPLATE_WIDTH, _MARGIN)[:, 0] > TOLERANCE] = NEVER
        return landing, toll

    @cached_property
    def _surface_hazards(self) -> tuple[Figures, Figures]:
        return self._hazards(self.surface, False, np.full(self.surface.shape, -_MARGIN, np.float32))

    def _hazards(self, lattice: Lattice, in_trench: bool, into_wall: Figures) -> tuple[Figures, Figures]:
        """What it costs to land in each pose, and to lay a template over each cell."""
        width, length = self.terrain.size
        room = np.minimum.reduce([lattice.x, width - lattice.x, lattice.y, length - lattice.y])
        turns = np.radians(lattice.angles)
        over_edge = self.size / 2 * (np.abs(np.cos(turns)) + np.abs(np.sin(turns))) - room[:, None]
        over = np.maximum(into_wall, over_edge).astype(np.float32)
        # A cell stands for every point in it, so a pose a little over the line may stand for one that is not.
        doubt = min(lattice.cell, TRENCH_CELL) * (0.4 if self.caution.wall else 0.75)
        landing = np.where(over > doubt, NEVER, self._closeness(over)).astype(np.float32)
        toll = np.zeros(lattice.shape[0], np.float32)
        if self.caution.obstacle and (obstacles := self.terrain.obstacles(in_trench)):
            landing[lattice.depths(obstacles, self.size, _MARGIN) > -3] += self.caution.obstacle
            toll[lattice.depths(obstacles, TEMPLATE_WIDTH, _MARGIN)[:, 0] > 0] = self.caution.obstacle
        return landing, toll

    def _closeness(self, over: Figures) -> Figures:
        """Nothing at the margin, and the whole charge on the line."""
        closeness: Figures = self.caution.wall * np.square(np.clip(over / _MARGIN + 1, 0, 2))
        return closeness.astype(np.float32)

    @cached_property
    def _entries(self) -> tuple[np.ndarray, np.ndarray, Figures]:
        """The trench poses in which a ship may enter (M8.3), and a charge for those that barely do."""
        areas: Sequence[Block] = self.run.entry_areas
        if self.run.enter_by_touch:
            inside = self.trench.depths(areas, self.size, _MARGIN)
        else:
            cores = [
                Block((a.x, a.y), (max(0, a.size[0] - self.size), max(0, a.size[1] - self.size)), a.angle)
                for a in areas
            ]
            inside = self.trench.depths(cores, 0.0, _MARGIN)
        cells, headings = np.nonzero(inside > -TRENCH_CELL * 0.7)
        return cells, headings, self._closeness(-inside[cells, headings])

    @cached_property
    def _shots(self) -> Figures:
        """Nothing for the poses that have a shot, and a charge for those that barely do."""
        lattice, run = self.trench, self.run
        inside = lattice.depths(run.firing_positions, self.size, _MARGIN)
        shots = inside > (TOLERANCE if self.caution.wall else -lattice.cell / 2)
        aimed = np.full(lattice.shape, not run.arc_and_range and bool(run.ports))
        for port in run.ports if run.arc_and_range else ():
            cells = lattice.cells_near(port, RULER + self.size)
            dx, dy = port.x - lattice.x[cells, None], port.y - lattice.y[cells, None]
            apart = np.maximum(np.hypot(dx, dy), 1.0)
            off = np.abs((np.degrees(np.arctan2(-dx, dy)) - lattice.angles + 180) % 360 - 180)
            # Between the circles inside and around the two squares lies the true distance.
            longest = apart - self.size / 2 - min(port.across, port.along)
            shortest = apart - self.size * sqrt(0.5) - port.radius
            if self.caution.wall:
                fits = (
                    (longest < RULER)
                    & (shortest > RULER / 3 - 10)
                    & (off < front_arc_degrees(self.size) / 2 - 3)
                )
            else:
                spread = np.degrees(np.arcsin(np.minimum(1.0, port.radius / apart)))
                fits = (
                    (shortest < RULER)
                    & (longest > RULER / 3 - 5)
                    & (off < front_arc_degrees(self.size) / 2 + spread)
                )
            aimed[cells] |= fits
        return np.where(shots & aimed, self._closeness(-inside), NEVER).astype(np.float32)
