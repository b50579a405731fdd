"""The scenario: one immutable value that is edited, checked, printed and played."""

from collections.abc import Iterable
from dataclasses import asdict, dataclass, fields, replace
from functools import cached_property
from itertools import count

import shapely
from shapely import Polygon
from shapely.geometry.base import BaseGeometry

from trenchrun.cards.squad import Side, Squad
from trenchrun.cards.stock import stock_squad
from trenchrun.errors import InputError
from trenchrun.files.hints import did_you_mean
from trenchrun.geometry.measures import TOLERANCE
from trenchrun.geometry.pose import Point
from trenchrun.language import _
from trenchrun.scenario.elements import Element, Ground, Kind, Piece, Stats, Trench
from trenchrun.scenario.rules import Rules
from trenchrun.scenario.settings import SETTINGS, Value, is_storable


@dataclass(frozen=True)
class Board:
    width: float
    length: float

    @cached_property
    def footprint(self) -> Polygon:
        return shapely.box(0, 0, self.width, self.length)


@dataclass(frozen=True)
class Scenario:
    title: str
    board: Board
    elements: tuple[Element, ...] = ()
    rules: Rules = Rules()
    author: str = ""
    briefing: str = ""
    rebel_squad: Squad | None = None
    imperial_squad: Squad | None = None

    def __post_init__(self) -> None:
        size = (self.rules.emplacements.size,) * 2
        sized = tuple(
            replace(element, size=size)
            if isinstance(element, Piece) and element.size != size and element.kind.traits.emplacement
            else element
            for element in self.elements
        )
        object.__setattr__(self, "elements", sized)

    @cached_property
    def by_id(self) -> dict[str, Element]:
        return {element.id: element for element in self.elements}

    @cached_property
    def trenches(self) -> tuple[Trench, ...]:
        return tuple(element for element in self.elements if isinstance(element, Trench))

    @cached_property
    def trench_floor(self) -> BaseGeometry:
        """All trenches as one area, open where they join."""
        return trench_floor(self.trenches)

    def pieces(self, *kinds: Kind) -> list[Piece]:
        """The pieces of these kinds, or of all kinds if none is named."""
        return [e for e in self.elements if isinstance(e, Piece) and (not kinds or e.kind in kinds)]

    def zones(self, side: Side) -> list[Piece]:
        return [zone for zone in self.pieces(Kind.DEPLOYMENT_ZONE) if zone.side is side]

    def in_trench(self, piece: Piece) -> bool:
        """Whether it belongs to the trench zone (M8). An obstacle does if its centre is in a trench."""
        if piece.kind is Kind.OBSTACLE:
            return bool(shapely.intersects_xy(self.trench_floor, *piece.center))
        return piece.kind.traits.ground is Ground.TRENCH

    def squad(self, side: Side) -> Squad:
        """The side's own squad, or the stock one."""
        return (self.rebel_squad if side is Side.REBEL else self.imperial_squad) or stock_squad(side)

    def stats(self, emplacement: Piece) -> Stats:
        usual = getattr(self.rules, emplacement.kind)
        own = asdict(emplacement.stats)
        names = [stat.name for stat in fields(Stats)]
        return Stats(*(getattr(usual, name, 0) if own[name] is None else own[name] for name in names))

    @property
    def stations_to_place(self) -> int:
        """How many the players still place at the table (M2.3)."""
        return max(0, self.rules.setup.stations - len(self.pieces(Kind.POWER_STATION)))

    def free_id(self, kind: Kind) -> str:
        names = (f"{kind.traits.id_stem}-{number}" for number in count(1))
        return next(name for name in names if name not in self.by_id)

    def new_piece(self, kind: Kind, center: Point, side: Side | None = None) -> Piece:
        """A piece of the usual size with an unused id; not yet part of the scenario."""
        size = (self.rules.emplacements.size,) * 2 if kind.traits.emplacement else kind.traits.size
        return Piece(self.free_id(kind), kind, center, size, side=side)

    def with_elements(self, *changed: Element) -> "Scenario":
        """Each takes the place of the element with its id, or else is added at the end."""
        return replace(self, elements=tuple({**self.by_id, **{e.id: e for e in changed}}.values()))

    def without(self, ids: Iterable[str]) -> "Scenario":
        gone = set(ids)
        return replace(self, elements=tuple(e for e in self.elements if e.id not in gone))

    def with_setting(self, key: str, value: Value) -> "Scenario":
        if key not in SETTINGS:
            message = _('There is no rule setting called "{key}".').format(key=key)
            raise InputError(message + did_you_mean(key, SETTINGS))
        if not is_storable(value):
            raise InputError(
                _('The rule setting "{key}" cannot be {value}.').format(key=key, value=repr(value))
            )
        return replace(self, rules=SETTINGS[key].set_in(self.rules, value))

    def with_squad(self, side: Side, squad: Squad | None) -> "Scenario":
        return replace(self, rebel_squad=squad) if side is Side.REBEL else replace(self, imperial_squad=squad)


def trench_floor(trenches: Iterable[Trench]) -> BaseGeometry:
    floors = [trench.footprint for trench in trenches]
    if len(floors) == 1:
        return floors[0]
    # Growing each by a hair closes the crack that rounding leaves where two trenches meet end to end.
    grown = shapely.union_all([floor.buffer(TOLERANCE, join_style="mitre") for floor in floors])
    return grown.buffer(-TOLERANCE, join_style="mitre")
