"""Counts where trenches cross, because every crossing adds corners to the floor that all else measures."""

from functools import lru_cache
from itertools import pairwise

import numpy as np
import shapely

from trenchrun.scenario.elements import Trench


@lru_cache(maxsize=4)
def cross_more_often(trenches: tuple[Trench, ...], limit: int) -> bool:
    """Whether more than `limit` pairs of stretches cross or join. It stops counting there."""
    owners = np.array([number for number, trench in enumerate(trenches) for _stretch in trench.path[1:]])
    if len(owners) * (len(owners) - 1) <= 2 * limit:
        return False
    ends = np.array([stretch for trench in trenches for stretch in pairwise(trench.path)], float)
    along = ends[:, 1] - ends[:, 0]
    aspect = np.array([trench.width for trench in trenches])[owners] / np.hypot(*along.T)
    # A stretch that is wider than it is long lies the other way, except to its own trench's bends.
    half_across = along[:, ::-1] * [-0.5, 0.5] * aspect[:, None]
    sideways = ends.mean(axis=1, keepdims=True) + np.stack([-half_across, half_across], axis=1)
    stubby = aspect > 1
    lines = shapely.linestrings(np.where(stubby[:, None, None], sideways, ends))
    tree = shapely.STRtree(np.asarray(lines))
    crossings = 0
    for number, line in enumerate(tree.geometries):
        met = tree.query(line, "intersects")
        met = met[met < number]
        doubles_back = (met < number - 1) & ~stubby[met] & ~stubby[number]
        crossings += int(np.sum((owners[met] != owners[number]) | doubles_back))
        if crossings > limit:
            return True
    return False
