"""Which seed each game of a series has."""

MAX_GAMES = 1_000_000
MAX_SEED = 10**15
"""Every game's seed then stays exact in any program that reads JSON."""
_STRIDE = 1_000_003


def game_seed(seed: int, number: int) -> int:
    """The first game has the series' own seed. The stride keeps the series of nearby seeds apart."""
    return seed + number * _STRIDE
