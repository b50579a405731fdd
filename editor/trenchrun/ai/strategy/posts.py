"""Where a ship bides its time: out of the enemy's reach, where it stands, or by what the enemy is after."""

from itertools import product
from math import dist

from trenchrun.ai.core.records import FREE, WAIT
from trenchrun.ai.strategy.aims import Aim
from trenchrun.ai.strategy.dossiers import Dossier, Post
from trenchrun.ai.strategy.duties import Muster, in_trench, place_of
from trenchrun.ai.weights import Weights
from trenchrun.cards.squad import Side
from trenchrun.game.state.table import Table
from trenchrun.geometry.pose import Point

_REFUGES = tuple(product((0.12, 0.5, 0.88), (0.08, 0.5, 0.92)))
"""As shares of the board's width and length. There is room to turn at each."""
_LOOK_AHEAD = 200.0, 450.0, 800.0, 1200.0
"""How far along its way a fleeing ship asks what room it will have: about one, two, four and six rounds.

Without the last, a corner close by looks as safe as a long run, and the ship waits there to be caught.
"""
_SAFE = 1400.0
"""More room than this adds nothing."""
_SCATTERING = 0.15
"""The share of a refuge's pull that is left for a ship that scatters."""
_BEAT = 400.0
"""A ship waits this near to what it defends."""
_WAKE, _ALARM = 800.0, 520.0
"""It attacks an enemy that is this near: once it is at its post, and while it is on the way."""


def post_the_idle(muster: Muster, side: Side, their_aims: tuple[Aim, ...], weights: Weights) -> None:
    """Of the ships with no aim to fly for: those that keep away, and those that let the enemy come."""
    table, stance, threats = muster.table, muster.stance, threats_from(muster.table, side.opponent)
    defended = their_aims if stance.defends else ()
    wards = [place_of(table, aim).point(0.0, 0.0) for aim in defended if not in_trench(table, aim)]
    for own in muster.squad:
        if own.duty != FREE or not threats:
            continue
        if stance.hides or own in muster.vital:
            _here, refuge = way_out(table, [own.ship.pose[:2]], threats)
            own.duty, own.post = WAIT, Post(*refuge, flees=True)
            own.drive = weights.flee * (_SCATTERING if stance.scatters else 1.0)
        elif stance.waits and (post := _stand(own, threats, wards)):
            own.duty, own.post, own.drive = WAIT, post, weights.stand


def threats_from(table: Table, enemy: Side) -> list[Point]:
    """Its ships on the surface; or, with none there, the zones that they come from."""
    aloft = [one.pose[:2] for one in table.squad(enemy) if not one.in_trench]
    return aloft or [zone.center for zone in table.scenario.zones(enemy)]


def way_out(table: Table, starts: list[Point], threats: list[Point]) -> tuple[Point, Point]:
    """The start and the refuge whose straight way keeps farthest from the enemy."""
    width, length = table.terrain.size

    def room(ends: tuple[Point, Point]) -> float:
        (x, y), refuge = ends
        shares = (min(1.0, flown / (dist(*ends) + 1)) for flown in _LOOK_AHEAD)
        way = ((x + share * (refuge[0] - x), y + share * (refuge[1] - y)) for share in shares)
        return sum(min([_SAFE, *(dist(at, one) for one in threats)]) for at in way)

    return max(product(starts, [(width * across, length * along) for across, along in _REFUGES]), key=room)


def _stand(own: Dossier, threats: list[Point], wards: list[Point]) -> Post | None:
    """Near the first ward, it faces the nearest threat and goes no closer. None once it is time to fight."""
    if wards and not own.ship.in_play:
        return Post(*wards[0])
    here = own.ship.pose[:2]
    apart, threat = min((dist(one, here), one) for one in threats)
    if wards and dist(wards[0], here) > _BEAT:
        return Post(*wards[0]) if apart > _ALARM else None
    return Post(*threat, apart) if apart > _WAKE or not own.ship.in_play else None
