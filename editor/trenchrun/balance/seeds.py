"""How many games a series may have, and which seed each has."""

MAX_GAMES = 1_000_000
VERDICT_GAMES = 3000
"""The most that a verdict plays, unless it is asked for more or fewer."""
MAX_SEED = 10**15
"""Exact in any program that reads JSON. Seeds wrap round here, so that each one reported can be typed in."""
_STRIDE = 1_000_003


def game_seed(seed: int, number: int) -> int:
    """The first game has the series' own seed. The stride keeps the series of nearby seeds apart."""
    return (seed + number * _STRIDE) % (MAX_SEED + 1)


def nearby_seed(seed: int, steps: int) -> int:
    """That of a series which shares no game with this seed's."""
    return (seed + steps) % (MAX_SEED + 1)
