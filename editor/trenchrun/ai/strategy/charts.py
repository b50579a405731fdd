"""What is worked out once for a piece of ground: the way to each goal from anywhere, for each dial."""

from dataclasses import replace
from functools import lru_cache
from itertools import islice
from math import cos, radians, sin
from threading import RLock
from typing import NamedTuple

import numpy as np

from trenchrun.ai.core.records import Grid
from trenchrun.ai.rows import packed
from trenchrun.ai.strategy.aims import Aim, Feat
from trenchrun.cards.squad import Side
from trenchrun.checks import ground
from trenchrun.geometry.blocks import Block
from trenchrun.geometry.maneuvers import Maneuver
from trenchrun.geometry.measures import SMALL_BASE
from trenchrun.geometry.pose import Pose
from trenchrun.geometry.ranges import RULER
from trenchrun.geometry.terrain import Terrain
from trenchrun.navigation.approach import Approach, Caution, Costs, pace
from trenchrun.navigation.flight import starting_places
from trenchrun.navigation.lattice import NEVER
from trenchrun.navigation.torpedo_run import TorpedoRun
from trenchrun.scenario.elements import Piece
from trenchrun.scenario.model import Scenario
from trenchrun.scenario.remembering import remembered

ATLASES = 12
"""That are kept. Each takes about 10 MB."""
_CAUTIONS = Caution(wall=0.2, obstacle=0.5, distance=0.6), Caution(distance=0.6)
_MOST_STARTS = 400
_MOST_ZONES = 256
"""Lists of starts that are kept: a verdict wants one for each of its layouts and each type of runner."""
_UPSTREAM = 0.75 * RULER
"""A ship that is to meet a run aims at a point this far before the entry area's middle."""


class Chart(NamedTuple):
    """One ship type's knowledge of the way to one goal."""

    costs: Costs
    first: int
    """Where its figures start, among all those of the ground."""

    def rounds_from(self, x: float, y: float, heading: float, in_trench: bool) -> float:
        """If need be by leaving the trench and coming round again."""
        aloft = self.costs.surface(x, y, heading)
        return min(aloft + 1, self.costs.trench(x, y, heading)) if in_trench else aloft

    def downstream(self, x: float, y: float) -> float | None:
        """The heading at a point of the trench from which the goal is nearest."""
        rounds, heading = min((self.costs.trench(x, y, heading), heading) for heading in range(0, 360, 5))
        return heading if rounds < NEVER else None


class Atlas:
    """The charts of one terrain, which every version of a mission on that terrain shares."""

    def __init__(self, terrain: Terrain) -> None:
        self.terrain = terrain
        blank = Approach(terrain, TorpedoRun((), (), (), ()), SMALL_BASE, Caution())
        lattices = blank.surface, blank.trench
        self.cells = np.concatenate([lattice.cell_numbers for lattice in lattices]).astype(np.int32)
        firsts = (0, 0), (len(blank.surface.cell_numbers), blank.surface.shape[0] * blank.surface.headings)
        rows = [
            (*one.corner, 1 / one.cell, *one.extent, one.headings, *first)
            for one, first in zip(lattices, firsts, strict=True)
        ]
        self.grids = packed(Grid, rows)
        self.figures = np.zeros(1, np.float32)
        self._approach = lru_cache(maxsize=2)(
            lambda run, size, caution: Approach(terrain, run, size, caution)
        )
        self._charts: dict[tuple[TorpedoRun, tuple[Maneuver, ...], float], Chart] = {}
        self._lock = RLock()
        self.starts = lru_cache(maxsize=_MOST_ZONES)(self._starts)

    def chart(self, run: TorpedoRun, dial: tuple[Maneuver, ...], size: float) -> Chart:
        """A layout that leaves no margin for error is flown without one."""
        with self._lock:
            if (run, dial, size) not in self._charts:
                for caution in _CAUTIONS:
                    approach = self._approach(run, size, caution)
                    aloft, below = approach.figures(dial)
                    if aloft.min(initial=NEVER) < NEVER:
                        break
                costs = Costs(approach.surface.lookup(aloft), approach.trench.lookup(below))
                self._charts[run, dial, size] = Chart(costs, len(self.figures))
                self.figures = np.concatenate([self.figures, aloft.ravel(), below.ravel()])
            return self._charts[run, dial, size]

    def _starts(self, chart: Chart, run: TorpedoRun, size: float) -> list[tuple[float, Pose]]:
        places = starting_places(self.terrain, run, size, chart.rounds_from)
        return [(rounds, base.pose) for rounds, base in islice(places, _MOST_STARTS)]


