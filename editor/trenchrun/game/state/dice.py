"""The red and green dice, and the one source of chance in a game."""

from collections import Counter
from copy import copy
from fractions import Fraction
from functools import cache, lru_cache
from itertools import combinations_with_replacement, islice
from math import factorial, prod
from random import Random
from typing import NamedTuple

from trenchrun.game.state.terms import Face
from trenchrun.scenario.mission import RED_DIE

RED = tuple(map(Face, RED_DIE))
GREEN = (Face.EVADE,) * 3 + (Face.FOCUS,) * 2 + (Face.BLANK,) * 3

Faces = tuple[Face, ...]
ALL_FACES: Faces = (Face.BLANK, Face.FOCUS, Face.HIT, Face.EVADE, Face.CRITICAL)
"""From the worst to the best."""
EVERY_DIE = 99
"""As the most dice that something may touch."""
_HIT, _CRITICAL, _EVADE = Face.HIT, Face.CRITICAL, Face.EVADE
_AHEAD = 24
"""Numbers that are drawn before they are needed."""


class Dice:
    """Each round has a stream of its own, so a saved game needs only the seed and a count."""

    def __init__(self, seed: int, round_number: int = 0, rolls: int = 0) -> None:
        self._seed = seed
        self.begin_round(round_number)
        self._take(rolls)

    def begin_round(self, number: int) -> None:
        self._round, self.rolls = number, 0
        self._drawn: list[float] = []
        self._stream: Random | None = None

    def rewound(self, rolls: int, seed: int | None = None) -> "Dice":
        """Dice that stand where these did after that many rolls, and repeat those made since.

        Past them they go on as these would, or from a new `seed` if one is given.
        """
        dice = copy(self)
        dice.rolls, dice._drawn = rolls, self._drawn[: self.rolls]
        dice._seed, dice._stream = self._seed if seed is None else seed, None
        return dice

    def roll(self, die: Faces, count: int = 1) -> Faces:
        sides = len(die)
        return tuple([die[int(number * sides)] for number in self._take(count)])

    def below(self, count: int) -> int:
        return int(self._take(1)[0] * count)

    def _take(self, count: int) -> list[float]:
        first = self.rolls
        self.rolls = last = first + count
        if len(self._drawn) < last:
            # Only `random()` is promised to give the same numbers in every version of Python.
            if self._stream is None:
                self._stream = Random(f"{self._seed}/{self._round}")
                for _earlier in self._drawn:
                    self._stream.random()
            self._drawn += islice(iter(self._stream.random, None), last - len(self._drawn) + _AHEAD)
        return self._drawn[first:last]


class Cancelling(NamedTuple):
    """How evades cancel the red dice."""

    safe_hits: int = 0
    safe_criticals: int = 0
    """With `safe_hits`, how many of them no evade can cancel."""
    criticals_first: bool = False


AS_USUAL = Cancelling()


def uncancelled(attack: Faces, defence: Faces, how: Cancelling = AS_USUAL) -> tuple[int, int]:
    """The hits and the criticals that are left. As a rule, evades cancel hits first."""
    return _left(attack.count(_HIT), attack.count(_CRITICAL), defence.count(_EVADE), how)


@lru_cache(maxsize=1024)
def _left(hits: int, criticals: int, evades: int, how: Cancelling) -> tuple[int, int]:
    open_hits, open_criticals = max(0, hits - how.safe_hits), max(0, criticals - how.safe_criticals)
    on_hits = min(open_hits, max(0, evades - open_criticals) if how.criticals_first else evades)
    return hits - on_hits, criticals - min(open_criticals, evades - on_hits)


@lru_cache(maxsize=4096)
def turned(faces: Faces, old: Face, new: Face, most: int = EVERY_DIE) -> Faces:
    """The same dice, with up to `most` of those that show `old` turned to `new`."""
    result = list(faces)
    for _die in range(min(most, faces.count(old))):
        result[result.index(old)] = new
    return tuple(result)


@cache
def falls(die: Faces, count: int) -> dict[Faces, Fraction]:
    """Each different way that so many dice can fall, with its chance."""
    found = {}
    for faces in combinations_with_replacement(dict.fromkeys(die), count):
        orders = factorial(count) // prod(map(factorial, Counter(faces).values()))
        found[faces] = Fraction(orders * prod(map(die.count, faces)), len(die) ** count)
    return found
