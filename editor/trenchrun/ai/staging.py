"""Shows the table to the core, and reads back what it has chosen."""

from dataclasses import asdict
from functools import lru_cache
from random import Random
from typing import Any, get_type_hints

import numpy as np

from trenchrun.ai.armoury import MOST_WAYS, SIDES, Flight, kill_table, mark, mine_mark
from trenchrun.ai.core import planning, records
from trenchrun.ai.core.records import (
    DEPTHS,
    GUESS,
    KEPT,
    LURE,
    NONE,
    OUTCOME,
    Layout,
    Mark,
    Piece,
    Scene,
    Thought,
)
from trenchrun.ai.habits import Habits
from trenchrun.ai.hunches import Hunch, Trust
from trenchrun.ai.outlook import Outlook
from trenchrun.ai.portraits import ROW, Portraits, moving_part
from trenchrun.ai.rows import blank, fields_of, packed
from trenchrun.ai.strategy.aims import Feat
from trenchrun.ai.strategy.plans import Stance
from trenchrun.ai.weights import Weights
from trenchrun.cards.squad import IMPERIAL, REBEL, Side
from trenchrun.checks.ground import block
from trenchrun.game.queries.flying import as_flown, preview_move
from trenchrun.game.state.choices import Dial
from trenchrun.game.state.ship import Ship
from trenchrun.geometry.blocks import Block
from trenchrun.geometry.maneuvers import Maneuver
from trenchrun.scenario import elements

_MOVING = fields_of(Piece, "focus")
_LAYOUT = fields_of(Layout)
_SPARE_ROWS = 8


