"""What is worked out once for a layout: the way to the port from anywhere, for each dial."""

from collections.abc import Sequence
from functools import lru_cache

from trenchrun.checks import ground
from trenchrun.game.table import Ship
from trenchrun.geometry.approach import Approach, Caution, Costs
from trenchrun.geometry.blocks import Block
from trenchrun.geometry.flight import starting_places
from trenchrun.geometry.lattice import NEVER
from trenchrun.geometry.maneuvers import Colour, Maneuver
from trenchrun.geometry.mission import Mission
from trenchrun.geometry.pose import Pose
from trenchrun.geometry.templates import template_for
from trenchrun.geometry.terrain import Terrain
from trenchrun.scenario.model import Scenario

_CAUTION = Caution(wall=0.25, obstacle=0.6)
_MOST_STARTS = 400


class Chart:
    """One ship type's knowledge of one layout."""

    def __init__(self, charts: "Charts", dial: Sequence[Maneuver], size: float) -> None:
        self._charts, self._dial, self._size = charts, dial, size
        calm = [maneuver for maneuver in dial if maneuver.colour is not Colour.RED] or dial
        self.pace = max(size, *(template_for(maneuver, size).end[1] for maneuver in calm))
        """The most ground that it covers round after round."""
        self._costs: Costs | None = None
        self._starts: list[tuple[float, Pose]] = []

    @property
    def costs(self) -> Costs:
        """A layout that leaves no margin for error is flown without one."""
        if self._costs is None:
            places = self._charts.starting_places(self._size)
            for caution in (_CAUTION, Caution()):
                costs = self._charts.approach(self._size, caution).costs(self._dial)
                starts = sorted((costs.surface(base.x, base.y, base.angle), base.pose) for base in places)
                self._starts = [start for start in starts[:_MOST_STARTS] if start[0] < NEVER]
                if self._starts:
                    break
            self._costs = costs
        return self._costs

    @property
    def starts(self) -> list[tuple[float, Pose]]:
        """Places in the Rebel zones with the rounds that a run takes from each, the best first."""
        return self._starts if self.costs else []

    def rounds_from(self, base: Block, in_trench: bool) -> float:
        """Rounds to a shot on the port, if need be by leaving the trench and coming round again."""
        costs = self.costs
        aloft = costs.surface(base.x, base.y, base.angle)
        return min(aloft + 1, costs.trench(base.x, base.y, base.angle)) if in_trench else aloft


class Charts:
    def __init__(self, terrain: Terrain, mission: Mission) -> None:
        self.terrain, self.mission = terrain, mission
        self._approaches: dict[tuple[float, Caution], Approach] = {}
        self._places: dict[float, list[Block]] = {}
        self._charts: dict[tuple[tuple[Maneuver, ...], float], Chart] = {}

    def chart(self, ship: Ship) -> Chart:
        assert ship.loadout
        key = ship.loadout.ship.dial, ship.size
        if key not in self._charts:
            self._charts[key] = Chart(self, *key)
        return self._charts[key]

    def approach(self, size: float, caution: Caution) -> Approach:
        if (size, caution) not in self._approaches:
            self._approaches[size, caution] = Approach(self.terrain, self.mission, size, caution)
        return self._approaches[size, caution]

    def starting_places(self, size: float) -> list[Block]:
        if size not in self._places:
            self._places[size] = list(starting_places(self.terrain, self.mission, size))
        return self._places[size]


@lru_cache(maxsize=4)
def charts_for(scenario: Scenario) -> Charts:
    return Charts(ground.terrain(scenario), _mission(scenario))


def _mission(scenario: Scenario) -> Mission:
    from trenchrun.cards.squad import Side
    from trenchrun.scenario.elements import Kind

    rules, slip = scenario.rules, scenario.rules.sideslip
    kinds = Kind.ENTRY_AREA, Kind.FIRING_POSITION, Kind.EXHAUST_PORT
    zones, entries, firing, ports = (
        tuple(map(ground.block, pieces))
        for pieces in (scenario.zones(Side.REBEL), *map(scenario.pieces, kinds))
    )
    return Mission(
        zones,
        entries,
        firing,
        ports,
        rules.trench.enter_by_touch,
        rules.exhaust_port.arc_and_range,
        rules.trench.straight_angle,
        slip.minimum_speed if slip.allowed else None,
        slip.speed_loss,
    )
