"""All that a person at the table can see. Events alone change it; everything else only reads it."""

from dataclasses import dataclass, field
from itertools import count

from trenchrun.cards.squad import Side
from trenchrun.checks.ground import block, terrain, torpedo_run
from trenchrun.game.state.attack import Attack
from trenchrun.game.state.bombs import Bomb, Cargo
from trenchrun.game.state.copying import copiers
from trenchrun.game.state.roster import Roster, Rulebook
from trenchrun.game.state.ship import Ship
from trenchrun.game.state.terms import Ending, Phase
from trenchrun.geometry.blocks import Block
from trenchrun.geometry.terrain import Terrain
from trenchrun.navigation.torpedo_run import TorpedoRun
from trenchrun.scenario.elements import Kind, Piece
from trenchrun.scenario.mission import spare_hull
from trenchrun.scenario.model import Scenario
from trenchrun.scenario.rules import Rules


@dataclass(slots=True, eq=False)
class Table:
    scenario: Scenario
    rulebook: Rulebook
    round: int = 0
    phase: Phase = Phase.SETUP
    countdown: int = 0
    initiative: Side = Side.IMPERIAL
    ending: Ending | None = None
    winner: Side | None = None
    fired: tuple[str, ...] = ()
    """The ids of the scenario's triggers that have fired, once each."""
    cleared: tuple[str, ...] = ()
    """The obstacles that have been removed."""
    bombs: tuple[Bomb, ...] = ()
    cargo: tuple[Cargo, ...] = ()
    blast: Bomb | None = None
    """The last bomb to go off."""
    attack: Attack | None = None
    """The attack under way, or this phase's last."""
    ships: list[Ship] = field(default_factory=list)
    """Those in play, of both sides."""
    emplacements: list[Ship] = field(default_factory=list)
    """The stationary ships that still stand."""
    waiting: list[Ship] = field(default_factory=list)
    """Ships yet to deploy."""
    fallen: list[Ship] = field(default_factory=list)
    """Ships lost in this round."""
    by_id: dict[str, Ship] = field(default_factory=dict)
    """All that have been in the game."""

    rules: Rules = field(init=False)
    roster: Roster = field(init=False)
    terrain: Terrain = field(init=False)
    _whole_terrain: Terrain = field(init=False)
    _runs: dict[Side, TorpedoRun] = field(default_factory=dict)

    def __post_init__(self) -> None:
        self.rules = self.scenario.rules
        self.roster = Roster(self.rulebook)
        self.terrain = self._whole_terrain = terrain(self.scenario)
        for piece in self.scenario.pieces():
            if piece.kind.traits.emplacement:
                self.add_emplacement(piece)

    def add_emplacement(self, piece: Piece) -> None:
        stats = self.scenario.stats(piece)
        one = Ship(
            self.roster, piece.id, stats, block(piece), stats.shields, None, piece, piece.kind, in_play=True
        )
        one.spare_hull = spare_hull(piece.kind)
        one.in_trench, one.owner = self.scenario.in_trench(piece), piece.owner
        self.emplacements.append(one)
        self.by_id[one.id] = one

    def is_debris(self, obstacle: str) -> bool:
        return any(one.block.id == obstacle for one in self.cargo)

    def run_of(self, side: Side | None) -> TorpedoRun:
        """The ways into the trench that are open to this side, and the firing positions."""
        side = side or Side.IMPERIAL
        if side not in self._runs:
            self._runs[side] = torpedo_run(self.scenario, side)
        return self._runs[side]

    def clear_ground(self) -> None:
        """To be called when an obstacle may have come or gone."""
        self.terrain = self._whole_terrain.without(self._gone())
        for one in self.cargo:
            self.terrain = self.terrain.with_obstacle(one.block, one.in_trench)

    def play_by(self, scenario: Scenario) -> None:
        """The same layout, under other settings from now on."""
        self.scenario, self.rules, self._runs = scenario, scenario.rules, {}
        self.rulebook = self.roster.rulebook = self.rulebook.for_rules(scenario.rules)
        self._whole_terrain = terrain(scenario)
        self.clear_ground()
        for ship in self.by_id.values():
            if ship.piece:
                ship.stats = ship.printed = scenario.stats(ship.piece)
            ship.answers = {}
            ship.listen()

    def take_off(self, ship: Ship) -> None:
        """The ship leaves the table, and the locks on it go."""
        ship.in_play, ship.locks = False, ()
        self.part(ship)
        for other in self.ships:
            if ship.id in other.locks:
                other.locks = tuple(name for name in other.locks if name != ship.id)
        ship.enrol()
        if ship.piece:
            self.emplacements.remove(ship)
            self.terrain = self.terrain.without([ship.id])
        else:
            self.ships.remove(ship)

    def squad(self, side: Side | None) -> list[Ship]:
        """The side's ships in play."""
        return [ship for ship in self.ships if ship.side is side]

    def standing(self, *kinds: Kind) -> list[Ship]:
        return [one for one in self.emplacements if one.kind in kinds]

    def in_the_way(self, ship: Ship, in_trench: bool) -> list[Ship]:
        """What the ship could bump into in that zone (M8.1, M14)."""
        return [other for other in self._solid() if other.in_trench is in_trench and other is not ship]

    def bases_in_the_way(self, ship: Ship, in_trench: bool) -> list[Block]:
        return [other.base for other in self._solid() if other.in_trench is in_trench and other is not ship]

    def _solid(self) -> list[Ship]:
        if self.rules.emplacements.block_movement:
            return self.ships + [one for one in self.emplacements if one.kind is not Kind.TRENCH_TURRET]
        return self.ships

    def part(self, ship: Ship) -> None:
        """The ship is no longer touching any other."""
        for name in ship.touching:
            other = self.by_id[name]
            other.touching = tuple(one for one in other.touching if one != ship.id)
        ship.touching = ()

    def copy(self) -> "Table":
        """A table of its own, taken between two steps of play, when no attack is under way."""
        twin = object.__new__(Table)
        _SET_FIELDS(twin, *_ALL_FIELDS(self))
        twin.roster, twin.attack = Roster(self.rulebook, by_cards=self.roster.by_cards), None
        twin.by_id = {name: ship.copy(twin.roster) for name, ship in self.by_id.items()}
        twin.ships, twin.emplacements, twin.waiting, twin.fallen = (
            [twin.by_id[ship.id] for ship in ships]
            for ships in (self.ships, self.emplacements, self.waiting, self.fallen)
        )
        return twin

    def free_id(self, stem: str) -> str:
        names = (f"{stem}-{number}" for number in count(1))
        return next(name for name in names if name not in self.by_id and name not in self.scenario.by_id)

    def layout(self) -> Scenario:
        """The scenario as it now stands, with the stations placed and without what has been destroyed."""
        pieces = [one.piece for one in self.emplacements if one.piece]
        return self.scenario.with_elements(*pieces).without(self._gone())

    def _gone(self) -> list[str]:
        return [*self.cleared, *(one.id for one in self.by_id.values() if one.piece and not one.in_play)]


_ALL_FIELDS, _SET_FIELDS = copiers(Table)
