"""The red and green dice, and the one source of chance in a game."""

from random import Random

from trenchrun.game.terms import Face

RED = (Face.HIT,) * 3 + (Face.CRITICAL,) + (Face.FOCUS,) * 2 + (Face.BLANK,) * 2
GREEN = (Face.EVADE,) * 3 + (Face.FOCUS,) * 2 + (Face.BLANK,) * 3

Faces = tuple[Face, ...]


class Dice:
    """Each round has a stream of its own, so a saved game needs only the seed and a count."""

    def __init__(self, seed: int, round_number: int = 0, rolls: int = 0) -> None:
        self._seed = seed
        self.begin_round(round_number)
        for _roll in range(rolls):
            self.below(1)

    def begin_round(self, number: int) -> None:
        # Only `random()` is promised to give the same numbers in every version of Python.
        self._random = Random(f"{self._seed}/{number}").random
        self.rolls = 0

    def roll(self, die: Faces, count: int = 1) -> Faces:
        return tuple([die[self.below(len(die))] for _die in range(count)])

    def below(self, count: int) -> int:
        self.rolls += 1
        return int(self._random() * count)


def uncancelled(attack: Faces, defence: Faces) -> tuple[int, int]:
    """The hits and the criticals that are left. Evades cancel hits first."""
    hits, criticals, evades = attack.count(Face.HIT), attack.count(Face.CRITICAL), defence.count(Face.EVADE)
    return max(0, hits - evades), max(0, criticals - max(0, evades - hits))


def turned(faces: Faces, old: Face, new: Face, most: int = 99) -> Faces:
    """The same dice, with up to `most` of those that show `old` turned to `new`."""
    result = list(faces)
    for _die in range(min(most, faces.count(old))):
        result[result.index(old)] = new
    return tuple(result)
