"""Layouts for tests, built by hand so that their distances can be worked out on paper."""

from trenchrun.cards.squad import Side
from trenchrun.scenario.elements import Kind, Piece, Trench
from trenchrun.scenario.model import Board, Scenario


def straight(width=1219.2, *, stations=True, turrets=True):
    """A legal mission on a 72 inch table: a 130 mm trench up the middle, from y = 300 to 1700."""
    middle = width / 2

    def at(dx, y):
        return (round(middle + dx, 6), y)

    elements = [
        Trench("trench", (at(0, 300), at(0, 1700)), 130),
        Piece("entry", Kind.ENTRY_AREA, at(0, 500), (130, 400)),
        Piece("firing", Kind.FIRING_POSITION, at(0, 1430), (130, 120)),
        Piece("port", Kind.EXHAUST_PORT, at(0, 1660)),
        Piece("rebel-zone", Kind.DEPLOYMENT_ZONE, at(0, 50), (width, 100), side=Side.REBEL),
        Piece("imperial-zone", Kind.DEPLOYMENT_ZONE, at(0, 1778.8), (width, 100), side=Side.IMPERIAL),
        Piece("trench-turret-1", Kind.TRENCH_TURRET, at(-45, 950)),
        Piece("trench-turret-2", Kind.TRENCH_TURRET, at(45, 1150)),
    ]
    if turrets:
        elements += [
            Piece(f"turret-{n}", Kind.SURFACE_TURRET, at(-85 if n % 2 else 85, 200 + 200 * n))
            for n in range(1, 8)
        ]
    if stations:
        spots = [at(-359.6, 600), at(359.6, 600), at(-359.6, 1200), at(359.6, 1200)]
        elements += [Piece(f"station-{n}", Kind.POWER_STATION, spot) for n, spot in enumerate(spots, 1)]
    return Scenario("A straight trench", Board(width, 1828.8), tuple(elements))
