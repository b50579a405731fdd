"""What games add up to, in whole counts alone, so that no way of splitting the work changes it."""

import math
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, fields
from enum import StrEnum
from functools import lru_cache
from itertools import product

import numpy as np

from trenchrun.cards.catalogue import PROTON_TORPEDOES
from trenchrun.cards.squad import IMPERIAL, Side
from trenchrun.game.state import events
from trenchrun.game.state.acts import Act
from trenchrun.game.state.table import Table
from trenchrun.game.state.terms import Ending, Harm
from trenchrun.language import N_, _
from trenchrun.scenario.elements import TURRETS, Kind
from trenchrun.scenario.model import Board

Cell = tuple[int, int]
"""A square of a heat map: its column and row, from the board's bottom left corner."""

_ENDINGS, _SIDES = tuple(Ending), tuple(Side)
_CELLS_ALONG = 60
_COUNTED = {
    events.AttackDeclared, events.CountdownSet, events.Destroyed, events.Moved, events.PhaseBegan,
    events.Repositioned,
}  # fmt: skip


class Deed(StrEnum):
    TORPEDOES_FIRED = "torpedoes_fired"
    TORPEDOES_AT_PORT = "torpedoes_at_port"
    REBEL_TRENCH_ENTRIES = "rebel_trench_entries"
    IMPERIAL_TRENCH_ENTRIES = "imperial_trench_entries"
    STATIONS_DESTROYED = "stations_destroyed"
    TURRETS_DESTROYED = "turrets_destroyed"

    @property
    def label(self) -> str:
        return _(_DEEDS[self])


_DEEDS = {
    Deed.TORPEDOES_FIRED: N_("Proton torpedoes fired"),
    Deed.TORPEDOES_AT_PORT: N_("Torpedoes fired at the port"),
    Deed.REBEL_TRENCH_ENTRIES: N_("Rebels entering the trench"),
    Deed.IMPERIAL_TRENCH_ENTRIES: N_("Imperials entering the trench"),
    Deed.STATIONS_DESTROYED: N_("Power stations destroyed"),
    Deed.TURRETS_DESTROYED: N_("Turrets destroyed"),
}


@dataclass(frozen=True)
class Tally:
    outcomes: bytes = b""
    """Three bytes a game: its ending, last round and winner. Nothing else grows with the games."""
    ends: Counter[tuple[Ending, int]] = field(default_factory=Counter)
    """By ending and round."""
    countdowns: Counter[tuple[int, int]] = field(default_factory=Counter)
    """By round, and where the countdown stood when that round was over."""
    triggers: Counter[str] = field(default_factory=Counter)
    """The games in which each fired."""
    deeds: Counter[Deed] = field(default_factory=Counter)
    losses: Counter[tuple[Side, Harm]] = field(default_factory=Counter)
    routes: Counter[tuple[Side, Cell]] = field(default_factory=Counter)
    """The games in which one of the side's ships passed through the cell."""
    wrecks: Counter[tuple[Side, Cell]] = field(default_factory=Counter)
    withstood: Counter[str] = field(default_factory=Counter)
    """The games in which each stationary ship was attacked, and did not fall."""

    def __add__(self, later: "Tally") -> "Tally":
        counters = {}
        for name in _COUNTERS:
            counters[name] = both = getattr(self, name).copy()
            both.update(getattr(later, name))
        return Tally(self.outcomes + later.outcomes, **counters)

    @property
    def games(self) -> int:
        return len(self.outcomes) // 3

    def outcome(self, number: int) -> tuple[Ending, int]:
        return _ENDINGS[self.outcomes[3 * number]], self.outcomes[3 * number + 1]

    def winner(self, number: int) -> Side:
        return _SIDES[self.outcomes[3 * number + 2]]

    def begins_like(self, other: "Tally") -> bool:
        """Whether the games that both have ended in the same way and round, one for one."""
        return self.outcomes.startswith(other.outcomes) or other.outcomes.startswith(self.outcomes)

    def first(self, ending: Ending) -> int | None:
        """The number of the first game that ended so."""
        number = self.outcomes[::3].find(_ENDINGS.index(ending))
        return number if number >= 0 else None

    def winners(self) -> Iterator[Side]:
        return map(_SIDES.__getitem__, self.outcomes[2::3])

    def ended(self, ending: Ending) -> int:
        return sum(count for (how, when), count in self.ends.items() if how is ending)

    def wins(self, side: Side) -> int:
        return self.outcomes[2::3].count(_SIDES.index(side))

    @property
    def last_round(self) -> int:
        return max((when for how, when in self.ends), default=0)

    def countdown_after(self) -> dict[int, Counter[int]]:
        """For each round, how many of the games that reached it left the countdown at each value."""
        found: dict[int, Counter[int]] = {}
        for (after, value), count in sorted(self.countdowns.items()):
            found.setdefault(after, Counter())[value] = count
        return found