class Charts:
    """One mission's view of its atlas."""

    def __init__(self, scenario: Scenario) -> None:
        self.scenario = scenario
        self.atlas = _atlas(bare_ground(scenario))
        self.toward = lru_cache(maxsize=None)(self._toward)
        self.against = lru_cache(maxsize=None)(self._against)
        self.starts = lru_cache(maxsize=64)(self._starts)
        self._rebel_run = ground.torpedo_run(scenario)

    def _run(self, side: Side, aim: Aim) -> TorpedoRun:
        """Any goal in the trench, put as a shot at a port."""
        run = replace(ground.torpedo_run(self.scenario, side), zones=(), sunk_zones=frozenset())
        pieces = (self.scenario.by_id[name] for name in aim.ids)
        targets = tuple(ground.block(piece) for piece in pieces if isinstance(piece, Piece))
        if aim.feat is Feat.TORPEDO:
            return replace(run, ports=targets)
        board = self.scenario.board
        anywhere = (Block((board.width / 2, board.length / 2), (board.width, board.length)),)
        return replace(run, firing_positions=anywhere, ports=targets or anywhere, arc_and_range=bool(targets))

    def _toward(self, side: Side, aim: Aim, kind: "Airframe") -> Chart:
        """For that side's ships, which enter only where they may, whoever's aim it is."""
        return self.atlas.chart(self._run(side, aim), kind.dial, kind.size)

    def _against(self, side: Side, aim: Aim, kind: "Airframe") -> Chart | None:
        """The way up the trench to where the other side enters it."""
        run, theirs = self._run(side, aim), self._run(side.opponent, aim)
        forward = self.atlas.chart(theirs, kind.dial, kind.size)
        doors, marks = [], []
        for area in theirs.entry_areas:
            if (heading := forward.downstream(area.x, area.y)) is not None:
                turn = radians(heading)
                doors.append(area)
                marks.append(Block((area.x + _UPSTREAM * sin(turn), area.y - _UPSTREAM * cos(turn)), (1, 1)))
        if not doors or not run.entry_areas:
            return None
        upstream = replace(run, firing_positions=tuple(doors), ports=tuple(marks), arc_and_range=True)
        return self.atlas.chart(upstream, kind.dial, kind.size)

    def _starts(self, chart: Chart, zones: tuple[Block, ...], size: float) -> list[tuple[float, Pose]]:
        """Places in the zones with the rounds that a run takes from each, the best first."""
        return self.atlas.starts(chart, replace(self._rebel_run, zones=zones), size)


class Airframe:
    """A dial and a base. There is one object for each, so that it is quick to look things up by."""

    def __init__(self, dial: tuple[Maneuver, ...], size: float) -> None:
        self.dial, self.size, self.pace = dial, size, pace(dial, size)


airframe = lru_cache(maxsize=None)(Airframe)


@remembered
def bare_ground(scenario: Scenario) -> Scenario:
    """All of it that an atlas depends on."""
    solid = (*ground.obstacles(scenario, False), *ground.obstacles(scenario, True))
    return Scenario("", scenario.board, (*scenario.trenches, *solid))


@lru_cache(maxsize=ATLASES)
def _atlas(bare: Scenario) -> Atlas:
    return Atlas(ground.terrain(bare))
