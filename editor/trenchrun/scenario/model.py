"""The scenario: one immutable value that is edited, checked, printed and played."""

from collections.abc import Iterable
from dataclasses import dataclass, fields, replace
from functools import cached_property
from itertools import count

import shapely
from shapely import Polygon
from shapely.geometry.base import BaseGeometry

from trenchrun.cards.squad import Side, Squad
from trenchrun.cards.squad_rules import SquadRules
from trenchrun.cards.stock import stock_squad
from trenchrun.errors import InputError
from trenchrun.files.hints import did_you_mean
from trenchrun.geometry.measures import FRONT_ARC_DEGREES, TOLERANCE
from trenchrun.geometry.pose import Point
from trenchrun.language import _
from trenchrun.pictures.picture import Picture
from trenchrun.scenario.elements import Element, Ground, Kind, Piece, Stats, Trench
from trenchrun.scenario.groups import Group
from trenchrun.scenario.pictures import StoredPicture
from trenchrun.scenario.rules import Rules
from trenchrun.scenario.settings import SETTINGS, Value, is_storable
from trenchrun.scenario.triggers import SpecialRule, Trigger

_FIGURES = [stat.name for stat in fields(Stats)]


@dataclass(frozen=True)
class Board:
    width: float
    length: float
    background: str = ""
    """The id of a picture."""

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
    rebel_squad_rules: SquadRules = SquadRules()
    imperial_squad_rules: SquadRules = SquadRules()
    groups: tuple[Group, ...] = ()
    triggers: tuple[Trigger, ...] = ()
    special_rules: tuple[SpecialRule, ...] = ()
    pictures: tuple[StoredPicture, ...] = ()
    logo: str = ""
    """The id of a picture."""

    def __post_init__(self) -> None:
        size = (self.rules.emplacements.size,) * 2
        sized = tuple(
            replace(element, size=size)
            if isinstance(element, Piece) and element.size != size and not element.kind.traits.own_size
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
    def placed_pictures(self) -> list[Piece]:
        return self.pieces(Kind.PICTURE)

    @cached_property
    def trench_floor(self) -> BaseGeometry:
        """All trenches as one area, open where they join."""
        return trench_floor(self.trenches)

    def pieces(self, *kinds: Kind) -> list[Piece]:
        """The pieces of these kinds, or of all kinds if none is named."""
        if kinds not in self._by_kinds:
            found = (e for e in self.elements if isinstance(e, Piece) and (not kinds or e.kind in kinds))
            self._by_kinds[kinds] = tuple(found)
        return list(self._by_kinds[kinds])

    @cached_property
    def _by_kinds(self) -> dict[tuple[Kind, ...], tuple[Piece, ...]]:
        return {}

    def zones(self, side: Side) -> list[Piece]:
        """All of a side's zones, whoever deploys in them."""
        return [zone for zone in self.pieces(Kind.DEPLOYMENT_ZONE) if zone.side is side]

    def deployment_zones(self, side: Side, group: Group | None = None) -> list[Piece]:
        """Where a group deploys, or else the side's squad: where no group does, if such a zone is left."""
        zones, named = self.zones(side), {one.zone for one in self.groups}
        own = [zone for zone in zones if group and zone.id == group.zone]
        return own or [zone for zone in zones if zone.id not in named] or zones

    def reinforcement_zones(self, side: Side, rules: Rules | None = None) -> list[Piece]:
        """Where replacements deploy (M7.3). Pass `rules` once a trigger has changed them."""
        named = (rules or self.rules).reinforcements.zone
        return [zone for zone in self.zones(side) if zone.id == named] or self.deployment_zones(side)

    def entry_areas(self, side: Side) -> list[Piece]:
        """Those that this side may use."""
        return [entry for entry in self.pieces(Kind.ENTRY_AREA) if entry.side in (None, side)]

    def turret_arc(self, turret: Piece, rules: Rules | None = None) -> float:
        """In degrees, centred on the way that it faces: 360 is all round."""
        return turret.arc or (360.0 if (rules or self.rules).turrets.fire_all_round else FRONT_ARC_DEGREES)

    def turret_range(self, turret: Piece, rules: Rules | None = None) -> int:
        """The longest range band at which it fires."""
        usual: int = getattr(rules or self.rules, turret.kind).range
        return turret.range or usual

    def in_trench(self, piece: Piece) -> bool:
        """Whether it belongs to the trench zone (M8). An obstacle or a target does if its centre does."""
        if piece.kind in (Kind.OBSTACLE, Kind.TARGET):
            return bool(shapely.intersects_xy(self.trench_floor, *piece.center))
        return piece.in_trench or piece.kind.traits.ground is Ground.TRENCH

    def squad(self, side: Side) -> Squad:
        """The side's own squad, or the stock one."""
        return (self.rebel_squad if side is Side.REBEL else self.imperial_squad) or stock_squad(side)

    def squad_rules(self, side: Side) -> SquadRules:
        return self.rebel_squad_rules if side is Side.REBEL else self.imperial_squad_rules

    def groups_of(self, side: Side) -> list[Group]:
        return [group for group in self.groups if group.side is side]

    def squads(self, side: Side, reserves: bool = True) -> list[Squad]:
        """The side's squad, and then its groups'."""
        groups = (group for group in self.groups_of(side) if reserves or not group.reserve)
        return [self.squad(side), *(group.squad for group in groups)]

    def group(self, group_id: str) -> Group | None:
        return next((group for group in self.groups if group.id == group_id), None)

    def trigger(self, trigger_id: str) -> Trigger | None:
        return next((trigger for trigger in self.triggers if trigger.id == trigger_id), None)

    def picture(self, picture_id: str) -> Picture | None:
        return next((stored.picture for stored in self.pictures if stored.id == picture_id), None)

    def stats(self, emplacement: Piece) -> Stats:
        usual = getattr(self.rules, emplacement.kind)
        own = vars(emplacement.stats)
        return Stats(*[getattr(usual, name, 0) if own[name] is None else own[name] for name in _FIGURES])

    @property
    def stations_to_place(self) -> int:
        """How many the players still place at the table (M2.3)."""
        return max(0, self.rules.setup.stations - len(self.pieces(Kind.POWER_STATION)))

    def free_id(self, kind: Kind) -> str:
        names = (f"{kind.traits.id_stem}-{number}" for number in count(1))
        return next(name for name in names if name not in self.by_id)

    def new_piece(self, kind: Kind, center: Point, side: Side | None = None) -> Piece:
        """A piece of the usual size with an unused id; not yet part of the scenario."""
        size = kind.traits.size if kind.traits.own_size else (self.rules.emplacements.size,) * 2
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
        setting = SETTINGS[key]
        word = setting.typed(value) if value in setting.choices else value
        return replace(self, rules=setting.set_in(self.rules, word))

    def with_squad(self, side: Side, squad: Squad | None) -> "Scenario":
        return replace(self, rebel_squad=squad) if side is Side.REBEL else replace(self, imperial_squad=squad)

    def with_squad_rules(self, side: Side, rules: SquadRules) -> "Scenario":
        if side is Side.REBEL:
            return replace(self, rebel_squad_rules=rules)
        return replace(self, imperial_squad_rules=rules)

    def with_groups(self, *changed: Group) -> "Scenario":
        """Each takes the place of the group with its id, or else is added at the end."""
        return replace(self, groups=tuple({one.id: one for one in (*self.groups, *changed)}.values()))

    def with_triggers(self, *changed: Trigger) -> "Scenario":
        """Each takes the place of the trigger with its id, or else is added at the end."""
        return replace(self, triggers=tuple({one.id: one for one in (*self.triggers, *changed)}.values()))


def trench_floor(trenches: Iterable[Trench]) -> BaseGeometry:
    floors = [trench.footprint for trench in trenches]
    if len(floors) == 1:
        return floors[0]
    # Growing each by a hair closes the crack that rounding leaves where two trenches meet end to end.
    grown = shapely.union_all([floor.buffer(TOLERANCE, join_style="mitre") for floor in floors])
    return grown.buffer(-TOLERANCE, join_style="mitre")