_COUNTERS = [part.name for part in fields(Tally)[1:]]


def cell_size(board: Board) -> float:
    return max(board.width, board.length) / _CELLS_ALONG


def tally_of(table: Table, story: Iterable[events.Event], maps: bool = True) -> Tally:
    """One finished game, from its events and the table that they left."""
    board, ships = table.scenario.board, table.by_id
    size = cell_size(board)
    last_column, last_row = (math.ceil(side / size - 1e-9) - 1 for side in (board.width, board.length))

    def on_board(column: int, row: int) -> Cell:
        return min(max(column, 0), last_column), min(max(row, 0), last_row)

    tally, countdown = Tally(), 0
    flights: list[float] = []
    countdowns: dict[int, int] = {}
    now = 0
    for event in [one for one in story if type(one) in _COUNTED]:
        if type(event) is events.Moved:
            if maps and (side := ships[event.ship].side):
                flights += (side is IMPERIAL, *event.start, *event.pose)
        elif type(event) is events.PhaseBegan:
            now = event.round
            countdowns[now] = countdown
        elif type(event) is events.CountdownSet:
            countdowns[now] = countdown = event.value
        elif type(event) is events.AttackDeclared:
            if kind := ships[event.target].kind:
                tally.withstood[event.target] = 1
            if event.weapon == PROTON_TORPEDOES and ships[event.ship].side is Side.REBEL:
                tally.deeds[Deed.TORPEDOES_FIRED] += 1
                tally.deeds[Deed.TORPEDOES_AT_PORT] += kind is Kind.EXHAUST_PORT
        elif type(event) is events.Repositioned and event.act is Act.ENTER:
            rebel = ships[event.ship].side is Side.REBEL
            tally.deeds[Deed.REBEL_TRENCH_ENTRIES if rebel else Deed.IMPERIAL_TRENCH_ENTRIES] += 1
        elif type(event) is events.Destroyed:
            lost = ships[event.ship]
            if lost.kind:
                del tally.withstood[event.ship]
                tally.deeds[Deed.STATIONS_DESTROYED] += lost.kind is Kind.POWER_STATION
                tally.deeds[Deed.TURRETS_DESTROYED] += lost.kind in TURRETS
            elif lost.side:
                tally.losses[lost.side, event.cause] += 1
                tally.wrecks[lost.side, on_board(int(lost.base.x / size), int(lost.base.y / size))] += 1
    assert table.ending and table.winner
    tally.ends[table.ending, table.round] = 1
    outcome = bytes((_ENDINGS.index(table.ending), table.round, _SIDES.index(table.winner)))
    return Tally(
        outcome,
        tally.ends,
        Counter(countdowns.items()),
        Counter(table.fired) if table.fired else tally.triggers,
        +tally.deeds,
        tally.losses,
        _routes(flights, size, last_column + 1, last_row + 1),
        tally.wrecks,
        tally.withstood,
    )


def _routes(flights: list[float], size: float, columns: int, rows: int) -> Counter[tuple[Side, Cell]]:
    """The cells on the straight line of each move, which is within about a cell of its template's curve.

    Each move is seven numbers: whether it is the Empire's, and its two poses.
    """
    if not flights:
        return Counter()
    side, x0, y0, _turn, x1, y1, _turn = np.array(flights, float).reshape(-1, 7).T[:, :, None]
    dx, dy = x1 - x0, y1 - y0
    steps = np.floor(1.5 * np.hypot(dx, dy) / size) + 1
    taken = np.minimum(np.arange(steps.max() + 1), steps)
    column = np.minimum(np.maximum((x0 + dx * taken / steps) / size, 0), columns - 1).astype(int)
    row = np.minimum(np.maximum((y0 + dy * taken / steps) / size, 0), rows - 1).astype(int)
    passed = np.flatnonzero(np.bincount(((side.astype(int) * columns + column) * rows + row).ravel()))
    return Counter(map(_cells(columns, rows).__getitem__, passed.tolist()))


@lru_cache(maxsize=4)
def _cells(columns: int, rows: int) -> list[tuple[Side, Cell]]:
    return list(product(_SIDES, product(range(columns), range(rows))))
