"""The designer's own settings that count against a side, and steps that take each back to its standard."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple, cast

from trenchrun.balance.tuning.changes import Change, Lever
from trenchrun.cards.squad import Side
from trenchrun.language import N_, _
from trenchrun.scenario.elements import Kind, Piece, display_name
from trenchrun.scenario.model import Scenario
from trenchrun.scenario.settings import SETTINGS, Setting

_MORE_HELPS = {
    "victory.shields_stay_lost": Side.REBEL,
    "setup.lone_rounds": Side.REBEL,
    "countdown.start": Side.REBEL,
    "countdown.drop": Side.IMPERIAL,
    "countdown.lowest": Side.IMPERIAL,
    "countdown.first_drop_round": Side.REBEL,
    "countdown.per_kill": Side.REBEL,
    "countdown.counts_emplacements": Side.REBEL,
    "reinforcements.imperial": Side.IMPERIAL,
    "reinforcements.rebel": Side.REBEL,
    "trench.rebel_limit": Side.REBEL,
    "trench.imperial_limit": Side.IMPERIAL,
}
"""Whom a larger value, or a yes, helps. Those that cut both ways, such as the walls', are left out."""
_FIGURES = {
    Kind.EXHAUST_PORT: ("agility", "hull", "shields"),
    Kind.TARGET: ("agility",),
    Kind.SURFACE_TURRET: ("attack", "attacks", "range", "agility", "hull", "shields"),
    Kind.TRENCH_TURRET: ("attack", "range", "agility", "hull", "shields"),
    Kind.POWER_STATION: ("agility", "hull", "shields"),
}
"""More of these helps a stationary ship's owner. For a target, no hull or shields are usual."""
_OTHER_LEVERS = {
    "setup.lone_rounds": Lever.ARRIVALS,
    "countdown.start": Lever.COUNTDOWN,
    "exhaust_port.hull": Lever.TARGETS,
    "exhaust_port.shields": Lever.SHIELDS,
}
_KEYS = (*_MORE_HELPS, *(f"{kind}.{name}" for kind, names in _FIGURES.items() for name in names))
_YES_OR_NO = 3
"""The steps that one counts for, since nothing of the designer's idea is left."""
_MOST_NAMED = 3
_AGAINST = {
    Side.REBEL: N_("These settings count against the Rebels. {settings}."),
    Side.IMPERIAL: N_("These settings count against the Empire. {settings}."),
}


class _Departure(NamedTuple):
    setting: Setting
    value: int
    pieces: tuple[Piece, ...] = ()
    """Those that have it as a figure of their own. With none, it is the mission's."""

    @property
    def gap(self) -> int:
        """To the standard value."""
        return cast(int, self.setting.default) - self.value

    @property
    def way_back(self) -> list[int]:
        """Each step goes a third of what is left, or more: far from the standard, one more does little."""
        values, left = [], self.gap
        while left:
            left = int(2 * left / 3)
            values.append(self.value + self.gap - left)
        return values

    def show(self, value: int) -> str:
        return self.setting.show(self.setting.typed(value))

    @property
    def holder(self) -> str:
        names = ", ".join(map(display_name, self.pieces[:_MOST_NAMED]))
        if (more := len(self.pieces) - _MOST_NAMED) > 0:
            return _("{names}, and {count} more").format(names=names, count=more)
        return names or _(self.setting.group_label)


def eased(scenario: Scenario, favour: Side) -> list[Iterator[Change]]:
    """A ladder for each setting. It is empty unless that one counts against the side."""
    return [_ladder(scenario, SETTINGS[key], favour) for key in _KEYS if key not in _OTHER_LEVERS]


def against(scenario: Scenario, side: Side) -> tuple[str, list[Lever]]:
    """A sentence that names the farthest few, and the levers that would ease them all. Or neither."""
    found = [one for key in _KEYS for one in _departures(scenario, SETTINGS[key], side)]
    found.sort(key=lambda one: -abs(one.gap))
    text = _('{holder}, "{setting}": {value} (standard: {standard})')
    named = "; ".join(
        text.format(
            setting=_(one.setting.label),
            holder=one.holder,
            value=one.show(one.value),
            standard=one.setting.show(one.setting.default),
        )
        for one in found[:_MOST_NAMED]
    )
    levers = [_OTHER_LEVERS.get(one.setting.key, Lever.SETTINGS) for one in found]
    return _(_AGAINST[side]).format(settings=named) if named else "", levers


def _ladder(scenario: Scenario, setting: Setting, favour: Side) -> Iterator[Change]:
    found = _departures(scenario, setting, favour)
    text = _('{holder}: set "{setting}" to {new} instead of {old}.')
    for steps in range(1, max((len(one.way_back) for one in found), default=0) + 1):
        changed, sentences = scenario, []
        for one in found:
            changed = _set(changed, one, new := one.way_back[:steps][-1])
            words = {"setting": _(setting.label), "new": one.show(new), "old": one.show(one.value)}
            sentences.append(text.format(holder=one.holder, **words))
        size = _YES_OR_NO if isinstance(setting.default, bool) else steps
        yield Change(Lever.SETTINGS, size, " ".join(sentences), changed)


def _set(scenario: Scenario, departure: _Departure, value: int) -> Scenario:
    setting, _old, pieces = departure
    if not pieces:
        return scenario.with_setting(setting.key, setting.typed(value))
    return scenario.with_elements(
        *(replace(piece, stats=replace(piece.stats, **{setting.name: value})) for piece in pieces)
    )


def _departures(scenario: Scenario, setting: Setting, side: Side) -> list[_Departure]:
    """From the standard value, and to that side's cost. A locked element keeps its own figures."""
    usual = _Departure(setting, cast(int, setting.value_in(scenario.rules)))

    def costs(departure: _Departure, helped: Side) -> bool:
        return departure.gap * (1 if helped is side else -1) > 0

    if setting.key in _MORE_HELPS:
        idle = setting.group == "countdown" and setting.name != "drop" and not scenario.rules.countdown.drop
        return [usual] if costs(usual, _MORE_HELPS[setting.key]) and not idle else []
    kind = Kind(setting.group)
    followers = {Side.IMPERIAL} if kind is Kind.POWER_STATION and scenario.stations_to_place else set()
    own: dict[int, list[Piece]] = defaultdict(list)
    for piece in scenario.pieces(kind):
        if (figure := getattr(piece.stats, setting.name, None)) is None:
            followers.add(piece.owner)
        elif costs(_Departure(setting, figure), piece.owner) and not piece.locked:
            own[figure].append(piece)
    found = [usual] if followers and all(costs(usual, owner) for owner in followers) else []
    return found + [_Departure(setting, figure, tuple(pieces)) for figure, pieces in own.items()]
