"""Places power stations."""

from collections.abc import Sequence
from functools import lru_cache
from random import Random

import numpy as np
from numpy.typing import NDArray

from trenchrun.ai.outlook import Outlook
from trenchrun.cards.squad import Side
from trenchrun.checks.stations.room import Floor, sample_spots
from trenchrun.game.requests import PlaceStation
from trenchrun.geometry.pose import Point, Pose
from trenchrun.scenario.elements import Kind

_STATION_SPOTS = 30


@lru_cache(maxsize=512)
def _station_spots(
    floor: Floor, angle: float, turrets: tuple[Point, ...]
) -> tuple[NDArray[np.complex128], NDArray[np.float64]]:
    """Each as x + iy; and how much safer the turrets make it, as millimetres more from the enemy."""
    x, y = sample_spots(floor.regions[angle], _STATION_SPOTS).T
    spots = x + 1j * y
    return spots, 25.0 * (_distances(spots, turrets) < 400).sum(axis=1)


def _distances(spots: NDArray[np.complex128], points: Sequence[Point]) -> NDArray[np.float64]:
    apart: NDArray[np.float64] = np.abs(spots[:, None] - np.array([complex(*one) for one in points], complex))
    return apart


def place_station(outlook: Outlook, request: PlaceStation, chance: Random) -> Pose:
    """The Rebels want one just ahead of their guns. The Empire wants it far from them, among its turrets."""
    table, angle = outlook.table, request.angle
    rebels = [own.ship.base for own in map(outlook.of, table.squad(Side.REBEL)) if not own.runner]
    ahead: list[Point] = [base.point(0.0, 450.0) for base in rebels] or [
        zone.center for zone in table.scenario.zones(Side.REBEL)
    ]
    turrets = tuple([(one.base.x, one.base.y) for one in table.standing(Kind.SURFACE_TURRET)[:30]])
    spots, cover = _station_spots(request.floor, angle, turrets)
    whims = 60 * np.fromiter(iter(chance.random, None), float, len(spots))
    exposure = _distances(spots, ahead).min(axis=1, initial=1e6) + cover + whims
    order = (exposure if request.side is Side.REBEL else -exposure).argsort()
    poses = (Pose(spot.real, spot.imag, angle) for spot in spots[order[:5]].tolist())
    return next((pose for pose in poses if not request.refusal(pose)), None) or request.default
