"""The values that a player can answer with, besides a pose, a number, a side or a ship's id."""

from typing import NamedTuple

from trenchrun.game.dice import Faces
from trenchrun.game.terms import Act, Prize
from trenchrun.geometry.maneuvers import Maneuver


class Dial(NamedTuple):
    """The maneuver has the speed that is dialled, and the colour that it has for this ship now."""

    maneuver: Maneuver
    sideslip: bool = False


class Action(NamedTuple):
    act: Act
    target: str = ""
    card: str = ""


class BarrelRoll(NamedTuple):
    left: bool
    forward: float = 0.0


class Shot(NamedTuple):
    target: str
    weapon: str
    """The upgrade's id; empty for the attacker's own weapon."""
    range: int
    obstructed: bool = False


class DiceChange(NamedTuple):
    source: str
    """`focus`, `evade`, `target_lock`, or a card's id."""
    reroll: Faces = ()
    """The dice to reroll, by what they show."""


class Reward(NamedTuple):
    prize: Prize
    target: str = ""