class Stage:
    """One player's scene. Stationary ships come first in it."""

    def __init__(self, outlook: Outlook, habits: Habits, seed: int) -> None:
        self.outlook, self.habits, self._seed = outlook, habits, seed % 9973
        self._armoury, self._atlas = outlook.mission.armoury, outlook.mission.charts.atlas
        self._chance = Random(seed) if habits.lapses else None
        self._layout, self._room = blank(Layout, 1), 0
        self._portraits = Portraits(outlook)
        self._flying: list[Ship] = []
        self._moods: dict[tuple[bool, int, int], Any] = {}
        self._marked: object = None
        self._areas: dict[str, int] = {}
        self._shown: dict[Ship, Block] = {}
        self._trust, self._trusted = Trust(habits.depths), np.zeros(DEPTHS)

    def plan(self, set_dials: bool) -> None:
        """For a new round, once the outlook is renewed."""
        outlook = self.outlook
        table, rules = outlook.table, outlook.table.rules
        ships = [*table.emplacements, *table.ships]
        if len(ships) > self._room:
            self._make_room(len(ships) + _SPARE_ROWS)
        self.rows = {ship.id: row for row, ship in enumerate(ships)}
        self._mark()
        self._bytes[: len(ships) * ROW] = self._portraits.of_all(self.rows, self._areas)
        self._flying = table.ships.copy()
        self._shown = {ship: ship.base for ship in table.ships}
        _LAYOUT.pack_into(
            self._layout.data,
            0,
            *table.terrain.size,
            rules.walls.damage_dice,
            rules.walls.always_destroy,
            rules.trench.enter_by_touch,
            rules.exhaust_port.arc_and_range,
            rules.trench.boost,
            len(ships),
            self._seed + 101 * table.round,
        )
        lapse = self._chance is not None and self._chance.random() < self.habits.lapses
        mood = lapse, outlook.room(REBEL), outlook.room(IMPERIAL)
        if mood not in self._moods:
            stances = outlook.stances[REBEL], outlook.stances[IMPERIAL]
            self._moods[mood] = _thoughts(outlook.weights, self.habits, outlook.side, *stances, *mood)
        self._thoughts = self._moods[mood]
        self._set_scene()
        learns = set_dials and self.habits.depths > 1
        if learns:
            self._trust.learn(table.round)
            self._trusted[: self.habits.depths] = self._trust.shares
        planning.plan(self.scene, SIDES[outlook.side], set_dials)
        if learns:
            enemies = table.squad(outlook.side.opponent)
            self._trust.expect(table.round, {ship: self._hunches_at(ship) for ship in enemies})

    def _hunches_at(self, ship: Ship) -> list[list[Hunch]]:
        flights, by_depth = self._armoury.flights, self._hunches.reshape(-1, DEPTHS, KEPT)[self.rows[ship.id]]
        return [
            [Hunch(flights[way].maneuver.speed, heading, chance) for heading, way, chance in some if chance]
            for some in by_depth[["heading", "way", "chance"]].tolist()[: self.habits.depths]
        ]

    def flights(self, ship: Ship) -> dict[int, Flight]:
        """Every way to fly its dial, by row."""
        piece = self._pieces[self.rows[ship.id]]
        first = int(piece["first_way"])
        return dict(enumerate(self._armoury.flights[first : first + piece["ways"]], first))

    def chosen(self, ship: Ship) -> Flight:
        flight: Flight = self._armoury.flights[self._ways[(self.rows[ship.id] * 3 + OUTCOME) * KEPT]]
        return flight

    def catch_up(self, wholly: bool, mover: Ship | None = None) -> bool:
        """Shows the moves made since the dials were set. False if a ship has come or gone, and it cannot.

        The `mover` is taken to have made its move.
        """
        ships = self.outlook.table.ships
        if ships != self._flying:
            return False
        shown = self._shown
        for ship in ships:
            if shown[ship] is not ship.base or ship is mover or wholly:
                self.show(ship, wholly or ship.moved or ship is mover)
            if ship.seen_dial and ship.side is not self.outlook.side:
                self._know(ship, ship.seen_dial)
        return True

    def show(self, ship: Ship, moved: bool) -> None:
        self._shown[ship] = ship.base
        may_focus = ship.side is self.outlook.side  # Its own may be about to take one.
        _MOVING.pack_into(
            self._bytes, self.rows[ship.id] * ROW, *moving_part(ship, self.rows, moved, may_focus)
        )

    def _know(self, ship: Ship, dial: Dial) -> None:
        """A dial that a card has shown takes the place of the guesses at its ship."""
        table, row = self.outlook.table, self.rows[ship.id]
        move = preview_move(table, ship, as_flown(table, ship, dial)[0])
        base, guess = move.base, self._spots[(row * 3 + GUESS) * KEPT]
        guess["x"], guess["y"], guess["heading"] = base.x, base.y, base.angle
        guess["cos"], guess["sin"], guess["in_trench"] = base.cos, base.sin, move.in_trench
        guess["chance"], guess["blur"], self._minds["guesses"][row] = 1.0, 0.0, 1

    def steer(self, ship: Ship, maneuver: Maneuver, sideslip: bool, limit: float) -> Flight:
        first, count = self._armoury.steerings(maneuver, ship.size, sideslip, limit)
        if self.scene.ways is not self._armoury.ways:
            self._set_scene()
        planning.steer(self.scene, self.rows[ship.id], first, count)
        return self.chosen(ship)

    def wants_trench(self, ship: Ship) -> bool:
        return bool(self._wants_trench[self.rows[ship.id]])

    def _make_room(self, count: int) -> None:
        self._room = count
        self._pieces, self._minds = blank(Piece, count), blank(records.Mind, count)
        self._spots = blank(records.Spot, count * 3 * KEPT)
        self._hunches = blank(records.Spot, count * DEPTHS * KEPT)
        self._scratch = (
            blank(records.Contact, 2 * count * KEPT),
            np.zeros((count, 2, 3, 3)),
            np.zeros(MOST_WAYS),
        )
        self._bytes = self._pieces.view(np.uint8).data
        self._ways, self._wants_trench = self._spots["way"].data, self._minds["wants_trench"].data

    def _set_scene(self) -> None:
        armoury, atlas = self._armoury, self._atlas
        self.scene: Scene = Scene(
            self._layout,
            self._thoughts,
            self._pieces,
            armoury.guns,
            armoury.ways,
            armoury.walls,
            self._marks,
            atlas.grids,
            atlas.cells,
            atlas.figures,
            kill_table(),
            self._minds,
            self._spots,
            self._hunches,
            self._trusted,
            *self._scratch,
        )

    def _mark(self) -> None:
        """Besides the fixed marks: the areas that triggers make good or bad, and those that are aims."""
        outlook = self.outlook
        table, areas = outlook.table, outlook.stakes.areas
        marked = table.terrain, areas, outlook.aims, areas and self.rows, table.bombs
        if marked == self._marked:
            return
        self._marked = marked
        reached = [aim.ids[0] for aims in outlook.aims.values() for aim in aims if aim.feat is Feat.REACH]
        mines = [bomb for bomb in table.bombs if bomb.kind.is_mine]

        def area(name: str) -> Block:
            piece = table.scenario.by_id[name]
            assert isinstance(piece, elements.Piece)
            return block(piece)

        self._areas = {name: row for row, name in reversed(list(enumerate(reached)))}
        rows = [mark(area(name)) for name in reached] + self._armoury.marks(table.terrain)
        rows += map(mine_mark, mines)
        for when, gain in areas:
            whose = (
                [self.rows[ship.id] for ship in table.ships if ship.pilot == when.pilot]
                if when.pilot
                else [NONE]
            )
            points = gain * outlook.weights.victory
            rows += [mark(area(when.area), LURE, False, SIDES[when.side], row, points) for row in whose]
        self._marks = _marks(tuple(rows))


@lru_cache(maxsize=64)
def _marks(rows: tuple[tuple[Any, ...], ...]) -> Any:
    return packed(Mark, rows)


@lru_cache(maxsize=64)
def _thoughts(
    weights: Weights, habits: Habits, side: Side, rebel: Stance, imperial: Stance, lapse: bool, *rooms: int
) -> Any:
    """The enemy is taken to weigh things as this side does, and to think no further than one move."""
    rows = []
    for whose, stance, room in zip(SIDES, (rebel, imperial), rooms, strict=True):
        figures = {
            **asdict(weights),
            **asdict(habits if whose is side else Habits(whim=0.0)),
            "room": room,
            "short_sighted": lapse and whose is side,
            "convoy": stance.convoy,
            "heads_off": stance.heads_off,
            "for_hunting": stance.hunting,
            "for_guarding": stance.guarding * weights.guarding,
            "for_chasing": stance.chasing * weights.chasing,
            "for_meeting": stance.meeting * weights.meeting,
            "for_covering": stance.covering,
            "runners_fight": stance.runners_fight + habits.temptation * (whose is side),
            "tail": stance.tail,
        }
        rows.append(tuple(figures[name] for name in get_type_hints(Thought)))
    return packed(Thought, rows)
