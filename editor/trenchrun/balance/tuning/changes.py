"""The things that a designer may allow to change, and one change to one of them."""

from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple

from trenchrun.cards.squad import Side
from trenchrun.language import N_, _
from trenchrun.scenario.model import Scenario

STEPS = (1, 2, 3, 4, 6, 8, 12)
"""The rungs of a ladder."""
EVERY_STEP = range(1, STEPS[-1] + 1)
"""Likewise, where one round or shield more can be the whole difference."""
STAT_OF_ONE = {
    "shields": N_("{name}: set its shields to {new} instead of {old}."),
    "hull": N_("{name}: set its hull to {new} instead of {old}."),
}


class Lever(StrEnum):
    COUNTDOWN = "countdown"
    TURRETS = "turrets"
    SHIELDS = "shields"
    FIRING_POSITION = "firing-position"
    ENTRY_AREA = "entry-area"
    SHIPS = "ships"
    POINTS = "points"
    ZONES = "zones"
    ARRIVALS = "arrivals"
    TARGETS = "targets"
    STATIONS = "stations"
    ROUND_LIMIT = "round-limit"
    SETTINGS = "settings"

    @property
    def label(self) -> str:
        return _(_LABELS[self])


_LABELS = {
    Lever.COUNTDOWN: N_("Countdown"),
    Lever.TURRETS: N_("Turrets"),
    Lever.SHIELDS: N_("Port shields"),
    Lever.FIRING_POSITION: N_("Firing position"),
    Lever.ENTRY_AREA: N_("Entry area"),
    Lever.SHIPS: N_("A ship more or less"),
    Lever.POINTS: N_("Points and upgrades"),
    Lever.ZONES: N_("Deployment zones"),
    Lever.ARRIVALS: N_("Rounds of arrival"),
    Lever.TARGETS: N_("Targets' strength"),
    Lever.STATIONS: N_("Power stations"),
    Lever.ROUND_LIMIT: N_("Last round"),
    Lever.SETTINGS: N_("Your changed settings"),
}


@dataclass(frozen=True)
class Change:
    lever: Lever
    steps: int
    """Its size. A step is one round, ship, card, turret or shield, or a short move."""
    description: str
    scenario: Scenario
    also: tuple[Lever, ...] = ()
    """Other levers that it pulls on the way."""


def description_of(changes: tuple[Change, ...]) -> str:
    return " ".join(change.description for change in changes)


class Ladder(NamedTuple):
    """One way in which a lever may help a side."""

    lever: Lever
    favour: Side
    number: int


Recipe = frozenset[tuple[Ladder, int]]
"""A version of the mission, as so many steps on each of some ladders."""
