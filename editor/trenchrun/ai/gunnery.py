"""What an attack can be expected to do."""

from functools import cache
from math import comb

from trenchrun.game.state.dice import GREEN, RED
from trenchrun.game.state.terms import Face

_HIT = (RED.count(Face.HIT) + RED.count(Face.CRITICAL)) / len(RED)
_RED_FOCUS = RED.count(Face.FOCUS) / len(RED)
_EVADE = GREEN.count(Face.EVADE) / len(GREEN)
_GREEN_FOCUS = GREEN.count(Face.FOCUS) / len(GREEN)


@cache
def hit_chance(focus: bool, lock: bool) -> float:
    """For one red die."""
    chance = _HIT + _RED_FOCUS * focus
    return chance + (1 - chance) * chance * lock


@cache
def damage_chances(red: int, hit: float, green: int, focus: bool, evade: bool) -> tuple[float, ...]:
    """The chance of each amount of damage, from none up."""
    dodge = _EVADE + _GREEN_FOCUS * focus
    chances = [0.0] * (red + 1)
    for hits in range(red + 1):
        rolled = comb(red, hits) * hit**hits * (1 - hit) ** (red - hits)
        for evades in range(green + 1):
            dodged = comb(green, evades) * dodge**evades * (1 - dodge) ** (green - evades)
            chances[max(0, hits - evades - evade)] += rolled * dodged
    return tuple(chances)


@cache
def share_of_kill(chances: tuple[float, ...], health: int, ion_damage: int = 0) -> float:
    """How much of a target's worth an attack takes: mostly by damage, with a bonus for finishing it.

    An ion weapon does `ion_damage` if it hits at all.
    """
    health = max(1, health)
    share = 0.0
    for damage, chance in enumerate(chances):
        dealt = ion_damage if damage and ion_damage else damage
        share += chance * (1.0 if dealt >= health else 0.8 * dealt / health)
    return share
